//! The manual names all that a config can say, and its sample configs play.

use crate::common::{phase, read, start};
use crescent::prelude::Set;

/// The fields of a file's options, and the variants of the enums that a config can name.
fn keys(source: &str) -> Vec<String> {
    let (mut keys, mut is_read, mut in_enum) = (Vec::new(), false, false);
    for line in source.lines() {
        is_read |= line.starts_with("#[serde(rename_all");
        in_enum |= is_read && line.starts_with("pub enum");
        if line == "}" {
            (is_read, in_enum) = (false, false);
        }
        let word = line.trim().split([':', ',']).next().unwrap();
        if !word.chars().all(|letter| letter.is_alphanumeric() || letter == '_') {
            continue;
        }
        if in_enum && !word.is_empty() {
            let snake =
                |letter: char| letter.is_uppercase().then_some('_').into_iter().chain([letter]);
            keys.push(String::from_iter(word.chars().flat_map(snake))[1..].to_lowercase());
        } else if line.starts_with("        ") && line.contains(": ") && line.contains(" = ") {
            keys.push(word.into());
        }
    }
    keys
}

fn section(name: &str) -> String {
    read("docs/genres.md").split("\n## ").find(|it| it.starts_with(name)).unwrap().into()
}

#[test]
fn each_genres_sample_config_starts() {
    for (genre, game) in [
        ("Race", ::race::GAME),
        ("Puzzle", ::puzzle::GAME),
        ("Shooter", ::shooter::GAME),
        ("Kingdom", ::kingdom::GAME),
    ] {
        let section = section(genre);
        let (_, from_sample) = section.split_once("```toml\n").unwrap();
        let (config, _) = from_sample.split_once("```").unwrap();
        let mut playtest = start(game, config);
        playtest.wait(2);
        assert_eq!(phase(&playtest), "title", "{genre}");
        assert_eq!(playtest.warnings(), [""; 0], "{genre}");
    }
}

#[test]
fn every_field_and_choice_is_in_its_genres_section() {
    for (genre, files) in [
        ("Race", &["race/config", "art/vehicles"][..]),
        ("Puzzle", &["puzzle/config"]),
        ("Shooter", &["shooter/config", "shooter/bestiary", "art/nature"]),
        ("Kingdom", &["kingdom/config", "art/buildings/mod", "art/nature"]),
    ] {
        let text = [section("Every genre"), section(genre)].concat();
        let code = text.split('`').skip(1).step_by(2);
        let named: Set<&str> = code.flat_map(|code| code.split([' ', '[', ']'])).collect();
        let files = files.iter().chain(&["common/colors"]);
        let mut keys: Vec<_> =
            files.flat_map(|file| keys(&read(&format!("engine/genres/src/{file}.rs")))).collect();
        assert!(keys.len() > 50, "{genre} has only {keys:?}");
        keys.retain(|key| !named.contains(key.as_str()));
        assert_eq!(keys, [""; 0], "the manual's {genre} lacks these");
    }
}
