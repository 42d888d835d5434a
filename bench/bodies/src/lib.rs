//! Boxes that bounce about a tile map for ever. The launch link's `n` says how many, and with `scene=crowd` they meet each other too.

use crescent::math::ivec2;
use crescent::prelude::*;

struct Bouncing {
    map: TileMap,
    boxes: Vec<Body2dId>,
}

impl Game for Bouncing {
    fn start(cx: &mut Context) -> Result<Self> {
        let count =
            cx.shell().launch_parameter("n").and_then(|n| n.parse().ok()).unwrap_or(2000_i32);
        let is_crowd = cx.shell().launch_parameter("scene").is_some_and(|scene| scene == "crowd");
        cx.stage().set_background(Color::hex(0x202830));

        let across = (count as f32).sqrt().ceil() as i32;
        let (side, sheet) = (2 * across + 2, SpriteSheet::new(asset!("tile.png"), 16, 16, 1));
        let mut map = TileMap::new(sheet, Vec2::splat(16.0), side as u32, side as u32)?;
        for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
            let is_edge = x % (side - 1) == 0 || y % (side - 1) == 0;
            if is_edge || y % 4 == 0 && (x + y) % 8 < 5 {
                map.set(ivec2(x, y), 0);
            }
        }
        cx.bodies().add_tile_map(&map, |_| Surface2d::Solid);
        cx.bodies().set_gravity(vec2(0.0, 300.0));

        let mut seed = 1_u32;
        let mut random = || {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            seed as f32 / 4_294_967_296.0
        };
        let layers = CollisionLayers::layer(u32::from(!is_crowd));
        let mut add = |index: i32| {
            let middle = ivec2(index % across, index / across).as_vec2() * 32.0 + 24.0;
            let body = Body2d::dynamic(Rect::centered(middle, Vec2::splat(6.0))).bounce(1.0);
            let velocity = vec2(random(), random()) * 200.0 - 100.0;
            cx.bodies()
                .add(body.velocity(velocity).layers(layers).collides_with(CollisionLayers::DEFAULT))
        };
        Ok(Self { map, boxes: (0..count).map(&mut add).collect() })
    }

    fn step(&mut self, _cx: &mut Context) {}

    fn draw(&self, frame: &mut Frame) {
        let bodies = frame.bodies();
        let mut canvas = frame.canvas();
        canvas.tile_map(&self.map);
        for rect in self.boxes.iter().map(|&id| bodies.rect(id)) {
            if rect.min.x < 320.0 && rect.min.y < 240.0 {
                canvas.rect(rect, Color::hex(0xf58231));
            }
        }
    }
}

crescent::game!(Bouncing);
