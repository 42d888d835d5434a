//! An Aseprite file's tags play as animations. Backdrops repeat, and each
//! moves at its own share of the camera's pace.

use crescent::prelude::*;

pub struct Parade {
    hero: SpriteAtlas,
    things: SpriteAtlas,
}

/// Stage units a second.
const PACE: f32 = 50.0;

impl Game for Parade {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage().set_size(vec2(120.0, 120.0), StageFit::Pixels);
        cx.stage().set_background(Color::hex(0x7cc4f8));
        let feet = vec2(0.5, 1.0);
        Ok(Self {
            hero: cx.assets().atlas(asset!("art/hero.aseprite"))?.anchor(feet),
            things: cx
                .assets()
                .atlas(asset!("art/things.aseprite"))?
                .anchor(feet),
        })
    }

    fn step(&mut self, cx: &mut Context) {
        let center = vec2(cx.time() * PACE, -36.0);
        cx.stage().set_camera(StageCamera::default().center(center));
    }

    fn draw(&self, frame: &mut Frame) {
        let time = frame.time();
        let mut canvas = frame.canvas();
        let backdrops = [
            (asset!("levels/clouds.png"), -110.0, 0.1),
            (asset!("levels/peaks.png"), -80.0, 0.25),
            (asset!("levels/hills.png"), -65.0, 0.5),
        ];
        for (image, top, share) in backdrops {
            let pace = Parallax::from(share).factor(vec2(share, 1.0));
            canvas.parallax(
                Sprite::new(image).pixelated(true),
                vec2(0.0, top),
                pace,
            );
        }
        // A sheet cuts an image into frames: 16 by 16 pixels, 8 to a row.
        let tiles = SpriteSheet::new(asset!("levels/tiles.png"), 16, 16, 8)
            .pixelated(true);
        for (frame, top) in [(1, 0.0), (0, 16.0), (0, 32.0), (0, 48.0)] {
            canvas.parallax(tiles.frame(frame), vec2(0.0, top), 1.0);
        }

        let x = time * PACE;
        let flutter = math::sin(time * 4.0) * 6.0;
        canvas.sprite(self.hero.at("run", time), vec2(x, 1.0));
        canvas.sprite(self.things.at("slime", time), vec2(x - 36.0, 0.0));
        canvas.sprite(
            self.things.at("bat", time),
            vec2(x - 22.0, flutter - 34.0),
        );
        canvas.sprite(
            self.things.at("coin", time),
            vec2(x + 34.0, -10.0 - flutter),
        );
    }
}

crescent::game!(Parade);
