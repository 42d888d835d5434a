//! Any node can carry a lamp, and a trail. Here three circle a ring of
//! pillars at night.

use crescent::prelude::*;

pub struct Lamps {
    lamps: [NodeId; 3],
}

impl Game for Lamps {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.set_camera_rig(OrbitCamera::default().distance(10.5).pitch(0.55));
        cx.set_post_effects(PostEffects::default().bloom(1.0));
        let scene = cx.scene();
        scene.set_sky(Sky::night());

        let white = scene.add_material(Color::hex(0xa8a8b0));
        let floor = scene.add_mesh(Mesh::cylinder(4.8, 0.4));
        scene.spawn(floor, white, Vec3::Y * -0.2);
        let pillar = Mesh::rounded_cuboid(vec3(0.6, 2.0, 0.6), 0.1);
        let pillar = scene.add_mesh(pillar);
        for index in 0..7 {
            let turn = Quat::from_rotation_y(index as f32 * TAU / 7.0);
            scene.spawn(pillar, white, turn * vec3(1.7, 1.0, 0.0));
        }

        let bulb = scene.add_mesh(Mesh::sphere(0.15));
        let lamps =
            [0xff4070, 0x40ff90, 0x4090ff].map(Color::hex).map(|color| {
                let glow = Material::from(color)
                    .emissive(color)
                    .emissive_strength(8.0);
                let glow = scene.add_material(glow);
                let lamp = scene.spawn(bulb, glow, Vec3::Y);
                scene.set_light(
                    lamp,
                    Light::default().color(color).intensity(14.0),
                );
                scene.set_trail(lamp, Trail::default().color(color).glow(true));
                lamp
            });
        Ok(Self { lamps })
    }

    fn step(&mut self, cx: &mut Context) {
        for (index, lamp) in self.lamps.into_iter().enumerate() {
            let angle = cx.time() + index as f32 * TAU / 3.0;
            let height = 1.3 + math::sin(angle * 3.0) * 0.4;
            let place = Quat::from_rotation_y(angle) * vec3(3.2, height, 0.0);
            cx.scene().set_position(lamp, place);
        }
    }
}

crescent::game!(Lamps);
