//! The rules of one game.

use crate::levels::{self, Brick, Make};
use crate::sparks::Sparks;
use crescent::prelude::*;

/// Stage units. The room above it is the HUD's, and its bottom is open.
pub const FIELD: Rect = Rect::new(8.0, 68.0, 344.0, 572.0);
pub const RADIUS: f32 = 7.0;
const PADDLE_Y: f32 = 572.0;
const WALLS: [Rect; 3] = [
    Rect::new(FIELD.min.x - 99.0, 0.0, 99.0, 999.0),
    Rect::new(FIELD.max.x, 0.0, 99.0, 999.0),
    Rect::new(-99.0, FIELD.min.y - 99.0, 999.0, 99.0),
];
const MOST_COMETS: usize = 9;
const MOST_LIVES: u32 = 5;

#[derive(Clone, Copy)]
pub struct Comet {
    /// Where it is, then where it was in each step before.
    pub trail: [Vec2; 12],
    /// One unit long.
    pub heading: Vec2,
}

#[derive(Clone, Copy)]
pub enum Power {
    Split,
    Wide,
    Fire,
    Life,
}

pub struct Gift {
    pub power: Power,
    pub position: Vec2,
}

#[derive(Default)]
pub struct World {
    pub level: u32,
    pub score: u32,
    pub lives: u32,
    /// Bricks broken since the paddle was last touched.
    combo: u32,
    pub bricks: Vec<Brick>,
    pub comets: Vec<Comet>,
    pub gifts: Vec<Gift>,
    pub sparks: Sparks,
    /// Whether the comet rests on the paddle.
    pub serving: bool,
    /// The paddle's middle in this step and the last, and its width.
    pub paddle_x: [f32; 2],
    paddle_width: f32,
    /// World times, in seconds.
    pub level_began: f32,
    pub paddle_hit: f32,
    wide_until: f32,
    pub fire_until: f32,
}

impl World {
    pub fn new(cx: &Context) -> Self {
        let paddle_x = [FIELD.center().x; 2];
        let mut world =
            Self { lives: 3, paddle_x, paddle_width: 76.0, paddle_hit: -1.0, ..Self::default() };
        world.next_level(cx);
        world
    }

    pub fn paddle(&self) -> Rect {
        Rect::centered(vec2(self.paddle_x[0], PADDLE_Y), vec2(self.paddle_width, 16.0))
    }

    /// `aim` is where the player wants the paddle.
    pub fn step(&mut self, cx: &mut Context, aim: f32, launch: bool) {
        let width = if cx.time() < self.wide_until { 120.0 } else { 76.0 };
        self.paddle_width = math::move_towards(self.paddle_width, width, 240.0 * cx.dt());
        let room = FIELD.expand(-self.paddle_width / 2.0 - 3.0);
        let x = math::lerp(self.paddle_x[0], aim, 0.6).clamp(room.min.x, room.max.x);
        self.paddle_x = [x, self.paddle_x[0]];
        if self.serving {
            self.comets[0].trail = [self.perch(); 12];
            if launch {
                self.serving = false;
                cx.audio().play(Sound::Whoosh);
            }
        } else {
            (0..self.comets.len()).for_each(|index| self.fly(cx, index));
        }
        self.drop_gifts(cx);
        self.comets.retain(|comet| comet.trail[0].y < FIELD.max.y + 90.0);
        if self.bricks.is_empty() {
            self.score += 500;
            cx.audio().play(Sound::Win);
            self.next_level(cx);
        } else if self.comets.is_empty() {
            self.lives -= 1;
            cx.feel().shake(0.8);
            cx.audio().play(Sound::Lose);
            cx.haptic(Haptic::Heavy);
            self.serve();
        }
    }

    fn next_level(&mut self, cx: &Context) {
        self.level += 1;
        self.bricks = levels::bricks(self.level);
        self.level_began = cx.time();
        self.serve();
    }

    fn serve(&mut self) {
        self.comets = vec![Comet { trail: [self.perch(); 12], heading: vec2(0.28, -0.96) }];
        self.gifts.clear();
        self.serving = true;
        self.combo = 0;
        self.wide_until = 0.0;
        self.fire_until = 0.0;
    }

    fn perch(&self) -> Vec2 {
        vec2(self.paddle_x[0], self.paddle().min.y - RADIUS - 1.0)
    }

    /// Moves a comet from bounce to bounce, so that at no speed does it pass through anything.
    fn fly(&mut self, cx: &mut Context, index: usize) {
        let Comet { mut trail, mut heading } = self.comets[index];
        trail.copy_within(..11, 1);
        let speed = (300.0 + 30.0 * self.level as f32).min(620.0) + 4.0 * self.combo.min(20) as f32;
        let mut distance = speed * cx.dt();
        for _ in 0..4 {
            let (body, motion) = (Hitbox::circle(trail[0], RADIUS), heading * distance);
            let solids =
                self.bricks.iter().map(|brick| brick.rect).chain(WALLS).chain([self.paddle()]);
            let hits =
                solids.enumerate().filter_map(|(at, rect)| Some((at, body.sweep(motion, rect)?)));
            let Some((solid, hit)) = hits.min_by(|a, b| a.1.fraction.total_cmp(&b.1.fraction))
            else {
                trail[0] += motion;
                break;
            };
            trail[0] += motion * hit.fraction;
            distance *= 1.0 - hit.fraction;
            if solid == self.bricks.len() + WALLS.len() {
                // The further from the paddle's middle, the flatter the bounce.
                let along = (trail[0].x - self.paddle_x[0]) / (self.paddle_width / 2.0);
                let (sin, cos) = math::sin_cos(along.clamp(-1.0, 1.0) * 1.05);
                heading = vec2(sin, -cos);
                self.combo = 0;
                self.paddle_hit = cx.time();
                cx.audio().play(Sound::Land);
                cx.haptic(Haptic::Light);
                // Caught on the paddle's end, it is lifted clear.
                trail[0].y = trail[0].y.min(self.perch().y);
                break;
            }
            let burns = solid < self.bricks.len() && cx.time() < self.fire_until;
            if solid < self.bricks.len() {
                self.strike(cx, solid, burns);
            } else {
                self.sparks.burst(cx, hit.point, Color::WHITE, 3);
            }
            if !burns {
                heading = heading.reflect(hit.normal);
                // A comet that flies level would take minutes to come down.
                heading.y = heading.y.abs().max(0.25).copysign(heading.y);
                heading = heading.normalize();
            }
        }
        self.comets[index] = Comet { trail, heading };
    }

    fn strike(&mut self, cx: &mut Context, index: usize, outright: bool) {
        let Brick { rect, make, color } = self.bricks[index];
        if make == Make::Steel && !outright {
            self.bricks[index].make = Make::Cracked;
            self.sparks.burst(cx, rect.center(), color, 4);
            cx.audio().play(Sound::Hit);
            return;
        }
        self.bricks.remove(index);
        self.combo += 1;
        let points = 10 * self.combo.min(10);
        self.score += points;
        self.sparks.burst(cx, rect.center(), color, 10);
        self.sparks.show_points(rect.center(), points);
        let pitch = 0.8 + 0.07 * self.combo.min(14) as f32;
        cx.audio().play_with(Sound::Pop, VoiceOptions::default().pitch(pitch));
        if cx.random().chance(0.14) {
            use Power::*;
            let power =
                [Split, Split, Split, Wide, Wide, Fire, Fire, Life][cx.random().range(0..8_usize)];
            self.gifts.push(Gift { power, position: rect.center() });
        }
        if make == Make::Bomb {
            self.sparks.blast(cx, rect.center());
            cx.audio().play(Sound::Explosion);
            let blast = Hitbox::circle(rect.center(), 30.0);
            while let Some(near) = self.bricks.iter().position(|brick| blast.overlaps(brick.rect)) {
                self.strike(cx, near, true);
            }
        }
    }

    fn drop_gifts(&mut self, cx: &mut Context) {
        let paddle = self.paddle();
        self.gifts.iter_mut().for_each(|gift| gift.position.y += 130.0 * cx.dt());
        self.gifts.retain(|gift| gift.position.y < FIELD.max.y + 90.0);
        let caught = |gift: &Gift| Hitbox::circle(gift.position, 14.0).overlaps(paddle);
        let Some(index) = self.gifts.iter().position(caught) else { return };
        let Gift { power, position } = self.gifts.remove(index);
        self.sparks.burst(cx, position, power.look().1, 16);
        cx.audio().play(Sound::PowerUp);
        match power {
            Power::Split => {
                for heading in [vec2(-0.6, -0.8), vec2(0.6, -0.8)] {
                    self.comets.push(Comet { trail: [self.comets[0].trail[0]; 12], heading });
                }
                self.comets.truncate(MOST_COMETS);
            }
            Power::Wide => self.wide_until = cx.time() + 12.0,
            Power::Fire => self.fire_until = cx.time() + 6.0,
            Power::Life => self.lives = (self.lives + 1).min(MOST_LIVES),
        }
    }
}

impl Power {
    pub fn look(self) -> (Icon, Color) {
        match self {
            Self::Split => (Icon::Add, Color::hex(0x38c6ff)),
            Self::Wide => (Icon::SwapHoriz, Color::hex(0x35c973)),
            Self::Fire => (Icon::LocalFireDepartment, Color::hex(0xff9147)),
            Self::Life => (Icon::Favorite, Color::hex(0xff5d8f)),
        }
    }
}
