//! `draw` says everything again in each frame. A paint is a colour, a
//! gradient or a stroke, and a scope carries its own transform.

use crescent::prelude::*;

const GOLD: Color = Color::hex(0xffc83d);
const PINK: Color = Color::hex(0xff4f8b);
const MINT: Color = Color::hex(0x3fe0c0);

pub struct Shapes {
    heart: Path,
}

impl Game for Shapes {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage().set_size(vec2(360.0, 360.0), StageFit::Extend);
        cx.stage().set_background(Color::hex(0x2a2160));
        let heart = "M0 40 C-70 -5 -35 -60 0 -22 C35 -60 70 -5 0 40 Z";
        Ok(Self { heart: Path::svg(heart)? })
    }

    fn step(&mut self, _cx: &mut Context) {}

    fn draw(&self, frame: &mut Frame) {
        let time = frame.time();
        let mut canvas = frame.canvas();

        let card = Rect::new(25.0, 30.0, 190.0, 90.0);
        let shine = Gradient::linear(card.min, card.max, GOLD, PINK);
        let paint = Paint::from(shine).stroke(Stroke::new(4.0, Color::WHITE));
        canvas.rounded_rect(card, 20.0, paint.shadow(DropShadow::default()));

        // A bright shadow with no offset is a glow.
        let glow = DropShadow::new(Vec2::ZERO, 24.0, MINT);
        canvas.circle(vec2(285.0, 75.0), 38.0, Paint::from(MINT).shadow(glow));

        let beat = 1.0 + math::sin(time * 5.0) * 0.1;
        canvas
            .scope()
            .translate(vec2(70.0, 195.0))
            .scale(beat)
            .path(&self.heart, PINK);

        let star: [Vec2; 10] = std::array::from_fn(|corner| {
            let radius = if corner % 2 == 0 { 48.0 } else { 22.0 };
            Vec2::from_angle(corner as f32 * TAU / 10.0) * radius
        });
        canvas
            .scope()
            .translate(vec2(180.0, 195.0))
            .rotate(time)
            .polygon(&star, GOLD);

        let dial = vec2(285.0, 195.0);
        canvas.arc(dial, 40.0, time * 3.0, 4.5, Stroke::new(9.0, MINT));
        let icon = Rect::centered(dial, Vec2::splat(44.0));
        canvas.icon(Icon::RocketLaunch, icon, Color::WHITE);

        let wave: [Vec2; 63] = std::array::from_fn(|index| {
            let x = 25.0 + index as f32 * 5.0;
            vec2(x, 300.0 + math::sin(x * 0.04 + time * 2.0) * 22.0)
        });
        let dashed = Stroke::new(6.0, Color::WHITE).dash(Dash::new(14.0, 14.0));
        canvas.polyline(&wave, dashed);
    }
}

crescent::game!(Shapes);
