//! `emit` starts a stream, and `burst` gives off many at once. The fire is
//! a preset, and the fireworks are a kind of the game's own.

use crescent::prelude::*;
use crescent_genres::art;

pub struct Bonfire;

fn firework(color: Color) -> Particles {
    Particles::default()
        .count(350)
        .spread(PI)
        .speed(4.0..4.6)
        .life(1.2..1.8)
        .drag(1.8)
        .gravity(Vec3::Y * -1.2)
        .size([0.2, 0.14, 0.0])
        .color(color)
        .stretch(0.06)
        .glow(3.0)
        .additive(1.0)
}

impl Game for Bonfire {
    fn start(cx: &mut Context) -> Result<Self> {
        let camera = OrbitCamera::default()
            .center(Vec3::Y * 2.8)
            .distance(9.0)
            .pitch(0.05);
        cx.set_camera_rig(camera);
        cx.set_post_effects(PostEffects::default().bloom(0.8));
        let palette = art::Palette::MEADOW;
        let mut camp = Mesh::plane(Vec2::splat(200.0)).colored(palette.ground);
        for index in 0..9 {
            let turn = Quat::from_rotation_y(index as f32 * TAU / 9.0);
            let place = Transform::at(turn * Vec3::X).scale(Vec3::splat(0.35));
            camp = camp
                .merged(art::rock(&palette, cx.random()).transformed(place));
        }

        let scene = cx.scene();
        scene.set_sky(Sky::night());
        scene.set_fog(Fog::default().start(12.0).end(60.0));
        let camp = scene.add_mesh(camp);
        let white = scene.add_material(Color::WHITE);
        scene.spawn(camp, white, Vec3::ZERO);
        let lamp = scene.spawn_empty(Vec3::Y * 1.2);
        scene.set_light(lamp, Light::default().color(Color::hex(0xff9040)));

        let fire = Particles::fire().scaled(1.6).prewarm(true);
        cx.effects().emit(fire, Vec3::Y * 0.2);
        cx.feel().every(0.6, "firework");
        Ok(Self)
    }

    fn step(&mut self, cx: &mut Context) {
        if cx.feel().fired("firework") {
            let random = cx.random();
            let place =
                vec3(random.range(-3.5..3.5), random.range(4.0..7.0), -3.0);
            // Each colour is a kind of its own, so keep to a few.
            let hue = random.range(0..6) as f32 / 6.0;
            cx.effects().burst(firework(Color::hsl(hue, 1.0, 0.6)), place);
        }
    }
}

crescent::game!(Bonfire);
