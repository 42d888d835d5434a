use crate::common::*;
use serde_json::{Value, json};
use std::{fs, path::Path};

const RING: &str = "tests/engine/tests/models/files/ring-meshopt.glb";
const FONT: &str = "tests/games/canvas/assets/nunito-italic.ttf";

fn inspect(folder: &Path, arguments: &[&str]) -> Value {
    serde_json::from_str(&succeeds(crescent(folder).arg("inspect").args(arguments))).unwrap()
}

#[test]
fn a_model_is_described_by_the_names_that_code_asks_for() {
    let ring = inspect(repository(), &[RING]);
    assert_eq!((&ring["triangles"], &ring["warnings"]), (&json!(144), &json!([])));
    assert_eq!(ring["clips"], json!([{ "name": "tip", "seconds": 1.0 }]));
    assert_eq!(ring["nodes"][0]["name"], "ring");
    assert_eq!(ring["materials"][0]["alpha"], "opaque");
    assert!((ring["bounds"]["min"][0].as_f64().unwrap() + 1.25).abs() < 1e-3);
}

#[test]
fn an_empty_model_has_no_bounds_and_a_sound_has_its_length() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("vide é.gltf"), r#"{ "asset": { "version": "2.0" } }"#).unwrap();
    let empty = inspect(folder.path(), &["vide é.gltf"]);
    assert_eq!([&empty["bounds"], &empty["nodes"]], [&Value::Null, &json!([])]);

    let format = [16, 0x2_0001, 8000, 32_000, 0x10_0004].map(u32::to_le_bytes);
    let wav = [b"RIFF\x64\x1f\0\0WAVEfmt ", format.as_flattened(), b"data\x40\x1f\0\0", &[0; 8000]];
    fs::write(folder.path().join("a.wav"), wav.concat()).unwrap();
    let sound = inspect(folder.path(), &["a.wav"]);
    assert_eq!(
        json!([sound["seconds"], sound["sample_rate"], sound["channels"]]),
        json!([0.25, 8000, 2])
    );
}

#[test]
fn a_panorama_and_a_font_are_described() {
    let folder = tempfile::tempdir().unwrap();
    let header = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n";
    fs::write(folder.path().join("sky.hdr"), [&header[..], &[128; 32]].concat()).unwrap();
    let sky = inspect(folder.path(), &["sky.hdr"]);
    assert_eq!(json!([sky["kind"], sky["width"], sky["height"]]), json!(["environment", 4, 2]));
    let font = inspect(repository(), &[FONT]);
    assert!(font["kind"] == "font" && font["exported_bytes"].as_u64() > Some(100), "{font}");
}

#[test]
fn what_cannot_be_described_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let ring = fs::read(repository().join(RING)).unwrap();
    for name in ["cut.glb", "cut.png", "cut.ogg", "cut.fbx"] {
        fs::write(folder.path().join(name), &ring[..3000]).unwrap();
    }
    for (arguments, expected) in [
        ("cut.glb", "cut.glb: the file is cut short"),
        ("cut.png", "cut.png is not a PNG"),
        ("cut.ogg", "save it as WAV"),
        ("cut.fbx", "save it as .glb"),
        ("absent.glb", "cannot read absent.glb"),
        ("cut.png --shot ./cut.png", "names the file being inspected"),
    ] {
        fails_with(crescent(folder.path()).arg("inspect").args(arguments.split(' ')), &[expected]);
    }
}

#[test]
fn a_shot_shows_the_model_at_rest_or_in_a_clip() {
    let folder = tempfile::tempdir().unwrap();
    let target = Path::new(env!("CARGO_BIN_EXE_crescent")).ancestors().nth(2).unwrap();
    let shoot = |arguments: &[&str]| {
        let mut command = crescent(folder.path());
        command.env("CARGO_TARGET_DIR", target);
        command.arg("inspect").arg(repository().join(RING)).args(arguments);
        command
    };
    fails_with(
        &mut shoot(&["--shot", "a.png", "--clip", "top"]),
        &["has no clip \"top\"; it has [\"tip\"]"],
    );
    succeeds(&mut shoot(&["--shot", "shots/rest.png"]));
    succeeds(&mut shoot(&["--shot", "shots/tip.png", "--clip", "tip"]));
    let [rest, tip] = ["shots/rest.png", "shots/tip.png"].map(|name| {
        let picture =
            crescent_assets::import::Picture::read(fs::read(folder.path().join(name)).unwrap());
        let image = picture.unwrap().image.into_rgb8();
        image.pixels().filter(|&pixel| *pixel != image[(0, 0)]).count()
    });
    assert!(rest > 20_000 && tip > rest, "the ring covers {rest} pixels, and {tip} when tipped");

    let image = inspect(folder.path(), &["shots/rest.png"]);
    assert_eq!(
        json!([image["width"], image["height"], image["transparent"]]),
        json!([800, 600, false])
    );
}

#[test]
fn maps_and_sprite_files_list_what_a_game_can_name() {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/platformer/assets");
    let map = inspect(&assets, &["levels/1.tmx"]);
    assert_eq!(map["levels"][0]["properties"], json!({ "title": "Clover Hill" }));
    let layers = map["levels"][0]["layers"].as_array().unwrap();
    let ground = layers.iter().find(|layer| layer["name"] == "Ground").unwrap();
    assert_eq!(ground["tile_classes"], json!({ "ladder": 5, "one_way": 3 }));
    assert!(map["needs"].as_array().unwrap().contains(&json!("levels/tiles.tsx")));
    let coin = &inspect(&assets, &["art/things.aseprite"])["clips"][0];
    assert_eq!(
        *coin,
        json!({ "name": "coin", "frames": [0, 1, 2, 3, 2, 1], "seconds": 0.66, "loops": true })
    );
}
