mod bot;
mod configs;
mod cup;
mod playing;
mod rules;
mod screens;

use crate::common;
use crescent::prelude::*;
use crescent::{Definition, Playtest};
use crescent_genres::race::{PLAYER, Race, RaceConfig, RaceEvent, RacerState};
use crescent_genres::{Genre, GenreGame, Rules};
use std::cell::RefCell;

const WATCHED: Definition = crescent_tests::game::<GenreGame<Watcher>>();

/// A level ring, 50 m in radius and driven clockwise, with nothing around it.
const RING: &str = r#"
laps = 2
[scenery]
density = 0
stands = 0
[track]
banking = 0
points = [
    { x = -50, z = 0 },
    { x = -35, z = -35 },
    { x = 0, z = -50 },
    { x = 35, z = -35 },
    { x = 50, z = 0 },
    { x = 35, z = 35 },
    { x = 0, z = 50 },
    { x = -35, z = 35 },
]
"#;

fn valley() -> String {
    common::read("examples/race/assets/game.toml")
}

fn eight() -> String {
    common::read("examples/race/configs/midnight-eight.toml")
}

/// The ring with no rivals.
fn alone() -> String {
    format!("rivals = []{RING}")
}

/// What a maker's rules can see of the race, kept for the test on this thread.
#[derive(Default)]
struct Seen {
    events: Vec<RaceEvent>,
    racers: Vec<RacerState>,
    track: Option<Spline>,
    car_on_screen: Option<Vec2>,
}

thread_local!(static SEEN: RefCell<Seen> = RefCell::default());

#[derive(Default)]
struct Watcher;

impl Rules for Watcher {
    type Genre = Race;

    fn config(cx: &mut Context) -> Result<RaceConfig> {
        SEEN.take();
        Race::load(cx, cx.assets().find("game.toml")?)
    }

    fn on_event(&mut self, _: &mut Context, _: &mut Race, event: RaceEvent) {
        SEEN.with_borrow_mut(|seen| seen.events.push(event));
    }

    fn step(&mut self, _: &mut Context, race: &mut Race) {
        SEEN.with_borrow_mut(|seen| {
            seen.racers = (0..).map_while(|racer| race.racer(racer)).collect();
            seen.track = Some(race.track().clone());
        });
    }

    fn draw(&self, frame: &mut Frame, race: &Race) {
        let scene = frame.scene();
        let car = race.racer(PLAYER).and_then(|player| scene.position(player.vehicle.node()));
        let on_screen = car.and_then(|car| scene.world_to_screen(car));
        SEEN.with_borrow_mut(|seen| seen.car_on_screen = on_screen);
    }
}

fn racer(racer: usize) -> RacerState {
    SEEN.with_borrow(|seen| seen.racers[racer])
}

fn track() -> Spline {
    SEEN.with_borrow(|seen| seen.track.clone().unwrap())
}

fn count(wanted: impl Fn(&RaceEvent) -> bool) -> usize {
    SEEN.with_borrow(|seen| seen.events.iter().filter(|event| wanted(event)).count())
}

fn respawns() -> usize {
    count(|event| matches!(event, RaceEvent::Respawned { racer: PLAYER, .. }))
}

/// A race whose lights have just turned green.
fn started(config: &str) -> Playtest {
    let mut game = common::start(WATCHED, config);
    game.tap("Play").unwrap();
    game.wait(182);
    game
}

fn shows(game: &Playtest, words: &str) -> bool {
    game.hud().iter().any(|element| element.label.contains(words))
}

/// Saves a picture in the folder that `CRESCENT_SHOTS` names, for looking at.
fn keep(shot: &crescent::Screenshot, name: &str) {
    if let Some(folder) = std::env::var_os("CRESCENT_SHOTS") {
        shot.save(std::path::Path::new(&folder).join(format!("{name}.png"))).unwrap();
    }
}
