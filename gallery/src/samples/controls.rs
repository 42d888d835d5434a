//! Controls are declared in `draw`. Thumbs, keys and gamepads all feed the
//! same actions, so `step` never asks which is in use.

use crescent::prelude::*;

pub struct Rocket {
    at: Vec2,
    velocity: Vec2,
    heading: f32,
}

impl Game for Rocket {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage().set_size(vec2(360.0, 360.0), StageFit::Extend);
        cx.stage().set_background(Color::hex(0x2d2f78));
        let at = vec2(180.0, 160.0);
        Ok(Self { at, velocity: Vec2::ZERO, heading: -PI / 3.0 })
    }

    fn step(&mut self, cx: &mut Context) {
        // The stick's Y is up, and the stage's is down.
        let stick = cx.input().stick() * vec2(1.0, -1.0);
        if stick != Vec2::ZERO {
            self.heading = math::atan2(stick.y, stick.x);
        }
        let ahead = Vec2::from_angle(self.heading);
        if cx.input().pressed("dash") {
            self.velocity = ahead * 700.0;
            cx.haptic(Haptic::Light);
        }
        let ease = math::damping(0.12, cx.dt());
        self.velocity = self.velocity.lerp(stick * 200.0, ease);
        self.at += self.velocity * cx.dt();
        self.at = self.at.clamp(Vec2::splat(20.0), Vec2::splat(340.0));

        let flame = StageParticles::from(Color::hex(0xffa030))
            .count(2)
            .size(14.0)
            .direction(self.heading + PI)
            .spread(0.6)
            .speed(160.0)
            .glow(true);
        cx.stage_burst(self.at - ahead * 26.0, flame);
    }

    fn draw(&self, frame: &mut Frame) {
        let mut canvas = frame.canvas();
        let mut stars = Random::new(1);
        for _ in 0..120 {
            let at = vec2(stars.unit(), stars.unit()) * 560.0 - 100.0;
            canvas.circle(at, stars.range(0.5..1.8), Color::hex(0xaab4f0));
        }
        let hull = Rect::centered(Vec2::ZERO, Vec2::splat(64.0));
        canvas.scope().translate(self.at).rotate(self.heading + PI / 2.0).icon(
            Icon::Rocket,
            hull,
            Color::WHITE,
        );

        let dash = ControlButton::new("Dash", "dash")
            .icon(Icon::Bolt)
            .key(Key::Space)
            .pad(PadButton::South);
        let hud = frame.hud();
        hud.controls(Joystick::default().button(dash));
        hud.hint(
            "Left thumb flies, right dashes",
            "Arrows to fly, Space to dash",
            "Stick to fly, A to dash",
        );
    }
}

crescent::game!(Rocket);
