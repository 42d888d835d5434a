use super::*;
use crescent_assets::import::{Folder, import_editor_file};

fn map_error(map: &str) -> String {
    import_error(&[("map.tmx", map.as_bytes()), ("sheet.png", &chart(64, 32))])
}

#[test]
fn a_bad_map_names_its_file_its_layer_and_the_fix() {
    let good = tmx("", "", &csv_layer("Ground", 2, &[1, 2]));
    let huge =
        r#"<layer name="Sea" width="100000" height="100000"><data encoding="csv">1</data></layer>"#;
    let apart = r#"<layer name="Sea"><data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk><chunk x="9000" y="9000" width="1" height="1">1</chunk></data></layer>"#;
    let cases: [(String, &[&str]); 12] = [
        (
            good.replace("1,2", "1,99"),
            &["the layer \"Ground\"", "column 1, row 0", "tile 98 is past the end", "repaint it"],
        ),
        (
            good.replace("firstgid=\"1\"", "firstgid=\"5\""),
            &["the layer \"Ground\"", "none of the map's tilesets"],
        ),
        (
            good.replace("1,2", "1"),
            &["the layer \"Ground\"", "holds 1 tiles where its size takes 2"],
        ),
        (
            good.replace("sheet.png", "gone.png"),
            &["the tileset \"sheet\"", "assets/gone.png is missing; copy it"],
        ),
        (good.replace("name=\"sheet\"", "source=\"gone.tsx\""), &["assets/gone.tsx is missing"]),
        (good.replace("sheet.png", "../art/sheet.png"), &["is outside assets/; move the file in"]),
        (good.replace("sheet.png", "C:/art/sheet.png"), &["is outside assets/"]),
        (good[..good.len() - 20].into(), &["cut short", "save it again"]),
        (good.replace("orthogonal", "hexagonal"), &["the map is hexagonal"]),
        (tmx("", "", huge), &["the layer \"Sea\"", "limit of 16,777,216", "split the map"]),
        (tmx("", "", apart), &["the layer \"Sea\"", "limit of 16,777,216"]),
        (tmx("", "", &"<group>".repeat(100_000)), &["nests over 64 deep"]),
    ];
    for (map, parts) in cases {
        assert_says(map_error(&map), &[&["assets/map.tmx: "], parts].concat());
    }
}

#[test]
fn bad_projects_and_sprites_say_what_to_do() {
    let [project, level, sheet] = super::ldtk::files();
    let error = import_error(&[(project.0, &project.1), (sheet.0, &sheet.1)]);
    assert_says(
        error,
        &["assets/world.ldtk", "the level \"Cave\"", "assets/world/Cave.ldtkl is missing"],
    );
    let error =
        import_error(&[(project.0, &project.1), (level.0, &level.1), (sheet.0, &chart(16, 16))]);
    assert_says(error, &["the layer \"Walls\"", "outside the image of the tileset \"Sheet\""]);
    let hero = example_file("art/hero.aseprite");
    assert_says(
        import_error(&[("hero.aseprite", &hero[..900])]),
        &["assets/hero.aseprite", "cut short", "save it again from Aseprite"],
    );
    let frames = br#"{ "frames": { "a": { "frame": { "x": 12, "y": 0, "w": 8, "h": 8 } } }, "meta": { "image": "a.png" } }"#;
    assert_says(
        import_error(&[("a.json", frames), ("a.png", &chart(16, 16))]),
        &["assets/a.json", "the frame \"a\" lies outside"],
    );
}

#[test]
fn damaged_files_never_panic() {
    let [project, level, sheet] = super::ldtk::files();
    let shapes = r#"<tile id="0"><objectgroup><object x="1" y="2"><polygon points="0,0 9,1 3,3 2,8"/></object></objectgroup><animation><frame tileid="1" duration="9"/></animation></tile>"#;
    let layers = csv_layer("a", 2, &[1, 2])
        + r#"<objectgroup><object gid="1" x="1" y="2" width="3" height="4" rotation="5"/></objectgroup><layer><data encoding="csv"><chunk x="-2" y="4" width="1" height="1">1</chunk></data></layer>"#;
    let frames = r#"{"frames":{"a1":{"frame":{"x":1,"y":2,"w":3,"h":4},"duration":5}},"meta":{"image":"sheet.png","frameTags":[{"from":0,"to":0,"repeat":2}]}}"#;
    let files = [
        ("map.tmx", tmx("", shapes, &layers).into_bytes()),
        ("sheet.json", frames.into()),
        ("hud.aseprite", example_file("art/hud.aseprite")),
        ("hero.aseprite", example_file("art/hero.aseprite")),
        (
            "one.ldtk",
            String::from_utf8(project.1)
                .unwrap()
                .replace(
                    "\"levels\":[",
                    &format!("\"levels\":[{},", str::from_utf8(&level.1).unwrap()),
                )
                .into(),
        ),
    ];
    let game = game_folder("", &[(sheet.0, &sheet.1), (level.0, &level.1)]);
    let (folder, mut random) = (Folder::of_game(game.path()), Random::new(1));
    for (name, good) in files {
        import_editor_file(&folder, name, &good).unwrap();
        let mut refused = 0;
        for _ in 0..400 {
            let (mut bytes, at) = (good.clone(), random.range(0..good.len()));
            match bytes[at..]
                .iter()
                .position(u8::is_ascii_digit)
                .filter(|_| !name.ends_with("aseprite"))
            {
                Some(digit) => {
                    let number = random
                        .pick(&[
                            "0",
                            "-1",
                            "4294967295",
                            "1e30",
                            "-3e38",
                            "2147483647",
                            "0.5",
                            "65536",
                        ])
                        .unwrap();
                    bytes.splice(at + digit..=at + digit, number.bytes());
                }
                // Past the header, where a larger canvas would only be slow.
                None => bytes[at.max(14)] = *random.pick(&[0, 1, 2, 127, 255]).unwrap(),
            }
            refused += u32::from(import_editor_file(&folder, name, &bytes).is_err());
        }
        assert!((10..390).contains(&refused), "{name}: {refused}");
    }
}
