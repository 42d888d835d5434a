//! A spline is a smooth curve through points. `extrude` sweeps a track
//! along it, and followers ride it at an even speed.

use crescent::prelude::*;

pub struct Coaster;

impl Game for Coaster {
    fn start(cx: &mut Context) -> Result<Self> {
        let camera = OrbitCamera::default()
            .center(Vec3::Y)
            .distance(15.0)
            .pitch(0.55)
            .spin(0.1);
        cx.set_camera_rig(camera);
        // A figure of eight, which crosses over itself.
        let track = Spline::looped((0..12).map(|index| {
            let (sin, cos) = math::sin_cos(index as f32 * TAU / 12.0);
            vec3(sin * 5.5, 1.9 + cos * 1.3, sin * cos * 6.0)
        }))?;
        let outline =
            [(-0.5, 0.0), (0.5, 0.0), (0.3, -0.2), (-0.3, -0.2), (-0.5, 0.0)];
        let mut ride = track
            .extrude(&outline.map(Vec2::from), 0.25)
            .colored(Color::hex(0xf0524a));
        for index in 0..14 {
            let top =
                track.position((index as f32 + 0.5) / 14.0 * track.length());
            let post = Mesh::cylinder(0.08, top.y - 0.1);
            ride = ride.merged(post.transformed(top.with_y(top.y / 2.0 - 0.1)));
        }
        let lawn = Mesh::cylinder(7.2, 0.4).colored(Color::hex(0x74c44a));

        let scene = cx.scene();
        scene.set_sky(Sky::day());
        let white = scene.add_material(Color::WHITE);
        let ride =
            scene.add_mesh(ride.merged(lawn.transformed(Vec3::Y * -0.2)));
        scene.spawn(ride, white, Vec3::ZERO);
        let cart =
            scene.add_mesh(Mesh::rounded_cuboid(vec3(0.7, 0.5, 0.9), 0.15));
        for index in 0..6 {
            let node = cx.scene().spawn(cart, white, Vec3::ZERO);
            let hue = 0.12 + index as f32 * 0.12;
            cx.scene().set_tint(node, Color::hsl(hue, 0.9, 0.6));
            let options = FollowOptions::default()
                .speed(5.0)
                .start(index as f32)
                .facing(FollowFacing::Along)
                .offset(Vec3::Y * 0.27);
            cx.paths().follow(node, &track, options);
        }
        Ok(Self)
    }

    fn step(&mut self, _cx: &mut Context) {}
}

crescent::game!(Coaster);
