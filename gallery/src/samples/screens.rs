//! The title, pause and result screens come ready-made. Declare the one
//! that suits the moment, and add what you like to it.

use crescent::prelude::*;

#[derive(Clone, Copy)]
enum Phase {
    Title,
    Playing,
    Paused,
    Done,
}

pub struct Screens {
    phase: Phase,
    taps: u32,
    seconds_left: f32,
}

impl Game for Screens {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage().set_background(Color::hex(0x20b8a0));
        Ok(Self { phase: Phase::Title, taps: 0, seconds_left: 0.0 })
    }

    fn step(&mut self, cx: &mut Context) {
        let input = cx.input();
        match self.phase {
            _ if input.pressed("play") || input.pressed("restart") => {
                *self =
                    Self { phase: Phase::Playing, taps: 0, seconds_left: 4.0 };
            }
            Phase::Paused if input.pressed("resume") => {
                self.phase = Phase::Playing
            }
            Phase::Playing if input.pressed("pause") => {
                self.phase = Phase::Paused
            }
            Phase::Playing => {
                self.taps += u32::from(input.pressed("tap"));
                self.seconds_left -= cx.dt();
                if self.seconds_left <= 0.0 {
                    self.phase = Phase::Done;
                }
            }
            _ => {}
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let hud = frame.hud().theme(Theme::default().dim(0.25));
        match self.phase {
            Phase::Title => {
                let screen = hud.title_screen("Tap Dash");
                screen.icon(Icon::TouchApp).size(72.0);
                screen.text("How many taps in four seconds?");
            }
            Phase::Playing => {
                let bar = hud.top_bar().counter(Icon::TouchApp, self.taps);
                bar.progress("Time", self.seconds_left / 4.0).grow();
                bar.pause_button();
                hud.center().button("Tap!", "tap").width(200.0).height(110.0);
            }
            Phase::Paused => {
                hud.pause_screen().button("Start again", "restart");
            }
            Phase::Done => {
                let screen = hud.result_screen("Time!");
                screen.stars((self.taps / 7).min(3), 3).stat("Taps", self.taps);
            }
        }
    }
}

crescent::game!(Screens);
