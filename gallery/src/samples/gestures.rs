//! The stage turns fingers and the mouse into taps, drags and pinches. A
//! tap here bursts into particles.

use crescent::prelude::*;

const GOLD: Color = Color::hex(0xffc83d);

pub struct Sticker {
    at: Vec2,
    scale: f32,
    angle: f32,
}

impl Game for Sticker {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage().set_size(vec2(360.0, 360.0), StageFit::Extend);
        cx.stage().set_background(Color::hex(0x5a3fc0));
        Ok(Self { at: vec2(180.0, 190.0), scale: 1.0, angle: 0.0 })
    }

    fn step(&mut self, cx: &mut Context) {
        for gesture in cx.stage().gestures().to_vec() {
            match gesture {
                Gesture::Tap { position, .. } => {
                    let sparks =
                        StageParticles::from(GOLD).count(30).size(12.0);
                    cx.stage_burst(position, sparks.speed(320.0));
                    cx.score_text("Tap", position);
                }
                Gesture::LongPress { position, .. } => {
                    cx.score_text("Long press", position)
                }
                Gesture::Swipe { start, .. } => cx.score_text("Swipe", start),
                Gesture::Drag { delta, .. } => self.at += delta,
                Gesture::Pinch { scale, rotation, .. } => {
                    self.scale *= scale;
                    self.angle += rotation;
                }
                Gesture::Wheel { delta, .. } => {
                    self.scale *= math::exp(delta.y * -0.002)
                }
                _ => {}
            }
        }
        self.at = self.at.clamp(Vec2::ZERO, Vec2::splat(360.0));
        self.scale = self.scale.clamp(0.4, 2.5);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.hud().text("Tap, hold, drag, swipe or pinch");
        let sway = math::sin(frame.time() * 2.0) * 0.08;
        let mut canvas = frame.canvas();
        let mut sticker = canvas
            .scope()
            .translate(self.at)
            .rotate(self.angle + sway)
            .scale(self.scale);
        let square = Rect::centered(Vec2::ZERO, Vec2::splat(150.0));
        let paint = Paint::from(GOLD).stroke(Stroke::new(7.0, Color::WHITE));
        sticker.rounded_rect(square, 32.0, paint.shadow(DropShadow::default()));
        sticker.icon(
            Icon::TouchApp,
            square.expand(-24.0),
            Color::hex(0x3a2590),
        );
    }
}

crescent::game!(Sticker);
