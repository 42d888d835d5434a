//! A hero who runs up slopes, jumps gaps and climbs ladders in a Tiled map.
//! It plays itself until you take over, with the stick or the arrows and
//! Space.

use crescent::prelude::*;

pub struct Fox {
    level: TileLevel,
    sprites: SpriteAtlas,
    hero: Platformer,
    start: Vec2,
    is_played: bool,
}

impl Fox {
    /// Runs right, climbs any ladder, and jumps at a ledge.
    fn autopilot(&self, cx: &mut Context) -> PlatformerInput {
        let bodies = cx.bodies();
        let ahead = bodies[self.hero.body()].position + Vec2::X * 6.0;
        let below = ahead + Vec2::Y * 30.0;
        let ground = bodies.cast_ray(ahead, below, CollisionLayers::ALL);
        let jumps =
            bodies.touching(self.hero.body()).ground && ground.is_none();
        PlatformerInput::default()
            .stick(Vec2::ONE)
            .jump_pressed(jumps)
            .jump_held(true)
    }
}

impl Game for Fox {
    fn start(cx: &mut Context) -> Result<Self> {
        let level = cx.assets().level(asset!("levels/1.tmx"))?;
        cx.stage().set_size(vec2(180.0, 180.0), StageFit::Pixels);
        cx.stage().set_background(level.background().unwrap_or(Color::BLACK));
        cx.bodies().add_level(&level, "Ground")?;
        cx.bodies().add_level(&level, "Edges")?;

        let start = level.object("start")?.rect.center();
        let hero = Platformer::new(cx, start, vec2(10.0, 14.0));
        cx.follow_on_stage(hero.body(), level.bounds());
        let sprites = cx.assets().atlas(asset!("art/hero.aseprite"))?;
        let sprites = sprites.anchor(vec2(0.5, 1.0));
        Ok(Self { level, sprites, hero, start, is_played: false })
    }

    fn step(&mut self, cx: &mut Context) {
        let input = cx.input();
        self.is_played |= input.stick() != Vec2::ZERO || input.pressed("jump");
        if self.is_played {
            self.hero.step(cx);
        } else {
            let input = self.autopilot(cx);
            self.hero.step_with(cx, input);
        }

        let at = cx.bodies()[self.hero.body()].position;
        let is_home = at.x > self.level.bounds().max.x - 24.0;
        if is_home || self.level.tile_at("Dangers", at).is_some() {
            self.hero.place(cx, self.start);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let hero = &self.hero;
        let feet = frame.bodies().feet(hero.body());
        let sprite = self.sprites.at(hero.state().name(), hero.state_seconds());
        let mut canvas = frame.canvas();
        canvas.level(&self.level);
        canvas.sprite(sprite.flip_x(hero.faces_left()), feet + Vec2::Y);
        frame.hud().controls(CharacterControls::default());
    }
}

crescent::game!(Fox);
