//! A run is a round that can be replayed to prove its score. `trace` leaves
//! a ghost of your best, to race from the second lap on. Tap to go faster.

use crescent::prelude::*;

const LAPS: Leaderboard = Leaderboard::new("laps").lowest_first();
const MIDDLE: Vec2 = vec2(180.0, 180.0);
const RADIUS: f32 = 125.0;

pub struct Lap {
    /// The share of the lap that is done.
    done: f32,
    /// Laps a second.
    speed: f32,
    seconds: f32,
    ghost: Option<[f32; 1]>,
}

impl Game for Lap {
    // `begin` calls this again, with an empty world and a new seed.
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage().set_size(vec2(360.0, 360.0), StageFit::Extend);
        cx.stage().set_background(Color::hex(0x3f9e58));
        if cx.runs().current().is_none() {
            cx.feel().after(0.0, "begin");
        }
        let speed = cx.random().range(0.25..0.35);
        Ok(Self { done: 0.0, speed, seconds: 0.0, ghost: None })
    }

    fn step(&mut self, cx: &mut Context) {
        if cx.feel().fired("begin") {
            cx.runs().begin(&());
        }
        if cx.runs().current().is_none() || self.done >= 1.0 {
            return;
        }

        if cx.stage().tap().is_some() {
            self.speed += 0.03;
        }
        self.done += self.speed * cx.dt();
        self.seconds += cx.dt();
        cx.runs().trace([self.done]);
        self.ghost = cx.runs().ghost().and_then(Ghost::now);
        if self.done >= 1.0 {
            if cx.runs().finish(LAPS, self.seconds) {
                cx.toast("New best!");
            }
            cx.feel().after(1.0, "begin");
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let mut canvas = frame.canvas();
        canvas.circle(MIDDLE, RADIUS, Stroke::new(76.0, Color::WHITE));
        canvas.circle(MIDDLE, RADIUS, Stroke::new(68.0, Color::hex(0xd8624a)));
        let line = Rect::centered(MIDDLE - Vec2::Y * RADIUS, vec2(6.0, 70.0));
        canvas.rect(line, Color::WHITE);
        let clock = TextStyle::default().size(48.0).centered();
        canvas.text(format_args!("{:.2}", self.seconds), MIDDLE, &clock);

        let mut draw_runner = |done: f32, color: Color| {
            let shape = Rect::centered(Vec2::Y * -RADIUS, Vec2::splat(56.0));
            let mut lane = canvas.scope().translate(MIDDLE).rotate(done * TAU);
            lane.icon(Icon::DirectionsRun, shape, color);
        };
        if let Some([done]) = self.ghost {
            draw_runner(done, Color::WHITE.with_alpha(0.5));
        }
        draw_runner(self.done, Color::hex(0xffe45a));
    }
}

crescent::game!(Lap);
