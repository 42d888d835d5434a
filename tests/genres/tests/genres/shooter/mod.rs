//! The shooter, through its configs, its hooks and real input.

mod bot;
mod career;
mod configs;
mod enemies;
mod hooks;
mod player;
mod weapons;

use crate::common::{assert_survives_ten_minutes, start_with};
use crescent::prelude::*;
use crescent::{Definition, Playtest, PlaytestOptions};
use crescent_genres::shooter::{Shooter, ShooterConfig, ShooterEvent, Sighting};
use crescent_genres::{Genre, GenreGame, Rules};
use std::cell::RefCell;

const STOCK: &str = "examples/shooter/assets/game.toml";
const FOUNDRY: &str = "examples/shooter/configs/foundry.toml";

/// The example's game, with rules that tell the test what they see and do what it asks.
const WATCHED: Definition = crescent_tests::game::<GenreGame<Watcher>>();

#[derive(Clone, Debug)]
struct Body {
    name: String,
    at: Vec2,
    velocity: Vec2,
    radius: f32,
}

#[derive(Clone, Default)]
struct Seen {
    hero: Vec2,
    enemies: Vec<Body>,
    shots: Vec<Body>,
    pickups: Vec<Body>,
}

type Errand = Box<dyn FnOnce(&mut Context, &mut Shooter)>;

thread_local! {
    static SEEN: RefCell<Seen> = RefCell::default();
    static EVENTS: RefCell<Vec<ShooterEvent>> = RefCell::default();
    static ERRAND: RefCell<Option<Errand>> = RefCell::default();
}

#[derive(Default)]
struct Watcher;

impl Rules for Watcher {
    type Genre = Shooter;

    fn config(cx: &mut Context) -> Result<ShooterConfig> {
        EVENTS.take();
        Shooter::load(cx, cx.assets().find("game.toml")?)
    }

    fn on_event(&mut self, _cx: &mut Context, _game: &mut Shooter, event: ShooterEvent) {
        EVENTS.with_borrow_mut(|events| events.push(event));
    }

    fn step(&mut self, cx: &mut Context, game: &mut Shooter) {
        if let Some(errand) = ERRAND.take() {
            errand(cx, game);
        }
        let body = |it: Sighting| Body {
            name: it.name.into(),
            at: it.position,
            velocity: it.velocity,
            radius: it.radius,
        };
        SEEN.set(Seen {
            hero: game.hero_position(),
            enemies: game.enemies().map(body).collect(),
            shots: game.enemy_shots().map(body).collect(),
            pickups: game.pickups().map(body).collect(),
        });
    }
}

fn seen() -> Seen {
    SEEN.with_borrow(Seen::clone)
}

fn heard(is_it: impl Fn(&ShooterEvent) -> bool) -> usize {
    EVENTS.with_borrow(|events| events.iter().filter(|event| is_it(event)).count())
}

/// Does something through the hooks in the next step.
fn by_hook(game: &mut Playtest, errand: impl FnOnce(&mut Context, &mut Shooter) + 'static) {
    ERRAND.set(Some(Box::new(errand)));
    game.wait(1);
    assert!(ERRAND.take().is_none(), "no round is being played");
}

fn playing_with(config: &str, files: &[(&str, &[u8])], options: PlaytestOptions) -> Playtest {
    let mut game = start_with(WATCHED, config, files, options).unwrap();
    game.wait(1);
    game.tap("Play").unwrap();
    game
}

fn playing(config: &str) -> Playtest {
    playing_with(config, &[], PlaytestOptions::default())
}

/// A firing range: `top` adds keys, `gun` is the hero's weapon, and `foe` the enemy that tests place.
/// Its wave never ends: harmless posts come once no other enemy is left.
fn range_config(top: &str, gun: &str, foe: &str) -> String {
    format!(
        r#"{top}
        hero.auto_aim = false
        arena.size = [40, 40]
        weapons = [{{ name = "gun", {gun} }}, {{ name = "spit", speed = 8, damage = 3 }}, {{ name = "fan", count = 5, spread = 40, speed = 3 }}]
        enemies = [
            {{ name = "foe", {foe} }},
            {{ name = "dummy", movement = "still", health = 1000, radius = 0.5 }},
            {{ name = "post", movement = "still", health = 50000, radius = 0.25, damage = 0 }},
        ]
        waves = [{{ squads = [{{ enemy = "post", count = 2, every = 60, delay = 600 }}] }}]"#
    )
}

/// A round on the range, with enemies that have just arrived at these places.
fn range(top: &str, gun: &str, foe: &str, enemies: &[(&'static str, Vec2)]) -> Playtest {
    let mut game = playing(&range_config(top, gun, foe));
    place(&mut game, enemies);
    game
}

fn place(game: &mut Playtest, enemies: &[(&'static str, Vec2)]) {
    let enemies = enemies.to_vec();
    by_hook(game, move |cx, shooter| {
        enemies.iter().for_each(|(name, at)| shooter.spawn_enemy(cx, name, *at).unwrap());
    });
    game.wait(56);
}

fn all(name: &str) -> Vec<Body> {
    seen().enemies.into_iter().filter(|enemy| enemy.name == name).collect()
}

fn hold(game: &mut Playtest, key: Key, steps: u32) {
    game.key(key, true);
    game.wait(steps);
    game.key(key, false);
}

/// The steps that it took.
#[track_caller]
fn until(game: &mut Playtest, most: u32, is_so: impl Fn(&Playtest) -> bool) -> u32 {
    let took = (0..most).find(|_| {
        let found = is_so(game);
        game.wait(u32::from(!found));
        found
    });
    took.unwrap_or_else(|| panic!("not so after {most} steps: {:?}", game.state()))
}

#[test]
fn it_survives_ten_minutes_of_random_input_and_replays() {
    assert_survives_ten_minutes(shooter::GAME);
}
