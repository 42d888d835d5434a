//! Roughness rises from left to right. From the top, the rows are metal,
//! plastic, see-through and glowing. Drag to look around.

use crescent::prelude::*;

pub struct Materials;

impl Game for Materials {
    fn start(cx: &mut Context) -> Result<Self> {
        let center = Vec3::Y * 2.4;
        let camera = OrbitCamera::default()
            .center(center)
            .distance(7.0)
            .pitch(0.15)
            .yaw(0.25);
        cx.set_camera_rig(camera);
        cx.set_post_effects(PostEffects::default().bloom(0.6));

        let scene = cx.scene();
        scene.set_sky(Sky::day());
        let shelf = Mesh::rounded_cuboid(vec3(6.0, 0.3, 2.4), 0.1);
        let shelf = scene.add_mesh(shelf);
        let slate = scene.add_material(Color::hex(0x56608a));
        scene.spawn(shelf, slate, Vec3::Y * -0.15);

        let rows = [
            Material::from(Color::hex(0xff5a1f))
                .emissive(Color::hex(0xff7a1a))
                .emissive_strength(2.0),
            Material::from(Color::hex(0x20e0a0).with_alpha(0.5))
                .alpha(Alpha::Blend),
            Material::from(Color::hex(0xe6304b)),
            Material::from(Color::hex(0xffcf5c)).metallic(1.0),
        ];
        let ball = scene.add_mesh(Mesh::sphere(0.55));
        for (row, material) in rows.iter().enumerate() {
            for (column, roughness) in [0.05, 0.3, 0.55, 0.9].iter().enumerate()
            {
                let material = material.clone().roughness(*roughness);
                let material = scene.add_material(material);
                let cell = vec3(column as f32 - 1.5, row as f32 + 0.5, 0.0);
                scene.spawn(ball, material, cell * 1.3);
            }
        }
        Ok(Self)
    }

    fn step(&mut self, _cx: &mut Context) {}
}

crescent::game!(Materials);
