//! Builds the place where the race is run, and keeps its lights going.

use super::course::Course;
use super::land::Land;
use super::scenery::Dresser;
use super::{RaceConfig, TimeOfDay, cars, road};
use crate::art;
use crate::common::Models;
use crescent::prelude::*;

/// Stations in each piece of road, so that those out of view are skipped.
const PIECE: usize = 40;

pub struct World {
    /// Cars below this have gone under.
    pub water_level: f32,
    /// Unlit.
    pub glow: MaterialId,
    start_lamps: [NodeId; 3],
    pad_arrows: [NodeId; 3],
}

impl World {
    pub fn new(
        cx: &mut Context,
        config: &RaceConfig,
        course: &Course,
        models: &mut Models,
    ) -> Self {
        let (palette, mut random) = (&config.palette, Random::new(config.scenery.seed.into()));
        let (land, matte) = (Land::new(course, &config.scenery, &mut random), models.material);
        let scene = cx.scene();
        light(scene, config);
        let glow = models.add_material(scene, Material::default().unlit(true));
        let water = models.add_material(scene, Material::from(palette.water).roughness(0.3));
        let mut show = |mesh: Mesh, material: MaterialId, casts_shadow: bool| {
            let mesh = models.add_mesh(scene, mesh);
            let node = scene.spawn(mesh, material, Vec3::ZERO);
            scene.set_casts_shadow(node, casts_shadow);
            node
        };

        let middle = vec3(land.center.x, 0.0, land.center.y);
        let ground = show(land.mesh(palette, &mut random), matte, false);
        show(Mesh::plane(land.size).transformed(middle.with_y(land.water_level)), water, false);
        for first in (0..course.stations.len()).step_by(PIECE) {
            let stations = first..course.stations.len().min(first + PIECE);
            let [flat, raised] = road::stretch(course, stations, &config.track, palette, &land);
            show(flat, matte, false);
            show(raised, matte, true);
        }
        let grid = (0..=config.rivals.len()).map(|slot| cars::grid_slot(course, slot));
        let marks = show(road::start_marks(course, grid), matte, false);
        let [_, pad_arrows @ ..] = road::pads(course).map(|mesh| show(mesh, glow, false));
        let line = course.station(0).transform(0.0, 6.6);
        let housing = art::block(Color::hex(0x20222c), Vec3::ZERO, vec3(4.6, 1.5, 0.8));
        show(housing.transformed(line), matte, true);
        let start_lamps = [-1.45, 0.0, 1.45].map(|x| {
            let lamp = art::blob(Color::WHITE, Vec3::X * x, vec3(0.56, 0.56, 0.62));
            show(lamp.transformed(line), glow, false)
        });
        if config.scenery.snow {
            snow(scene, models, &mut random);
        }

        cx.physics().add(marks, Body::fixed(Collider::mesh_of(road::solid(course, &land))));
        if course.stations.iter().any(|station| !station.walled) {
            let hills =
                Collider::height_field(land.size, land.columns as u32, land.heights.clone());
            cx.physics().add(ground, Body::fixed(hills.at(middle)));
        }
        let taken = Vec::new();
        Dresser { cx, models, config, course, land: &land, random, glow, taken }.dress();
        Self { water_level: land.water_level, glow, start_lamps, pad_arrows }
    }

    /// `clock` is the race's, below 0 in the countdown.
    pub fn step(&self, cx: &mut Context, clock: f32) {
        let beat = (cx.wave_time() * 9.0) as usize;
        let scene = cx.scene();
        for index in 0..3 {
            let lamp = match clock {
                0.0.. => 0x3dff6e,
                _ if clock >= index as f32 - 3.0 => 0xff3030,
                _ => 0x3a3d4a,
            };
            scene.set_tint(self.start_lamps[index], Color::hex(lamp));
            let arrow = if beat % 3 == index { 0xffffff } else { 0xffd61f };
            scene.set_tint(self.pad_arrows[index], Color::hex(arrow));
        }
    }
}

fn light(scene: &mut Scene, config: &RaceConfig) {
    scene.set_sky(match config.scenery.time {
        TimeOfDay::Day => config.palette.sky().ambient(Ambient::Sky(1.25)),
        TimeOfDay::Sunset => Sky::sunset(),
        TimeOfDay::Night => Sky::night(),
    });
    scene.set_fog(Fog::default().start(90.0).end(900.0));
    scene.set_graphics(Graphics::default().shadows(Shadows::default().distance(110.0)));
}

/// Flakes in a box that repeats all round the camera.
fn snow(scene: &mut Scene, models: &mut Models, random: &mut Random) {
    let mut mesh = Mesh::default();
    for _ in 0..1400 {
        let at = vec3(random.unit(), random.unit(), random.unit());
        mesh.positions.extend([at; 6]);
        mesh.uvs.extend([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::X, Vec2::NEG_X, Vec2::NEG_Y]);
    }
    let falling = wgsl!(
        "fn vertex(in: Vertex) -> Vertex {
            var out = in;
            let drift = vec3f(0.7, -2.4, 0.3) * scene.time * (0.7 + in.local.x * 0.6);
            let near = (fract(in.local + (drift - scene.eye) / 44.0) - 0.5) * 44.0;
            let size = 0.07 * smoothstep(1.5, 6.0, length(near));
            out.position = scene.eye + near + (scene.right * in.uv.x + scene.up * in.uv.y) * size;
            return out;
        }"
    );
    let material =
        models.add_material(scene, Material::default().unlit(true).shader(falling).reach(1e4));
    let mesh = models.add_mesh(scene, mesh);
    let node = scene.spawn(mesh, material, Vec3::ZERO);
    scene.set_casts_shadow(node, false);
}
