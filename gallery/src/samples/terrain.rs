//! Ground from a function of X and Z, painted by its height and its slope.
//! `height_at` stands the trees on it.

use crescent::prelude::*;
use crescent_genres::art;

pub struct Mountains;

fn height(at: Vec2) -> f32 {
    let ridges = math::sin(at.x * 0.21 + 1.0) * math::cos(at.y * 0.17);
    let crags = math::sin(at.x * 0.6 + at.y * 0.3) * math::sin(at.y * 0.7);
    let dome = math::exp(-at.length_squared() / 380.0);
    dome * (17.0 + ridges * 8.0 + crags * 2.0) - 2.5
}

fn paint(position: Vec3, normal: Vec3) -> Color {
    Color::hex(match position.y {
        ..0.7 => 0xf5dc9c,
        13.0.. => 0xffffff,
        _ if normal.y < 0.68 || position.y > 9.0 => 0x8d8478,
        _ => 0x6fbf4a,
    })
}

impl Game for Mountains {
    fn start(cx: &mut Context) -> Result<Self> {
        let camera = OrbitCamera::default()
            .center(Vec3::Y * 5.0)
            .distance(58.0)
            .pitch(0.35)
            .spin(0.15);
        cx.set_camera_rig(camera);
        let terrain =
            Terrain::from_fn(Vec2::splat(64.0), math::UVec2::splat(96), height);
        let scene = cx.scene();
        scene.set_fog(Fog::default().start(80.0).end(260.0));
        let white = scene.add_material(Color::WHITE);
        scene.spawn_terrain(&terrain, white, paint);
        let sea = scene.add_mesh(Mesh::plane(Vec2::splat(700.0)));
        let blue = scene.add_material(Color::hex(0x2a9be0));
        scene.spawn(sea, blue, Vec3::ZERO);

        let fir = scene.add_mesh(art::fir(&art::Palette::MEADOW));
        for _ in 0..200 {
            let at = cx.random().direction_2d() * cx.random().range(8.0..28.0);
            let y = terrain.height_at(at);
            if (1.0..7.0).contains(&y) && terrain.normal_at(at).y > 0.75 {
                let place = Transform::at(vec3(at.x, y, at.y));
                cx.scene().spawn(fir, white, place.scale(Vec3::splat(0.7)));
            }
        }
        Ok(Self)
    }

    fn step(&mut self, _cx: &mut Context) {}
}

crescent::game!(Mountains);
