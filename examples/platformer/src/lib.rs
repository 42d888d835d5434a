//! Fox Trot: a platformer whose levels are Tiled maps, and whose sprites are Aseprite files.

mod look;
mod rules;

use crescent::prelude::*;
use look::Look;
use rules::Level;

const LEVELS: [Asset; 3] = [asset!("levels/1.tmx"), asset!("levels/2.tmx"), asset!("levels/3.tmx")];

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Title,
    Playing,
    Paused,
    Done,
}

struct FoxTrot {
    phase: Phase,
    level: Level,
    number: usize,
    coins: u32,
    seconds: f32,
    best: Option<f32>,
    look: Look,
}

impl FoxTrot {
    fn go_to(&mut self, cx: &mut Context, number: usize) {
        self.phase = Phase::Playing;
        self.number = number;
        match LEVELS.get(number).map(|&map| Level::enter(cx, map)) {
            Some(Ok(level)) => self.level = level,
            Some(Err(error)) => cx.log(error),
            None => {
                self.phase = Phase::Done;
                self.best = Some(self.best.unwrap_or(f32::MAX).min(self.seconds));
                cx.saves().save("best", &self.best);
            }
        }
    }
}

impl Game for FoxTrot {
    fn start(cx: &mut Context) -> Result<Self> {
        let (look, best) = (Look::new(cx)?, cx.saves().load("best").flatten());
        let level = Level::enter(cx, LEVELS[0])?;
        look::frame_level(cx, &level.map, level.hero.body());
        Ok(Self { phase: Phase::Title, level, number: 0, coins: 0, seconds: 0.0, best, look })
    }

    fn step(&mut self, cx: &mut Context) {
        let pressed = |action| cx.input().pressed(action);
        match self.phase {
            _ if pressed("play") || pressed("restart") => {
                self.coins = 0;
                self.seconds = 0.0;
                self.go_to(cx, 0);
            }
            Phase::Playing if pressed("pause") => self.phase = Phase::Paused,
            Phase::Paused if pressed("resume") => self.phase = Phase::Playing,
            Phase::Playing => {
                self.seconds += cx.dt();
                if self.level.step(cx, &mut self.coins) {
                    self.go_to(cx, self.number + 1);
                }
            }
            _ => {}
        }
        cx.set_paused(self.phase != Phase::Playing && self.phase != Phase::Title);
        look::frame_level(cx, &self.level.map, self.level.hero.body());
        look::report(self, cx);
    }

    fn draw(&self, frame: &mut Frame) {
        self.look.draw_level(frame, &self.level);
        self.look.draw_hud(frame, self);
    }
}

crescent::game!(FoxTrot);
