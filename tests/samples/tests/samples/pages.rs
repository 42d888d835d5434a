//! The template's instructions are whole, well formed, and name only what a new game has.

use crate::markdown::blocks;
use crescent_samples::{PAGES, fragments};
use std::fs;
use std::path::{Path, PathBuf};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn read(path: &str) -> String {
    fs::read_to_string(in_repository(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn names_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(in_repository(folder)).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

fn pages_under(path: &str) -> Vec<String> {
    if path.ends_with(".md") {
        vec![path.into()]
    } else if in_repository(path).is_dir() && !path.ends_with("/target") {
        names_in(path).iter().flat_map(|name| pages_under(&format!("{path}/{name}"))).collect()
    } else {
        Vec::new()
    }
}

fn skills() -> Vec<String> {
    names_in("template/.agents/skills")
}

/// The paths in a page that begin with `start`.
fn paths<'a>(page: &'a str, start: &'a str) -> impl Iterator<Item = &'a str> {
    let is_end = |c: char| !c.is_ascii_alphanumeric() && !"/._-".contains(c);
    let words = page.split(is_end).map(|word| word.trim_end_matches('.'));
    words.filter(move |word| word.starts_with(start))
}

#[test]
fn every_skill_and_every_page_with_rust_is_compiled() {
    for path in ["template", "docs"].into_iter().flat_map(pages_under) {
        let has_rust = blocks(&read(&path)).iter().any(|(language, _)| language.contains("rust"));
        if has_rust || path.ends_with("/SKILL.md") {
            let is_compiled = PAGES.contains(&&*path) || fragments::PAGES.contains(&&*path);
            assert!(is_compiled, "add {path} to tests/samples/src/lib.rs");
        }
    }
}

#[test]
fn no_sample_is_hidden_from_the_compiler_or_the_reader() {
    for path in PAGES {
        for (language, code) in blocks(&read(path)) {
            let known = ["rust", "sh", "toml", "text", "wgsl", "js", "po"];
            assert!(known.contains(&language), "{path}: mark ```{language} as one of {known:?}");
            let is_hidden = |line: &str| line.split_whitespace().next() == Some("#");
            assert!(language != "rust" || !code.lines().any(is_hidden), "{path} hides a line");
        }
    }
}

/// The rules are those of the Agent Skills specification.
#[test]
fn every_skill_has_valid_front_matter() {
    for name in skills() {
        let page = read(&format!("template/.agents/skills/{name}/SKILL.md"));
        let head: Vec<&str> = page.lines().take(4).collect();
        let ["---", named, described, "---"] = head[..] else {
            panic!("{name} must begin with a name and a description, between lines of ---");
        };
        assert_eq!(named, format!("name: {name}"));
        let is_word = |word: &str| {
            !word.is_empty() && word.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
        };
        assert!(name.len() <= 64 && name.split('-').all(is_word), "{name} is no skill name");
        let description = described.strip_prefix("description: ").unwrap_or_default();
        assert!((1..=1024).contains(&description.chars().count()), "{name}: {described}");
        let is_plain_yaml = description.starts_with(char::is_alphabetic)
            && !description.ends_with(':')
            && ![": ", " #"].iter().any(|mark| description.contains(mark));
        assert!(is_plain_yaml, "{name}: YAML would not read the description as plain text");
    }
}

#[test]
fn the_index_lists_exactly_the_skills() {
    let index = read("template/AGENTS.md");
    let mut listed: Vec<&str> =
        paths(&index, ".agents/skills/").filter_map(|path| path.split('/').nth(2)).collect();
    let mut present = skills();
    listed.sort();
    present.sort();
    assert_eq!(listed, present);
}

#[test]
fn every_engine_file_that_is_named_exists() {
    for page in pages_under("template") {
        for path in paths(&read(&page), "engine/") {
            // A new game gets the manual inside its engine.
            let source = path.replacen("engine/docs", "docs", 1);
            assert!(in_repository(&source).exists(), "{page} names {path}, which is not there");
        }
    }
}
