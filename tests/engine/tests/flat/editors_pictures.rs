//! Other people's files, against the pictures that their editors make of them. These need `editor-files` beside the
//! corpus, and Tiled's own commands.

use super::*;
use crescent_assets::import::is_editor_file;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A game with a folder of `editor-files` as its assets, and the names of its maps and sprites.
fn copy_of(editor: &str) -> Option<(TempDir, Vec<String>)> {
    let root = crescent_tests::corpus().parent()?.join("editor-files").join(editor);
    let paths = walkdir::WalkDir::new(&root)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .filter(|it| it.file_type().is_file());
    let files: Vec<(String, Vec<u8>)> = paths
        .map(|it| {
            (
                it.path().strip_prefix(&root).unwrap().display().to_string(),
                std::fs::read(it.path()).unwrap(),
            )
        })
        .collect();
    let names: Vec<String> =
        files.iter().map(|(name, _)| name.clone()).filter(|name| is_editor_file(name)).collect();
    if names.is_empty() {
        eprintln!("skipped: there is no {}", root.display());
        return None;
    }
    Some((
        folder(&files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).collect::<Vec<_>>()),
        names,
    ))
}

fn run(program: &str, arguments: &[&str], folder: &Path) -> bool {
    let output = Command::new(program)
        .args(arguments)
        .current_dir(folder)
        .env("QT_QPA_PLATFORM", "offscreen")
        .output();
    output
        .unwrap_or_else(|error| panic!("{program}: {error}; install Debian's `tiled`"))
        .status
        .success()
}

/// The share of a shot's pixels that are more than `levels` from a picture over black.
fn difference(shot: &Screenshot, picture: &RgbaImage, levels: u8, name: &str) -> f32 {
    let (width, height) = (shot.size().x.min(picture.width()), shot.size().y.min(picture.height()));
    let differs = |&(x, y): &(u32, u32)| {
        let [r, g, b, a] = picture.get_pixel(x, y).0.map(u32::from);
        [r, g, b]
            .iter()
            .zip(shot.pixel(x, y))
            .any(|(level, shown)| (((level * a + 127) / 255) as u8).abs_diff(shown) > levels)
    };
    let count = (0..width).flat_map(|x| (0..height).map(move |y| (x, y))).filter(differs).count();
    if let Some(out) = std::env::var_os("CRESCENT_SHOTS").map(PathBuf::from) {
        shot.save(out.join(name.replace('/', "-") + ".ours.png")).unwrap();
        picture.save(out.join(name.replace('/', "-") + ".theirs.png")).unwrap();
    }
    count as f32 / (width * height) as f32
}

/// Compares each map, and its JSON where this Tiled can write that, with what `tmxrasterizer` draws of its top left.
fn compare_maps(game: &TempDir, names: &[String]) {
    let assets = game.path().join("assets");
    let mut maps = Vec::new();
    for name in names {
        let json = format!("{name}.json");
        maps.push((name.clone(), name));
        if run("tiled", &["--export-map", "json", name, &json], &assets) {
            maps.push((json, name));
        }
    }
    std::fs::write(game.path().join("more.rs"), format!("{maps:?}")).unwrap();
    let mut playtest = start(small().folder(game.path().to_owned()));
    let mut wrong = Vec::new();
    for (name, source) in maps {
        let level = level(&mut playtest, &name);
        // The command draws the outlines of shapes, which are no part of a game's picture.
        let shapes = level
            .objects()
            .filter(|object| object.sprite.is_none())
            .flat_map(|object| ["--hide-layer", object.layer]);
        let (out, hidden) =
            (format!("../{}.png", source.replace('/', "-")), Vec::from_iter(shapes));
        if !assets.join(&out).exists() {
            // It reads no templates either.
            let (whole, has_templates) =
                (format!("{source}.whole.tmx"), source.contains("template"));
            assert!(
                !has_templates
                    || run(
                        "tiled",
                        &["--detach-templates", "--export-map", "tmx", source, &whole],
                        &assets
                    )
            );
            let arguments = ["--no-smoothing", if has_templates { &whole } else { source }, &out];
            assert!(run("tmxrasterizer", &[&hidden[..], &arguments].concat(), &assets), "{name}");
        }
        let picture = image::open(assets.join(&out)).unwrap().into_rgba8();
        let picture = image::imageops::crop_imm(&picture, 0, 0, 800, 800).to_image();
        let mut shown = level.clone();
        for layer in hidden.iter().skip(1).step_by(2) {
            shown.set_visible(layer, false).unwrap();
        }
        playtest.resize(vec2(picture.width() as f32, picture.height() as f32));
        let corner = if source.contains("infinite") {
            (level.bounds().min / 512.0).floor() * 512.0
        } else {
            Vec2::ZERO
        };
        let shot =
            shoot(&mut playtest, move |canvas| canvas.scope().translate(-corner).level(&shown));
        let share = difference(&shot, &picture, 3, &name);
        wrong.extend((share > 0.0).then_some((name, share)));
    }
    assert_eq!((wrong, playtest.warnings()), (vec![], &[][..]));
}

#[test]
#[cfg_attr(not(corpus), ignore = "CRESCENT_CORPUS is not set")]
fn tileds_test_maps_draw_as_tiled_draws_them() {
    let Some((game, names)) = copy_of("tiled") else { return };
    // The command has no camera, so parallax has a test of its own.
    for name in &names {
        let path = game.path().join("assets").join(name);
        std::fs::write(
            &path,
            std::fs::read_to_string(&path).unwrap().replace(" parallax", " unused"),
        )
        .unwrap();
    }
    compare_maps(&game, &names);
}

#[test]
#[cfg_attr(not(corpus), ignore = "CRESCENT_CORPUS is not set")]
fn isometric_maps_collections_and_turned_objects_draw_as_tiled_draws_them() {
    let collection = r#"<tileset firstgid="9" name="loose" tilewidth="20" tileheight="30"><tileoffset x="2" y="-3"/>
        <tile id="0"><image source="tall.png" width="20" height="30"/></tile><tile id="4"><image source="sheet.png" width="64" height="32"/></tile></tileset>
        <tileset firstgid="20" name="keyed" tilewidth="16" tileheight="16" margin="1" spacing="2" objectalignment="center"><image source="keyed.png" trans="ff00ff" width="36" height="18"/></tileset>"#;
    let ids: Vec<u32> = (0..64)
        .map(|at| [0, 1, 9, 21, 9 | 5 << 29, 0, 3 | 3 << 29, 20, 0, 13, 0][at % 11])
        .collect();
    let tiles = csv_layer("a", 8, &ids);
    let objects = r##"<group opacity="0.5" tintcolor="#80ff80"><objectgroup name="b"><object gid="9" x="40" y="70" width="40" height="30"/>
        <object gid="2147483661" x="20" y="20" width="64" height="32" rotation="90"/><object gid="21" x="100" y="100" width="16" height="16"/></objectgroup></group>"##;
    let map = |attributes| {
        tmx(attributes, "", &format!("{collection}{tiles}{objects}"))
            .replace(r#"width="4" height="2""#, r#"width="8" height="8""#)
    };
    let isometric =
        map(r#"orientation="isometric""#).replacen(r#"tilewidth="16""#, r#"tilewidth="32""#, 1);
    let maps = [
        ("down.tmx", map("")),
        ("up.tmx", map(r#"renderorder="left-up""#)),
        ("isometric.tmx", isometric),
    ];
    let keyed = png(36, 18, |x, y| {
        if (x + y) % 5 == 0 { [255, 0, 255, 255] } else { [x as u8 * 7, 250, y as u8 * 9, 255] }
    });
    let (sheet, tall) =
        (chart(64, 32), png(20, 30, |x, y| [250, x as u8 / 4 * 50, y as u8 * 8, 255]));
    let mut files: Vec<(&str, &[u8])> =
        maps.iter().map(|(name, map)| (*name, map.as_bytes())).collect();
    files.extend([("sheet.png", &sheet[..]), ("tall.png", &tall), ("keyed.png", &keyed)]);
    compare_maps(&folder(&files), &maps.each_ref().map(|(name, _)| name.to_string()));
}

#[test]
#[cfg_attr(not(corpus), ignore = "CRESCENT_CORPUS is not set")]
fn aseprites_test_files_draw_as_aseprite_exports_them() {
    let Some((folder, names)) = copy_of("aseprite") else { return };
    let (mut game, mut compared) = (start(small().folder(folder.path().to_owned())), Vec::new());
    for name in names {
        let (atlas, stem) =
            (atlas(&mut game, &name).anchor(Vec2::ZERO), name.trim_end_matches(".aseprite"));
        for frame in 0..atlas.frame_count() {
            let is_still = atlas.frame_count() == 1 && !["tileset", "indexed"].contains(&stem);
            let picture = if is_still {
                format!("{stem}.png")
            } else {
                format!("{stem}_{:02}.png", frame + 1)
            };
            let Ok(expected) = image::open(folder.path().join("assets").join(&picture)) else {
                continue;
            };
            game.resize(vec2(expected.width() as f32, expected.height() as f32));
            let sprite = atlas.frame(frame);
            let shot = shoot(&mut game, move |canvas| canvas.sprite(sprite, Vec2::ZERO));
            compared.push((difference(&shot, &expected.into_rgba8(), 3, &picture), picture));
        }
    }
    assert!(
        compared.len() >= 20 && compared.iter().all(|(share, _)| *share == 0.0),
        "{compared:?}"
    );
}

#[test]
#[cfg_attr(not(corpus), ignore = "CRESCENT_CORPUS is not set")]
fn ldtks_samples_draw_every_tile_where_the_project_puts_it() {
    let Some((folder, names)) = copy_of("ldtk") else { return };
    let (mut game, assets) =
        (start(small().folder(folder.path().to_owned())), folder.path().join("assets"));
    let mut tiles = 0;
    for name in names.iter().filter(|name| name.ends_with(".ldtk")) {
        let project: serde_json::Value =
            serde_json::from_slice(&std::fs::read(assets.join(name)).unwrap()).unwrap();
        let levels = game.context(|cx| cx.assets().levels(cx.assets().find(name)?)).unwrap();
        for (mut level, listed) in levels.into_iter().zip(project["levels"].as_array().unwrap()) {
            // The thumbnails are scaled views of the editor, so the right picture is painted from the file's own list.
            let size = level.bounds().size();
            let mut expected =
                RgbaImage::from_pixel(size.x as u32, size.y as u32, Rgba([0, 0, 0, 255]));
            for layer in listed["layerInstances"].as_array().into_iter().flatten().rev() {
                let Some(sheet) = layer["__tilesetRelPath"].as_str() else {
                    level.set_visible(layer["__identifier"].as_str().unwrap(), false).unwrap();
                    continue;
                };
                let (sheet, side) = (
                    image::open(assets.join(sheet)).unwrap(),
                    layer["__gridSize"].as_u64().unwrap() as u32,
                );
                for tile in ["autoLayerTiles", "gridTiles"]
                    .iter()
                    .flat_map(|key| layer[key].as_array().unwrap())
                {
                    let number = |value: &serde_json::Value| value.as_i64().unwrap();
                    let part = sheet.crop_imm(
                        number(&tile["src"][0]) as u32,
                        number(&tile["src"][1]) as u32,
                        side,
                        side,
                    );
                    let part = if number(&tile["f"]) & 1 == 1 { part.fliph() } else { part };
                    let mut part =
                        if number(&tile["f"]) & 2 == 2 { part.flipv() } else { part }.into_rgba8();
                    let opacity =
                        layer["__opacity"].as_f64().unwrap() * tile["a"].as_f64().unwrap();
                    part.pixels_mut()
                        .for_each(|pixel| pixel[3] = (f64::from(pixel[3]) * opacity).round() as u8);
                    let [x, y] = [(0, "__pxTotalOffsetX"), (1, "__pxTotalOffsetY")]
                        .map(|(axis, key)| number(&tile["px"][axis]) + number(&layer[key]));
                    image::imageops::overlay(&mut expected, &part, x, y);
                    tiles += 1;
                }
            }
            if listed["layerInstances"].is_array() {
                game.resize(size);
                let label = format!("{name}-{}", level.name());
                let shot = shoot(&mut game, move |canvas| canvas.level(&level));
                assert_eq!(difference(&shot, &expected, 6, &label), 0.0, "{label}");
            }
        }
    }
    assert!(tiles > 5000 && game.warnings().is_empty());
}
