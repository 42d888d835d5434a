//! The nodes and particles that show the fight.

use super::field::{Field, heading, lift};
use super::scenery::Scenery;
use super::{Enemy, Hero, Pickup, PickupEffect, ShooterConfig, Weapon, shots};
use crate::art::{self, Prize, ball, shade};
use crate::common::{Fit, Models};
use crescent::prelude::*;

pub const DANGER: Color = Color::hex(0xff3355);

pub struct Look {
    models: Models,
    scenery: Scenery,
    /// Brighter than white, so that it blooms.
    bright: MaterialId,
    /// Blended, and added, over what is behind.
    decal: MaterialId,
    light: MaterialId,
    /// Each has a radius of 1 m; the lane runs 1 m along −Z.
    circle: MeshId,
    halo: MeshId,
    hoop: MeshId,
    lane: MeshId,
    /// For each weapon: the hero's streak, the enemies' ball, and the glow of both.
    shots: Vec<([MeshId; 2], Color, f32)>,
}

pub fn pickup_color(config: &ShooterConfig, pickup: &Pickup) -> Color {
    pickup.color.unwrap_or_else(|| match pickup.effect {
        PickupEffect::Points => Color::hex(0xffb800),
        PickupEffect::Heal => Color::hex(0xff5c7c),
        PickupEffect::Shield => Color::hex(0x62d8ff),
        PickupEffect::Frenzy => Color::hex(0xfff04d),
        PickupEffect::Bomb => Color::hex(0xff8a24),
        PickupEffect::Weapon => config.weapons[config.weapon_named(pickup.weapon.as_deref())].color,
    })
}

/// A level white disc, from its opacity at each radius.
pub fn disc(stops: &[(f32, f32)], sides: u16) -> Mesh {
    let mut mesh = Mesh::default();
    for (ring, &(radius, alpha)) in stops.iter().enumerate() {
        for side in 0..sides {
            let way = Vec2::from_angle(TAU * f32::from(side) / f32::from(sides));
            mesh.positions.push(lift(way * radius, 0.0));
            mesh.colors.push(Color::WHITE.with_alpha(alpha).to_linear());
            if ring > 0 {
                let at = |ring, side| ring as u32 * u32::from(sides) + u32::from(side % sides);
                let [a, b] = [at(ring - 1, side), at(ring - 1, side + 1)];
                mesh.indices.extend([a, b, at(ring, side), b, at(ring, side + 1), at(ring, side)]);
            }
        }
    }
    mesh
}

/// A white core in a coloured shell, which is inside out so that the core shows through.
fn shot_mesh(color: Color, radii: Vec3) -> Mesh {
    let mut shell = ball(color, Vec3::ZERO, radii);
    shell.indices.reverse();
    shell.merged(ball(shade(color, 0.85), Vec3::ZERO, radii * 0.58))
}

impl Look {
    pub fn new(cx: &mut Context, config: &ShooterConfig) -> Self {
        let post = PostEffects::default().bloom(0.7).bloom_threshold(1.35).saturation(1.08);
        cx.set_post_effects(post.vignette(0.22).vignette_color(shade(config.arena.floor, -0.7)));
        if let Some(look) = config.look {
            // The bloom stays, since shots are drawn for it.
            cx.set_style(look.style());
        }
        let mut models = Models::new(cx, &config.models);
        let scene = cx.scene();
        scene.edit_material(models.material, |material| material.roughness = 0.45);
        let unlit = Material::default().unlit(true);
        let bright = models.add_material(scene, unlit.clone().color(Color::rgb(1.35, 1.35, 1.35)));
        let shots = config.weapons.iter().map(|weapon| {
            let shapes = [vec3(1.0, 1.0, 1.0 + (weapon.speed * 0.09).min(5.0)), Vec3::splat(1.15)];
            let meshes = shapes
                .map(|it| models.add_mesh(scene, shot_mesh(weapon.color, it * weapon.radius)));
            (meshes, weapon.color, weapon.radius)
        });
        let shots = shots.collect();
        let strip = |x: f32, width, alpha| {
            let color = Color::WHITE.with_alpha(alpha);
            art::part(Mesh::plane(vec2(width, 1.0)), color, vec3(x, 0.0, -0.5))
        };
        let lane = [strip(0.0, 0.88, 0.35), strip(-0.47, 0.06, 1.0), strip(0.47, 0.06, 1.0)];
        Self {
            shots,
            bright,
            decal: models.add_material(scene, unlit.clone().alpha(Alpha::Blend)),
            light: models.add_material(scene, unlit.alpha(Alpha::Additive)),
            circle: models
                .add_mesh(scene, disc(&[(0.0, 0.2), (0.93, 0.42), (0.94, 1.0), (1.0, 1.0)], 36)),
            halo: models.add_mesh(scene, disc(&[(0.0, 0.5), (0.45, 0.2), (1.0, 0.0)], 12)),
            hoop: models
                .add_mesh(scene, disc(&[(0.6, 0.0), (0.92, 0.55), (0.96, 1.0), (1.0, 0.0)], 36)),
            lane: models.add_mesh(scene, lane.into_iter().collect()),
            scenery: Scenery::new(cx, config, &mut models, bright),
            models,
        }
    }

    /// Empties the level, and frees what this look has added to the scene.
    pub fn free(&mut self, cx: &mut Context) {
        self.models.free(cx);
    }

    /// Fills an empty level.
    pub fn furnish(&mut self, cx: &mut Context, config: &ShooterConfig, field: &mut Field) {
        self.scenery.spawn(cx, config, &mut self.models, field);
        let motes = Particles::default()
            .area(ParticleArea::Box(lift(config.arena.size + 8.0, 3.0)))
            .rate(6.0)
            .prewarm(true)
            .life(3.0..5.0)
            .speed(0.1..0.4)
            .size([0.0, 0.2, 0.2, 0.0])
            .color(shade(config.palette.accent, 0.5).with_alpha(0.6))
            .glow(1.5)
            .additive(1.0);
        cx.effects().emit(motes, Vec3::Y * 2.0);
        for pickup in &config.pickups {
            self.pickup(cx, config, pickup, Vec2::ZERO)
                .into_iter()
                .for_each(|it| cx.scene().despawn(it));
        }
    }

    /// The body, the ring at its feet, and the shield's bubble.
    pub fn hero(&mut self, cx: &mut Context, hero: &Hero) -> [NodeId; 3] {
        let body =
            self.models.spawn(cx, "hero", Fit::Height(1.6), Vec3::ZERO, || art::ranger(hero.color));
        let ring = self.models.mesh(cx, "hero's ring", || {
            let arrow = [vec3(0.0, 0.0, -1.4), vec3(-0.26, 0.0, -1.0), vec3(0.26, 0.0, -1.0)];
            let ring = disc(&[(0.0, 0.0), (0.72, 0.25), (0.74, 0.95), (0.84, 0.95)], 28);
            ring.merged(Mesh::default().positions(arrow))
        });
        let bubble = self.models.mesh(cx, "hero's bubble", || {
            let rim = |_, normal: Vec3| 0.75 - 0.7 * normal.dot(vec3(0.0, 0.8, 0.6)).max(0.0);
            Mesh::sphere(1.25)
                .painted(|at, normal| Color::hex(0x62d8ff).with_alpha(rim(at, normal)))
        });
        let scene = cx.scene();
        let ring = scene.spawn(ring, self.decal, Vec3::ZERO);
        scene.set_tint(ring, shade(hero.color, 0.5));
        [body, ring, scene.spawn(bubble, self.light, Vec3::ZERO)]
    }

    pub fn gun(&mut self, cx: &mut Context, weapon: &Weapon) -> NodeId {
        let at = Transform::IDENTITY.scale(Vec3::splat(1.1));
        self.model(cx, "weapon", &weapon.name, Fit::Length(1.0), at, || {
            art::blaster(weapon.look, weapon.color)
        })
    }

    pub fn enemy(&mut self, cx: &mut Context, enemy: &Enemy, at: Vec2) -> NodeId {
        let at = Transform::at(lift(at, 0.0)).scale(Vec3::splat(0.01));
        self.model(cx, "enemy", &enemy.name, Fit::Height(1.3), at, || {
            art::creature(enemy.look, enemy.color)
        })
    }

    /// The model, and the glow under it.
    pub fn pickup(
        &mut self,
        cx: &mut Context,
        config: &ShooterConfig,
        pickup: &Pickup,
        at: Vec2,
    ) -> [NodeId; 2] {
        let color = pickup_color(config, pickup);
        let stock = || match pickup.effect {
            PickupEffect::Points => art::prize(Prize::Gem, color),
            PickupEffect::Heal => art::prize(Prize::Heart, color),
            PickupEffect::Shield => art::prize(Prize::Shield, color),
            PickupEffect::Frenzy => art::prize(Prize::Bolt, color),
            PickupEffect::Bomb => art::prize(Prize::Star, color),
            PickupEffect::Weapon => {
                let look = config.weapons[config.weapon_named(pickup.weapon.as_deref())].look;
                let side_on = Transform::at(vec3(-0.3, 0.35, 0.0)).rotation(heading(Vec2::X));
                art::blaster(look, color).transformed(side_on.scale(Vec3::splat(1.15)))
            }
        };
        let model =
            self.model(cx, "pickup", &pickup.name, Fit::Length(0.9), lift(at, 0.3).into(), stock);
        cx.scene().set_flash(model, color.with_alpha(0.22));
        let (mesh, size) = if pickup.effect == PickupEffect::Points {
            (self.halo, 0.7)
        } else {
            (self.hoop, 0.95)
        };
        [model, flat(cx, mesh, self.light, lift(at, 0.05), size, color)]
    }

    /// An enemy, a weapon and a pickup may share a name, but not a stock mesh.
    fn model(
        &mut self,
        cx: &mut Context,
        list: &str,
        name: &str,
        fit: Fit,
        at: Transform,
        stock: impl FnOnce() -> Mesh,
    ) -> NodeId {
        self.models.spawn_swapped(cx, name, fit, at).unwrap_or_else(|| {
            let mesh = self.models.mesh(cx, &[list, name].join(" "), stock);
            cx.scene().spawn(mesh, self.models.material, at)
        })
    }

    pub fn shot(&self, cx: &mut Context, weapon: usize, hostile: bool, at: Transform) -> NodeId {
        let (meshes, color, radius) = self.shots[weapon];
        let under = Vec3::Y * (0.08 - shots::HEIGHT);
        let glow = flat(cx, self.halo, self.light, under, 0.4 + radius * 2.0, color);
        let scene = cx.scene();
        let node = scene.spawn(meshes[usize::from(hostile)], self.bright, at);
        scene.set_casts_shadow(node, false);
        scene.set_parent(glow, node);
        node
    }

    /// A warning on the floor, and the part of it that fills up.
    pub fn mark_circle(
        &self,
        cx: &mut Context,
        at: Vec2,
        radius: f32,
        color: Color,
    ) -> [NodeId; 2] {
        [radius, 0.01].map(|size| flat(cx, self.circle, self.decal, lift(at, 0.07), size, color))
    }

    /// A mark with a beam, which tells it from an attack's.
    pub fn portal(&mut self, cx: &mut Context, at: Vec2, radius: f32, color: Color) -> [NodeId; 2] {
        let mesh = self.models.mesh(cx, "a beam", || {
            let tube = Mesh::lathe(&[vec2(0.95, 0.0), vec2(0.85, 0.8), vec2(0.8, 2.6)], 16);
            tube.painted(|at, _| Color::WHITE.with_alpha(0.5 * Ease::In.at(1.0 - at.y / 2.6)))
        });
        let mark = self.mark_circle(cx, at, radius, color);
        let beam = flat(cx, mesh, self.light, Vec3::ZERO, 1.0, Color::WHITE);
        cx.scene().set_parent(beam, mark[0]);
        mark
    }

    pub fn mark_lane(&self, cx: &mut Context, from: Vec2, way: Vec2, size: Vec2) -> [NodeId; 2] {
        [size.y, 0.01].map(|length| {
            let node = flat(cx, self.lane, self.decal, Vec3::ZERO, 1.0, DANGER);
            let pose = Transform::at(lift(from, 0.07)).rotation(heading(way));
            cx.scene().teleport(node, pose.scale(vec3(size.x, 1.0, length)));
            node
        })
    }

    /// A wave that spreads over the floor.
    pub fn ring(&self, cx: &mut Context, at: Vec2, radius: f32, color: Color) {
        let node = flat(cx, self.hoop, self.light, lift(at, 0.1), radius * 0.2, color);
        let feel = cx.feel();
        feel.scale_to(node, Vec3::splat(radius), TweenOptions::from(0.35).ease(Ease::Out));
        feel.tint_to(node, color.with_alpha(0.0), TweenOptions::from(0.35).ease(Ease::In));
        feel.despawn_after(node, 0.35);
    }

    pub fn muzzle(&self, cx: &mut Context, at: Vec2, color: Color) {
        let flash = Particles::default().count(1).life(0.09..0.09).speed(0.0..0.0).size([1.5, 0.7]);
        let flash = flash.look(ParticleLook::Star).color(shade(color, 0.4)).glow(2.5).additive(0.6);
        cx.effects().burst(flash, lift(at, shots::HEIGHT));
    }

    pub fn hit(&self, cx: &mut Context, at: Vec2, color: Color) {
        let sparks = Particles::sparks().count(5).life(0.15..0.3).speed(4.0..9.0).size([0.16, 0.0]);
        cx.effects().burst(sparks.tinted(color), lift(at, shots::HEIGHT));
    }

    pub fn twinkle(&self, cx: &mut Context, at: Vec2, color: Color) {
        cx.effects().burst(Particles::sparkle().count(6).scaled(1.5).tinted(color), lift(at, 0.9));
    }

    /// What is left of a body: flying drops, and a stain that fades.
    pub fn splat(&mut self, cx: &mut Context, at: Vec2, radius: f32, color: Color) {
        let drops = debris().count((radius * 32.0) as u32).palette([color, shade(color, 0.4)]);
        cx.effects().burst(drops, lift(at, 0.6));
        self.ring(cx, at, radius * 2.6, color);
        let mesh = self.models.mesh(cx, "a stain", || {
            let blots = [
                (0.0, 0.0, 0.8),
                (1.05, 0.3, 0.28),
                (-0.7, 0.85, 0.22),
                (-0.4, -1.1, 0.3),
                (1.0, -0.9, 0.14),
            ];
            let blot =
                |(x, z, size)| disc(&[(0.0, 1.0), (size, 1.0)], 12).transformed(vec3(x, 0.0, z));
            blots.into_iter().map(blot).collect()
        });
        let stain = flat(cx, mesh, self.decal, lift(at, 0.04), radius * 1.2, color.with_alpha(0.3));
        cx.scene().set_rotation(stain, Quat::from_rotation_y((at.x + at.y) * 9.0));
        cx.feel().tint_to(stain, color.with_alpha(0.0), TweenOptions::from(4.0).ease(Ease::In));
        cx.feel().despawn_after(stain, 4.0);
    }

    pub fn blast(&self, cx: &mut Context, at: Vec2, radius: f32) {
        self.ring(cx, at, radius.min(20.0) * 1.1, Color::hex(0xffb347));
        // In whole metres, since each size is a kind of particle of its own.
        let size = radius.min(5.0).ceil() / 2.5;
        cx.effects().burst(fireball().scaled(size), lift(at, 0.6));
        cx.effects().burst(Particles::sparks().count(24).scaled(1.8), lift(at, 0.6));
    }

    pub fn exhaust(&self, color: Color) -> Particles {
        let puffs = Particles::default().rate(40.0).life(0.2..0.4).speed(0.0..0.6).spread(PI);
        let puffs = puffs.area(ParticleArea::Ball(0.22)).look(ParticleLook::Dot).size([0.4, 0.0]);
        puffs.color([shade(color, 0.7), color]).glow(1.4).additive(0.4)
    }
}

fn flat(
    cx: &mut Context,
    mesh: MeshId,
    material: MaterialId,
    at: Vec3,
    size: f32,
    tint: Color,
) -> NodeId {
    let scene = cx.scene();
    let node = scene.spawn(mesh, material, Transform::at(at).scale(Vec3::splat(size)));
    scene.set_tint(node, tint);
    node
}

fn debris() -> Particles {
    let drops = Particles::default().life(0.4..0.8).spread(1.3).speed(3.0..8.5).floor(0.1);
    let drops = drops.gravity(Vec3::Y * -22.0).look(ParticleLook::Dot).size([0.34, 0.26, 0.0]);
    drops.size_variation(0.5).color(Color::WHITE).glow(1.1)
}

/// Brief and with no smoke, so that it hides no shots.
fn fireball() -> Particles {
    Particles::explosion().layers(Vec::new()).count(22).life(0.25..0.5)
}
