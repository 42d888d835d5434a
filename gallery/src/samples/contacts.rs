//! `contacts` lists the bodies that met in this step, and `cast_ray` finds
//! the first one along a line. Balls spark as they land, and the beam stops
//! at whatever it meets.

use crescent::prelude::*;

pub struct Contacts {
    beam: NodeId,
}

impl Game for Contacts {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.set_camera_rig(OrbitCamera::default().center(Vec3::Y).distance(9.5));
        // The first call compiles the particles' shaders.
        cx.effects();
        let scene = cx.scene();
        scene.set_sky(Sky::color(Color::hex(0x232850)));
        let white = scene.add_material(Color::WHITE);
        let floor = Mesh::cylinder(4.2, 0.4).colored(Color::hex(0x4d579e));
        let floor = scene.add_mesh(floor);
        let floor = scene.spawn(floor, white, Vec3::Y * -0.2);
        let ball = scene.add_mesh(Mesh::sphere(0.6));
        let lamp = scene.add_mesh(Mesh::capsule(0.2, 1.2));
        let beam = scene.spawn(lamp, white, Vec3::Y * 0.6);
        cx.physics().add(floor, Body::fixed(Collider::bounds()));

        for index in 0..8 {
            let turns = index as f32 / 8.0;
            let place = vec3(2.8, 0.8 + (index % 4) as f32 * 0.7, 0.0);
            let place = Quat::from_rotation_y(turns * TAU) * place;
            let node = cx.scene().spawn(ball, white, place);
            cx.scene().set_tint(node, Color::hsl(turns, 0.8, 0.6));
            cx.physics().add(node, Body::dynamic(Collider::sphere(0.6)));
        }
        Ok(Self { beam })
    }

    fn step(&mut self, cx: &mut Context) {
        for contact in cx.physics().contacts() {
            if contact.speed > 2.0 {
                cx.effects().burst(Particles::sparks(), contact.point);
            }
        }

        let from = cx.scene().position(self.beam);
        let way = Quat::from_rotation_y(cx.time()) * Vec3::NEG_X;
        let hit = cx.physics().cast_ray(from, way, 6.0, CastFilter::default());
        let length = hit.map_or(6.0, |hit| hit.distance);
        let line = Line::default().points([Vec3::ZERO, way * length]);
        let line = line.color(Color::hex(0xff4060)).width(0.1).glow(true);
        cx.scene().set_line(self.beam, line);

        if let Some(hit) = hit {
            cx.feel().flash(hit.node, Color::WHITE);
            if cx.physics().velocity(hit.node).y < 1.0 {
                cx.physics().set_velocity(hit.node, Vec3::Y * 7.0);
            }
        }
    }
}

crescent::game!(Contacts);
