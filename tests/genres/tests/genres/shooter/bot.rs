//! A player of middling skill, who uses keys and leaves the aim to the game.

use super::{FOUNDRY, STOCK, Seen, playing_with, seen};
use crate::common::{phase, read};
use crescent::prelude::*;
use crescent::{Playtest, PlaytestOptions};
use crescent_tests::repository;

/// About a person's reaction time.
const THOUGHT: u32 = 10;
const FAVOURITES: [&str; 7] =
    ["Multishot", "Wide bore", "Heavy shots", "Hot rivets", "Rapid fire", "Greased", "Piercing"];

pub struct Bot {
    pub game: Playtest,
    /// Steps between its decisions.
    pub thought: u32,
    /// A novice never dashes, and takes the first upgrade on offer.
    pub is_novice: bool,
    script: String,
    held: Vec<&'static str>,
    waited: u32,
}

impl Bot {
    pub fn new(config: &str, seed: u64) -> Self {
        let game = playing_with(&read(config), &[], PlaytestOptions::default().seed(seed));
        Self {
            game,
            thought: THOUGHT,
            is_novice: false,
            script: "wait 1\ntap \"Play\"\n".into(),
            held: Vec::new(),
            waited: 0,
        }
    }

    fn say(&mut self, line: &str) {
        if self.waited > 0 {
            self.script += &format!("wait {}\n", std::mem::take(&mut self.waited));
        }
        self.script += &format!("{line}\n");
        self.game.play(line).unwrap();
    }

    fn hold(&mut self, keys: Vec<&'static str>) {
        let before = std::mem::replace(&mut self.held, keys.clone());
        before
            .iter()
            .filter(|key| !keys.contains(key))
            .for_each(|key| self.say(&format!("key up {key}")));
        keys.iter()
            .filter(|key| !before.contains(key))
            .for_each(|key| self.say(&format!("key down {key}")));
    }

    pub fn play(&mut self, moves: bool) {
        let (mut wave, mut last, began) = (0.0, Vec2::ZERO, self.game.steps());
        while phase(&self.game) == "playing" {
            assert!(
                self.game.steps() - began < 40_000,
                "the round goes on and on: {:?}",
                self.game.state()
            );
            if self.game.number("wave") != wave {
                wave = self.game.number("wave");
                println!(
                    "step {}: wave {wave}, {} hearts",
                    self.game.steps(),
                    self.game.number("health")
                );
                self.say(&format!("expect wave == {wave}"));
            }
            if self.game.state()["choosing"].to_string() == "true" {
                self.hold(Vec::new());
                self.choose();
            } else if moves {
                let (way, dashes) = decide(&seen(), last, self.game.steps());
                let keys = [
                    (way.x < 0.0, "KeyA"),
                    (way.x > 0.0, "KeyD"),
                    (way.y < 0.0, "KeyW"),
                    (way.y > 0.0, "KeyS"),
                    (dashes && !self.is_novice, "Space"),
                ];
                self.hold(keys.into_iter().filter(|key| key.0).map(|key| key.1).collect());
                last = way;
            }
            self.game.wait(self.thought);
            self.waited += self.thought;
        }
        self.hold(Vec::new());
        self.say("wait 100");
        println!("step {}: {:?}", self.game.steps(), self.game.state());
        assert_eq!(self.game.warnings(), [""; 0]);
    }

    fn choose(&mut self) {
        self.say("wait 20");
        let buttons = self.game.hud().into_iter().filter(|element| element.role == "button");
        let favourites = if self.is_novice { &[][..] } else { &FAVOURITES };
        let rank = |label: &String| favourites.iter().position(|it| it == label).unwrap_or(99);
        let label = buttons.map(|button| button.label).min_by_key(rank).unwrap();
        self.say(&format!("tap \"{label}\""));
    }

    /// Checks the shipped script, which is written afresh when `CRESCENT_UPDATE_SCRIPTS` is set.
    fn ship(mut self, name: &str, about: &str, end: &str) {
        self.say(&format!("expect phase == {end}"));
        self.say("verify");
        let (path, script) =
            (format!("examples/shooter/tests/{name}"), format!("# {about}\n{}", self.script));
        if std::env::var_os("CRESCENT_UPDATE_SCRIPTS").is_some() {
            std::fs::write(repository().join(&path), &script).unwrap();
        }
        assert!(
            read(&path) == script,
            "{path} is out of date; run this test with CRESCENT_UPDATE_SCRIPTS=1"
        );
    }
}

/// The best of the nine ways to go, and whether even that is so bad as to call for a dash.
fn decide(seen: &Seen, last: Vec2, step: u64) -> (Vec2, bool) {
    let danger = |way: Vec2| {
        let mut sum = 0.0;
        for time in [0.12, 0.28, 0.5] {
            let at = seen.hero + way * 6.0 * time;
            for (bodies, wary) in [(&seen.enemies, 2.4), (&seen.shots, 1.0)] {
                for body in bodies {
                    let gap = at.distance(body.at + body.velocity * time) - body.radius;
                    let near = (1.0 - gap / wary).max(0.0);
                    sum += near * near * 10.0;
                }
            }
        }
        sum
    };
    let nearest = |bodies: &[super::Body], at: Vec2| {
        bodies.iter().map(|body| at.distance(body.at) - body.radius).min_by(f32::total_cmp)
    };
    // Circling gets it out of marked lanes and circles, and round cover.
    let prey = seen.enemies.first().map_or(Vec2::ZERO, |enemy| enemy.at - seen.hero);
    let round = prey.normalize_or_zero().perp() * if step % 500 < 250 { 1.0 } else { -1.0 };
    let cost = |way: Vec2| {
        let at = seen.hero + way * 2.0;
        danger(way)
            + (at.length() - 7.0).max(0.0) * 0.6
            + nearest(&seen.enemies, at).map_or(0.0, |gap| (gap - 4.5).max(0.0) * 0.8)
            + nearest(&seen.pickups, at).map_or(0.0, |gap| gap.min(6.0) * 0.4)
            - way.dot(last) * 0.4
            - way.dot(round) * 1.2
    };
    let ways = (0..9)
        .map(|index| vec2((index % 3 - 1) as f32, (index / 3 - 1) as f32).normalize_or_zero());
    let (_, best) = ways.map(|way| (cost(way), way)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    (best, best != Vec2::ZERO && danger(best) > 7.0)
}

#[test]
fn a_player_who_moves_wins() {
    let mut bot = Bot::new(STOCK, 1);
    bot.play(true);
    assert!(bot.game.steps() < 15_000);
    bot.ship(
        "win.play",
        "Runs and dashes through all nine waves by keys, with auto-aim, and defeats the king.",
        "won",
    );
}

#[test]
fn a_player_who_stands_still_loses() {
    let mut bot = Bot::new(STOCK, 1);
    bot.play(false);
    bot.ship(
        "lose.play",
        "Stands in the middle until the monsters have taken every heart.",
        "lost",
    );
}

#[test]
fn the_second_config_can_be_won() {
    let mut bot = Bot::new(FOUNDRY, 1);
    bot.play(true);
    assert_eq!(phase(&bot.game), "won");
}
