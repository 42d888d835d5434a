//! Stands the trees, the crowd, the signs and the lamps around the road.

use super::course::{Course, Station};
use super::land::Land;
use super::road::{DECK, WALL_WIDTH};
use super::{Plant, RaceConfig, TimeOfDay};
use crate::art::{self, Palette, shade};
use crate::common::{Fit, Models};
use crescent::prelude::*;

/// What `[models]` can swap. The plants come first, in their enum's order.
pub const PROPS: [&str; 14] = [
    "tree",
    "fir",
    "palm",
    "cactus",
    "bush",
    "rock",
    "stand",
    "marquee",
    "sign",
    "pennant",
    "lamp",
    "balloon",
    "gantry",
    "checkpoint",
];

const LAMPLIGHT: Color = Color::hex(0xffd9a0);

pub struct Dresser<'a> {
    pub cx: &'a mut Context,
    pub models: &'a mut Models,
    pub config: &'a RaceConfig,
    pub course: &'a Course,
    pub land: &'a Land,
    pub random: Random,
    /// Unlit.
    pub glow: MaterialId,
    /// The middle and radius of what nothing else may stand in.
    pub taken: Vec<(Vec3, f32)>,
}

impl Dresser<'_> {
    pub fn dress(mut self) {
        self.gates();
        self.piers();
        self.crowd();
        self.roadside();
        self.plants();
        self.skyline();
    }

    /// The maker's model of this name, or else a stock mesh, which is made once for each `kind`.
    fn prop(
        &mut self,
        (name, kind): (&str, usize),
        fit: Fit,
        at: Transform,
        make: &dyn Fn(&mut Random) -> Mesh,
    ) {
        if self.models.spawn_swapped(self.cx, name, fit, at).is_none() {
            let mesh =
                self.models.mesh(self.cx, &format!("{name}{kind}"), || make(&mut self.random));
            self.cx.scene().spawn(mesh, self.models.material, at);
        }
    }

    /// On the ground some metres outside a barrier, facing the road.
    fn beside(&self, station: &Station, side: f32, metres: f32) -> Transform {
        let at = station.at(side * station.reach, 0.0) + station.across() * side * metres;
        let at = at.with_y(self.land.height(at));
        Transform::at(at).looking_at(at - station.across() * side)
    }

    /// Whether there is dry land of this radius, clear of the road and of what has been placed.
    fn is_free(&self, at: Vec3, radius: f32) -> bool {
        self.land.room(at) > radius
            && at.y > self.land.water_level + 0.7
            && self.taken.iter().all(|(it, room)| (*it - at).xz().length() > room + radius)
    }

    fn gates(&mut self) {
        let track = &self.config.track;
        for gate in 0..self.course.gates {
            let station = self.course.slice(self.course.gate(gate));
            let (span, at) =
                (2.0 * (station.reach + WALL_WIDTH) + 1.2, station.transform(0.0, 0.0));
            self.taken.push((at.position, span / 2.0 + 1.0));
            if gate == 0 {
                self.prop(("gantry", 0), Fit::Length(span), at, &|_| {
                    art::gantry(track.kerb_color, span)
                });
            } else if !station.under_bridge {
                self.prop(("checkpoint", gate as usize), Fit::Length(span), at, &|_| {
                    art::arch(track.barrier_color, span)
                });
            }
        }
    }

    fn piers(&mut self) {
        let (course, stone) = (self.course, self.config.palette.stone);
        let mesh =
            self.models.add_mesh(self.cx.scene(), art::post(stone, [-1.0, 0.0], [1.3, 1.0], 6));
        for station in course.stations.iter().step_by(6).filter(|station| station.bridge) {
            for side in [-1.0, 1.0] {
                let top = station.at(side * (station.reach - 0.8), 0.2 - DECK);
                let blocks = |it: &Station| {
                    it.position.y < top.y - 2.0
                        && (it.position - top).xz().length() < it.reach + 2.0
                };
                if !course.stations.iter().filter(|it| it.under_bridge).any(blocks) {
                    let height = (top.y - self.land.height(top)).max(0.0) + 2.0;
                    let at = Transform::at(top).scale(vec3(1.0, height, 1.0));
                    self.cx.scene().spawn(mesh, self.models.material, at);
                }
            }
        }
    }

    /// Stands face each other over the start, and then line the outsides of bends.
    fn crowd(&mut self) {
        let (course, palette) = (self.course, self.config.palette);
        let start = [(16.0, -1.0), (16.0, 1.0), (36.0, -1.0), (-16.0, 1.0)];
        let later = (1..40_u8).map(|turn| {
            let distance = (f32::from(turn) * 0.382).fract() * course.length;
            (distance, -course.bend(distance - 10.0, 20.0).signum())
        });
        let (mut stands, mut marquees) = (self.config.scenery.stands, 0);
        for (distance, side) in start.into_iter().chain(later) {
            let station = course.slice(distance);
            let (at, edge) =
                (self.beside(&station, side, 7.5), station.at(side * station.reach, 0.0));
            let ends = [-7.0, 0.0, 7.0].map(|by| at.position + at.right() * by);
            if (at.position.y - edge.y).abs() > 1.8 || !ends.iter().all(|&it| self.is_free(it, 4.0))
            {
                continue;
            }
            if stands > 0 {
                stands -= 1;
                self.prop(("stand", 0), Fit::Length(18.0), at, &|it| art::grandstand(&palette, it));
            } else if marquees < self.config.scenery.stands as usize {
                marquees += 1;
                for (kind, end) in [(marquees, ends[0]), (marquees + 1, ends[1])] {
                    let at = Transform { position: end.with_y(self.land.height(end)), ..at };
                    let color = Palette::TEAMS[kind % 8];
                    self.prop(("marquee", kind % 8), Fit::Length(6.0), at, &|_| {
                        art::marquee(color)
                    });
                }
            } else {
                break;
            }
            self.taken.extend(ends.map(|end| (end, 4.5)));
        }
    }

    /// Arrows round the outsides of bends, pennants along straights, and lamps at night.
    fn roadside(&mut self) {
        let (course, color) = (self.course, self.config.track.kerb_color);
        let bulb = self
            .models
            .add_mesh(self.cx.scene(), art::blob(LAMPLIGHT, Vec3::ZERO, vec3(0.5, 0.25, 0.7)));
        for (index, station) in course.stations.iter().step_by(6).enumerate() {
            if station.under_bridge {
                continue;
            }
            let bend = course.bend(index as f32 * 6.0 * course.spacing - 12.0, 20.0);
            let post = |side: f32| {
                let at = station.at(side * (station.reach + WALL_WIDTH + 0.1), 0.0);
                Transform::at(at).looking_at(at - station.across() * side)
            };
            if self.config.scenery.time == TimeOfDay::Night && index % 3 == 1 {
                let at = post([-1.0, 1.0][index % 2]);
                self.prop(("lamp", 0), Fit::Height(8.0), at, &|_| art::lamp_post());
                let (scene, head) = (self.cx.scene(), at.position + Vec3::Y * 7.8);
                scene.spawn(
                    bulb,
                    self.glow,
                    Transform { position: head + at.forward() * 2.5, ..at },
                );
                let source = scene.spawn_empty(head + at.forward() * 6.0 + Vec3::Y * 2.0);
                scene.set_light(
                    source,
                    Light::default().color(LAMPLIGHT).intensity(330.0).range(30.0),
                );
            } else if bend.abs() > 1.0 / 65.0 {
                let (side, at) = (-bend.signum(), post(-bend.signum()).position);
                // Half turned toward those who come, and back to front for a bend to the left.
                let facing = (station.forward.with_y(0.0) + station.across() * side * 0.9) * -side;
                let at = Transform::at(at + station.across() * side * 0.9);
                let at = at.looking_at(at.position + facing);
                self.prop(("sign", 0), Fit::Height(3.4), at, &|_| art::bend_sign(color));
            } else {
                for side in [-1.0, 1.0] {
                    let (kind, at) = (index % 8, post(side));
                    self.prop(("pennant", kind), Fit::Height(6.5), at, &|_| {
                        art::pennant(Palette::TEAMS[kind])
                    });
                }
            }
        }
    }

    fn plants(&mut self) {
        let (scenery, course) = (&self.config.scenery, self.course);
        for _ in 0..(course.length.min(2000.0) * scenery.density * 1.1) as u32 {
            let Some(&plant) = self.random.pick(&scenery.plants) else { return };
            let station = course.near(self.random.range(0.0..course.length));
            let (side, out) = ([-1.0, 1.0][self.random.range(0..2_usize)], self.random.unit());
            let at = self.beside(station, side, 4.0 + 115.0 * out * out).position;
            let small = matches!(plant, Plant::Bush | Plant::Rock);
            // Tall things gather in woods, and leave views between them.
            let wooded = self.land.noise(at.xz() * 2.3) > self.random.range(-0.7..0.2);
            if !(self.is_free(at, if small { 3.0 } else { 4.5 }) && (small || wooded)) {
                continue;
            }
            let at = Transform::at(at - Vec3::Y * 0.3)
                .rotation(Quat::from_rotation_y(self.random.range(0.0..TAU)))
                .scale(Vec3::splat(self.random.range(1.5..2.6) + out));
            let (kind, mut palette) = (self.random.range(0..3_usize), self.config.palette);
            palette.leaves = palette.leaves.lerp(palette.accent, [0.0, 0.15, 0.42][kind]);
            palette.needles = shade(palette.needles, [0.0, -0.12, 0.08][kind]);
            let fit = Fit::Height(if small { 1.0 } else { 4.0 });
            self.prop((PROPS[plant as usize], kind), fit, at, &|random| match plant {
                Plant::Tree => art::round_tree(&palette, random),
                Plant::Fir => art::fir(&palette),
                Plant::Palm => art::palm(&palette),
                Plant::Cactus => art::cactus(&palette),
                Plant::Bush => art::bush(&palette, random),
                Plant::Rock => art::rock(&palette, random),
            });
        }
    }

    /// Balloons over the bends, where drivers look, and mountains all round.
    fn skyline(&mut self) {
        let (land, count) = (self.land, self.config.scenery.balloons);
        for index in 0..count {
            let station = self.course.near(self.course.length * index as f32 / count as f32);
            let at = station.at(self.random.range(-30.0..30.0), 0.0) + station.forward * 150.0;
            let height = land.height(at).max(station.position.y) + self.random.range(24.0..44.0);
            let kind = index as usize * 5 % 8;
            self.prop(("balloon", kind), Fit::Height(15.0), at.with_y(height).into(), &|_| {
                art::balloon(Palette::TEAMS[kind])
            });
        }
        let rock = self.config.palette.stone.lerp(self.config.palette.zenith, 0.25);
        let peak = art::post(rock, [0.0, 0.68], [1.0, 0.3], 7).merged(art::post(
            shade(rock, 0.85),
            [0.68, 1.0],
            [0.3, 0.0],
            7,
        ));
        let peak = self.models.add_mesh(self.cx.scene(), peak);
        for index in 0..26_u8 {
            let way = Vec2::from(math::sin_cos(f32::from(index) * TAU / 26.0));
            let radius = self.random.range(110.0..170.0);
            let at = land.center + way * (land.size * 0.5 / way.abs().max_element() + radius * 0.7);
            let height = self.random.range(3.2..6.4) * (self.config.scenery.hills.min(20.0) + 6.0);
            let at = Transform::at(vec3(at.x, land.water_level, at.y))
                .rotation(Quat::from_rotation_y(self.random.range(0.0..TAU)))
                .scale(vec3(radius, height, radius));
            let node = self.cx.scene().spawn(peak, self.models.material, at);
            self.cx.scene().set_casts_shadow(node, false);
        }
    }
}
