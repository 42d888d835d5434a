//! A bird that any tap lifts, behind a title screen. One touch of a pipe ends the round.

use crescent::prelude::*;

const STEPS_TO_A_PIPE: u32 = 90;

#[derive(Default)]
pub struct Flap {
    is_flying: bool,
    height: f32,
    speed: f32,
    gap: f32,
    steps: u32,
}

impl Game for Flap {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage();
        Ok(Self::default())
    }

    fn step(&mut self, cx: &mut Context) {
        if cx.input().pressed("play") {
            *self = Self { is_flying: true, height: 5.0, gap: 5.0, ..Self::default() };
        }
        if self.is_flying {
            let flaps = cx.stage().tap().is_some();
            self.speed = if flaps { 5.0 } else { self.speed - 12.0 * cx.dt() };
            self.height += self.speed * cx.dt();
            let is_at_pipe = (self.steps + 1).is_multiple_of(STEPS_TO_A_PIPE);
            self.is_flying = (0.0..10.0).contains(&self.height)
                && (!is_at_pipe || (self.height - self.gap).abs() < 1.2);
            self.steps += u32::from(self.is_flying);
            if is_at_pipe {
                self.gap = cx.random().range(3.0..7.0);
            }
        }
        cx.report("score", self.steps / STEPS_TO_A_PIPE);
        cx.report("height", self.height);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.canvas().circle(vec2(100.0, 600.0 - self.height * 50.0), 12.0, Color::WHITE);
        if !self.is_flying {
            frame.hud().title_screen("Flap");
        }
    }
}
