//! Joints hold bodies together. A hinge with a motor turns the paddle, which
//! knocks a chain of ball joints and a weight on a spring.

use crescent::prelude::*;

const HOOK: Vec3 = vec3(2.0, 6.0, 0.0);

pub struct Joints {
    weight: NodeId,
    spring: NodeId,
}

fn spawn(cx: &mut Context, mesh: Mesh, color: u32, place: Vec3) -> NodeId {
    let scene = cx.scene();
    let mesh = scene.add_mesh(mesh);
    let material = scene.add_material(Color::hex(color));
    scene.spawn(mesh, material, place)
}

impl Game for Joints {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.scene().set_sky(Sky::day());
        let camera = OrbitCamera::default()
            .center(Vec3::Y * 3.0)
            .distance(9.0)
            .pitch(0.2)
            .yaw(0.3);
        cx.set_camera_rig(camera);
        let slab = |size| Mesh::rounded_cuboid(size, 0.1);
        spawn(cx, slab(vec3(7.5, 0.3, 3.0)), 0xfff0d4, Vec3::Y * -0.15);
        spawn(cx, slab(vec3(6.0, 0.3, 0.6)), 0x56608a, Vec3::Y * 6.1);
        spawn(cx, slab(vec3(0.4, 6.0, 0.3)), 0x56608a, vec3(0.0, 3.0, -0.5));

        // With `None`, a body is joined to the world.
        let axle = Vec3::Y * 2.2;
        let paddle = spawn(cx, slab(vec3(3.8, 0.3, 0.6)), 0xf0524a, axle);
        cx.physics().add(paddle, Body::dynamic(Collider::bounds()).mass(20.0));
        let hinge = Joint::hinge(axle, Vec3::Z).motor(1.5, 2000.0);
        cx.physics().join(paddle, None, hinge);

        let mut above = None;
        for index in 0..8 {
            let top = vec3(-1.9, 6.0 - index as f32 * 0.5, 0.0);
            let link =
                spawn(cx, Mesh::sphere(0.24), 0xffb02e, top - Vec3::Y * 0.25);
            cx.physics()
                .add(link, Body::dynamic(Collider::sphere(0.24)).damping(0.5));
            cx.physics().join(link, above, Joint::ball(top));
            above = Some(link);
        }

        let place = vec3(2.0, 3.6, 0.0);
        let weight = spawn(cx, Mesh::sphere(0.5), 0x2fb8a0, place);
        cx.physics()
            .add(weight, Body::dynamic(Collider::sphere(0.5)).in_plane());
        cx.physics().join(weight, None, Joint::spring(place, HOOK, 12.0, 0.5));
        let spring = cx.scene().spawn_empty(Vec3::ZERO);
        Ok(Self { weight, spring })
    }

    fn step(&mut self, cx: &mut Context) {
        // A joint is not drawn, so a line shows the spring.
        let scene = cx.scene();
        let line = Line::default().points([HOOK, scene.position(self.weight)]);
        scene.set_line(self.spring, line.color(Color::hex(0x39406b)));
    }
}

crescent::game!(Joints);
