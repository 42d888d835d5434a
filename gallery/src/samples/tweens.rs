//! A `Tween` takes a value to a target in a set time, along an easing curve.
//! A `Spring` chases a target that may keep moving.

use crescent::prelude::*;

const EASES: [(&str, Ease); 5] = [
    ("Linear", Ease::Linear),
    ("InOut", Ease::InOut),
    ("OutBack", Ease::OutBack),
    ("OutBounce", Ease::OutBounce),
    ("OutElastic", Ease::OutElastic),
];
const LEFT: f32 = 160.0;
const RIGHT: f32 = 290.0;

pub struct Easing {
    tweens: [Tween<f32>; 5],
    spring: Spring<f32>,
}

impl Game for Easing {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage().set_size(vec2(360.0, 360.0), StageFit::Extend);
        cx.stage().set_background(Color::hex(0x232850));
        cx.feel().after(0.2, "go");
        Ok(Self {
            tweens: [Tween::at(LEFT); 5],
            spring: Spring::new(LEFT).bounce(0.7),
        })
    }

    fn step(&mut self, cx: &mut Context) {
        if cx.feel().fired("go") {
            let target = if self.spring.target == LEFT { RIGHT } else { LEFT };
            for (tween, (_, ease)) in self.tweens.iter_mut().zip(EASES) {
                tween.go_to(target, TweenOptions::from(1.2).ease(ease));
            }
            self.spring.target = target;
            cx.feel().after(1.6, "go");
        }
        for tween in &mut self.tweens {
            tween.advance(cx.dt());
        }
        self.spring.advance(cx.dt());
    }

    fn draw(&self, frame: &mut Frame) {
        let blend = frame.blend();
        let mut canvas = frame.canvas();
        let style = TextStyle::default().size(17.0).anchor(vec2(0.0, 0.5));
        let rail = Stroke::new(6.0, Color::hex(0x454d8c));
        let mut draw_row = |row: usize, name: &str, x: f32| {
            let y = 45.0 + row as f32 * 54.0;
            canvas.text(name, vec2(16.0, y), &style);
            canvas.line(vec2(LEFT, y), vec2(RIGHT, y), rail);
            canvas.circle(
                vec2(x, y),
                15.0,
                Color::hsl(row as f32 / 6.0, 0.9, 0.65),
            );
        };
        for (row, tween) in self.tweens.iter().enumerate() {
            draw_row(row, EASES[row].0, tween.drawn(blend));
        }
        draw_row(5, "Spring", self.spring.drawn(blend));
    }
}

crescent::game!(Easing);
