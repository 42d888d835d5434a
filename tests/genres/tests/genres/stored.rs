//! The configs and saves of each release still open.

use crate::common::{read, start, start_with};
use crescent::{Definition, Playtest, PlaytestOptions, PlaytestStorage};
use crescent_tests::fixture;
use std::{fs, path::Path};

/// Each genre, and what its won game's save must bring back.
const GENRES: [(&str, Definition, &str); 4] = [
    (
        "race",
        race::GAME,
        "expect class == 2\ntap \"Rookie\"\nexpect best_time > 89.57\nexpect best_time < 89.59",
    ),
    ("puzzle", puzzle::GAME, "expect total_stars == 3"),
    ("shooter", shooter::GAME, "expect best_score == 31230\nexpect furthest_wave == 9"),
    ("kingdom", kingdom::GAME, "expect keep_level == 3\nexpect stock.Gold == 165"),
];

fn open(folder: &Path, name: &str, game: Definition) -> Playtest {
    let config = fs::read_to_string(folder.join(name).with_extension("toml")).unwrap();
    let storage = PlaytestStorage::in_folder(folder.join(name));
    start_with(game, &config, &[], PlaytestOptions::default().storage(storage)).unwrap()
}

fn write(folder: &Path) {
    for (name, game, _) in GENRES {
        let config = read(&format!("examples/{name}/assets/game.toml"));
        fs::write(folder.join(name).with_extension("toml"), config).unwrap();
        open(folder, name, game).play(&read(&format!("examples/{name}/tests/win.play"))).unwrap();
    }
}

#[test]
fn configs_and_saves_of_format_1_open_whole() {
    let folder = fixture("genres-1", write);
    for (name, game, kept) in GENRES {
        let mut game = open(folder.path(), name, game);
        game.wait(1);
        game.play(kept).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(game.warnings(), [""; 0], "{name}");
    }
}

#[test]
fn the_first_release_s_games_are_still_won_and_lost_by_its_scripts() {
    for (name, game, _) in GENRES {
        let config = read(&format!("tests/fixtures/genres-1/{name}.toml"));
        for ending in ["win", "lose"] {
            let script = read(&format!("tests/fixtures/genre-scripts-1/{name}-{ending}.play"));
            let played = start(game, &config).play(&script);
            played.unwrap_or_else(|error| panic!("{name}-{ending}: {error}"));
        }
    }
}

#[test]
fn configs_and_saves_with_cups_boosters_arenas_and_islands_open_whole() {
    let folder = fixture("genres-1-careers", write);
    let kept = [
        "expect track == 2\nexpect stars == 3",
        "expect total_stars == 3",
        "expect arena == 2\nexpect unlocks == 1\nexpect best_score == 39360",
        "expect keep_level == 3\nexpect edicts == 2\nexpect stock.Gold == 183",
    ];
    for ((name, game, _), kept) in GENRES.into_iter().zip(kept) {
        let mut game = open(folder.path(), name, game);
        game.wait(1);
        game.play(kept).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(game.warnings(), [""; 0], "{name}");
    }
}

#[test]
fn progress_outlasts_a_game_under_other_names() {
    let names = ["Rookie", "First Bite", "blaster", "Lumber hut"];
    let folder = fixture("genres-1", write);
    for ((name, game, kept), old_name) in GENRES.into_iter().zip(names) {
        let config = fs::read_to_string(folder.path().join(name).with_extension("toml")).unwrap();
        let (key, storage) = (format!("save.{name}"), PlaytestStorage::new());
        storage.set(&key, fs::read(folder.path().join(name).join(format!("{key}.dat"))).unwrap());
        // Settling a conflict makes every genre write its save.
        storage.set(&format!("other.{key}"), "crescent-save 1 1\n{}");
        let open = |config: &str| {
            let options = PlaytestOptions::default().storage(storage.clone());
            let mut game = start_with(game, config, &[], options).unwrap();
            game.wait(2);
            game
        };
        let renamed = config.replace(&format!("\"{old_name}\""), "\"Another name\"");
        assert_ne!(renamed, config);
        let mut visit = open(&renamed);
        if name == "kingdom" {
            visit.play("tap \"Continue\"\nwait 2").unwrap();
        }
        visit.close();
        assert_eq!(storage.get(&format!("other.{key}")), None, "{name}");

        let mut game = open(&config);
        game.play(kept).unwrap_or_else(|error| panic!("{name}: {error}"));
        if name == "kingdom" {
            assert_eq!(game.number("buildings"), 15.0);
        }
        assert_eq!(game.warnings(), [""; 0], "{name}");
    }
}
