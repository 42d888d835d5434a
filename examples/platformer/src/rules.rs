//! What happens in a level.

use crate::look;
use crescent::prelude::*;

/// An object of the map's layer "Things". Its class says what it is, and is the tag of its animation.
pub struct Thing {
    pub class: String,
    pub body: Body2dId,
    /// How far a lift or a bat goes to and fro.
    reach: Vec2,
}

pub struct Level {
    pub map: TileLevel,
    pub hero: Platformer,
    pub things: Vec<Thing>,
    start: Vec2,
    pub seconds: f32,
}

impl Level {
    pub fn enter(cx: &mut Context, map: Asset) -> Result<Self> {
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
    pub fn step(&mut self, cx: &mut Context, coins: &mut u32) -> bool {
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
