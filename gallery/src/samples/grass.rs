//! A field of blades that the GPU works out in each frame. It sways in the
//! wind, leaves a path bare, and bends around a rolling ball.

use crescent::prelude::*;

pub struct Meadow {
    ball: NodeId,
}

impl Game for Meadow {
    fn start(cx: &mut Context) -> Result<Self> {
        let scene = cx.scene();
        let eye = vec3(0.0, 2.6, 6.0);
        scene.set_camera(Camera::looking_at(eye, Vec3::Y * 0.8));
        scene.set_fog(Fog::default().start(12.0).end(40.0));
        let white = scene.add_material(Color::WHITE);

        let from_path =
            |at: Vec2| (at.x - math::sin(at.y * 0.35) * 2.0 - 1.0).abs();
        let ground = Mesh::grid(Vec2::splat(80.0), math::UVec2::splat(160));
        let ground = scene.add_mesh(ground.painted(|place, _| {
            let is_path = from_path(place.xz()) < 0.8;
            Color::hex(if is_path { 0xd9b97c } else { 0x2f6420 })
        }));
        scene.spawn(ground, white, Vec3::ZERO);
        let ball = Mesh::sphere(0.55).colored(Color::hex(0xf0524a));
        let ball = scene.add_mesh(ball);
        let ball = scene.spawn(ball, white, Vec3::ZERO);

        let effects = cx.effects();
        let grass = Grass::default().size(Vec2::splat(70.0)).height(0.6);
        let field = effects.add_grass(grass.near(7.0).far(35.0));
        effects
            .shape_grass(field, |at| math::smoothstep(0.5, 1.1, from_path(at)));
        effects.bend_grass(ball, 1.1);
        effects.set_wind(vec3(3.0, 0.0, 1.0));
        Ok(Self { ball })
    }

    fn step(&mut self, cx: &mut Context) {
        let place = Quat::from_rotation_y(cx.time()) * vec3(2.0, 0.55, 0.0);
        cx.scene().set_position(self.ball, place);
    }
}

crescent::game!(Meadow);
