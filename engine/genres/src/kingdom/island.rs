//! The scenery: ground, coast, sea, woods and rocks, made once from the map.

use super::Feature;
use super::land::{BESIDE, Land, TILE, middle, world};
use super::plan::Plan;
use crate::art::{self, Palette, post, shade};
use crate::common::{Fit, Models};
use crescent::math::{IVec2, TAU, ivec2};
use crescent::prelude::*;

pub const SEA_LEVEL: f32 = -0.85;
/// Metres from the coast at which the sea has its deepest colour.
const SHELF: i32 = 7;

/// `uv.x` is metres from the coast. The parameters are the shallows' colour and the deep's.
const SEA: MaterialShader = wgsl!(
    "fn surface(in: Fragment, base: Surface) -> Surface {
        var out = base;
        let at = in.position.xz;
        let t = scene.time;
        let wobble = sin(at.x * 1.1 + t * 0.8) * sin(at.y * 1.3 - t * 0.6);
        let far = in.uv.x + wobble * 0.12;
        let depth = smoothstep(0.3, 5.0, far);
        let foam = 1.0 - smoothstep(0.0, 0.06, far - 0.72 - sin(t * 1.3) * 0.1);
        let wave = smoothstep(0.9, 0.95, sin(far * 4.0 + t * 1.3)) * (1.0 - smoothstep(0.8, 2.6, far));
        let along = vec2f(at.x * 0.88 - at.y * 0.48, at.x * 0.48 + at.y * 0.88);
        let crest = sin(along.y * 2.6 + sin(along.x * 2.4) * 0.4 + t * 0.6);
        let swell = sin(along.x * 0.9 + sin(along.y * 1.1 + t * 0.3) * 3.0);
        let glint = smoothstep(0.92, 0.96, crest * swell) * depth;
        let water = mix(material.parameters[0].rgb, material.parameters[1].rgb, depth);
        let lit = mix(water, material.parameters[0].rgb, glint * 0.6);
        out.color = mix(lit, vec3f(1.0), max(foam, wave * 0.5));
        return out;
    }"
);

/// An island in the scene.
pub struct Scenery {
    root: NodeId,
    meshes: Vec<MeshId>,
    water: MaterialId,
}

impl Scenery {
    pub fn sink(self, scene: &mut Scene) {
        scene.despawn(self.root);
        self.meshes.into_iter().for_each(|mesh| scene.remove_mesh(mesh));
        scene.remove_material(self.water);
    }
}

pub fn raise(cx: &mut Context, plan: &Plan, models: &Models) -> Scenery {
    // The same island in every run, whatever the seed.
    let (palette, mut random) = (&plan.config.palette, Random::new(11));
    let root = cx.scene().spawn_empty(Vec3::ZERO);
    let growth = plant(cx, plan, models, root, &mut random);
    let (scene, sun) = (cx.scene(), Sun::default().direction(vec3(-0.45, 0.8, 0.65)));
    scene.set_sky(
        palette
            .sky()
            .background(palette.water)
            .ambient(Ambient::Flat(Color::hex(0xe4ecff), 1.45))
            .sun(sun.intensity(2.5)),
    );
    // Lava glows by the shore, where the mint of shallow water would make it olive.
    let shallows = Color::hex(if palette.water.r > palette.water.b { 0xffe53c } else { 0x9cf5e0 });
    let colors = [palette.water.lerp(shallows, 0.6), shade(palette.water, -0.08)];
    let [shallow, deep] = colors.map(Color::to_linear);
    let water =
        Material::default().roughness(1.0).shader(SEA).parameters([shallow, deep, deep, deep]);
    let mut scenery = Scenery { root, meshes: Vec::new(), water: scene.add_material(water) };
    let parts = [
        (ground(&plan.land, palette, &mut random), models.material, false),
        (growth, models.material, true),
        (sea(&plan.land), scenery.water, false),
    ];
    for (mesh, material, casts) in parts.into_iter().filter(|part| !part.0.positions.is_empty()) {
        let mesh = scene.add_mesh(mesh);
        let node = scene.spawn(mesh, material, Vec3::ZERO);
        scene.set_casts_shadow(node, casts);
        scene.set_parent(node, root);
        scenery.meshes.push(mesh);
    }
    scenery
}

/// Adds a level quad, whose corners run anticlockwise from above, to a mesh with no indices.
pub fn pave(mesh: &mut Mesh, [a, b, c, d]: [Vec3; 4], color: math::Vec4) {
    mesh.positions.extend([a, b, c, a, c, d]);
    mesh.colors.extend([color; 6]);
}

pub fn square(middle: Vec3, half: f32) -> [Vec3; 4] {
    [(-half, -half), (-half, half), (half, half), (half, -half)]
        .map(|(x, z)| vec3(middle.x + x, middle.y, middle.z + z))
}

fn is_coast(land: &Land, tile: IVec2) -> bool {
    !land.is_water(tile) && BESIDE.iter().any(|&way| land.is_water(tile + way))
}

fn ground(land: &Land, palette: &Palette, random: &mut Random) -> Mesh {
    let sand = palette.soil.lerp(Color::hex(0xfff0c2), 0.7);
    let bank = [
        post(shade(palette.ground, -0.03), [-0.2, -0.02], [1.5, 1.46], 9),
        post(shade(palette.soil, -0.18), [-0.75, -0.2], [1.5, 1.38], 9),
        post(sand, [-0.92, -0.62], [2.15, 1.55], 9),
    ];
    let (bank, mut turf) = (bank.into_iter().collect::<Mesh>().normals([]), Mesh::default());
    let mut banks = Vec::new();
    for tile in land.tiles().filter(|&tile| !land.is_water(tile)) {
        let at = world(middle(tile));
        let light =
            if (tile.x + tile.y) % 2 == 0 { 0.035 } else { -0.01 } + random.range(-0.012..0.012);
        let color = match land.feature(tile) {
            Some(Feature::Woods) => palette.ground.lerp(palette.needles, 0.16),
            Some(_) => palette.ground.lerp(palette.stone, 0.22),
            None => palette.ground,
        };
        pave(&mut turf, square(at, TILE / 2.0), shade(color, light).to_linear());
        if land.feature(tile).is_none() && random.chance(0.4) {
            let colors = [
                Color::WHITE,
                palette.accent,
                shade(palette.ground, -0.16),
                shade(palette.ground, -0.16),
            ];
            let color = colors[random.range(0..colors.len())].to_linear();
            let patch = at + vec3(random.range(-0.5..0.5), 0.012, random.range(-0.5..0.5));
            for _ in 0..3 {
                let petal = patch + vec3(random.range(-0.35..0.35), 0.0, random.range(-0.35..0.35));
                pave(&mut turf, square(petal, 0.06), color);
            }
        }
        if is_coast(land, tile) {
            let turn = Quat::from_rotation_y(random.range(0.0..TAU));
            banks.push(bank.clone().transformed(Transform::at(at).rotation(turn)));
        }
    }
    banks.into_iter().fold(turf, Mesh::merged)
}

/// Woods and rocks as one mesh, but for a maker's models, which it spawns.
fn plant(
    cx: &mut Context,
    plan: &Plan,
    models: &Models,
    root: NodeId,
    random: &mut Random,
) -> Mesh {
    let palette = &plan.config.palette;
    let trees = plan.config.trees.iter().map(|&tree| art::tree(tree, palette, random).normals([]));
    let trees: Vec<Mesh> = trees.collect();
    let rocks = [(); 4].map(|()| art::rock(palette, random).normals([]));
    let mut growth = Mesh::default();
    for tile in plan.land.tiles() {
        let (name, height, stock, sizes): (_, _, &[Mesh], &[f32]) = match plan.land.feature(tile) {
            Some(Feature::Woods) => ("tree", 3.8, &trees, &[0.66, 0.48]),
            Some(Feature::Rocks) => ("rock", 1.0, &rocks, &[1.05, 0.6, 0.35]),
            _ => continue,
        };
        let mut way = random.direction_2d();
        for &size in sizes {
            let size = size * random.range(0.85..1.2);
            let place = middle(tile) + way * (0.5 - size * 0.33);
            let stretch = if size > 0.85 { random.range(1.3..2.3) } else { 1.0 };
            let at = Transform::at(world(place))
                .rotation(Quat::from_rotation_y(random.range(0.0..TAU)))
                .scale(vec3(size, size * stretch, size));
            way = way.rotate(Vec2::from_angle(TAU / sizes.len() as f32));
            if let Some(model) = models.spawn_swapped(cx, name, Fit::Height(height), at) {
                cx.scene().set_parent(model, root);
            } else {
                let mut mesh = stock[random.range(0..stock.len())].clone().transformed(at);
                let (warm, light) = (random.range(0.8..1.3), random.range(0.85..1.1));
                for color in &mut mesh.colors {
                    color.x *= if name == "tree" { warm } else { light };
                    color.y *= light;
                    color.z *= light;
                }
                growth = growth.merged(mesh);
            }
        }
    }
    growth
}

/// A grid with a vertex for each metre, whose rim reaches to the horizon.
fn sea(land: &Land) -> Mesh {
    let margin = SHELF + 2;
    let IVec2 { x: columns, y: rows } = land.size * TILE as i32 + 2 * margin + 1;
    let mut mesh = Mesh::default();
    let spread = |line: i32, lines: i32| {
        (line - margin + 500 * (i32::from(line == lines - 1) - i32::from(line == 0))) as f32
    };
    for (x, y) in (0..columns * rows).map(|index| (index % columns, index / columns)) {
        mesh.positions.push(vec3(spread(x, columns), SEA_LEVEL, spread(y, rows)));
        if x > 0 && y > 0 {
            let [here, above] = [y, y - 1].map(|row| (row * columns + x) as u32);
            mesh.indices.extend([above - 1, here - 1, here, above - 1, here, above]);
        }
    }
    mesh.uvs = vec![Vec2::X * (SHELF as f32 - 1.5); mesh.positions.len()];
    for tile in land.tiles().filter(|&tile| is_coast(land, tile)) {
        let at = tile * TILE as i32 + ivec2(1, 1) + margin;
        for y in -SHELF..=SHELF {
            for x in -SHELF..=SHELF {
                let far = &mut mesh.uvs[((at.y + y) * columns + at.x + x) as usize].x;
                *far = far.min(((x * x + y * y) as f32).sqrt() - 1.5);
            }
        }
    }
    mesh
}
