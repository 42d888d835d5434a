//! A compute shader moves 6,000 stars in a buffer, and a material draws a
//! copy of its mesh at each. The CPU never sees them. This needs WebGPU.

use crescent::prelude::*;

const STARS: u32 = 6000;

// With `optional`, a game still plays where there are no compute shaders.
const ORBIT: ComputeShader = wgsl!(optional r"
var<storage, read_write> places: array<vec3f>;

@compute @workgroup_size(64)
fn start(@builtin(global_invocation_id) id: vec3u) {
    let radius = 0.4 + random(id.x) * 3.8;
    let angle = f32(id.x % 3u) * 2.094 + radius * 1.2;
    let blur = random3(id.x + 9000u) - random3(id.x + 90000u);
    places[id.x] = vec3f(cos(angle), 0.0, sin(angle)) * radius
        + blur * vec3f(0.5, 0.25, 0.5);
}

@compute @workgroup_size(64)
fn orbit(@builtin(global_invocation_id) id: vec3u) {
    let at = places[id.x];
    // The middle runs ahead and falls back, so the arms never wind up.
    let lead = sin(effect.time * 0.5) * 0.5 / (0.5 + length(at));
    let angle = (0.3 + lead) * effect.dt;
    let turned = at.xz * cos(angle) + vec2f(at.z, -at.x) * sin(angle);
    places[id.x] = vec3f(turned.x, at.y, turned.y);
}
");

const DRAW: MaterialShader = wgsl!(
    r"
var<storage> places: array<vec3f>;

fn vertex(in: Vertex) -> Vertex {
    let place = places[in.copy];
    let warm = vec4f(1.0, 0.45, 0.12, 1.0);
    let cold = vec4f(0.15, 0.25, 1.0, 1.0);
    var out = in;
    out.position += place;
    out.color = mix(warm, cold, saturate(length(place) / 3.2));
    return out;
}
"
);

pub struct Galaxy;

impl Game for Galaxy {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.set_camera_rig(OrbitCamera::default().distance(9.5).pitch(0.8));
        cx.set_post_effects(
            PostEffects::default().bloom(1.0).bloom_threshold(0.5),
        );
        let orbits = cx.effects().add_compute(ORBIT, STARS);
        let places = cx.effects().buffer(orbits, "places");

        let scene = cx.scene();
        scene.set_sky(Sky::color(Color::hex(0x12103a)));
        let light = Material::default().unlit(true).alpha(Alpha::Additive);
        let light =
            scene.add_material(light.shader(DRAW).buffer(places).copies(STARS));
        let star = scene.add_mesh(Mesh::icosphere(0.03, 0));
        scene.spawn(star, light, Vec3::ZERO);
        Ok(Self)
    }

    fn step(&mut self, _cx: &mut Context) {}
}

crescent::game!(Galaxy);
