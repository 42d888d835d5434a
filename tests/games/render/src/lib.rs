//! A still life with one of everything that the renderer draws. Space adds a panorama and post effects,
//! and Enter a style, water, and a post effect that reads depth.

use crescent::math::{Affine2, uvec2};
use crescent::prelude::*;

const FRINGE: PostShader = wgsl!(
    "fn post(uv: vec2f) -> vec3f {
        let shift = (uv - 0.5) * 0.01;
        return vec3f(picture(uv + shift).r, picture(uv).g, picture(uv - shift).b);
    }"
);

const MIST: PostShader = wgsl!(
    "fn post(uv: vec2f) -> vec3f {
        return mix(picture(uv), vec3f(0.9), smoothstep(8.0, 30.0, scene_depth(uv)) * 0.5);
    }"
);

struct StillLife {
    comet: NodeId,
}

fn add(scene: &mut Scene, mesh: Mesh, material: Material, at: Vec3) -> NodeId {
    let (mesh, material) = (scene.add_mesh(mesh), scene.add_material(material));
    scene.spawn(mesh, material, at)
}

fn paint(rgb: u32) -> Material {
    Color::hex(rgb).into()
}

impl Game for StillLife {
    fn start(cx: &mut Context) -> Result<Self> {
        let (scene, checks) = (cx.scene(), Texture::from(asset!("checks.png")));
        scene.set_graphics(Graphics::default().adaptive_resolution(false));
        scene.set_fog(Fog::default().start(10.0).end(40.0));
        scene.set_camera(Camera::looking_at(vec3(0.0, 2.8, 6.0), Vec3::Y));
        let tiles = checks.uv_transform(Affine2::from_scale(Vec2::splat(20.0)));
        add(scene, Mesh::plane(Vec2::splat(80.0)), paint(0x8fd16a).texture(tiles), Vec3::ZERO);

        let cube = || Mesh::cuboid(Vec3::ONE);
        let ridged = paint(0xe6484b).normal_texture(asset!("ridges.png"));
        add(scene, cube(), ridged, vec3(-2.6, 0.5, 0.0));
        let cage = paint(0xf58231).texture(checks).alpha(Alpha::Mask(0.5)).double_sided(true);
        add(scene, cube(), cage, vec3(-1.0, 0.6, 0.0));
        add(
            scene,
            Mesh::sphere(0.6),
            paint(0xffcf40).metallic(1.0).roughness(0.2),
            vec3(0.7, 0.6, 0.0),
        );
        let glass = Material::from(Color::hex(0x80d0ff).with_alpha(0.5)).roughness(0.1);
        add(scene, Mesh::capsule(0.4, 1.4), glass, vec3(1.5, 0.7, 1.0));
        let lean: Vec<Vec3> = cube().positions.iter().map(|at| Vec3::X * at.y).collect();
        let leaning = cube().morph_targets([MorphTarget::default().positions(lean)]);
        let leaning = add(scene, leaning, paint(0x9b5de5), vec3(2.8, 0.5, -0.5));
        scene.set_morph_weights(leaning, &[0.6]);

        let water =
            paint(0x3090f0).roughness(0.2).texture(checks).shader(wgsl!("shaders/water.wgsl"));
        add(
            scene,
            Mesh::grid(vec2(2.0, 0.4), uvec2(32, 1)),
            water.copies(2),
            vec3(-1.5, 0.15, 2.0),
        );
        let sign = add(
            scene,
            Mesh::quad(vec2(1.0, 0.2)),
            paint(0xffffff).unlit(true),
            vec3(-2.6, 1.6, 0.0),
        );
        scene.set_billboard(sign, Billboard::Facing);
        let zigzag = [vec3(0.0, 0.3, 0.0), vec3(0.3, 0.9, 0.0), vec3(0.6, 0.4, 0.0)];
        scene.set_line(sign, Line::default().points(zigzag).color(Color::hex(0xff2080)));

        let ember = Color::hex(0xff6020);
        let glowing = paint(0).emissive(ember).emissive_strength(6.0);
        let comet = add(scene, Mesh::sphere(0.12), glowing, vec3(0.8, 0.4, 2.4));
        scene.set_light(comet, Light::default().color(ember).intensity(2.0).range(3.0));
        scene.set_trail(comet, Trail::default().color(ember).glow(true));
        Ok(Self { comet })
    }

    fn step(&mut self, cx: &mut Context) {
        // The world stops, so that every platform shows the same moment.
        let steps = cx.steps();
        if steps <= 30 {
            cx.scene().set_position(self.comet, vec3(0.8 + steps as f32 * 0.05, 0.4, 2.4));
        }
        cx.set_paused(steps >= 30);
        cx.report("still", steps > 31);
        cx.scene().debug_sphere(vec3(0.7, 2.2, 0.0), 0.5, Color::BLACK);
        if cx.input().key_pressed(Key::Space) {
            let lit = cx.scene().set_environment(asset!("sky.hdr")).is_ok();
            cx.set_post_effects(PostEffects::default().bloom(1.0).vignette(0.5).shader(FRINGE));
            cx.report("dressed", lit);
        }
        if cx.input().key_pressed(Key::Enter) {
            cx.set_style(Look::Cartoon.style().occlusion(0.8));
            cx.set_post_effects(Look::Miniature.post_effects().shader(MIST));
            let pool = Water::default().wave_height(0.0).foam(0.1).clarity(0.6);
            add(cx.scene(), Mesh::plane(vec2(4.5, 5.0)), pool.into(), vec3(2.0, 0.3, 1.0));
            cx.report("styled", true);
        }
    }
}

crescent::game!(StillLife);
