//! A sky brings its own sun, and lights all that is under it. Blend two of
//! them for the time of day. Fog fades far things into the sky.

use crescent::prelude::*;
use crescent_genres::art;

pub struct Skies;

impl Game for Skies {
    fn start(cx: &mut Context) -> Result<Self> {
        let palette = art::Palette::MEADOW;
        let mut random = Random::new(4);
        let scene = cx.scene();
        let eye = vec3(0.0, 3.0, 14.0);
        scene.set_camera(Camera::looking_at(eye, Vec3::Y * 4.5));
        scene.set_fog(Fog::default().start(20.0).end(90.0));

        let white = scene.add_material(Color::WHITE);
        let ground = Mesh::plane(Vec2::splat(300.0)).colored(palette.ground);
        let ground = scene.add_mesh(ground);
        scene.spawn(ground, white, Vec3::ZERO);
        let keep = art::building(art::BuildingLook::Keep, 3, &palette);
        let keep = scene.add_mesh(keep);
        let facing = Quat::from_rotation_y(2.6);
        scene.spawn(keep, white, Transform::IDENTITY.rotation(facing));
        let fir = scene.add_mesh(art::fir(&palette));
        for _ in 0..90 {
            let x = random.range(-35.0..35.0);
            scene.spawn(fir, white, vec3(x, 0.0, random.range(-60.0..-4.0)));
        }
        Ok(Self)
    }

    fn step(&mut self, cx: &mut Context) {
        let skies = [Sky::day(), Sky::sunset(), Sky::night(), Sky::sunset()];
        let phase = cx.time() / 2.5;
        let from = skies[phase as usize % 4];
        let to = skies[(phase as usize + 1) % 4];
        cx.scene().set_sky(from.lerp(to, Ease::InOut.at(phase.fract())));
    }
}

crescent::game!(Skies);
