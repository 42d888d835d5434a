//! Fox Trot: a platformer whose levels are Tiled maps, and whose sprites are Aseprite files. These are its rules.

mod look;

use crescent::prelude::*;
use look::Look;

const LEVELS: [Asset; 3] = [asset!("levels/1.tmx"), asset!("levels/2.tmx"), asset!("levels/3.tmx")];

/// An object of the map's layer "Things". Its class says what it is, and is the tag of its animation.
struct Thing {
    class: String,
    body: Body2dId,
    /// How far a lift or a bat goes to and fro.
    reach: Vec2,
}

struct Level {
    map: TileLevel,
    hero: Platformer,
    things: Vec<Thing>,
    start: Vec2,
    seconds: f32,
}

impl Level {
    fn enter(cx: &mut Context, map: Asset) -> Result<Self> {
        cx.clear_level();
        let map = cx.assets().level(map)?;
        cx.bodies().add_level(&map, "Ground")?;
        cx.bodies().add_level(&map, "Edges")?;
        let mut things = Vec::new();
        for object in map.objects().filter(|it| it.layer == "Things" && it.class != "start") {
            let body = match object.class {
                "slime" => Body2d::dynamic(object.rect).sensor(true).walks(true),
                "lift" => Body2d::kinematic(object.rect).surface(Surface2d::OneWay),
                "bat" => Body2d::kinematic(object.rect).sensor(true),
                _ => Body2d::trigger(object.rect),
            };
            let reach =
                ["reach_x", "reach_y"].map(|it| object.properties.number(it).unwrap_or(0.0));
            things.push(Thing {
                class: object.class.into(),
                body: cx.bodies().add(body),
                reach: reach.into(),
            });
        }
        let start = map.object("start")?.rect.center();
        let hero = Platformer::new(cx, start, vec2(10.0, 14.0));
        Ok(Self { map, hero, things, start, seconds: 0.0 })
    }

    /// True once the hero is at the flag.
    fn step(&mut self, cx: &mut Context, coins: &mut u32) -> bool {
        self.seconds += cx.dt();
        self.hero.step(cx);
        let hero = cx.bodies()[self.hero.body()];
        let mut is_hurt = self.map.tile_at("Dangers", hero.position + Vec2::NEG_Y * 2.0).is_some();
        let mut is_home = false;
        self.things.retain(|Thing { class, body, reach }| {
            let at = cx.bodies()[*body].position;
            match class.as_str() {
                "slime" => patrol(cx.bodies(), *body),
                _ => cx.bodies()[*body].velocity = reach * 0.6 * math::sin(self.seconds * 1.2),
            }
            if cx.bodies().contact(self.hero.body(), *body).is_none() {
                return true;
            }
            let is_stomp = hero.velocity.y > 0.0 && hero.position.y < at.y - 4.0;
            match class.as_str() {
                "coin" => *coins += 1,
                "spring" => self.hero.launch(cx, 124.0),
                "slime" | "bat" if is_stomp => self.hero.launch(cx, 32.0),
                "slime" | "bat" => {
                    is_hurt = true;
                    return true;
                }
                "flag" => is_home = true,
                _ => return true,
            }
            look::show_touch(cx, class, at);
            let stays = class == "spring" || class == "flag";
            if !stays {
                cx.bodies().remove(*body);
            }
            stays
        });
        look::show_moves(cx, &self.hero, is_hurt);
        if is_hurt {
            self.hero.place(cx, self.start);
        }
        is_home
    }
}

/// Walks on, and turns at a wall or a ledge.
fn patrol(bodies: &mut Bodies2d, id: Body2dId) {
    let (body, touching) = (bodies[id], bodies.touching(id));
    let way = if body.velocity.x > 0.0 || touching.left { 1.0 } else { -1.0 };
    let ahead = body.position + Vec2::X * way * 8.0;
    let is_ledge = bodies.cast_ray(ahead, ahead + Vec2::Y * 8.0, CollisionLayers::ALL).is_none();
    bodies[id].velocity.x = if is_ledge { -way } else { way } * 22.0;
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Title,
    Playing,
    Paused,
    Done,
}

struct FoxTrot {
    phase: Phase,
    level: Level,
    number: usize,
    coins: u32,
    seconds: f32,
    best: Option<f32>,
    look: Look,
}

impl FoxTrot {
    fn go_to(&mut self, cx: &mut Context, number: usize) {
        (self.phase, self.number) = (Phase::Playing, number);
        match LEVELS.get(number).map(|&map| Level::enter(cx, map)) {
            Some(Ok(level)) => self.level = level,
            Some(Err(error)) => cx.log(error),
            None => {
                self.phase = Phase::Done;
                self.best = Some(self.best.unwrap_or(f32::MAX).min(self.seconds));
                cx.saves().save("best", &self.best);
            }
        }
    }
}

impl Game for FoxTrot {
    fn start(cx: &mut Context) -> Result<Self> {
        let (look, best) = (Look::new(cx)?, cx.saves().load("best").flatten());
        let level = Level::enter(cx, LEVELS[0])?;
        look::frame_level(cx, &level.map, level.hero.body());
        Ok(Self { phase: Phase::Title, level, number: 0, coins: 0, seconds: 0.0, best, look })
    }

    fn step(&mut self, cx: &mut Context) {
        let pressed = |action| cx.input().pressed(action);
        match self.phase {
            _ if pressed("play") || pressed("restart") => {
                (self.coins, self.seconds) = (0, 0.0);
                self.go_to(cx, 0);
            }
            Phase::Playing if pressed("pause") => self.phase = Phase::Paused,
            Phase::Paused if pressed("resume") => self.phase = Phase::Playing,
            Phase::Playing => {
                self.seconds += cx.dt();
                if self.level.step(cx, &mut self.coins) {
                    self.go_to(cx, self.number + 1);
                }
            }
            _ => {}
        }
        cx.set_paused(self.phase != Phase::Playing && self.phase != Phase::Title);
        look::frame_level(cx, &self.level.map, self.level.hero.body());
        look::report(self, cx);
    }

    fn draw(&self, frame: &mut Frame) {
        self.look.draw_level(frame, &self.level);
        self.look.draw_hud(frame, self);
    }
}

crescent::game!(FoxTrot);
