use super::*;
use serde_json::json;

#[test]
fn an_aseprite_file_plays_its_tags_in_their_time_and_direction() {
    let mut game = open(&[
        ("things.aseprite", &example_file("art/things.aseprite")),
        ("hud.aseprite", &example_file("art/hud.aseprite")),
    ]);
    let things = atlas(&mut game, "things.aseprite");
    let coin = things.clip("coin").unwrap();
    assert_eq!(
        [0, 1, 2, 3, 4, 5, 6].map(|frame| coin.frame_at(0.05 + 0.11 * frame as f32)),
        [0, 1, 2, 3, 2, 1, 0]
    );
    assert_eq!((coin.duration(), coin.once().frame_at(9.0)), (0.66, 1));
    assert_eq!(
        atlas(&mut game, "hud.aseprite").nine_slice("button").unwrap().borders,
        [3.0, 3.0, 4.0, 3.0]
    );
    assert_says(
        things.sprite("slmie").unwrap_err(),
        &["assets/things.aseprite", "did you mean \"slime\"?"],
    );
    assert_eq!(things.at("cion", 0.3), things.frame(0));
    game.wait(1);
    assert_says(&game.warnings()[0], &["no tag \"cion\"; did you mean \"coin\"?"]);
}

#[test]
fn an_aseprite_sheet_counts_frames_in_the_files_order() {
    let frames = [9, 10, 11].map(|n| format!(r#""hero {n}.aseprite": {{ "frame": {{ "x": {}, "y": 0, "w": 8, "h": 8 }}, "duration": {} }}"#, (n - 9) * 8, n * 10));
    let tag = |name, direction, repeat| json!({ "name": name, "from": 0, "to": 2, "direction": direction, "repeat": repeat });
    let keys = [0, 2]
        .map(|frame| json!({ "frame": frame, "bounds": { "x": frame, "y": 1, "w": 4, "h": 2 } }));
    let meta = json!({ "app": "https://www.aseprite.org/", "image": "C:\\art\\hero.png", "slices": [{ "name": "fist", "keys": keys }],
        "frameTags": [tag("back", "reverse", "0"), tag("sway", "pingpong_reverse", "3"), tag("twice", "forward", "2")] });
    let sheet = format!(r#"{{ "frames": {{ {} }}, "meta": {meta} }}"#, frames.join(","));
    let mut game = open(&[("hero.json", sheet.as_bytes()), ("hero.png", &chart(24, 8))]);
    let hero = atlas(&mut game, "hero.json");
    assert_eq!(
        (hero.frame(1).source, hero.frame(1).pixelated),
        (Some(Rect::new(8.0, 0.0, 8.0, 8.0)), true)
    );
    let played = |tag| {
        let mut frames: Vec<u32> =
            (0..80).map(|tick| hero.clip(tag).unwrap().frame_at(tick as f32 / 100.0)).collect();
        frames.dedup();
        frames
    };
    assert_eq!(played("back"), [2, 1, 0, 2, 1, 0, 2, 1]);
    assert_eq!(played("sway"), [2, 1, 0, 1, 2, 1, 0]);
    assert_eq!(played("twice"), [0, 1, 2, 0, 1, 2]);
    assert_eq!([1, 2].map(|frame| hero.slice("fist", frame).unwrap().min.x), [0.0, 2.0]);
}

#[test]
fn a_trimmed_and_turned_frame_draws_as_the_picture_that_it_came_from() {
    // The picture is 12 by 10, and painted only in the 6 by 4 at (4, 1). It is stored a quarter turn clockwise at (2, 3).
    let paint = |x: u32, y: u32| {
        if x < 6 && y < 4 { [x as u8 * 40, y as u8 * 60, 99, 255] } else { [0; 4] }
    };
    let whole = png(12, 10, |x, y| paint(x.wrapping_sub(4), y.wrapping_sub(1)));
    let packed = png(16, 16, |x, y| paint(y.wrapping_sub(3), 5_u32.wrapping_sub(x)));
    let frame = |name| {
        json!({ "filename": name, "frame": { "x": 2, "y": 3, "w": 6, "h": 4 }, "rotated": true, "trimmed": true,
        "spriteSourceSize": { "x": 4, "y": 1, "w": 6, "h": 4 }, "sourceSize": { "w": 12, "h": 10 }, "pivot": { "x": 0.25, "y": 1 } })
    };
    let frames = ["run_10.png", "run_2.png"].map(frame);
    let array = json!({ "frames": frames, "meta": { "image": "packed.png" } }).to_string();
    let pages = json!({ "textures": [{ "image": "packed.png", "frames": frames }], "meta": {} })
        .to_string();
    let mut game = open(&[
        ("array.json", array.as_bytes()),
        ("pages.json", pages.as_bytes()),
        ("packed.png", &packed),
        ("whole.png", &whole),
    ]);
    let original = Sprite::new(game.context(|cx| cx.assets().find("whole.png")).unwrap())
        .anchor(vec2(0.25, 1.0));
    let poses = |game: &mut Playtest, sprite: Sprite| {
        let sprite = sprite.pixelated(true);
        let poses = [
            sprite,
            sprite.flip_x(true),
            sprite.flip_y(true).scale(2.0),
            sprite.size(vec2(36.0, 10.0)),
        ];
        let shot = shoot(game, move |canvas| {
            (1..)
                .zip(poses)
                .for_each(|(place, pose)| canvas.sprite(pose, vec2(place as f32 * 50.0, 50.0)))
        });
        shot.pixels().collect::<Vec<_>>()
    };
    let expected = poses(&mut game, original);
    assert_eq!(expected.iter().filter(|pixel| pixel[2] == 99).count(), 24 * 9);
    for name in ["array.json", "pages.json"] {
        let atlas = atlas(&mut game, name);
        assert!(poses(&mut game, atlas.sprite("run_2").unwrap()) == expected, "{name}");
        assert_eq!([0.0, 0.15].map(|time| atlas.clip("run").unwrap().frame_at(time)), [1, 0]);
    }
}

#[test]
fn two_hundred_loose_images_in_any_order_are_one_draw_and_keep_their_edges() {
    let color = |index: u32| [index as u8, 255 - index as u8, (index * 7) as u8];
    let files: Vec<(String, Vec<u8>)> = (0..200)
        .map(|index| {
            (
                format!("{index}.png"),
                png(5 + index % 61, 3 + index % 47, |_, _| {
                    [color(index)[0], color(index)[1], color(index)[2], 255]
                }),
            )
        })
        .collect();
    let mut game =
        open(&files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).collect::<Vec<_>>());
    let images: Vec<Asset> =
        files.iter().map(|(name, _)| game.context(|cx| cx.assets().find(name)).unwrap()).collect();
    let shot = shoot(&mut game, move |canvas| {
        for index in (0..2000).map(|turn| turn * 37 % 200) {
            canvas.image(
                images[index],
                Rect::new((index % 20 * 16) as f32, (index / 20 * 16) as f32, 16.0, 16.0),
            );
        }
    });
    assert_eq!(shot.draws(), 1);
    for (x, y) in (0..320).flat_map(|x| (0..160).map(move |y| (x, y))) {
        assert_eq!(shot.pixel(x, y), color(y / 16 * 20 + x / 16), "at {x}, {y}");
    }
}

#[test]
fn packed_images_come_and_go_with_their_load_group() {
    let (red, names) = (
        png(4, 4, |_, _| [255, 0, 0, 255]),
        (0..10).map(|index| format!("cave/{index}.png")).collect::<Vec<_>>(),
    );
    let folder = game_folder(
        "[groups]\ncave = ['cave']",
        &names.iter().map(|name| (name.as_str(), &red[..])).collect::<Vec<_>>(),
    );
    let mut game = start(small().folder(folder.path().to_owned()));
    let image = game.context(|cx| cx.assets().find("cave/7.png")).unwrap();
    for is_loaded in [false, true, false, true] {
        game.context(|cx| {
            if is_loaded {
                cx.assets().load_group("cave")
            } else {
                cx.assets().unload_group("cave")
            }
        });
        game.wait(70);
        let shot = shoot(&mut game, move |canvas| canvas.sprite(image, vec2(2.0, 2.0)));
        assert_eq!(shot.pixel(1, 1), [if is_loaded { 255 } else { 0 }, 0, 0]);
    }
    assert_says(game.warnings().join("\n"), &["assets/cave/7.png is in the load group"]);
}
