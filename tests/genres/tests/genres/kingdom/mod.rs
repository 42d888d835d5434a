mod bot;
mod configs;
mod controls;
mod hooks;
mod lasting;
mod playing;
mod rules;
mod saves;

use crate::common::*;
use ::kingdom::GAME;
use crescent::prelude::*;
use crescent::{Definition, Playtest};
use crescent_genres::kingdom::{Kingdom, KingdomConfig};
use crescent_genres::{Genre, GenreGame, Rules};

/// The genre with one more report: `sites`, such as `Keep 4 2 1; Hut 1 1 2` for names, tiles and levels.
const WATCHED: Definition = crescent_tests::game::<GenreGame<Watcher>>();

#[derive(Default)]
struct Watcher;

impl Rules for Watcher {
    type Genre = Kingdom;

    fn config(cx: &mut Context) -> Result<KingdomConfig> {
        Kingdom::load(cx, cx.assets().find("game.toml")?)
    }

    fn step(&mut self, cx: &mut Context, game: &mut Kingdom) {
        let sites =
            game.buildings().map(|(name, at, level)| format!("{name} {} {} {level}", at.x, at.y));
        cx.report("sites", sites.collect::<Vec<_>>().join("; "));
    }
}

/// A small kingdom at peace, with one way in from the south and an islet that nobody can reach.
const HAMLET: &str = r#"
mending = 0
refund = 0.5
warning = 3
map = [
    "TT.....",
    "T......",
    "...K...",
    ".......",
    "~~~.~~~",
    "~.~.~~~",
    "~~~.~~~",
]
resources = [{ name = "Wood", start = 100 }, { name = "Planks" }]
raiders = [{ name = "Thug", health = 20, speed = 2, damage = 10, loot = { Wood = 1 } }]

[[buildings]]
name = "Keep"
role = "keep"
levels = [{ cost = { Wood = 20 }, health = 50, homes = 2 }, { cost = { Wood = 10 }, homes = 2 }]

[[buildings]]
name = "Hut"
near = "woods"
levels = [
    { cost = { Wood = 10 }, makes = { Wood = 3 }, seconds = 1 },
    { cost = { Wood = 20 }, makes = { Wood = 7 }, seconds = 1, keep_level = 2 },
]

[[buildings]]
name = "Saw"
levels = [{ cost = { Wood = 20 }, takes = { Wood = 70 }, makes = { Planks = 2 }, seconds = 1 }]

[[buildings]]
name = "House"
levels = [{ cost = { Wood = 4 }, homes = 1 }]

[[buildings]]
name = "Tower"
levels = [{ cost = { Wood = 10 }, damage = 10, range = 3, reload = 1.5 }]

[[buildings]]
name = "Wall"
look = "wall"
role = "wall"
levels = [{ cost = { Wood = 4 }, health = 40 }]

[[buildings]]
name = "Depot"
role = "store"

[[goals]]
name = "Saw"
make = "Planks"
count = 50
"#;

/// The hamlet, with a raid of two after five seconds.
fn raided() -> String {
    format!("{HAMLET}\n[[raids]]\nseconds = 5\nraiders = {{ Thug = 2 }}\n")
}

fn stock_config() -> String {
    read("examples/kingdom/assets/game.toml")
}

fn begin(config: &str) -> Playtest {
    let mut game = start(WATCHED, config);
    press(&mut game, "Play");
    game.wait(40);
    game
}

fn shows(game: &Playtest, label: &str) -> bool {
    game.hud().iter().any(|element| element.label == label)
}

#[track_caller]
fn assert_shows(game: &Playtest, label: &str) {
    let labels: Vec<_> = game.hud().into_iter().map(|element| element.label).collect();
    assert!(shows(game, label), "no {label:?} among {labels:?}");
}

fn sites(game: &Playtest) -> String {
    game.state()["sites"].to_string()
}

#[track_caller]
fn press(game: &mut Playtest, label: &str) {
    game.tap(label).unwrap();
    game.wait(2);
}

/// Where the middle of a tile is on the screen.
fn point(game: &mut Playtest, x: i32, y: i32) -> Vec2 {
    let place = vec3(x as f32 * 2.0 + 1.0, 0.0, y as f32 * 2.0 + 1.0);
    game.context(|cx| cx.world_to_screen(place)).unwrap()
}

fn tap_tile(game: &mut Playtest, x: i32, y: i32) {
    let point = point(game, x, y);
    for phase in [PointerPhase::Down, PointerPhase::Up] {
        game.touch(0, phase, point);
    }
    game.wait(2);
}

/// Places a building by touch.
#[track_caller]
fn build(game: &mut Playtest, name: &str, x: i32, y: i32) {
    let before = game.number("buildings");
    press(game, "Build");
    press(game, name);
    for _ in 0..2 {
        if game.number("buildings") == before {
            tap_tile(game, x, y);
        }
    }
    assert!(sites(game).ends_with(&format!("{name} {x} {y} 1")), "{}", sites(game));
    if shows(game, "Close") {
        press(game, "Close");
    }
}

/// Gives the steps that it took.
#[track_caller]
fn wait_until(game: &mut Playtest, holds: impl Fn(&Playtest) -> bool) -> u32 {
    let held = (0..3000).find(|_| {
        holds(game) || {
            game.wait(1);
            false
        }
    });
    held.unwrap_or_else(|| panic!("it never happened: {:?}", game.state()))
}
