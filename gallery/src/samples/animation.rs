//! `blend` mixes standing, walking and running to suit a speed. A layer
//! plays another clip on one arm, while the legs go on.

use crescent::prelude::*;

/// Each clip, with the metres a second that it was made for.
const GAITS: [(&str, f32); 3] = [("Idle", 0.0), ("Walk", 1.2), ("Run", 3.5)];

pub struct Gaits {
    robot: NodeId,
    speed: f32,
    angle: f32,
}

impl Game for Gaits {
    fn start(cx: &mut Context) -> Result<Self> {
        let scene = cx.scene();
        scene.set_sky(Sky::day());
        let eye = vec3(0.0, 2.4, 5.2);
        scene.set_camera(Camera::looking_at(eye, Vec3::Y * 0.5));
        let floor = scene.add_mesh(Mesh::cylinder(2.4, 0.3));
        let green = scene.add_material(Color::hex(0x58c08a));
        scene.spawn(floor, green, Vec3::Y * -0.15);
        let robot = scene.spawn_model(asset!("robot.glb"), Vec3::ZERO)?;
        cx.feel().every(3.0, "wave");
        Ok(Self { robot, speed: 0.0, angle: 0.0 })
    }

    fn step(&mut self, cx: &mut Context) {
        self.speed = 1.75 - math::cos(cx.time() * 0.6) * 1.75;
        cx.animation().blend(self.robot, &GAITS, self.speed);
        if cx.feel().fired("wave") || cx.input().pressed("wave") {
            cx.animation().play_layer(self.robot, "Wave", "arm.r");
        }

        // A glTF model faces +Z.
        let radius = 1.3;
        self.angle += self.speed / radius * cx.dt();
        let heading = Quat::from_rotation_y(self.angle);
        let pose = Transform::at(heading * Vec3::NEG_X * radius);
        cx.scene().set_transform(self.robot, pose.rotation(heading));
    }

    fn draw(&self, frame: &mut Frame) {
        let bar = frame.hud().bottom_bar();
        bar.counter(Icon::Speed, format_args!("{:.1} m/s", self.speed));
        bar.spacer().button("Wave", "wave");
    }
}

crescent::game!(Gaits);
