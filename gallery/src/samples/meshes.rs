//! Art needs no files. Shapes are turned, bent, coloured and merged into
//! one mesh, which any number of nodes can share.

use crescent::prelude::*;

pub struct Toadstools;

fn toadstool() -> Mesh {
    // A lathe turns an outline of (radius, height) points about Y.
    let outline = [(0.0, 1.0), (1.0, 0.9), (0.9, 1.3), (0.5, 1.7), (0.0, 1.8)];
    let cap = Mesh::lathe(&outline.map(Vec2::from), 10);
    let stalk = Mesh::tapered(0.4, 0.25, 1.0, 8).transformed(Vec3::Y * 0.5);
    let spots = (0..7).map(|spot| {
        let turn = Quat::from_rotation_y(spot as f32 * TAU / 7.0);
        let place =
            if spot % 2 == 0 { (0.0, 1.3, 0.8) } else { (0.0, 1.55, 0.55) };
        Mesh::icosphere(0.16, 1).transformed(turn * Vec3::from(place))
    });
    cap.colored(Color::hex(0xe8413c))
        .merged(stalk.colored(Color::hex(0xffe9c4)))
        .merged(spots.collect())
        .deformed(|point| point + Vec3::X * point.y * point.y * 0.08)
        .flat_shaded()
}

impl Game for Toadstools {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.set_camera_rig(
            OrbitCamera::default().center(Vec3::Y).pitch(0.25).spin(0.3),
        );
        let scene = cx.scene();
        scene.set_sky(Sky::day());
        // The meshes carry their colours, so one white material serves all.
        let white = scene.add_material(Color::WHITE);
        let island = Mesh::tapered(2.5, 3.8, 1.0, 12).flat_shaded();
        let island = scene.add_mesh(island.painted(|_, normal| {
            Color::hex(if normal.y > 0.5 { 0x74c44a } else { 0x9a6540 })
        }));
        scene.spawn(island, white, Vec3::Y * -0.5);

        let mesh = scene.add_mesh(toadstool());
        scene.spawn(mesh, white, Transform::IDENTITY.scale(Vec3::splat(1.7)));
        for index in 0..7 {
            let turn = Quat::from_rotation_y(index as f32 * TAU / 7.0);
            let size = Vec3::splat(0.4 + (index % 3) as f32 * 0.15);
            let place = Transform::at(turn * Vec3::X * 2.7).rotation(turn);
            scene.spawn(mesh, white, place.scale(size));
        }
        Ok(Self)
    }

    fn step(&mut self, _cx: &mut Context) {}
}

crescent::game!(Toadstools);
