//! What a 2D game is made of: editors' files, levels, bodies, characters and the stage's helpers.

mod bad_files;
mod bodies;
mod characters;
mod editors_pictures;
mod json_configs;
mod ldtk;
mod never_through;
mod sprites;
mod stage;
mod tiled;

use crescent::prelude::*;
use crescent::{Playtest, PlaytestOptions, Screenshot};
use crescent_tests::{game, game_folder, repository, small};
use image::{Rgba, RgbaImage};
use std::{cell::RefCell, rc::Rc};
use tempfile::TempDir;

type Draw = Rc<dyn Fn(&mut Frame)>;
type Step = Box<dyn FnMut(&mut Context)>;

thread_local! {
    static DRAW: RefCell<Option<Draw>> = const { RefCell::new(None) };
    static STEP: RefCell<Option<Step>> = const { RefCell::new(None) };
}

/// A game that steps and draws as its test last said.
struct Puppet;

impl Game for Puppet {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage();
        Ok(Self)
    }

    fn step(&mut self, cx: &mut Context) {
        STEP.with_borrow_mut(|step| step.as_mut().map(|step| step(cx)));
    }

    fn draw(&self, frame: &mut Frame) {
        if let Some(draw) = DRAW.with_borrow(Option::clone) {
            draw(frame);
        }
    }
}

fn start(options: PlaytestOptions) -> Playtest {
    DRAW.set(None);
    STEP.set(None);
    Playtest::with(game::<Puppet>(), options).unwrap()
}

/// A game's folder with these files, all of which its code names.
fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = game_folder("", files);
    let names: Vec<&str> = files
        .iter()
        .map(|(name, _)| *name)
        .filter(|name| crescent_assets::import::is_editor_file(name))
        .collect();
    std::fs::write(folder.path().join("names.rs"), format!("{names:?}")).unwrap();
    folder
}

fn open(files: &[(&str, &[u8])]) -> Playtest {
    let folder = folder(files);
    start(small().folder(folder.path().to_owned()))
}

fn import_error(files: &[(&str, &[u8])]) -> String {
    crescent_assets::import::import_game(folder(files).path()).unwrap_err().0
}

fn level(game: &mut Playtest, name: &str) -> TileLevel {
    game.context(|cx| cx.assets().level(cx.assets().find(name)?)).unwrap()
}

fn atlas(game: &mut Playtest, name: &str) -> SpriteAtlas {
    game.context(|cx| cx.assets().atlas(cx.assets().find(name)?)).unwrap()
}

fn shoot(game: &mut Playtest, draw: impl Fn(&mut Canvas) + 'static) -> Screenshot {
    DRAW.set(Some(Rc::new(move |frame| draw(&mut frame.canvas()))));
    game.wait(1);
    game.shot().unwrap()
}

fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    RgbaImage::from_fn(width, height, |x, y| Rgba(pixel(x, y)))
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

/// Every pixel of it has a colour of its own, which [`texel`] gives.
fn chart(width: u32, height: u32) -> Vec<u8> {
    png(width, height, |x, y| [x as u8 * 4, y as u8 * 4, 200, 255])
}

fn texel(x: u8, y: u8) -> [u8; 3] {
    [x * 4, y * 4, 200]
}

/// A map of 16-pixel tiles from `sheet.png`, which is 64 by 32. `tiles` goes in its tileset.
fn tmx(attributes: &str, tiles: &str, layers: &str) -> String {
    let orientation =
        if attributes.contains("orientation") { "" } else { r#"orientation="orthogonal""# };
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" {orientation} width="4" height="2" tilewidth="16" tileheight="16" {attributes}>
 <tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" tilecount="8" columns="4">
  <image source="sheet.png" width="64" height="32"/>{tiles}
 </tileset>{layers}
</map>"#
    )
}

fn csv_layer(name: &str, columns: usize, ids: &[u32]) -> String {
    let (rows, ids) =
        (ids.len() / columns, ids.iter().map(u32::to_string).collect::<Vec<_>>().join(","));
    format!(
        r#"<layer name="{name}" width="{columns}" height="{rows}"><data encoding="csv">{ids}</data></layer>"#
    )
}

fn open_map(map: &str) -> (Playtest, TileLevel) {
    let mut game = open(&[("map.tmx", map.as_bytes()), ("sheet.png", &chart(64, 32))]);
    let level = level(&mut game, "map.tmx");
    (game, level)
}

/// Solid ground from rows of text: `#` is a block, `/` and `\` are slopes, `,` and `;` the halves of a gentler one, `=` is one-way,
/// `H` is a ladder, `_` a low step and `A` a slope too steep to stand on.
fn arena(rows: &[&str]) -> Playtest {
    let outlines = [
        "0,16 16,0 16,16",
        "0,16 16,8 16,16",
        "0,8 16,0 16,16 0,16",
        "0,14 16,14 16,16 0,16",
        "10,16 16,0 16,16",
    ];
    let shaped = outlines.iter().zip(1..).map(|(points, id)| {
        format!(r#"<tile id="{id}"><objectgroup><object x="0" y="0"><polygon points="{points}"/></object></objectgroup></tile>"#)
    });
    let tiles =
        shaped.collect::<String>() + r#"<tile id="6" type="OneWay"/><tile id="7" type="ladder"/>"#;
    let id = |symbol| {
        if symbol == '\\' { 2 | 1 << 31 } else { ".#/,;_A=H".find(symbol).unwrap() as u32 }
    };
    let ids: Vec<u32> = rows.concat().chars().map(id).collect();
    let (mut game, level) = open_map(&tmx("", &tiles, &csv_layer("Ground", rows[0].len(), &ids)));
    game.context(|cx| cx.bodies().add_level(&level, "Ground")).unwrap();
    game
}

fn add(game: &mut Playtest, body: Body2d) -> Body2dId {
    game.context(|cx| cx.bodies().add(body))
}

fn body(game: &mut Playtest, id: Body2dId) -> Body2d {
    game.context(|cx| cx.bodies()[id])
}

fn square(x: f32, y: f32, side: f32) -> Rect {
    Rect::centered(vec2(x, y), Vec2::splat(side))
}

fn example_file(name: &str) -> Vec<u8> {
    std::fs::read(repository().join("examples/platformer/assets").join(name)).unwrap()
}

#[track_caller]
fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

#[track_caller]
fn assert_says(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks one of {parts:?}");
}
