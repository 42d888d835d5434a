//! Comet: a brick breaker made wholly on the 2D layer, with no image files.

mod art;
mod levels;
mod sky;
mod sparks;
mod world;

use crescent::prelude::*;
use world::{FIELD, World};

/// Stage units a second.
const KEY_SPEED: f32 = 460.0;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Title,
    Playing,
    Paused,
    Over { record: bool },
}

struct CometGame {
    phase: Phase,
    world: World,
    best: u32,
    /// Where the player wants the paddle.
    aim: f32,
}

impl Game for CometGame {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage().set_size(vec2(360.0, 640.0), StageFit::Extend);
        for binding in [AxisBinding::Arrows, AxisBinding::Wasd, AxisBinding::LeftStick] {
            cx.bind_axis("move", binding);
        }
        cx.bind("launch", Key::Space);
        cx.bind("launch", PadButton::South);
        let best = cx.saves().load("best").unwrap_or(0);
        Ok(Self { phase: Phase::Title, world: World::new(cx), best, aim: FIELD.center().x })
    }

    fn step(&mut self, cx: &mut Context) {
        let pressed = |action| cx.input().pressed(action);
        match self.phase {
            Phase::Title | Phase::Over { .. } if pressed("play") || pressed("restart") => {
                self.phase = Phase::Playing;
                self.world = World::new(cx);
                self.aim = FIELD.center().x;
            }
            Phase::Playing if pressed("pause") => self.phase = Phase::Paused,
            Phase::Paused if pressed("resume") => self.phase = Phase::Playing,
            Phase::Playing => self.play(cx),
            _ => {}
        }
        cx.set_paused(self.phase == Phase::Paused);
        self.world.sparks.step(cx.dt());
        cx.report("score", self.world.score);
        cx.report("lives", self.world.lives);
        cx.report("level", self.world.level);
        cx.report("bricks", self.world.bricks.len() as u32);
        cx.report("paddle", self.world.paddle_x[0]);
        cx.report("best", self.best);
    }

    fn draw(&self, frame: &mut Frame) {
        let (time, world) = (frame.time(), &self.world);
        let blend = if self.phase == Phase::Playing { frame.blend() } else { 1.0 };
        let mut canvas = frame.canvas();
        sky::draw(&mut canvas, time);
        if self.phase == Phase::Title {
            art::orbit(&mut canvas, time);
        } else {
            art::draw(&mut canvas, world, time, blend);
        }
        if self.phase == Phase::Playing && world.serving {
            art::prompt(&mut canvas, world, time);
        }
        self.hud(frame.hud());
    }

    fn shell_changed(&mut self, cx: &mut Context, change: ShellChange) {
        if change != ShellChange::Active && self.phase == Phase::Playing {
            self.phase = Phase::Paused;
            if self.world.score > self.best {
                cx.saves().save("best", &self.world.score);
            }
        }
    }
}

impl CometGame {
    fn play(&mut self, cx: &mut Context) {
        let mut launch = cx.input().pressed("launch");
        let stage = cx.stage();
        self.aim = stage.finger().or(stage.hover()).map_or(self.aim, |point| point.x);
        launch |= stage
            .gestures()
            .iter()
            .any(|it| matches!(it, Gesture::Release { cancelled: false, .. }));
        self.aim += cx.input().stick().x * KEY_SPEED * cx.dt();
        self.aim = self.aim.clamp(FIELD.min.x + 30.0, FIELD.max.x - 30.0);
        self.world.step(cx, self.aim, launch);
        if self.world.lives == 0 {
            self.phase = Phase::Over { record: self.world.score > self.best };
            self.best = self.best.max(self.world.score);
            cx.saves().save("best", &self.best);
        }
    }

    fn hud(&self, hud: Hud) {
        let World { score, lives, level, .. } = self.world;
        if self.phase == Phase::Title {
            let title = hud.title_screen("Comet");
            if self.best > 0 {
                title.counter(Icon::Trophy, self.best).label("Best");
            }
            return;
        }
        let bar = hud.top_bar().exit_button().counter(Icon::Star, score).label("Score").spacer();
        bar.counter(Icon::Favorite, lives)
            .label("Lives")
            .color(Color::hex(0xff5d8f))
            .pause_button();
        match self.phase {
            Phase::Paused => drop(hud.pause_screen()),
            Phase::Over { record } => {
                let result = hud.result_screen(if record { "New best!" } else { "Game over" });
                result.stat("Score", score).stat("Level", level).stat("Best", self.best);
            }
            _ => {}
        }
    }
}

crescent::game!(CometGame);
