//! Which files players get.

use crate::models::builder::*;
use crescent_assets::import::{ImportedGame, import_game};
use crescent_tests::game_folder;
use std::{fs, path::Path};

fn write(game: &Path, name: &str, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(game.join(name).parent().unwrap()).unwrap();
    fs::write(game.join(name), contents).unwrap();
}

fn shipped(game: &ImportedGame) -> Vec<&str> {
    game.catalog.entries.iter().map(|entry| entry.name.as_str()).collect()
}

fn left_out(game: &ImportedGame) -> Vec<&str> {
    game.left_out.iter().map(|file| file.name.as_str()).collect()
}

#[test]
fn a_file_that_the_engine_does_not_read_ships_only_when_named() {
    let named = ["code.bin", "config.csv", "deep/raw.txt", "escapé.txt", "found.txt", "group.bin"];
    let listed = ["levels/1.json", "maps/a/b.tmx", "words.txt"];
    let unnamed =
        ["cave/art.psd", "hero.blend", "hero.png~", "levels/1.json~", "maps/todo.md", "prod.env"];
    let mut assets: Vec<(&str, &[u8])> = [&named[..], &listed, &unnamed]
        .concat()
        .into_iter()
        .map(|name| (name, &b"x"[..]))
        .collect();
    assets.push(("a.toml", b"[[wave]]\ntable = 'config.csv' # not 'prod.env'"));
    let manifest =
        "include = ['levels/', 'maps/*.tmx', 'words.txt']\n[groups]\ncave = ['cave', 'group.bin']";
    let folder = game_folder(manifest, &assets);
    let code = r##"
        // asset!("prod.env")
        /* asset!("hero.blend") /* nested */ "prod.env" */
        fn start<'a>(quote: char) {
            let _ = ('"', asset!("code.bin"), crescent::asset! { r#"deep/raw.txt"# });
            asset!("escap\u{e9}.txt");
        }"##;
    write(folder.path(), "src/lib.rs", code);
    write(folder.path(), "src/levels/mod.rs", r#"cx.assets().find("found.txt")"#);
    for elsewhere in ["tests/a.rs", "engine/a/src/lib.rs", "target/a.rs", "src/lib.rs~"] {
        write(folder.path(), elsewhere, r#"asset!("prod.env")"#);
    }
    let game = import_game(folder.path()).unwrap();
    // An editor's file that is listed ships both as it is and imported.
    let (imported, files): (Vec<_>, Vec<_>) =
        shipped(&game).into_iter().partition(|name| name.contains('#'));
    assert_eq!(files, [&["a.toml"][..], &named, &listed].concat());
    assert_eq!(imported, ["levels/1.json#imported", "maps/a/b.tmx#imported"]);
    assert_eq!(left_out(&game), unnamed);
    assert_says(&game.left_out[1], &["assets/hero.blend: ", "save it as .glb"]);
    assert_eq!(game.warnings, [""; 0]);
}

#[test]
fn what_is_included_must_be_there() {
    let error = import_error("include = ['level']", &[("levels/1.json", b"")]);
    assert_says(error, &["crescent.toml: include names \"level\", which holds no file"]);
    let mut game = start("", &[("level.bin", b"")]);
    assert_says(game.context(|cx| cx.assets().find("level.bin")).unwrap_err(), &["`include`"]);
}

#[test]
fn a_wanted_file_in_another_format_gets_advice() {
    for (name, advice) in [
        ("a.FBX", ".glb"),
        ("a.obj", ".glb"),
        ("a.m4a", ".mp3"),
        ("a.svg", ".png"),
        ("a.woff2", ".ttf"),
    ] {
        let config = format!("file = '{name}'");
        let mut game = start("", &[(name, b"x"), ("a.toml", config.as_bytes())]);
        assert_says(&game.warnings()[0], &[name, advice]);
        assert_says(try_spawn(&mut game, name).unwrap_err(), &["is a raw file", advice]);
        assert_eq!(start(&format!("include = ['{name}']"), &[(name, b"x")]).warnings(), [""; 0]);
    }
}

#[test]
#[cfg(unix)]
fn a_link_out_of_the_game_ships_only_when_named_and_a_broken_one_stops_nothing() {
    let dot = png(&[[1; 4]]);
    let outside = tempfile::tempdir().unwrap();
    for name in ["photo.png", "pack/wall.png", "pack/private.png"] {
        write(outside.path(), name, &dot);
    }
    write(outside.path(), "pack/keys.toml", "key = 'secret'");
    write(outside.path(), "pack/wall.glb", Gltf::square().linking("wall.png").glb());
    let folder = game_folder("", &[("a.toml", b"model = 'pack/wall.glb'")]);
    write(folder.path(), "art/own.png", &dot);
    for (name, target) in [
        ("photo.png", outside.path().join("photo.png")),
        ("pack", outside.path().join("pack")),
        ("own.png", "../art/own.png".into()),
        (".#a.toml", "maker@laptop.1234".into()),
        ("gone.png", "nowhere.png".into()),
        ("round", ".".into()),
    ] {
        std::os::unix::fs::symlink(target, folder.path().join("assets").join(name)).unwrap();
    }
    let game = import_game(folder.path()).unwrap();
    assert_eq!(shipped(&game), ["a.toml", "own.png", "pack/wall.glb", "pack/wall.png"]);
    assert_eq!(
        left_out(&game),
        ["gone.png", "pack/keys.toml", "pack/private.png", "photo.png", "round"]
    );
    write(folder.path(), "src/lib.rs", r#"asset!("gone.png")"#);
    assert_says(import_game(folder.path()).unwrap_err(), &["cannot read assets/gone.png"]);
}

#[test]
fn accents_match_however_they_are_stored() {
    let spellings = ["façade é", "fac\u{327}ade e\u{301}"];
    for (written, stored) in [(spellings[0], spellings[1]), (spellings[1], spellings[0])] {
        let config = format!("text = '{written}/a.txt'");
        let folder = game_folder(
            &format!("[groups]\nfront = ['{written}/']"),
            &[
                ("a.glb", &Gltf::square().linking(&format!("{written}.png")).glb()),
                ("a.toml", config.as_bytes()),
                (&format!("{stored}.png"), &png(&[[1; 4]])),
                (&format!("{stored}/a.txt"), b"x"),
            ],
        );
        let game = import_game(folder.path()).unwrap();
        let entry = |name: String| game.catalog.entries.iter().find(|entry| entry.name == name);
        assert!(entry(format!("{stored}.png")).is_some());
        assert_eq!(entry(format!("{written}/a.txt")).unwrap().group.as_deref(), Some("front"));
        assert_eq!(game.files.len(), 4);
    }
}
