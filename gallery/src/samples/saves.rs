//! Any serde type can be saved in a named slot, and loaded in `start`.
//! Plant some flowers and reload the page: they are still there.

use crescent::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Garden {
    visits: u32,
    flowers: Vec<[f32; 2]>,
}

impl Game for Garden {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage().set_size(vec2(360.0, 360.0), StageFit::Extend);
        cx.stage().set_background(Color::hex(0x3f9e58));
        let mut garden = cx.saves().load("garden").unwrap_or_else(|| Self {
            visits: 0,
            flowers: vec![[90.0, 200.0], [185.0, 150.0], [270.0, 220.0]],
        });
        garden.visits += 1;
        cx.saves().save("garden", &garden);
        Ok(garden)
    }

    fn step(&mut self, cx: &mut Context) {
        if let Some(at) = cx.stage().tap() {
            self.flowers.push(at.into());
            cx.saves().save("garden", self);
        }
        if cx.input().pressed("clear") {
            self.flowers.clear();
            cx.saves().save("garden", self);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let mut canvas = frame.canvas();
        for (index, &at) in self.flowers.iter().enumerate() {
            let at = Vec2::from(at);
            let color = Color::hsl(0.6 + index as f32 % 5.0 * 0.1, 1.0, 0.82);
            for petal in 0..6 {
                let way = Vec2::from_angle(petal as f32 * TAU / 6.0 + at.x);
                canvas.circle(
                    at + way * 20.0,
                    13.0,
                    Paint::from(color).shadow(DropShadow::default()),
                );
            }
            canvas.circle(at, 13.0, Color::hex(0xffc83d));
        }

        let hud = frame.hud();
        let bar = hud.top_bar().heading(format_args!("Visit {}", self.visits));
        bar.spacer().icon_button(Icon::Delete, "Clear", "clear");
        hud.dock(Dock::Bottom).text("Tap to plant a flower");
    }
}

crescent::game!(Garden);
