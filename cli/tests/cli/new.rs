use crate::common::*;
use crescent_assets::Manifest;
use std::fs;

#[test]
fn a_folder_with_files_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let notes = folder.path().join("Cargo.toml");
    fs::write(&notes, "mine").unwrap();
    fails_with(
        crescent(folder.path()).args(["new", "."]),
        &["already has files", "name a new or empty folder"],
    );
    fails_with(
        crescent(folder.path()).args(["new", "Cargo.toml"]),
        &["cannot make a game in", "name a new or empty folder"],
    );
    assert_eq!(
        (fs::read_to_string(notes).unwrap().as_str(), folder.path().read_dir().unwrap().count()),
        ("mine", 1)
    );
}

#[test]
fn a_fresh_repository_counts_as_empty() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join(".git")).unwrap();
    succeeds(crescent(folder.path()).args(["new", "."]));
    assert!(folder.path().join("engine/crescent/src/lib.rs").is_file());
}

#[test]
fn the_folder_s_name_becomes_the_title_as_text() {
    let (_parent, game) = new_game("Été \"2\" <b>");
    let manifest = Manifest::read(&game).unwrap();
    assert_eq!(
        (manifest.title.as_str(), manifest.id.as_str()),
        ("Été \"2\" <b>", "com.example.ete2bgame")
    );
}

#[test]
fn an_example_takes_the_starter_s_place() {
    let folder = tempfile::tempdir().unwrap();
    fails_with(
        crescent(folder.path()).args(["new", "a", "--from", "galery"]),
        &["no genre or example named \"galery\"", "gallery"],
    );
    assert!(!folder.path().join("a").exists());
    succeeds(crescent(folder.path()).args(["new", "a", "--from", "gallery"]));
    let read = |path: &str| fs::read_to_string(folder.path().join("a").join(path));
    assert_eq!(
        read("src/lib.rs").unwrap(),
        fs::read_to_string(repository().join("examples/gallery/src/lib.rs")).unwrap()
    );
    assert!(
        read("src/main.rs").unwrap().contains("a_game::GAME")
            && read("Cargo.toml").unwrap().contains("\"engine/crescent\"")
    );
    assert!(read(".gitignore").is_ok() && read("tests/win.play").is_err());
}

#[test]
fn a_genre_is_a_few_lines_of_rust_and_a_config_with_the_instructions_around_it() {
    let folder = tempfile::tempdir().unwrap();
    for genre in ["race", "puzzle", "shooter", "kingdom"] {
        succeeds(crescent(folder.path()).args(["new", genre, "--from", genre]));
        let read = |path: &str| fs::read_to_string(folder.path().join(genre).join(path)).unwrap();
        assert!(read("src/lib.rs").lines().count() < 25);
        assert!(read("src/main.rs").contains(&format!("{genre}_game::GAME")));
        assert!(read("Cargo.toml").contains("\"engine/genres\""));
        assert!(read("assets/game.toml").starts_with('#'));
        assert!(read("tests/lose.play").contains("expect phase == lost"));
        assert!(read("AGENTS.md").contains("genres/SKILL.md"));
        assert!(read(".agents/skills/genres/SKILL.md").contains("engine/docs/genres.md"));
        assert!(read("engine/docs/genres.md").to_lowercase().contains(&format!("## {genre}")));
    }
}

#[test]
fn every_command_names_a_broken_or_missing_manifest() {
    let (parent, game) = new_game("coins");
    fs::write(game.join("crescent.toml"), "id = \"coins\"\ntitle = Coins\n").unwrap();
    for command in [
        &["run"][..],
        &["dev"],
        &["check"],
        &["upgrade"],
        &["export", "web"],
        &["play", "--script", "a"],
    ] {
        fails_with(crescent(&game).args(command), &["error: crescent.toml:2: "]);
        fails_with(crescent(parent.path()).args(command), &["crescent.toml", "`crescent new`"]);
    }
}

#[test]
fn a_game_has_settings_for_the_genres_only_if_it_uses_them() {
    let parent = tempfile::tempdir().unwrap();
    for (example, uses_them) in [("puzzle", true), ("comet", false)] {
        succeeds(crescent(parent.path()).args(["new", example, "--from", example]));
        let cargo = fs::read_to_string(parent.path().join(example).join("Cargo.toml")).unwrap();
        assert_eq!(cargo.contains("crescent-genres.opt-level"), uses_them, "{cargo}");
        assert!(cargo.contains("rapier3d.opt-level = 3"), "{cargo}");
    }
}

#[test]
fn the_repository_is_built_with_every_setting_that_a_game_is() {
    fn assert_within(part: &toml_edit::Item, whole: &toml_edit::Item, path: &str) {
        match part.as_table_like() {
            Some(table) => {
                for (key, item) in table.iter() {
                    let same =
                        whole.get(key).unwrap_or_else(|| panic!("Cargo.toml has no {path}{key}"));
                    assert_within(item, same, &format!("{path}{key}."));
                }
            }
            None => assert_eq!(part.to_string(), whole.to_string(), "{path}"),
        }
    }
    let [game, own] = ["cli/src/profiles.toml", "Cargo.toml"].map(|name| {
        fs::read_to_string(repository().join(name))
            .unwrap()
            .parse::<toml_edit::DocumentMut>()
            .unwrap()
    });
    assert_within(game.as_item(), own.as_item(), "");
}
