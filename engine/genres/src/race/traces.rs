//! What cars leave behind: smoke, sparks, flames and skid marks. They are plain nodes, taken in turn
//! from pools, because the race has no room in its download for GPU particles.

use super::RaceConfig;
use super::cars::Car;
use super::road::PAINT;
use crate::art::{Palette, shade};
use crate::common::Models;
use crescent::prelude::*;

const PUFFS: usize = 100;
const MARKS: usize = 140;
/// Metres from the camera within which cars leave anything.
const SEEN: f32 = 55.0;
/// Metres. A puff with a smaller radius is a spark, or a scrap of confetti.
const SPARK: f32 = 0.2;
/// The colours of the three levels of a drift's boost.
pub const CHARGES: [Color; 3] = [Color::hex(0x3fd4ff), Color::hex(0xffb020), Color::hex(0xff5ce1)];

#[derive(Clone, Copy, Default)]
struct Puff {
    position: Vec3,
    velocity: Vec3,
    /// Metres.
    radius: f32,
    /// A spark is drawn out along this.
    streak: Option<Quat>,
    /// Metres per second squared, downward.
    weight: f32,
    /// Seconds in all, and left.
    life: f32,
    left: f32,
}

pub struct Traces {
    puffs: Vec<(NodeId, Puff)>,
    marks: Vec<NodeId>,
    next_puff: usize,
    next_mark: usize,
    smoke: Color,
    dust: Color,
    /// Its own, so that what is seen changes nothing in the race.
    random: Random,
}

impl Traces {
    pub fn new(
        cx: &mut Context,
        models: &mut Models,
        config: &RaceConfig,
        glow: MaterialId,
    ) -> Self {
        let scene = cx.scene();
        let facets = |_, normal: Vec3| shade(Color::WHITE, (normal.y - 1.0) * 0.07);
        let ball = models.add_mesh(scene, Mesh::icosphere(1.0, 1).flat_shaded().painted(facets));
        let strip = models.add_mesh(scene, Mesh::plane(vec2(0.36, 1.0)));
        let rubber = Material::from(shade(config.track.road_color, -0.3)).roughness(0.85);
        let rubber = models.add_material(scene, rubber);
        let mut hidden = |mesh, material| {
            let node = scene.spawn(mesh, material, Vec3::ZERO);
            scene.set_visible(node, false);
            scene.set_casts_shadow(node, false);
            node
        };
        let dim = if config.scenery.time == super::TimeOfDay::Night { 0.45 } else { 0.0 };
        let lit = |color: Color| color.lerp(Sky::night().horizon, dim);
        Self {
            puffs: (0..PUFFS).map(|_| (hidden(ball, glow), Puff::default())).collect(),
            marks: (0..MARKS).map(|_| hidden(strip, rubber)).collect(),
            next_puff: 0,
            next_mark: 0,
            smoke: lit(Color::hex(0xf4f6fa)),
            dust: lit(shade(config.palette.soil, 0.2)),
            random: Random::new(1),
        }
    }

    pub fn step(&mut self, cx: &mut Context, cars: &mut [Car]) {
        let (dt, beat, scene) = (cx.dt(), cx.steps(), cx.scene());
        let eye = scene.camera().transform.position;
        for car in cars {
            scene.set_visible(car.flames, car.state.boosting);
            if car.state.boosting {
                scene.set_scale(car.flames, vec3(1.0, 1.0, self.random.range(1.3..2.1)));
            }
            let seen = car.state.position.distance(eye) < SEEN;
            for side in 0..2 {
                match car.state.wheels[2 + side].filter(|_| seen) {
                    Some(at) => self.wheel(scene, car, side, at, beat + 2 * side as u64),
                    None => car.run.skids[side] = None,
                }
            }
        }
        for (node, puff) in self.puffs.iter_mut().filter(|(_, puff)| puff.left > 0.0) {
            puff.left -= dt;
            puff.velocity.y -= puff.weight * dt;
            puff.position += puff.velocity * dt;
            let left = (puff.left / puff.life).max(0.01);
            let size = puff.radius * (left * 1.6).min(1.0).min(0.4 + 3.0 * (1.0 - left));
            let shape = if puff.streak.is_some() { vec3(0.45, 3.2, 0.45) } else { Vec3::ONE };
            let at = Transform::at(puff.position).rotation(puff.streak.unwrap_or_default());
            scene.set_transform(*node, at.scale(shape * size));
            if puff.left <= 0.0 {
                scene.set_visible(*node, false);
            }
        }
    }

    pub fn sparks(&mut self, scene: &mut Scene, position: Vec3, velocity: Vec3) {
        for _ in 0..10 {
            let spark = Puff {
                position,
                velocity,
                radius: 0.09,
                weight: 14.0,
                life: 0.4,
                ..Puff::default()
            };
            self.throw(scene, spark, 6.0, Color::hex(0xffd84a));
        }
    }

    /// Call it in each step of a celebration.
    pub fn confetti(&mut self, scene: &mut Scene, car: &Car) {
        let position = car.state.position + Vec3::Y * 1.5;
        let velocity = car.state.velocity + Vec3::Y * 6.0;
        let color = Palette::TEAMS[self.random.range(0..8_usize)];
        let ball =
            Puff { position, velocity, radius: 0.13, weight: 9.0, life: 1.3, ..Puff::default() };
        self.throw(scene, ball, 4.5, color);
    }

    fn wheel(&mut self, scene: &mut Scene, car: &mut Car, side: usize, position: Vec3, beat: u64) {
        let (state, run) = (&car.state, &mut car.run);
        let (skids, digs) = (state.skid > 0.3 || state.drifting, run.off_road && state.speed > 6.0);
        if (skids || digs) && run.charge < 1.0 && beat.is_multiple_of(3) {
            let velocity = state.velocity * 0.72 + Vec3::Y;
            let cloud = Puff {
                position,
                velocity,
                radius: 0.36,
                weight: -1.0,
                life: 0.4,
                ..Puff::default()
            };
            self.throw(scene, cloud, 0.9, if digs { self.dust } else { self.smoke });
        }
        if run.charge >= 1.0 {
            let velocity = state.velocity * 0.85 + Vec3::Y * 3.0;
            let spark = Puff {
                position,
                velocity,
                radius: 0.1,
                weight: 16.0,
                life: 0.3,
                ..Puff::default()
            };
            self.throw(scene, spark, 2.6, CHARGES[run.charge as usize - 1]);
        }
        let end = &mut run.skids[side];
        match *end {
            _ if !skids || run.off_road => *end = None,
            Some(from) if from.distance(position) < 1.3 => {}
            Some(from) => {
                let turn = Transform::at(from).looking_at(position).rotation;
                let up = scene.rotation(car.vehicle.node()) * Vec3::Y;
                let mark = Transform::at(from.midpoint(position) + Vec3::Y * PAINT)
                    .rotation(
                        Quat::from_rotation_arc(
                            turn * Vec3::Y,
                            up.reject_from(position - from).normalize_or(Vec3::Y),
                        ) * turn,
                    )
                    .scale(vec3(1.0, 1.0, from.distance(position)));
                self.next_mark = (self.next_mark + 1) % MARKS;
                scene.teleport(self.marks[self.next_mark], mark);
                scene.set_visible(self.marks[self.next_mark], true);
                *end = Some(position);
            }
            None => *end = Some(position),
        }
    }

    /// `scatter` is metres per second in any direction.
    fn throw(&mut self, scene: &mut Scene, puff: Puff, scatter: f32, color: Color) {
        self.next_puff = (self.next_puff + 1) % PUFFS;
        let (node, slot) = &mut self.puffs[self.next_puff];
        let way = self.random.direction_3d();
        let velocity = puff.velocity + way * scatter;
        let lean = (way + Vec3::Y * 1.1).normalize();
        let streak = (puff.radius < SPARK).then(|| Quat::from_rotation_arc(Vec3::Y, lean));
        let radius = puff.radius * self.random.range(0.7..1.3);
        *slot = Puff { velocity, radius, streak, left: puff.life, ..puff };
        scene.teleport(*node, Transform::at(puff.position).scale(Vec3::splat(radius * 0.3)));
        scene.set_tint(*node, color);
        scene.set_visible(*node, true);
    }
}
