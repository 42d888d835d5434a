//! The players on the floor: this one, moved by the stick, and the others, by their messages.

use crate::round::{Message, RADIUS, SEATS};
use crescent::prelude::*;

/// Metres a second.
const SPEED: f32 = 5.0;
const DASH_SPEED: f32 = 15.0;
/// Steps that a dash shoves for, and that pass before the next.
const DASH_STEPS: u32 = 14;
const DASH_REST: u32 = 70;
/// Metres between the middles of two runners who touch.
const REACH: f32 = 1.1;

pub fn starting_place(seat: Seat) -> Vec2 {
    // Steps of three eighths of a turn keep a few players far apart.
    let turns = 0.25 + f32::from(seat) * 3.0 / SEATS as f32;
    Vec2::from_angle(turns * std::f32::consts::TAU) * (RADIUS - 1.5)
}

#[derive(Default)]
pub struct Me {
    pub position: Vec2,
    velocity: Vec2,
    facing: Vec2,
    dash_wait: u32,
    has_shoved: bool,
}

impl Me {
    pub fn new(seat: Seat) -> Self {
        let position = starting_place(seat);
        Self { position, facing: -position.normalize(), ..Self::default() }
    }

    pub fn run(&mut self, cx: &mut Context, can_move: bool) {
        let stick = if can_move { cx.input().stick() * vec2(1.0, -1.0) } else { Vec2::ZERO };
        self.facing = stick.normalize_or(self.facing);
        self.velocity = self.velocity.lerp(stick * SPEED, 0.13);
        self.dash_wait = self.dash_wait.saturating_sub(1);
        if can_move && self.dash_wait == 0 && cx.input().pressed("dash") {
            self.velocity = self.facing * DASH_SPEED;
            self.dash_wait = DASH_REST;
            self.has_shoved = false;
        }
        self.position = (self.position + self.velocity * cx.dt()).clamp_length_max(RADIUS - 0.55);
    }

    /// Each player moves only itself, so a dash asks the other to fly back.
    pub fn meet(&mut self, cx: &mut Context, seat: Seat, other: Vec2) {
        let gap = other - self.position;
        if gap.length() < REACH {
            let direction = gap.normalize_or(self.facing);
            self.position -= direction * (REACH - gap.length()) * 0.5;
            if self.dash_wait > DASH_REST - DASH_STEPS && !self.has_shoved {
                self.has_shoved = true;
                cx.room().send_to(seat, &Message::Shove { direction: direction.into() });
                cx.audio().play(Sound::Hit);
                cx.haptic(Haptic::Light);
            }
        }
    }

    pub fn be_shoved(&mut self, direction: Vec2) {
        self.velocity = direction.normalize_or_zero() * DASH_SPEED * 1.3;
    }
}
