//! The games that ship with the engine.

use crescent::Definition;
use std::path::{Path, PathBuf};

/// Each game, by its folder in the repository.
pub const GAMES: &[(&str, Definition)] = &[
    ("template", starter::GAME),
    ("examples/arena", arena::GAME),
    ("examples/comet", comet::GAME),
    ("examples/gallery", gallery::GAME),
    ("examples/golf", golf::GAME),
    ("examples/kingdom", kingdom::GAME),
    ("examples/meadow", meadow::GAME),
    ("examples/platformer", platformer::GAME),
    ("examples/playground", playground::GAME),
    ("examples/puzzle", puzzle::GAME),
    ("examples/race", race::GAME),
    ("examples/shooter", shooter::GAME),
];

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// The `tests/*.play` of the game in a folder, in order of name.
pub fn scripts(folder: &str) -> Vec<PathBuf> {
    let files = repository()
        .join(folder)
        .join("tests")
        .read_dir()
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path());
    let mut scripts: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|extension| extension == "play"))
        .collect();
    scripts.sort();
    assert!(!scripts.is_empty(), "{folder} has no tests/*.play");
    scripts
}
