//! A material's own WGSL can move its vertices and colour its surface. The
//! engine still lights it, and its shadow follows. A mistake fails the build.

use crescent::prelude::*;

const JELLY: MaterialShader = wgsl!(
    r"
fn vertex(in: Vertex) -> Vertex {
    let wave = sin(in.local * 5.5 + scene.time * 2.0);
    let swell = wave.x * wave.y * wave.z;
    var out = in;
    out.position += in.normal * swell * 0.2;
    out.custom.x = swell;
    return out;
}

fn surface(in: Fragment, base: Surface) -> Surface {
    let hue = in.custom.x * 1.5 + in.position.y + scene.time;
    let band = sin(in.position.y * 9.0 - scene.time * 3.0);
    var out = base;
    out.color = 0.45 + 0.42 * cos(hue + vec3f(0.0, 2.1, 4.2));
    out.emissive = out.color * smoothstep(0.8, 0.95, band) * 2.0;
    return out;
}
"
);

pub struct Jelly;

impl Game for Jelly {
    fn start(cx: &mut Context) -> Result<Self> {
        let camera = OrbitCamera::default()
            .center(Vec3::Y * 1.5)
            .distance(6.0)
            .pitch(0.3);
        cx.set_camera_rig(camera);
        let scene = cx.scene();
        scene.set_sky(Sky::day());
        let floor = scene.add_mesh(Mesh::cylinder(2.6, 0.3));
        let cream = scene.add_material(Color::hex(0xfff0d4));
        scene.spawn(floor, cream, Vec3::Y * -0.15);

        let ball = scene.add_mesh(Mesh::icosphere(1.4, 4));
        let jelly = Material::default().roughness(0.25).shader(JELLY);
        let jelly = scene.add_material(jelly);
        scene.spawn(ball, jelly, Vec3::Y * 1.9);
        Ok(Self)
    }

    fn step(&mut self, _cx: &mut Context) {}
}

crescent::game!(Jelly);
