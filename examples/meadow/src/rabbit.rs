//! The player. The ground is a known height field, so it needs no physics.

use crate::land::{Land, RANGE};
use crescent::prelude::*;

/// Metres a second.
const SPEED: f32 = 4.6;
const HOP: f32 = 2.9;
const LEAP: f32 = 8.0;

/// Metres a second squared.
const GRAVITY: f32 = 20.0;

pub struct Rabbit {
    /// Stays on the ground, for the camera to follow.
    pub feet: NodeId,
    body: NodeId,
    place: Vec2,
    velocity: Vec2,
    height: f32,
    rising: f32,
    leaping: bool,
}

impl Rabbit {
    pub fn spawn(cx: &mut Context, land: &Land) -> Self {
        let scene = cx.scene();
        let fur = Material::default().roughness(1.0).emissive(Color::hex(0x6a5a50));
        let (mesh, fur) = (scene.add_mesh(mesh()), scene.add_material(fur));
        let feet = scene.spawn_empty(land.at(Vec2::ZERO));
        let body = scene.spawn(mesh, fur, Transform::IDENTITY.rotation(Quat::from_rotation_y(2.5)));
        scene.set_parent(body, feet);
        cx.effects().bend_grass(body, 1.15);
        let (place, velocity) = (Vec2::ZERO, Vec2::ZERO);
        Self { feet, body, place, velocity, height: 0.0, rising: 0.0, leaping: false }
    }

    pub fn step(&mut self, cx: &mut Context, land: &Land) {
        let (dt, stick) = (cx.dt(), cx.input().stick());
        let right = cx.scene().camera().transform.right();
        let right = vec2(right.x, right.z).normalize_or(Vec2::X);
        let wanted = (right * stick.x - right.perp() * stick.y) * SPEED;
        self.velocity = self.velocity.lerp(wanted, math::damping(0.08, dt));
        self.place = (self.place + self.velocity * dt).clamp_length_max(RANGE);
        let ground = land.at(self.place);

        if cx.input().pressed("jump") && !self.leaping {
            self.rising = LEAP;
            self.leaping = true;
            cx.audio().play_with(Sound::Jump, VoiceOptions::default().pitch_variation(0.08));
        }
        self.rising -= GRAVITY * dt;
        self.height += self.rising * dt;
        if self.height <= 0.0 {
            if std::mem::take(&mut self.leaping) {
                cx.effects().burst(seeds(), ground + Vec3::Y * 0.3);
                cx.audio().play_at(Sound::Land, ground);
            }
            self.height = 0.0;
            self.rising = if stick == Vec2::ZERO { 0.0 } else { HOP };
        }

        let scene = cx.scene();
        scene.set_position(self.feet, ground);
        scene.set_position(self.body, Vec3::Y * self.height);
        if self.velocity.length() > 0.3 {
            let way = vec3(self.velocity.x, self.rising * 0.2, self.velocity.y);
            let facing = Transform::IDENTITY.looking_at(way).rotation;
            let turned = scene.rotation(self.body).slerp(facing, math::damping(0.05, dt));
            scene.set_rotation(self.body, turned);
        }
    }
}

/// Thistledown, knocked loose by a landing.
fn seeds() -> Particles {
    let thrown = Particles::default().count(50).life(1.5..3.0).area(ParticleArea::Disc(0.7));
    let adrift = thrown.outward(2.5).speed(0.5..3.0).drag(2.0).turbulence(1.5);
    adrift.size([0.09, 0.09, 0.0]).color(Color::hex(0xfff8e0)).glow(1.3)
}

fn mesh() -> Mesh {
    let (fur, pink, dark) = (Color::hex(0xfff6ec), Color::hex(0xffa3ad), Color::hex(0x1c1418));
    let blob = |at: Vec3, size: Vec3, lean: f32, color: Color| {
        let at = Transform::at(at).scale(size).rotation(Quat::from_rotation_z(lean));
        Mesh::icosphere(1.0, 2).transformed(at).colored(color)
    };
    let pair = |side: f32| {
        [
            blob(vec3(0.12 * side, 1.06, -0.2), vec3(0.075, 0.26, 0.045), -0.17 * side, fur),
            blob(vec3(0.12 * side, 1.06, -0.228), vec3(0.042, 0.19, 0.025), -0.17 * side, pink),
            blob(vec3(0.115 * side, 0.72, -0.42), Vec3::splat(0.034), 0.0, dark),
            blob(vec3(0.2 * side, 0.17, 0.08), vec3(0.15, 0.18, 0.24), 0.0, fur),
            blob(vec3(0.12 * side, 0.08, -0.27), vec3(0.07, 0.08, 0.11), 0.0, fur),
        ]
    };
    let middle = [
        blob(vec3(0.0, 0.33, 0.0), vec3(0.3, 0.32, 0.37), 0.0, fur),
        blob(vec3(0.0, 0.67, -0.24), vec3(0.23, 0.21, 0.23), 0.0, fur),
        blob(vec3(0.0, 0.65, -0.47), vec3(0.035, 0.025, 0.02), 0.0, pink),
        blob(vec3(0.0, 0.3, 0.4), Vec3::splat(0.11), 0.0, Color::WHITE),
    ];
    middle.into_iter().chain(pair(-1.0)).chain(pair(1.0)).collect()
}
