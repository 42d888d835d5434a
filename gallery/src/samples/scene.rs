//! A scene is nodes, each with a mesh and a material. Children move with
//! their parent. The sun and its shadows need no set-up.

use crescent::prelude::*;

pub struct Carousel {
    hub: NodeId,
}

impl Game for Carousel {
    fn start(cx: &mut Context) -> Result<Self> {
        let scene = cx.scene();
        scene.set_sky(Sky::day());
        let eye = vec3(0.0, 4.0, 8.0);
        scene.set_camera(Camera::looking_at(eye, Vec3::Y * 0.8));

        let floor = scene.add_mesh(Mesh::cylinder(4.0, 0.4));
        let cream = scene.add_material(Color::hex(0xfff0d4));
        scene.spawn(floor, cream, Vec3::Y * -0.2);

        let hub = scene.spawn_empty(Vec3::Y * 0.8);
        let shapes = [
            Mesh::rounded_cuboid(Vec3::splat(1.3), 0.2),
            Mesh::sphere(0.8),
            Mesh::cone(0.8, 1.6),
            Mesh::torus(0.65, 0.3),
            Mesh::capsule(0.5, 1.6),
            Mesh::icosphere(0.85, 0).flat_shaded(),
        ];
        for (index, shape) in shapes.into_iter().enumerate() {
            let turns = index as f32 / 6.0;
            let mesh = scene.add_mesh(shape);
            let paint = scene.add_material(Color::hsl(turns, 0.8, 0.58));
            let place = Quat::from_rotation_y(turns * TAU) * Vec3::X * 2.6;
            let node = scene.spawn(mesh, paint, place);
            scene.set_parent(node, hub);
        }
        Ok(Self { hub })
    }

    fn step(&mut self, cx: &mut Context) {
        let turn = Quat::from_rotation_y(cx.time() * 0.6);
        cx.scene().set_rotation(self.hub, turn);
    }
}

crescent::game!(Carousel);
