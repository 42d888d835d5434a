//! Water finds the shore and the depth by itself, and foams around whatever
//! stands in it. `height_at` floats a boat on its waves.

use crescent::prelude::*;
use crescent_genres::art;

pub struct Lagoon {
    water: Water,
    boat: NodeId,
}

impl Game for Lagoon {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.set_camera_rig(OrbitCamera::default().distance(19.0).pitch(0.4));
        let palette = art::Palette::MEADOW;
        let scene = cx.scene();
        scene.set_fog(Fog::default().start(35.0).end(75.0));
        let white = scene.add_material(Color::WHITE);

        let bed =
            Terrain::from_fn(Vec2::splat(60.0), math::UVec2::splat(60), |at| {
                6.2 * math::exp(-at.length_squared() / 70.0) - 5.0
            });
        scene.spawn_terrain(&bed, white, |_, _| Color::hex(0xf5dc9c));
        let palm = scene.add_mesh(art::palm(&palette));
        scene.spawn(palm, white, Vec3::Y);
        let boat = scene.add_mesh(art::longship(&palette));
        let boat = scene.spawn(boat, white, Vec3::ZERO);

        // The surface needs a few vertices to each wave.
        let water = Water::default().wave_height(0.35);
        let surface = Mesh::grid(Vec2::splat(160.0), math::UVec2::splat(96));
        let surface = scene.add_mesh(surface);
        let sea = scene.add_material(water);
        scene.spawn(surface, sea, Vec3::ZERO);
        Ok(Self { water, boat })
    }

    fn step(&mut self, cx: &mut Context) {
        let heading = Quat::from_rotation_y(cx.time() * 0.2 - 1.9);
        let mut place = heading * Vec3::X * 7.5;
        place.y = self.water.height_at(place, cx.time());
        let pose = Transform::at(place).rotation(heading);
        cx.scene().set_transform(self.boat, pose);
    }
}

crescent::game!(Lagoon);
