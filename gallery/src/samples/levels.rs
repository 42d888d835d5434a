//! A Tiled map draws as it does in the editor, parallax and all. Its objects
//! say where the game's own things go.

use crescent::prelude::*;

pub struct Tour {
    level: TileLevel,
    things: SpriteAtlas,
}

impl Game for Tour {
    fn start(cx: &mut Context) -> Result<Self> {
        let level = cx.assets().level(asset!("levels/1.tmx"))?;
        let things = cx.assets().atlas(asset!("art/things.aseprite"))?;
        cx.stage().set_size(vec2(180.0, 180.0), StageFit::Pixels);
        cx.stage().set_background(level.background().unwrap_or(Color::BLACK));
        Ok(Self { level, things: things.anchor(vec2(0.5, 1.0)) })
    }

    fn step(&mut self, cx: &mut Context) {
        let bounds = self.level.bounds();
        let sweep =
            -math::cos(cx.time() * 0.15) * (bounds.width() / 2.0 - 150.0);
        let center = vec2(bounds.center().x + sweep, 205.0);
        cx.stage().set_camera(StageCamera::default().center(center));
    }

    fn draw(&self, frame: &mut Frame) {
        let time = frame.time();
        let mut canvas = frame.canvas();
        canvas.level(&self.level);
        for object in self.level.objects() {
            // In this map, an object's class is the tag of its animation.
            if matches!(object.class, "coin" | "slime" | "flag") {
                let feet = vec2(object.rect.center().x, object.rect.max.y);
                canvas.sprite(self.things.at(object.class, time), feet);
            }
        }
    }
}

crescent::game!(Tour);
