//! Text is sharp at any size. A style has its font, colour, outline, shadow
//! and wrapping.

use crescent::prelude::*;

pub struct Lettering;

impl Game for Lettering {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage().set_size(vec2(360.0, 360.0), StageFit::Extend);
        cx.stage().set_background(Color::hex(0x1f6f8b));
        Ok(Self)
    }

    fn step(&mut self, _cx: &mut Context) {}

    fn draw(&self, frame: &mut Frame) {
        let time = frame.time();
        let mut canvas = frame.canvas();
        let plain = TextStyle::default().centered();

        let (gold, orange) = (Color::hex(0xfff06a), Color::hex(0xff7a2e));
        let fire =
            Gradient::linear(Vec2::Y * -20.0, Vec2::Y * 20.0, gold, orange);
        let title = plain
            .font(Font::BLACK)
            .size(64.0)
            .color(fire)
            .outline(4.0, Color::hex(0x10203c))
            .shadow(DropShadow::default());
        canvas
            .scope()
            .translate(vec2(180.0, 65.0))
            .rotate(math::sin(time * 2.0) * 0.06)
            .text("Crescent", Vec2::ZERO, &title);

        let pixels = plain
            .font(Font::file(asset!("art/letters.ttf")))
            .size(30.0)
            .color(Color::hex(0x9cffd0));
        let score = (time * 137.0) as u32;
        canvas.text(
            format_args!("SCORE {score:06}"),
            vec2(180.0, 145.0),
            &pixels,
        );

        // `measure_text` fits a box to the words.
        let words =
            "Long lines wrap at the width that you give them, in any script.";
        let wrapped = plain
            .size(22.0)
            .wrap(250.0 + math::sin(time) * 50.0)
            .color(Color::hex(0x10203c));
        let middle = vec2(180.0, 255.0);
        let bubble =
            Rect::centered(middle, canvas.measure_text(words, &wrapped));
        canvas.rounded_rect(bubble.expand(12.0), 16.0, Color::WHITE);
        canvas.text(words, middle, &wrapped);
    }
}

crescent::game!(Lettering);
