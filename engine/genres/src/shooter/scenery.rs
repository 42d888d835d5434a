//! The arena's floor, wall and cover, and the island that it stands on.

use super::field::{Field, heading, lift};
use super::look::disc;
use super::{Cover, CoverLook, ShooterConfig, view};
use crate::art::{self, Palette, block, part, post, shade};
use crate::common::{Fit, Models};
use crescent::prelude::*;

const TILE: f32 = 1.5;
/// Metres from the wall to the cliff, and down to the water.
const SHORE: f32 = 5.0;
const WATERLINE: f32 = -1.5;

pub struct Scenery {
    /// All but trees and cover, and whether each casts a shadow.
    fixtures: Vec<(MeshId, MaterialId, bool)>,
    trees: Vec<Transform>,
}

impl Scenery {
    pub fn new(
        cx: &mut Context,
        config: &ShooterConfig,
        models: &mut Models,
        bright: MaterialId,
    ) -> Self {
        let (palette, field) = (&config.palette, Field::new(&config.arena));
        // Its own numbers, so that scenery changes no fight.
        let random = &mut Random::new(11);
        let scene = cx.scene();
        let sun = Sun::default().direction(vec3(-0.55, 0.8, 0.45)).intensity(3.0);
        scene.set_sky(
            palette
                .sky()
                .background(palette.water)
                .sun(sun)
                .ambient(Ambient::Flat(Color::hex(0xd3d6ff), 2.1)),
        );
        let shadows = Shadows::default().cascades(1).size(2048).distance(view::DISTANCE + 18.0);
        scene.set_graphics(Graphics::default().shadows(shadows));
        let matte = models.add_material(scene, Material::default().roughness(1.0));
        let unlit = models.add_material(scene, Material::default().unlit(true));
        let (once, solid) = ([Transform::IDENTITY], models.material);
        let mut fixtures = Vec::new();
        // Merged, since every node is hashed in every recorded step.
        let mut fix = |mesh: Mesh, material, places: &[Transform], casts| {
            let copies = places.iter().map(|&at| mesh.clone().transformed(at));
            fixtures.push((models.add_mesh(scene, copies.collect()), material, casts));
        };
        fix(floor(&field, config.arena.floor, palette, random), matte, &once, false);
        let [land, water] = island(&field, palette, random);
        fix(land, matte, &once, false);
        fix(water, unlit, &once, false);

        let facing_in =
            |(at, out): (Vec2, Vec2)| Transform::at(lift(at, 0.0)).rotation(heading(-out));
        let stones: Vec<_> = field.rim(0.45, 1.2).into_iter().map(facing_in).collect();
        fix(masonry(palette.stone, vec3(1.2, 0.55, 0.9)), matte, &stones, true);
        let lamps: Vec<_> = field.rim(0.6, 7.0).into_iter().map(facing_in).collect();
        let plinth = post(shade(palette.stone, -0.15), [0.0, 0.95], [0.7, 0.55], 6);
        fix(
            plinth.merged(post(shade(palette.stone, 0.2), [0.95, 1.1], [0.68, 0.62], 6)),
            matte,
            &lamps,
            true,
        );
        fix(crystal(palette.accent, 1.15, 0.3), bright, &lamps, false);

        let mut strewn = |out: f32, spacing: f32, sizes: std::ops::Range<f32>| -> Vec<Transform> {
            let place = |(at, _): (Vec2, Vec2)| {
                let at = at + random.direction_2d() * random.range(0.0..0.6);
                let pose = Transform::at(lift(at, 0.0)).rotation(heading(random.direction_2d()));
                pose.scale(Vec3::splat(random.range(sizes.clone())))
            };
            field.rim(out, spacing).into_iter().map(place).collect()
        };
        let shapes = &mut Random::new(5);
        fix(art::bush(palette, shapes), solid, &strewn(1.9, 3.7, 0.7..1.2), true);
        fix(art::rock(palette, shapes), matte, &strewn(4.2, 6.5, 0.5..1.1), true);
        fix(flowers(palette), matte, &strewn(2.8, 1.9, 0.8..1.3), false);
        let stacks = strewn(SHORE + 3.2, 9.0, 0.8..2.0);
        let stacks: Vec<_> = stacks
            .iter()
            .map(|at| Transform { position: at.position.with_y(WATERLINE), ..*at })
            .collect();
        fix(art::rock(palette, shapes), matte, &stacks, true);
        let mut trees = strewn(3.5, 2.9, 0.7..1.1);
        // Those on the camera's side are kept low, or they would hide the fight.
        for tree in &mut trees {
            if field.outside(vec2(tree.position.x, tree.position.z)).1.y > 0.4 {
                tree.scale *= 0.65;
            }
        }
        Self { fixtures, trees }
    }

    pub fn spawn(
        &self,
        cx: &mut Context,
        config: &ShooterConfig,
        models: &mut Models,
        field: &mut Field,
    ) {
        for &(mesh, material, casts) in &self.fixtures {
            let node = cx.scene().spawn(mesh, material, Vec3::ZERO);
            cx.scene().set_casts_shadow(node, casts);
        }
        let palette = &config.palette;
        for &at in &self.trees {
            models.spawn(cx, "tree", Fit::Height(3.7), at, || {
                art::tree(config.arena.trees, palette, &mut Random::new(3))
            });
        }
        for (index, (cover, solid)) in config.arena.cover.iter().zip(&mut field.solids).enumerate()
        {
            let name = match cover.look {
                CoverLook::Crate => "crate",
                CoverLook::Wall => "wall",
                CoverLook::Pillar => "pillar",
            };
            let at = Transform::at(lift(cover.at, 0.0));
            let stretched = at.scale(lift(cover.size, cover.size.min_element()));
            solid.standing = true;
            solid.node =
                models.spawn_swapped(cx, name, Fit::Length(1.0), stretched).unwrap_or_else(|| {
                    let mesh =
                        models.mesh(cx, &format!("cover {index}"), || cover_mesh(cover, palette));
                    cx.scene().spawn(mesh, models.material, at)
                });
        }
    }
}

/// Adds four corners that go clockwise on the screen.
fn quad(mesh: &mut Mesh, corners: [(Vec3, Color); 4]) {
    let first = mesh.positions.len() as u32;
    for (at, color) in corners {
        mesh.positions.push(at);
        mesh.colors.push(color.to_linear());
    }
    mesh.indices.extend([0, 2, 1, 0, 3, 2].map(|corner| first + corner));
}

/// Tiles that are lightest in the middle, around an inlaid ring.
fn floor(field: &Field, color: Color, palette: &Palette, random: &mut Random) -> Mesh {
    let mut mesh = Mesh::default();
    let reach = (field.half / TILE).ceil().as_ivec2();
    let (bright, dim) = (color.lerp(palette.water, 0.12), shade(color, -0.25));
    let lit = |at: Vec2, tone: f32| {
        shade(bright.lerp(dim, (at / field.half).length_squared().min(1.0)), tone)
    };
    for (x, z) in (-reach.x..reach.x).flat_map(|x| (-reach.y..reach.y).map(move |z| (x, z))) {
        let middle = (vec2(x as f32, z as f32) + 0.5) * TILE;
        if field.outside(middle).0 > TILE {
            continue;
        }
        let tone = ((x + z) & 1) as f32 * -0.07 + random.range(-0.035..0.015);
        // Grout, a lit edge, and the face.
        for (layer, (inset, shift, tone)) in
            [(0.0, 0.0, -0.28), (0.035, 0.0, tone + 0.13), (0.055, 0.02, tone)]
                .into_iter()
                .enumerate()
        {
            let corners =
                [vec2(-1.0, -1.0), vec2(1.0, -1.0), Vec2::ONE, vec2(-1.0, 1.0)].map(|way| {
                    let at = field.inside(middle + shift + way * (TILE / 2.0 - inset), -0.5);
                    (lift(at, layer as f32 * 0.005), lit(at, tone))
                });
            quad(&mut mesh, corners);
        }
    }
    let inlay = |[from, to]: [f32; 2], sides, color| {
        part(disc(&[(from, 1.0), (to, 1.0)], sides), color, Vec3::Y * 0.02)
    };
    let (gilt, pale) = (color.lerp(palette.accent, 0.5), shade(bright, 0.13));
    let rays = (0..8_u8).map(|index| {
        let long = [2.3, 1.6][usize::from(index % 2)];
        let ray = Mesh::default().positions([
            vec3(0.0, 0.0, -long),
            vec3(-0.3, 0.0, -0.8),
            vec3(0.3, 0.0, -0.8),
        ]);
        let turn = Quat::from_rotation_y(f32::from(index) * math::PI / 4.0);
        part(ray, pale, Transform::at(Vec3::Y * 0.02).rotation(turn))
    });
    // The land creeps in under the wall.
    let moss = field.rim(0.0, 1.1).into_iter().map(|(at, out)| {
        let (size, tone) = (random.range(0.0..1.0_f32), random.range(-0.38..-0.28));
        let at = Transform::at(lift(at + out * 0.1, 0.02 + size * 0.01))
            .rotation(heading(random.direction_2d()));
        part(
            disc(&[(0.0, 1.0), (0.3 + size * size * size * 1.1, 1.0)], 7),
            shade(palette.ground, tone),
            at,
        )
    });
    let inlays = [mesh, inlay([2.88, 3.0], 48, gilt), inlay([2.5, 2.7], 48, pale)];
    let mut mesh: Mesh = inlays.into_iter().chain(rays).chain(moss).collect();
    mesh.normals = vec![Vec3::Y; mesh.positions.len()];
    mesh
}

/// The land with its cliffs, and the water that pales toward them.
fn island(field: &Field, palette: &Palette, random: &mut Random) -> [Mesh; 2] {
    let rim: Vec<_> =
        field.rim(SHORE, 1.7).into_iter().map(|it| (it, random.range(-0.1..0.8))).collect();
    let band = |mesh: &mut Mesh, inner: (f32, f32, Color), outer: (f32, f32, Color)| {
        for (from, to) in rim.iter().zip(rim.iter().cycle().skip(1)) {
            let corner = |&((at, out), ragged): &((Vec2, Vec2), f32),
                          (beyond, height, color): (f32, f32, Color)| {
                let ragged = if beyond < -1.0 { 0.0 } else { ragged };
                (lift(at + out * (beyond + ragged), height), color)
            };
            quad(
                mesh,
                [corner(from, inner), corner(from, outer), corner(to, outer), corner(to, inner)],
            );
        }
    };
    let (grass, sea) = (palette.ground, palette.water);
    let [mut land, mut water] = [Mesh::default(), Mesh::default()];
    band(&mut land, (-SHORE, -0.02, shade(grass, -0.22)), (0.0, -0.02, grass));
    band(&mut land, (0.0, -0.02, shade(grass, -0.15)), (0.15, -0.4, shade(grass, -0.15)));
    band(&mut land, (0.0, -0.4, palette.soil), (0.5, WATERLINE, shade(palette.soil, -0.2)));
    let foam = shade(sea, 0.7);
    let shades = [
        (0.0, foam),
        (0.9, foam),
        (0.95, shade(sea, 0.3)),
        (2.2, shade(sea, 0.22)),
        (2.25, shade(sea, 0.1)),
        (6.0, sea),
        (90.0, shade(sea, -0.5)),
    ];
    for pair in shades.windows(2) {
        band(&mut water, (pair[0].0, WATERLINE, pair[0].1), (pair[1].0, WATERLINE, pair[1].1));
    }
    [land, water]
}

/// A stone with a bevelled top.
fn masonry(color: Color, size: Vec3) -> Mesh {
    let square = Transform::IDENTITY.rotation(Quat::from_rotation_y(math::PI / 4.0));
    let stone = post(shade(color, -0.12), [0.0, 0.8], [0.7; 2], 4).merged(post(
        color,
        [0.8, 1.0],
        [0.7, 0.58],
        4,
    ));
    stone.transformed(square).transformed(Transform::IDENTITY.scale(size))
}

fn crystal(color: Color, foot: f32, radius: f32) -> Mesh {
    let waist = foot + radius * 1.2;
    let spire = post(color, [foot, waist], [0.0, radius], 5).merged(post(
        color,
        [waist, waist + radius * 2.2],
        [radius, 0.0],
        5,
    ));
    spire.painted(|_, normal| shade(color, 0.15 - normal.x * 0.3))
}

fn flowers(palette: &Palette) -> Mesh {
    let heads = [(0.0, 0.0, palette.accent), (0.45, 0.25, palette.wall), (-0.2, 0.5, palette.roof)];
    let flower =
        |(x, z, color)| post(color, [0.0, 0.25], [0.02, 0.14], 5).transformed(vec3(x, 0.0, z));
    heads.into_iter().map(flower).collect()
}

fn cover_mesh(cover: &Cover, palette: &Palette) -> Mesh {
    let (stone, wood) = (palette.stone, shade(palette.wood, 0.2));
    let unit = match cover.look {
        CoverLook::Pillar => [
            post(shade(stone, -0.2), [0.0, 0.25], [0.52, 0.5], 8),
            post(stone, [0.25, 1.0], [0.43, 0.39], 8),
            post(shade(stone, 0.2), [1.0, 1.2], [0.49, 0.45], 8),
            crystal(palette.accent, 1.1, 0.2)
                .transformed(Transform::at(Vec3::Y * -0.55).scale(vec3(1.0, 1.5, 1.0))),
        ]
        .into_iter()
        .collect(),
        CoverLook::Wall => masonry(stone, vec3(1.0, 0.62, 1.0))
            .merged(masonry(shade(stone, 0.15), vec3(0.92, 0.5, 0.92)).transformed(Vec3::Y * 0.6)),
        CoverLook::Crate => {
            let planks = [-0.3, 0.0, 0.3].map(|x| {
                block(shade(wood, x * x - 0.02), vec3(x, 0.55, 0.0), vec3(0.28, 1.1, 0.9))
            });
            let frame = [-0.44, 0.44].into_iter().flat_map(|side| {
                let beam = |middle, size| block(shade(palette.soil, 0.1), middle, size);
                [
                    beam(vec3(side, 1.1, 0.0), vec3(0.13, 0.16, 1.0)),
                    beam(vec3(0.0, 1.1, side), vec3(0.76, 0.16, 0.13)),
                    beam(vec3(0.0, 0.08, side), vec3(0.76, 0.16, 0.13)),
                    beam(vec3(side, 0.51, 0.44), vec3(0.13, 1.02, 0.13)),
                    beam(vec3(side, 0.51, -0.44), vec3(0.13, 1.02, 0.13)),
                ]
            });
            frame.chain(planks).collect()
        }
    };
    // A long one is a row of them.
    let each = if cover.look == CoverLook::Pillar { 8.0 } else { cover.size.min_element() };
    let count = (cover.size / each).round().max(Vec2::ONE);
    let cell = cover.size / count;
    let copy = |index: u32| {
        let place = vec2((index % count.x as u32) as f32, (index / count.x as u32) as f32) + 0.5;
        let at = Transform::at(lift(place * cell - cover.size / 2.0, 0.0));
        unit.clone().transformed(at.scale(lift(cell, 1.0)))
    };
    (0..(count.x * count.y) as u32).map(copy).collect()
}
