//! Put a glTF file in `assets/`, and spawn it. Copies share their meshes and
//! clips, but each has its own tint and pose, and its parts can hold things.

use crescent::prelude::*;

pub struct Robots;

impl Game for Robots {
    fn start(cx: &mut Context) -> Result<Self> {
        let camera = OrbitCamera::default()
            .center(Vec3::Y * 0.9)
            .distance(5.2)
            .pitch(0.25);
        cx.set_camera_rig(camera);
        let scene = cx.scene();
        scene.set_sky(Sky::day());
        let floor = scene.add_mesh(Mesh::cylinder(2.3, 0.3));
        let lilac = scene.add_material(Color::hex(0x8f86e8));
        scene.spawn(floor, lilac, Vec3::Y * -0.15);

        let robot = asset!("robot.glb");
        let waver = scene.spawn_model(robot, vec3(0.0, 0.0, 0.7))?;
        let runner = scene.spawn_model(robot, vec3(-1.5, 0.0, -0.3))?;
        let holder = scene.spawn_model(robot, vec3(1.5, 0.0, -0.3))?;
        scene.set_tint(runner, Color::hex(0x9cffb0));

        // A child of one of the model's parts follows it through every clip.
        let hat = scene.add_mesh(Mesh::cone(0.25, 0.6));
        let pink = scene.add_material(Color::hex(0xff4f8b));
        let hat = scene.spawn(hat, pink, Vec3::Y * 0.88);
        let head = scene.find(holder, "head");
        scene.set_parent(hat, head);

        cx.animation().play(waver, "Wave");
        cx.animation().play(runner, "Run");
        cx.animation().play(holder, "Idle");
        Ok(Self)
    }

    fn step(&mut self, _cx: &mut Context) {}
}

crescent::game!(Robots);
