use super::*;
use crescent_assets::import::import_game;

#[derive(Debug, PartialEq, serde::Deserialize)]
struct Tuning {
    speed: f32,
    boss: Option<String>,
    waves: Vec<Option<u8>>,
    notes: Asset,
}

fn read(text: &str) -> Result<Tuning> {
    let mut game = open(&[("tuning.json", text.as_bytes()), ("notes.txt", b"")]);
    game.context(|cx| cx.assets().config(cx.assets().find("tuning.json")?))
}

const TUNING: &str = "{\n  \"$schema\": \"x\",\n  \"speed\": 3,\n  \"boss\": null,\n  \"waves\": [\n    1,\n    null\n  ],\n  \"notes\": \"notes.txt\"\n}";

#[test]
fn a_json_config_reads_as_a_toml_one_with_lines_in_its_errors() {
    let tuning = read(&format!("\u{feff}{}", TUNING.replace('\n', "\r\n"))).unwrap();
    assert_eq!((tuning.speed, tuning.boss, tuning.waves), (3.0, None, vec![Some(1), None]));
    let error = |from, to| read(&TUNING.replace(from, to)).unwrap_err().to_string();
    assert_eq!(
        error("speed", "sped"),
        "assets/tuning.json:3: sped is not a known key; did you mean \"speed\"?"
    );
    assert_eq!(
        error("null\n", "300\n"),
        "assets/tuning.json:7: waves[1] is 300; it must be a whole number from 0 to 255"
    );
    assert_says(
        import_error(&[("tuning.json", b"{\n\"a\": 1,\n}")]),
        &["assets/tuning.json", "trailing comma at line 3"],
    );
}

#[test]
fn a_list_gives_a_structs_fields_in_order() {
    let tuning = read(r#"[3, "Rex", [1], "notes.txt"]"#).unwrap();
    assert_eq!((tuning.speed, tuning.boss.as_deref()), (3.0, Some("Rex")));
    let error = |text| read(text).unwrap_err().to_string();
    assert_says(error(r#"[3, null, [], "notes.txt", 5]"#), &["has too many values"]);
    assert_says(error("[3, null, []]"), &["has no \"notes\""]);
    assert_says(error("[3, 4]"), &["[1] is 4; it must be text in quotes"]);
}

#[test]
fn a_game_that_reads_an_editors_file_as_bytes_still_gets_them() {
    let files: [(&str, &[u8]); 2] = [("mine.json", b"// my own format"), ("fine.json", b"[1, 2]")];
    let by_code = folder(&files);
    std::fs::write(by_code.path().join("reader.rs"), "cx.assets()\n.bytes(file)").unwrap();
    for folder in [by_code, game_folder("include = ['*.json']", &files)] {
        let mut game = start(small().folder(folder.path().to_owned()));
        game.context(|cx| {
            let [mine, fine] = files.map(|(name, _)| cx.assets().find(name).unwrap());
            assert_eq!(
                [mine, fine].map(|file| cx.assets().bytes(file).unwrap().to_vec()),
                files.map(|(_, bytes)| bytes)
            );
            assert_eq!(cx.assets().config(fine), Ok([1, 2]));
            assert_says(
                cx.assets().config::<u8>(mine).unwrap_err(),
                &["assets/mine.json", "not valid JSON"],
            );
        });
        assert_eq!(game.warnings(), [""; 0]);
    }
}

#[test]
fn editors_files_ship_only_when_they_are_named_and_then_without_their_source() {
    let map = tmx("", "", "");
    let files = [
        ("keys.json", &b"{}"[..]),
        ("draft.aseprite", b"cut"),
        ("map.tmx", map.as_bytes()),
        ("sheet.png", &chart(64, 32)),
    ];
    let folder = game_folder("", &files);
    std::fs::write(folder.path().join("lib.rs"), r#"asset!("map.tmx"); "text".bytes()"#).unwrap();
    let game = import_game(folder.path()).unwrap();
    assert_eq!(
        Vec::from_iter(game.catalog.entries.iter().map(|entry| entry.name.as_str())),
        ["map.tmx", "sheet.png"]
    );
    assert!(!game.files[0].starts_with(b"<?xml"));
}
