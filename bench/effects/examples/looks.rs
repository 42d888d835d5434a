//! Times whole frames of one island in each style, in one run: `cargo run --release -p bench-effects --example looks`.
//! With `-- shots FOLDER` it times nothing, and saves each at a phone's size and a desktop's.

use crescent::math::{sin, smoothstep, uvec2};
use crescent::prelude::*;
use crescent::{Definition, Origin, Playtest, PlaytestOptions};

struct Island;

fn height(at: Vec2) -> f32 {
    let coast = at.length() + sin(at.x * 0.45) * 1.1 + sin(at.y * 0.6 + 1.0) * 0.8;
    1.0 - 1.3 * smoothstep(5.5, 10.0, coast) - 4.0 * smoothstep(9.0, 20.0, coast)
}

fn part(mesh: Mesh, color: u32, at: Vec3) -> Mesh {
    mesh.colored(Color::hex(color)).transformed(at)
}

/// A tree, a hut, a rock and a creature.
fn props() -> [Mesh; 4] {
    let eye = |x| part(Mesh::sphere(0.09), 0x202030, vec3(x, 1.0, 0.4));
    [
        part(Mesh::tapered(0.22, 0.14, 1.6, 7), 0x8a5a35, Vec3::Y * 0.7).merged(part(
            Mesh::icosphere(0.95, 1).flat_shaded(),
            0x4cb050,
            Vec3::Y * 2.1,
        )),
        part(Mesh::cuboid(vec3(1.4, 1.3, 1.4)), 0xfff0d8, Vec3::Y * 0.55).merged(part(
            Mesh::tapered(1.3, 0.0, 1.0, 8).flat_shaded(),
            0xe6484b,
            Vec3::Y * 1.7,
        )),
        part(Mesh::icosphere(0.6, 0).flat_shaded(), 0x9a9aa8, Vec3::Y * 0.2),
        part(Mesh::capsule(0.45, 1.4), 0xffb020, Vec3::Y * 0.7)
            .merged(eye(-0.16))
            .merged(eye(0.16)),
    ]
}

impl Game for Island {
    fn start(cx: &mut Context) -> Result<Self> {
        let scene = cx.scene();
        scene.set_graphics(Graphics::default().adaptive_resolution(false));
        scene.set_fog(Fog::default().start(40.0).end(160.0));
        scene.cut_to(Camera::looking_at(vec3(3.0, 7.5, 16.0), Vec3::ZERO));
        let white = scene.add_material(Color::WHITE);
        let land = Terrain::from_fn(Vec2::splat(60.0), uvec2(96, 96), height);
        scene.spawn_terrain(&land, white, |at, _| {
            Color::hex(0xf0dca0).lerp(Color::hex(0x7cc84e), smoothstep(0.6, 0.8, at.y))
        });
        let props = props().map(|mesh| scene.add_mesh(mesh));
        for index in 0..44_u8 {
            let at = Vec2::from_angle(f32::from(index) * 2.4) * f32::from(index).sqrt() * 1.55;
            let kind = if height(at) < 0.4 { 2 } else { usize::from(index) % props.len() };
            scene.spawn(props[kind], white, vec3(at.x, height(at), at.y));
        }
        Ok(Self)
    }

    fn step(&mut self, _cx: &mut Context) {}
}

fn flood(cx: &mut Context, water: impl Into<Material>) {
    let scene = cx.scene();
    let mesh = scene.add_mesh(Mesh::grid(Vec2::splat(400.0), uvec2(128, 128)));
    let material = scene.add_material(water);
    scene.spawn(mesh, material, Vec3::ZERO);
}

fn main() -> Result {
    let shots = std::env::args().skip_while(|argument| argument != "shots").nth(1);
    let (plain, painted) = (SceneStyle::default(), Material::from(Color::hex(0x3090f0)));
    let mut cases = vec![
        ("plain".to_owned(), None, None, painted.clone()),
        ("toon-and-rim".into(), Some(plain.toon(1.0).rim(0.5)), None, painted.clone()),
        ("outline".into(), Some(plain.outline(2.5)), None, painted.clone()),
        ("occlusion".into(), Some(plain.occlusion(1.0)), None, painted.clone()),
        ("post".into(), None, Some(PostEffects::default()), painted.clone()),
        ("tilt-shift".into(), None, Some(PostEffects::default().tilt_shift(1.0)), painted),
        ("water".into(), None, None, Water::default().into()),
        ("dull-water".into(), None, None, Water::default().reflection(0.0).into()),
    ];
    for look in &Look::ALL[1..] {
        let (style, post) = (Some(look.style()), Some(look.post_effects()));
        cases.push((format!("{look:?}-and-water"), style, post, Water::default().into()));
    }
    let origin = Origin { folder: env!("CARGO_MANIFEST_DIR"), has_backend: false, sources: 0 };
    println!("{:<24}{:>16}{:>12}", "scene", "main thread ms", "frame ms");
    for (name, style, post, water) in cases {
        let ratio = if shots.is_some() { 2.0 } else { 1.0 };
        let options = PlaytestOptions::default().size(vec2(1920.0, 1080.0)).pixel_ratio(ratio);
        let mut game = Playtest::with(Definition::new::<Island>(origin), options)?;
        game.context(|cx| {
            flood(cx, water);
            if let Some(style) = style {
                cx.set_style(style);
            }
            if let Some(post) = post {
                cx.set_post_effects(post);
            }
        });
        if let Some(folder) = &shots {
            for (shape, size) in [("upright", vec2(390.0, 844.0)), ("wide", vec2(844.0, 475.0))] {
                game.resize(size);
                game.wait(2);
                game.shot()?.save(format!("{folder}/{name}-{shape}.png"))?;
            }
            continue;
        }
        game.time_frames(100)?;
        let cost = game.time_frames(500)?;
        let [main, whole] = [cost.main_thread, cost.frame].map(|time| time.as_secs_f64() * 1e3);
        println!("{name:<24}{main:>16.3}{whole:>12.3}   {}", cost.gpu);
    }
    Ok(())
}
