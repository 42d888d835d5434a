//! Bloom, a vignette and a shader of the game's own work on the finished
//! picture. None of them touches the HUD.

use crescent::prelude::*;

const RIPPLE: PostShader = wgsl!(
    r"
fn post(uv: vec2f) -> vec3f {
    let wave = sin(uv.y * 40.0 + effects.time * 4.0);
    return picture(uv + vec2f(wave * effects.parameters[0].x, 0.0));
}
"
);

pub struct Glow {
    bloom: f32,
    ripple: f32,
}

impl Game for Glow {
    fn start(cx: &mut Context) -> Result<Self> {
        let camera = OrbitCamera::default()
            .center(Vec3::Y * -1.8)
            .distance(10.5)
            .spin(0.5);
        cx.set_camera_rig(camera);
        let scene = cx.scene();
        scene.set_sky(Sky::night());
        for index in 0..5 {
            let share = index as f32 / 5.0;
            let color = Color::hsl(0.5 + share * 0.7, 1.0, 0.55);
            let neon = Material::from(color).emissive(color);
            let neon = scene.add_material(neon.emissive_strength(5.0));
            let ring = scene.add_mesh(Mesh::torus(0.9 + share * 2.2, 0.07));
            let tilt = Quat::from_rotation_z(share * 2.6 + 0.4);
            scene.spawn(ring, neon, Transform::IDENTITY.rotation(tilt));
        }
        Ok(Self { bloom: 0.6, ripple: 0.2 })
    }

    fn step(&mut self, cx: &mut Context) {
        self.bloom = cx.input().number("bloom").unwrap_or(self.bloom);
        self.ripple = cx.input().number("ripple").unwrap_or(self.ripple);
        let ripple = math::Vec4::splat(self.ripple * 0.02);
        cx.set_post_effects(
            PostEffects::default()
                .bloom(self.bloom * 2.0)
                .vignette(0.4)
                .shader(RIPPLE)
                .parameters([ripple; 4]),
        );
    }

    fn draw(&self, frame: &mut Frame) {
        let card = frame.hud().dock(Dock::Bottom).card().width(300.0);
        card.padding(10.0).gap(0.0);
        card.slider("Bloom", "bloom", self.bloom);
        card.slider("Ripple", "ripple", self.ripple);
    }
}

crescent::game!(Glow);
