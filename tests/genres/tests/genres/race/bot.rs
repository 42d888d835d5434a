//! A driver with three keys, who looks at the road ten times a second.

use super::{racer, track};
use crate::common::phase;
use crescent::Playtest;
use crescent::prelude::*;
use crescent_genres::race::PLAYER;
use std::fmt::Write;

const GLANCE: u32 = 6;
const KEYS: [(Key, &str); 4] =
    [(Key::KeyA, "KeyA"), (Key::KeyD, "KeyD"), (Key::Space, "Space"), (Key::KeyW, "KeyW")];

#[derive(Default)]
pub struct Bot {
    pub drifts: bool,
    /// Steps by which it looks less often.
    pub sloth: u32,
    /// What it has done, as a play script.
    pub script: String,
    held: [bool; 4],
    waited: u32,
    drift_side: f32,
}

impl Bot {
    pub fn drifting() -> Self {
        Self { drifts: true, ..Self::default() }
    }

    pub fn finish(&mut self, game: &mut Playtest) {
        self.drive_until(game, |game| phase(game) != "playing");
        self.hold(game, [false; 4]);
    }

    pub fn drive_until(&mut self, game: &mut Playtest, done: impl Fn(&Playtest) -> bool) {
        for _ in 0..3000 {
            if done(game) {
                return;
            }
            let keys = self.decide(game);
            self.hold(game, keys);
            game.wait(GLANCE + self.sloth);
            self.waited += GLANCE + self.sloth;
        }
        panic!("the bot never got there: {:?}", game.state());
    }

    fn hold(&mut self, game: &mut Playtest, keys: [bool; 4]) {
        for (at, (key, name)) in KEYS.into_iter().enumerate() {
            if std::mem::replace(&mut self.held[at], keys[at]) != keys[at] {
                if self.waited > 0 {
                    writeln!(self.script, "wait {}", std::mem::take(&mut self.waited)).unwrap();
                }
                game.key(key, keys[at]);
                writeln!(self.script, "key {} {name}", if keys[at] { "down" } else { "up" })
                    .unwrap();
            }
        }
    }

    fn decide(&mut self, game: &mut Playtest) -> [bool; 4] {
        let (me, track) = (racer(PLAYER), track());
        let (car, options) = game.context(|cx| (me.vehicle.state(cx), me.vehicle.options(cx)));
        let heading = if car.speed > 5.0 { car.velocity.normalize() } else { car.forward };
        let way = track.position(me.distance + 7.0 + 0.42 * car.speed) - car.position;
        let radius = (car.speed * car.speed / options.grip).max(options.turn_radius);
        let turn = 2.0 * way.dot(heading.cross(Vec3::Y)) / way.length_squared() * radius;
        let [near, far] = [4.0, 24.0].map(|ahead| track.direction(me.distance + ahead));
        let strain = far.dot(near.cross(Vec3::Y)) / 20.0 * radius;

        if turn * self.drift_side < 0.1 || strain * self.drift_side < 0.15 {
            let begins = self.drifts && self.drift_side == 0.0 && turn * strain > 0.3;
            self.drift_side = if begins { turn.signum() } else { 0.0 };
        }
        let steer = match car.drifting && self.drift_side != 0.0 {
            true => (turn / options.drift_turn - 0.55 * self.drift_side) / 0.45,
            false => turn,
        };
        [steer < -0.4, steer > 0.4, self.drift_side != 0.0, true]
    }
}
