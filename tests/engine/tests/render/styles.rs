//! Styles, water, and shaders that read the scene.

use super::studio::*;
use crate::models::builder::Gltf;
use crescent::prelude::*;
use std::collections::BTreeSet;

const WHITE: [u8; 3] = [255; 3];

fn style(studio: &mut Studio, style: SceneStyle) {
    studio.game.context(|cx| cx.set_style(style));
}

fn inked() -> SceneStyle {
    SceneStyle::default().outline(4.0).outline_color(RED)
}

/// The studio with a white wall far behind, once on each kind of GPU.
fn walled(assets: &[(&str, &[u8])]) -> [Studio; 2] {
    [false, true].map(|minimal| {
        let mut studio = Studio::with_assets("", assets);
        studio.game.set_minimal_gpu(minimal);
        studio.card(20.0, matte(Color::WHITE), Vec3::NEG_Z * 4.0);
        studio
    })
}

fn is_red([red, green, _]: [u8; 3]) -> bool {
    red > 200 && green < 150
}

#[test]
fn toon_light_is_in_bands_and_shadows_and_rims_take_their_colours() {
    let mut studio = Studio::new();
    studio.scene(|scene| light(scene, 0.8, 2.0));
    studio.add(Mesh::sphere(3.5), matte(Color::WHITE), Vec3::ZERO);
    let plain = studio.shot();
    let shades = |studio: &mut Studio| {
        let shot = studio.shot();
        (8..72).map(|y| shot.pixel(40, y)[0] / 8).collect::<BTreeSet<_>>().len()
    };
    let smooth = shades(&mut studio);
    style(&mut studio, SceneStyle::default());
    assert!(studio.shot().pixels().eq(plain.pixels()));
    style(&mut studio, SceneStyle::default().toon(1.0));
    assert!(smooth > 11 && shades(&mut studio) < smooth * 2 / 3);
    assert!(studio.at(0.0, 2.5)[0].abs_diff(studio.at(0.0, 0.0)[0]) <= 1);

    style(&mut studio, SceneStyle::default().shadow_tint(BLUE));
    studio.expect(0.0, -3.1, [0, 0, shown(0.8 / PI)]);
    studio.expect(0.0, 2.0, plain.pixel(40, 20));
    style(&mut studio, SceneStyle::default().rim(1.0).rim_color(GREEN));
    let [red, green, _] = studio.at(3.35, 0.0);
    assert!(green > red + 20);
    studio.expect(0.0, 0.0, plain.pixel(40, 40));
    style(&mut studio, SceneStyle::default().toon(f32::NAN));
    studio.expect_warning("set_style");
}

#[test]
fn an_outline_follows_a_skinned_model_and_leaves_slopes_and_what_is_hidden_alone() {
    let mut file = Gltf::skinned();
    file.clip("stretch", (2, "translation"), "STEP", &[0.], &[0., 3., 0.]);
    for mut studio in walled(&[("body.glb", &file.glb())]) {
        style(&mut studio, inked());
        let slope = Transform::at(Vec3::NEG_X * 2.5).rotation(Quat::from_rotation_x(-1.0));
        studio.card(2.5, matte(Color::WHITE), slope);
        studio.card(1.0, matte(GREEN), vec3(-2.5, 0.0, -2.0));
        let body = studio.asset("body.glb");
        let body = studio.scene(|scene| scene.spawn_model(body, Vec3::ZERO).unwrap());
        assert!(is_red(studio.at(0.5, 1.05)) && !is_red(studio.at(0.5, 3.05)));
        studio.game.context(|cx| cx.animation().play(body, "stretch"));
        studio.game.wait(2);
        assert!(is_red(studio.at(0.5, 3.05)) && !is_red(studio.at(0.5, 1.05)));
        for x in [-3.0, -2.5, -2.0] {
            studio.expect(x, 0.0, WHITE);
        }
        studio.expect(3.95, -3.95, WHITE);
    }
}

#[test]
fn occlusion_darkens_a_crease_but_no_plane_and_low_quality_goes_without() {
    for mut studio in walled(&[]) {
        style(&mut studio, SceneStyle::default().occlusion(1.0).occlusion_radius(1.0));
        let ramp = Transform::at(Vec3::NEG_Z * 4.0).rotation(Quat::from_rotation_x(-0.9));
        studio.card(12.0, matte(Color::WHITE), ramp);
        studio.card(1.0, matte(Color::WHITE), vec3(2.0, 2.5, 3.0));
        assert!(studio.at(0.0, 0.05)[0] < 225);
        for (x, y) in [(0.0, -2.0), (0.0, 2.0), (2.6, 2.5), (-3.95, -3.95)] {
            studio.expect(x, y, WHITE);
        }
        studio.scene(|scene| scene.set_quality(GraphicsQuality::Low));
        studio.expect(0.0, 0.05, WHITE);
    }
}

#[test]
fn a_look_is_named_in_a_config_and_tilt_shift_spares_the_middle() {
    #[derive(serde::Deserialize)]
    struct Config {
        look: Look,
        style: SceneStyle,
        sea: Water,
    }
    let text = b"look = 'miniature'\nstyle = { toon = 1 }\nsea = { deep = '#0000ff' }";
    let mut studio = Studio::with_assets("", &[("game.toml", text)]);
    let file = studio.asset("game.toml");
    let config: Config = studio.game.context(|cx| cx.assets().config(file)).unwrap();
    assert_eq!(config.style, SceneStyle::default().toon(1.0));
    assert_eq!(config.sea, Water::default().deep(BLUE));
    studio.game.context(|cx| {
        cx.set_look(config.look);
        assert_eq!(cx.style(), Look::Miniature.style());
        assert!(cx.post_effects().tilt_shift > 0.0);
        cx.set_post_effects(PostEffects::default().tilt_shift(3.0));
    });
    studio.card(10.0, unlit(Color::WHITE), Vec3::X * 5.0);
    assert!(studio.at(-0.05, 0.0)[0] < 3 && studio.at(-0.05, 3.8)[0] > 30);
}

#[test]
fn shaders_read_the_depth_and_the_colour_of_what_is_solid() {
    const PROBE: MaterialShader = wgsl!(
        "fn surface(in: Fragment, base: Surface) -> Surface {
            var out = base;
            out.color = vec3f(scene_depth(in.pixel) / 20.0, scene_color(in.pixel).g, 0.0);
            return out;
        }"
    );
    const DEPTH: PostShader =
        wgsl!("fn post(uv: vec2f) -> vec3f { return vec3f(scene_depth(uv) / 20.0); }");
    const OWN: PostShader = wgsl!(
        "fn scene_depth(uv: vec2f) -> f32 { return 1.0; }
        fn post(uv: vec2f) -> vec3f { return vec3f(scene_depth(uv)); }"
    );
    for mut studio in walled(&[]) {
        studio.card(1.0, unlit(BLUE), Vec3::ZERO);
        studio.card(4.0, unlit(Color::WHITE).shader(PROBE), Vec3::Z * 2.0);
        for lens in [Projection::Orthographic(8.0), Projection::Perspective(0.8)] {
            studio.scene(|scene| scene.cut_to(front().projection(lens)));
            studio.expect(0.0, 0.0, [shown(0.5), 0, 0]);
            studio.expect(1.5, 0.0, [shown(0.7), 255, 0]);
        }
        studio.game.context(|cx| cx.set_post_effects(PostEffects::default().shader(DEPTH)));
        studio.expect(0.0, 0.0, [128; 3]);
        studio.game.resize(vec2(80.0, 90.0));
        studio.expect(3.0, 0.0, [179; 3]);
        studio.game.context(|cx| cx.set_post_effects(PostEffects::default().shader(OWN)));
        studio.expect(0.0, 0.0, WHITE);
    }
}

#[test]
fn water_foams_at_the_shore_and_hides_its_bed_as_it_deepens() {
    let mut studio = Studio::new();
    let above = Transform::at(Vec3::Y * 10.0).rotation(Quat::from_rotation_x(-PI / 2.0));
    studio.scene(|scene| scene.cut_to(front().transform(above)));
    // It comes out of the water at x = −3, and is 6 m down at x = 3.
    let bed = Transform::at(Vec3::NEG_X * 3.0).rotation(Quat::from_rotation_z(-PI / 4.0));
    studio.add(Mesh::plane(Vec2::splat(30.0)), matte(RED), bed);
    let water = Water::default().shallow(GREEN).deep(BLUE).wave_height(0.0).reflection(0.0);
    let sea = studio.add(Mesh::plane(Vec2::splat(20.0)), water.foam(0.6), Vec3::ZERO);
    studio.expect(-3.5, 0.0, [255, 0, 0]);
    studio.expect(-2.95, 0.0, WHITE);
    let [red, green, blue] = studio.at(3.5, 0.0);
    assert!(red < 5 && green < 90 && blue > 240);
    studio.edit_material(sea, |_| water.foam(0.0).into());
    assert!(studio.at(-2.95, 0.0)[0] > 190 && studio.at(-2.95, 0.0)[2] < 60);
    let [red, green, blue] = studio.at(-2.0, 0.0);
    assert!(green > red && green > blue);
}

#[test]
fn water_bends_a_straight_edge_beneath_it_unless_refraction_is_0() {
    let places_of_edge = |refraction: f32| {
        let mut studio = Studio::new();
        let above = Transform::at(Vec3::Y * 10.0).rotation(Quat::from_rotation_x(-PI / 2.0));
        studio.scene(|scene| scene.cut_to(front().transform(above)));
        for (x, color) in [(-5.0, RED), (5.0, GREEN)] {
            studio.add(Mesh::plane(Vec2::splat(10.0)), unlit(color), vec3(x, -2.0, 0.0));
        }
        let clear = Water::default().clarity(50.0).foam(0.0).reflection(0.0).wave_length(3.0);
        studio.add(Mesh::plane(Vec2::splat(20.0)), clear.refraction(refraction), Vec3::ZERO);
        let shot = studio.shot();
        let edge_in = |y| (0..80).find(|&x| shot.pixel(x, y)[1] > shot.pixel(x, y)[0]).unwrap();
        (0..80).map(edge_in).collect::<BTreeSet<_>>()
    };
    assert_eq!(places_of_edge(0.0), BTreeSet::from([40]));
    let bent = places_of_edge(3.0);
    assert!(bent.len() > 2, "{bent:?}");
}

#[test]
fn water_mirrors_what_stands_in_it_and_its_waves_are_as_high_as_it_says() {
    let mut studio = Studio::new();
    studio.scene(|scene| scene.cut_to(Camera::looking_at(vec3(0.0, 1.0, 8.0), Vec3::Y)));
    studio.card(2.0, unlit(RED), Vec3::Y);
    let dark = Water::default().shallow(Color::BLACK).deep(Color::BLACK).foam(0.0);
    let sea = studio.add(Mesh::plane(Vec2::splat(60.0)), dark.wave_height(0.0), Vec3::ZERO);
    assert!(is_dim_red(studio.at(0.0, -1.6)) && !is_dim_red(studio.at(2.5, -1.6)));
    studio.scene(|scene| scene.despawn(sea));

    // From the side, a narrow strip of it shows the waves' outline.
    let mut studio = Studio::new();
    let waves = Water::default().deep(Color::WHITE).wave_height(4.0).reflection(0.0);
    let strip = Mesh::grid(vec2(8.0, 0.1), math::uvec2(80, 1));
    studio.add(strip, Material::from(waves).double_sided(true), Vec3::ZERO);
    let tilted = Camera::looking_at(vec3(0.0, 0.1, 10.0), Vec3::ZERO).transform;
    studio.scene(|scene| {
        scene.set_graphics(Graphics::default());
        scene.cut_to(front().transform(tilted));
    });
    studio.game.wait(100);
    let (shot, time) = (studio.shot(), studio.game.context(|cx| cx.wave_time()));
    let mut seen = 0;
    for (index, _) in shot.pixels().enumerate().filter(|(_, pixel)| pixel[2] > 20) {
        let (x, y) = (((index % 80) as f32 - 39.5) / 10.0, (39.5 - (index / 80) as f32) / 10.0);
        assert!((waves.height_at(Vec3::X * x, time) - y).abs() < 0.3, "{x}, {y}");
        seen += 1;
    }
    assert!(seen > 30, "{seen}");
}

fn is_dim_red([red, green, _]: [u8; 3]) -> bool {
    red > 90 && green < red / 2
}

#[test]
fn a_lamp_lights_particles_within_its_range() {
    for minimal in [false, true] {
        let mut studio = Studio::new();
        studio.game.set_minimal_gpu(minimal);
        studio.scene(|scene| {
            light(scene, 0.0, 0.0);
            let lamp = scene.spawn_empty(vec3(2.0, 1.0, 0.0));
            scene.set_light(lamp, Light::default().color(GREEN).intensity(4.0).range(3.0));
        });
        studio.game.context(|cx| {
            let still = Particles::default().count(1).speed(0.0..0.0).gravity(Vec3::ZERO);
            let dot = still.look(ParticleLook::Dot).size(1.0).color(Color::WHITE).glow(0.0);
            for x in [-2.0, 2.0] {
                cx.effects().burst(dot.clone(), Vec3::X * x);
            }
        });
        studio.game.wait(5);
        let [red, green, _] = studio.at(2.0, 0.0);
        assert!(red < 5 && green > 150, "{green}");
        studio.expect(-2.0, 0.0, [0; 3]);
    }
}
