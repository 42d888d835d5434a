//! Give a node a body, and it falls, stacks and tumbles. A heavy ball is
//! thrown at this wall again and again.

use crescent::prelude::*;

pub struct Wall {
    bricks: Vec<(NodeId, Vec3)>,
    ball: NodeId,
}

impl Game for Wall {
    fn start(cx: &mut Context) -> Result<Self> {
        let camera = OrbitCamera::default()
            .center(Vec3::Y * 1.5)
            .distance(9.5)
            .pitch(0.35)
            .yaw(0.6);
        cx.set_camera_rig(camera);
        let scene = cx.scene();
        scene.set_sky(Sky::day());
        let white = scene.add_material(Color::WHITE);
        let floor = Mesh::cylinder(6.0, 0.6).colored(Color::hex(0xf5d9a8));
        let floor = scene.add_mesh(floor);
        let floor = scene.spawn(floor, white, Vec3::Y * -0.3);
        let ball =
            scene.add_mesh(Mesh::sphere(0.7).colored(Color::hex(0x39406b)));
        let ball = scene.spawn(ball, white, vec3(0.0, 0.7, 5.0));
        let brick =
            scene.add_mesh(Mesh::rounded_cuboid(Vec3::splat(0.8), 0.08));
        cx.physics().add(floor, Body::fixed(Collider::cylinder(6.0, 0.6)));
        cx.physics().add(ball, Body::dynamic(Collider::sphere(0.7)).mass(15.0));

        let mut bricks = Vec::new();
        for row in 0..6 {
            for column in 0..6 - row {
                let x = column as f32 + row as f32 / 2.0 - 2.5;
                let place = vec3(x * 0.9, row as f32 * 0.8 + 0.4, 0.0);
                let node = cx.scene().spawn(brick, white, place);
                let color = Color::hsl(row as f32 / 7.0, 0.85, 0.6);
                cx.scene().set_tint(node, color);
                cx.physics().add(node, Body::dynamic(Collider::bounds()));
                bricks.push((node, place));
            }
        }
        cx.feel().after(1.5, "throw");
        Ok(Self { bricks, ball })
    }

    fn step(&mut self, cx: &mut Context) {
        if cx.feel().fired("throw") {
            let aim = cx.random().range(-1.5..1.5);
            cx.physics().set_velocity(self.ball, vec3(aim, 4.5, -10.0));
            cx.feel().after(3.5, "rebuild");
        }
        if cx.feel().fired("rebuild") {
            for &(brick, place) in &self.bricks {
                cx.physics().teleport(brick, place);
            }
            cx.physics().teleport(self.ball, vec3(0.0, 0.7, 5.0));
            cx.feel().after(1.0, "throw");
        }
    }
}

crescent::game!(Wall);
