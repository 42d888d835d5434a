//! Boxes and circles that fall, bounce and report what they meet, with no
//! 3D physics in the download. Tap to drop a ball.

use crescent::prelude::*;

const RADIUS: f32 = 8.0;

pub struct Pegs {
    pegs: Vec<Body2dId>,
    balls: Vec<(Body2dId, Color)>,
}

impl Pegs {
    fn drop_ball(&mut self, cx: &mut Context, at: Vec2) {
        let ball = Body2d::dynamic(Circle::new(at, RADIUS)).bounce(0.6);
        let color = Color::hsl(cx.random().unit(), 0.9, 0.65);
        self.balls.push((cx.bodies().add(ball), color));
    }
}

impl Game for Pegs {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage().set_size(vec2(360.0, 360.0), StageFit::Extend);
        cx.stage().set_background(Color::hex(0x232850));
        cx.bodies().set_gravity(vec2(0.0, 420.0));
        let mut pegs = Vec::new();
        for row in 0..6 {
            for column in 0..7 + row % 2 {
                let x = 48 + column * 44 - row % 2 * 22;
                let at = vec2(x as f32, (70 + row * 48) as f32);
                pegs.push(cx.bodies().add(Body2d::fixed(Circle::new(at, 6.0))));
            }
        }
        cx.feel().every(0.1, "drop");
        Ok(Self { pegs, balls: Vec::new() })
    }

    fn step(&mut self, cx: &mut Context) {
        if cx.feel().fired("drop") {
            let x = cx.random().range(40.0..320.0);
            self.drop_ball(cx, vec2(x, -20.0));
        }
        if let Some(at) = cx.stage().tap() {
            self.drop_ball(cx, at);
        }
        self.balls.retain(|&(ball, color)| {
            let at = cx.bodies()[ball].position;
            if cx.bodies().contacts(ball).iter().any(|contact| contact.began) {
                cx.stage_burst(at, StageParticles::from(color).count(5));
            }
            let has_left = at.y > 500.0;
            if has_left {
                cx.bodies().remove(ball);
            }
            !has_left
        });
    }

    fn draw(&self, frame: &mut Frame) {
        // These places lie between two steps, so motion is smooth.
        let bodies = frame.bodies();
        let mut canvas = frame.canvas();
        for &peg in &self.pegs {
            canvas.circle(bodies.position(peg), 6.0, Color::hex(0xaab4f0));
        }
        for &(ball, color) in &self.balls {
            let glow = DropShadow::new(Vec2::ZERO, 12.0, color);
            canvas.circle(
                bodies.position(ball),
                RADIUS,
                Paint::from(color).shadow(glow),
            );
        }
    }
}

crescent::game!(Pegs);
