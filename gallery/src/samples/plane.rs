//! For 2D things that stack and tumble, a `StagePlane` lays the stage over
//! the 3D physics. Tap to set off a blast.

use crescent::prelude::*;

/// There are 40 stage units in a metre.
const PLANE: StagePlane = StagePlane::new(40.0);
const CRATE: Vec2 = vec2(40.0, 30.0);
const FLOOR: Rect = Rect::new(30.0, 315.0, 300.0, 20.0);

pub struct Crates {
    crates: Vec<(NodeId, Color)>,
}

impl Game for Crates {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage().set_size(vec2(360.0, 360.0), StageFit::Extend);
        PLANE.add_wall(cx, FLOOR);
        cx.feel().every(0.25, "drop");
        Ok(Self { crates: Vec::new() })
    }

    fn step(&mut self, cx: &mut Context) {
        if cx.feel().fired("drop") {
            let at = vec2(cx.random().range(110.0..250.0), -40.0);
            let angle = cx.random().range(0.0..PI);
            let node =
                PLANE.add(cx, at, angle, Body::dynamic(PLANE.rect(CRATE)));
            self.crates.push((node, Color::hsl(cx.random().unit(), 0.8, 0.62)));
        }
        if self.crates.len() > 36 {
            let (oldest, _) = self.crates.remove(0);
            cx.scene().despawn(oldest);
        }
        if let Some(at) = cx.stage().tap() {
            cx.physics().explode(PLANE.to_world(at), 4.0, 12.0);
            cx.feel().shake(0.4);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let plane = frame.plane(PLANE);
        let ink = Color::hex(0x39406b);
        let mut canvas = frame.canvas();
        // The scene's sky lies behind the canvas, so cover it.
        canvas.fill(Color::hex(0xffeccc));
        canvas.rounded_rect(FLOOR, 6.0, ink);
        for &(node, color) in &self.crates {
            let paint = Paint::from(color).stroke(Stroke::new(2.5, ink));
            let shape = Rect::centered(Vec2::ZERO, CRATE).expand(-1.0);
            canvas
                .scope()
                .transform(plane.pose(node))
                .rounded_rect(shape, 4.0, paint);
        }
    }
}

crescent::game!(Crates);
