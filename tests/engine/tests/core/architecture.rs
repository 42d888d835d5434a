use crescent_tests::repository;
use std::path::{Path, PathBuf};

/// Every Rust file under a folder, without its comments.
fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    let root = repository().join(folder);
    let files = walkdir::WalkDir::new(&root)
        .into_iter()
        .filter_entry(|entry| entry.file_name() != "target" && entry.file_name() != "node_modules");
    let sources: Vec<_> = files
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .map(|path| {
            let text = std::fs::read_to_string(&path).unwrap();
            let code: Vec<&str> =
                text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            (path.strip_prefix(&root).unwrap().to_owned(), code.join("\n"))
        })
        .collect();
    assert!(!sources.is_empty(), "{folder} has no sources");
    sources
}

fn piece_of(path: &Path) -> &str {
    path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs")
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The first name of each path that starts at the crate's root, also inside `crate::{a, b::c}`.
fn roots_named(code: &str) -> Vec<&str> {
    let mut roots = Vec::new();
    for rest in code.split("crate::").skip(1) {
        let Some(group) = rest.strip_prefix('{') else {
            roots.extend(words(rest).next());
            continue;
        };
        let (mut depth, mut start) = (0, 0);
        for (index, character) in group.char_indices() {
            match character {
                '{' => depth += 1,
                '}' if depth > 0 => depth -= 1,
                ',' | '}' if depth == 0 => {
                    roots.extend(words(&group[start..index]).next());
                    start = index;
                    if character == '}' {
                        break;
                    }
                }
                _ => {}
            }
        }
    }
    roots
}

#[test]
fn the_scanner_sees_plain_and_grouped_paths() {
    assert_eq!(roots_named("use crate::a::B; use crate::{c::{D, E}, F};"), ["a", "c", "F"]);
}

#[test]
fn a_piece_imports_only_from_those_before_it() {
    const ORDER: [&str; 28] = [
        "options",
        "math",
        "error",
        "collections",
        "host",
        "shell",
        "assets",
        "input",
        "scene",
        "text",
        "audio",
        "net",
        "animation",
        "physics",
        "paths",
        "feel",
        "effects",
        "canvas",
        "levels",
        "bodies",
        "ui",
        "controls",
        "render",
        "game",
        "kit",
        "platform",
        "prelude",
        "lib",
    ];
    let rank = |name: &str| ORDER.iter().position(|piece| *piece == name);
    for (path, code) in sources("engine/crescent/src") {
        let own = rank(piece_of(&path))
            .unwrap_or_else(|| panic!("{} is in no known piece", path.display()));
        // An exported macro runs in a game's crate.
        for root in roots_named(&code.replace("$crate::", "")) {
            // The rest of what the crate's root exports comes, at the lowest, from `game`.
            let home = match root {
                "Error" | "Result" => "error",
                "wgsl" => "scene",
                _ => "game",
            };
            let used = rank(root).or(rank(home)).unwrap();
            assert!(used <= own, "{} imports crate::{root}, which comes after it", path.display());
        }
        let climbs = "super::".repeat(path.iter().count() - usize::from(path.ends_with("mod.rs")));
        let escapes = code.split("#[cfg(test)]").next().unwrap().contains(&format!("use {climbs}"));
        assert!(
            !escapes || piece_of(&path) == "lib",
            "{} leaves its piece by `super`; use `crate::`",
            path.display()
        );
    }
}

#[test]
fn only_drawing_and_the_platforms_know_wgpu() {
    for (path, code) in sources("engine/crescent/src") {
        assert!(
            ["render", "platform"].contains(&piece_of(&path)) || !code.contains("wgpu::"),
            "{} names wgpu",
            path.display()
        );
    }
}

#[test]
fn the_core_has_no_globals() {
    for (path, code) in
        sources("engine/crescent/src").iter().filter(|(path, _)| piece_of(path) != "platform")
    {
        let can_change = |line: &&str| {
            ["mut ", "Lock", "Cell", "Mutex", "Atomic"].iter().any(|word| line.contains(word))
        };
        let statics = code.lines().filter(|line| {
            line.trim_start().trim_start_matches("pub(crate) ").starts_with("static ")
        });
        assert!(
            statics.filter(can_change).count() == 0 && !code.contains("thread_local!"),
            "{} has a global",
            path.display()
        );
    }
}

#[test]
fn only_the_platform_layer_asks_what_it_is_compiled_for() {
    const CONDITIONS: [&str; 7] = [
        "target_os",
        "target_arch",
        "target_family",
        "target_vendor",
        "target_env",
        "target_feature",
        "target_pointer_width",
    ];
    for folder in ["engine", "template", "examples", "bench", "tests/games"] {
        for (path, code) in sources(folder).iter().filter(|(path, _)| {
            !path.starts_with("crescent/src/platform") && path != Path::new("crescent/build.rs")
        }) {
            let asks = words(code).any(|word| CONDITIONS.contains(&word))
                || ["(unix)", "(windows)"].iter().any(|name| code.contains(name));
            assert!(!asks, "{folder}/{} depends on the platform", path.display());
        }
    }
}
