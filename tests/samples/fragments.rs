//! Puts each part of a function that the manual prints into a whole one, so that it is compiled.

use crate::markdown::blocks;

/// A page of `docs/`, the fields of `self` in its samples, and the names that they take as given.
pub const PAGES: [(&str, &str, &str); 11] = [
    (
        "2d",
        "at: Vec2, velocity: Vec2, began: f32, left: bool, map: TileMap, level: TileLevel",
        "canvas: &mut Canvas, rect: Rect, window: Rect, wall: Rect, at: Vec2, feet: Vec2, motion: Vec2, \
         heading: f32, angle: f32, hero: Sprite, [gold, pink, orange, flame, color]: [Color; 5]",
    ),
    ("audio", "", "position: Vec3, windmill: NodeId, enemies_near: bool, car: Vehicle"),
    (
        "effects",
        "",
        "[barrel, gem]: [Vec3; 2], [car, hero]: [NodeId; 2], throttle: f32, terrain: Terrain",
    ),
    (
        "feel",
        "tile: Tween<Vec2>, horde: Crowd, land: NavGrid, to_hero: FlowField",
        "[enemy, lift, worker]: [NodeId; 3], [position, bottom, top, house, place, hero]: [Vec3; 6], \
         target: Vec2, points: Vec<Vec3>, banks: Vec<f32>",
    ),
    (
        "hud",
        "score: u32, paused: bool, music: f32, settings: SettingsScreen, pause: PauseMenu",
        "hud: Hud, enemy: NodeId",
    ),
    ("input", "", ""),
    ("models", "", "[hero, sword, chest]: [NodeId; 3], speed: f32"),
    (
        "physics",
        "coins: Set<NodeId>, along: f32",
        "mesh: MeshId, material: MaterialId, hero: Character, rival: Vehicle, track: Spline, \
         [door, ball]: [NodeId; 2], [eye, aim, post]: [Vec3; 3]",
    ),
    ("rendering", "", "scene: &mut Scene, [node, hat]: [NodeId; 2]"),
    ("shell", "", ""),
    ("testing", "", ""),
];

/// A module with one type for each of a page's samples.
pub fn module(name: &str, fields: &str, given: &str, page: &str) -> String {
    let blocks = blocks(page);
    let shaders: Vec<&str> =
        blocks.iter().filter(|it| it.0 == "wgsl").map(|it| it.1.as_str()).collect();
    let samples = blocks.iter().filter(|(language, _)| language.starts_with("rust"));
    let samples = samples.enumerate().map(|(index, (_, code))| {
        // `asset!` would look for each file that a sample names.
        let code = with_shaders(code, &shaders).replace("asset!(", "Asset::named(");
        let whole = if code.starts_with("impl Game for Dot") {
            format!("pub struct Dot {{ at: Vec2 }}\n{code}")
        } else if code.starts_with("fn ") {
            format!("impl Sample {{ fn save(&self, _: &mut Context) {{}}\n{code} }}")
        } else {
            // A sample that leaves play early stands in `step`, which gives nothing back.
            let (gives, end) =
                if code.contains("return;") { ("", "") } else { ("-> Result", "Ok(())") };
            let head =
                format!("fn sample(&mut self, cx: &mut Context, frame: &mut Frame, {given})");
            format!("impl Sample {{ {head} {gives} {{\n{code}{end} }} }}")
        };
        let uses = "use crescent::prelude::*; use crate::games::skill_make_a_game as my_game;";
        format!("mod sample_{index} {{ {uses} pub struct Sample {{ {fields} }}\n{whole} }}\n")
    });
    format!("mod page_{name} {{\n{}}}\n", samples.collect::<String>())
}

/// Puts the page's own shader in place of each file's name: the one that names the file, or else the first.
fn with_shaders(code: &str, shaders: &[&str]) -> String {
    let files = code.split('"').filter(|text| text.ends_with(".wgsl"));
    files.fold(code.to_owned(), |code, file| {
        let shader = shaders.iter().find(|shader| shader.contains(file)).unwrap_or(&shaders[0]);
        code.replace(&format!("\"{file}\""), &format!("{shader:?}"))
    })
}
