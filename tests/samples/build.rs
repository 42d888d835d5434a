//! Takes the games, play scripts and tests out of the tutorial and the skills, so that they are run
//! exactly as they are printed.

#![allow(clippy::disallowed_methods, reason = "a build script is no part of a replay")]

mod fragments;
mod markdown;

use std::{env, fs, path::Path};

const SKILLS: &str = "../../template/.agents/skills";
/// What a page with no game of its own tests, and what its tests know as `my_game`.
const DEFAULT_GAME: &str = "skill_make_a_game";

fn main() {
    println!("cargo::rerun-if-changed={SKILLS}");
    let mut pages = vec![("tutorial".to_owned(), "../../docs/tutorial.md".to_owned())];
    for folder in fs::read_dir(SKILLS).unwrap() {
        let name = folder.unwrap().file_name().into_string().unwrap();
        let module = format!("skill_{}", name.replace('-', "_"));
        pages.push((module, format!("{SKILLS}/{name}/SKILL.md")));
    }
    pages.sort();

    let (mut games, mut tests) = (String::new(), String::new());
    for (module, path) in pages {
        println!("cargo::rerun-if-changed={path}");
        let page = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
        let blocks = markdown::blocks(&page);
        let game = blocks.iter().rfind(|(_, code)| code.contains("crescent::game!("));
        if let Some((_, code)) = game {
            games += &format!("pub mod {module} {{\n{code}}}\n");
        }
        let game = format!("crescent_samples::games::{}", game.map_or(DEFAULT_GAME, |_| &module));
        for (index, (_, code)) in blocks.iter().enumerate() {
            if code.starts_with("# tests/") {
                tests += &format!(
                    "#[test] fn {module}_script_{index}() -> Result {{ play({game}::GAME, {code:?}) }}\n"
                );
            } else if code.contains("#[test]") {
                tests += &format!("mod {module}_{index} {{ use {game} as my_game;\n{code}}}\n");
            }
        }
    }
    let mut parts = String::new();
    for (name, fields, given) in fragments::PAGES {
        let path = format!("../../docs/{name}.md");
        println!("cargo::rerun-if-changed={path}");
        parts += &fragments::module(name, fields, given, &fs::read_to_string(path).unwrap());
    }
    let in_parts = fragments::PAGES.map(|(name, ..)| format!("docs/{name}.md"));
    parts += &format!("pub const PAGES: &[&str] = &{in_parts:?};\n");
    let out = env::var_os("OUT_DIR").unwrap();
    fs::write(Path::new(&out).join("games.rs"), games).unwrap();
    fs::write(Path::new(&out).join("fragments.rs"), parts).unwrap();
    fs::write(Path::new(&out).join("tests.rs"), tests).unwrap();
}
