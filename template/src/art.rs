//! Every shape in the game, put together from primitives and the art kit. Each stands on its origin and faces −Z.

use crescent::math::UVec2;
use crescent::prelude::*;
use crescent_genres::art::{self as kit, Palette, block, lump, part};

const GRASS: Color = Color::hex(0x6fcb45);
const CLIFF: Color = Color::hex(0xc98a52);
const SAND: Color = Color::hex(0xf6dc9c);
const WOOD: Color = Color::hex(0xc98c50);
const DARK_WOOD: Color = Color::hex(0x8a5733);
const CREAM: Color = Color::hex(0xfff6e6);
const RED: Color = Color::hex(0xf04e45);
const PINK: Color = Color::hex(0xff9db5);
const INK: Color = Color::hex(0x2b2440);

/// Smoother than the kit's, since the hero is seen from close by.
fn blob(color: Color, at: Vec3, radii: Vec3) -> Mesh {
    part(Mesh::sphere(1.0), color, Transform::at(at).scale(radii))
}

fn column(color: Color, heights: [f32; 2], radii: [f32; 2]) -> Mesh {
    kit::post(color, heights, radii, 10)
}

pub fn rabbit() -> Mesh {
    let mut parts = vec![
        blob(Color::hex(0x3f8cff), vec3(0.0, 0.52, 0.0), vec3(0.39, 0.4, 0.35)),
        blob(CREAM, vec3(0.0, 1.15, 0.0), vec3(0.47, 0.41, 0.42)),
        part(Mesh::torus(0.28, 0.1), RED, Vec3::Y * 0.81),
        blob(CREAM, vec3(0.0, 0.36, 0.38), Vec3::splat(0.15)),
        blob(Color::hex(0xff6f91), vec3(0.0, 1.1, -0.42), vec3(0.055, 0.04, 0.04)),
    ];
    for side in [-1.0, 1.0] {
        let ear = Transform::at(vec3(side * 0.24, 1.78, 0.02))
            .rotation(Quat::from_rotation_z(side * -0.2));
        parts.extend([
            blob(CREAM, Vec3::ZERO, vec3(0.14, 0.4, 0.1)).transformed(ear),
            blob(PINK, vec3(0.0, 0.03, -0.05), vec3(0.08, 0.28, 0.065)).transformed(ear),
            blob(INK, vec3(side * 0.18, 1.21, -0.37), vec3(0.055, 0.08, 0.04)),
            blob(PINK, vec3(side * 0.3, 1.07, -0.3), vec3(0.08, 0.055, 0.035)),
        ]);
    }
    parts.into_iter().collect()
}

pub fn foot() -> Mesh {
    blob(CREAM, Vec3::ZERO, vec3(0.15, 0.11, 0.24))
}

pub fn hand() -> Mesh {
    blob(CREAM, Vec3::ZERO, Vec3::splat(0.125))
}

pub fn star() -> Mesh {
    let corner = |index: usize| {
        (Vec2::from_angle(PI / 2.0 + index as f32 * TAU / 10.0) * [0.58, 0.29][index % 2])
            .extend(0.0)
    };
    let facets = (0..10).flat_map(|index| {
        let (from, to, tip) = (corner(index), corner(index + 1), Vec3::Z * 0.2);
        [from, to, tip, to, from, -tip]
    });
    Mesh::default().positions(facets.collect::<Vec<_>>()).flat_shaded()
}

/// A lawn at height 0, on a cliff that stands in sand `depth` below it.
pub fn island(radius: f32, depth: f32, random: &mut Random) -> Mesh {
    let sides = 9 + (radius * 2.5) as u32;
    let mut ring = |outline: &[(f32, f32)], roughness: f32| {
        let outline: Vec<Vec2> =
            outline.iter().map(|&(out, height)| vec2((radius + out).max(0.0), height)).collect();
        let shift = |point: Vec3| {
            if point.y < 0.0 { point + random.direction_3d() * roughness } else { point }
        };
        Mesh::lathe(&outline, sides).deformed(shift).flat_shaded()
    };
    let lawn =
        ring(&[(-0.3, -0.55), (0.22, -0.45), (0.25, -0.16), (0.0, 0.0), (-radius, 0.0)], 0.08);
    let cliff =
        ring(&[(0.35, -depth), (-0.1, -depth * 0.7), (0.1, -depth * 0.45), (-0.2, -0.3)], 0.16);
    let beach = ring(&[(1.6, -depth - 0.15), (0.8, -depth + 0.2), (-0.3, -depth + 0.35)], 0.12);
    let layered = |point: Vec3, _| CLIFF.lerp(Color::hex(0xe8b273), -point.y / depth);
    [lawn.colored(GRASS), cliff.painted(layered), beach.colored(SAND)].into_iter().collect()
}

/// Lighter patches, tufts and flowers for a lawn.
pub fn meadow(radius: f32, random: &mut Random) -> Mesh {
    let mut parts = Vec::new();
    for index in 0..(radius * radius * 1.5) as usize {
        let away = random.unit().sqrt() * (radius - 0.5);
        let spot = (random.direction_2d() * away).extend(0.0).xzy();
        let blade = |lean: f32| {
            Transform::at(spot + vec3(-lean * 0.25, 0.11, 0.0))
                .rotation(Quat::from_rotation_z(lean))
        };
        match index % 6 {
            0 => {
                let size = random.range(0.6_f32..1.4).min(radius - away - 0.15);
                parts.push(part(Mesh::tapered(size, size, 0.02, 12), Color::hex(0x7fd651), spot));
            }
            1..=3 => parts.extend([-0.4, 0.0, 0.4].map(|lean| {
                part(Mesh::tapered(0.055, 0.0, 0.28, 4), Color::hex(0x57b53a), blade(lean))
            })),
            _ => {
                let (color, head) = (
                    *random.pick(&[CREAM, PINK, Color::hex(0xb99bff)]).unwrap_or(&CREAM),
                    spot + Vec3::Y * 0.1,
                );
                let petal = |turn: u8| {
                    head + Quat::from_rotation_y(f32::from(turn) * TAU / 5.0) * Vec3::X * 0.095
                };
                parts.extend(
                    (0..5).map(|turn| part(Mesh::tapered(0.05, 0.07, 0.03, 6), color, petal(turn))),
                );
                parts.push(part(Mesh::icosphere(0.06, 0), Color::hex(0xffcf33), head));
            }
        }
    }
    parts.into_iter().collect()
}

/// Deep blue that pales around each island, given as its middle and radius.
pub fn sea(islands: &[(Vec3, f32)]) -> Mesh {
    let color = |point: Vec3, _| {
        let shore = islands
            .iter()
            .map(|(middle, radius)| middle.distance(point) - radius)
            .fold(f32::MAX, f32::min);
        let shallows =
            Color::hex(0x6fe8d8).lerp(Color::hex(0x1fbbe0), math::smoothstep(1.0, 4.5, shore));
        shallows.lerp(Color::hex(0x1488dc), math::smoothstep(3.0, 16.0, shore))
    };
    // Cubing crowds the grid's cells into the middle, and throws its edge past the horizon.
    let spread = |point: Vec3| {
        point * 45.0
            + point
                * point.length_squared()
                * point.length_squared()
                * point.length_squared()
                * 400.0
    };
    let water = Mesh::grid(Vec2::splat(2.0), UVec2::splat(72))
        .deformed(|point| spread(point) + vec3(3.0, 0.0, -17.0));
    let foam = islands.iter().map(|&(middle, radius)| {
        part(Mesh::tapered(radius + 1.65, radius + 1.6, 0.04, 28), Color::hex(0xf2fffd), middle)
    });
    foam.fold(water.painted(color), Mesh::merged)
}

pub fn far_islands(random: &mut Random) -> Mesh {
    let places = [
        (-62.0, -95.0, 15.0),
        (-40.0, -112.0, 10.0),
        (22.0, -135.0, 17.0),
        (80.0, -100.0, 13.0),
        (98.0, -88.0, 8.0),
        (-105.0, -70.0, 11.0),
    ];
    let hill = |(x, z, size): (f32, f32, f32)| {
        let middle = vec3(x, 0.0, z);
        let top = lump(Color::hex(0x5dbd52), middle, vec3(1.0, 0.62, 1.0) * size, random);
        top.merged(lump(SAND, middle, vec3(1.2, 0.1, 1.2) * size, random))
    };
    places.map(hill).into_iter().collect()
}

/// A round tree, a fir or a cherry, in turn.
pub fn tree(kind: usize, random: &mut Random) -> Mesh {
    match kind % 3 {
        0 => kit::round_tree(&Palette::MEADOW, random),
        1 => kit::fir(&Palette::MEADOW),
        _ => kit::round_tree(&Palette::MEADOW.leaves(PINK), random),
    }
}

pub fn rock(random: &mut Random) -> Mesh {
    kit::rock(&Palette::MEADOW, random)
}

pub fn bridge(length: f32) -> Mesh {
    let along = |share: f32| (share - 0.5) * length;
    let planks = (0..12_u8).map(|index| {
        let color = [WOOD, Color::hex(0xd99f60)][usize::from(index % 2)];
        block(
            color,
            vec3(0.0, 0.03, along((f32::from(index) + 0.5) / 12.0)),
            vec3(2.5, 0.14, length / 12.0 - 0.05),
        )
    });
    let rails = [-1.2, 1.2].into_iter().flat_map(|x| {
        let posts = [0.08, 0.36, 0.64, 0.92].map(|share| {
            column(DARK_WOOD, [-2.0, 0.95], [0.12, 0.12]).transformed(vec3(x, 0.0, along(share)))
        });
        posts.into_iter().chain([block(CREAM, vec3(x, 0.72, 0.0), vec3(0.07, 0.07, length * 0.84))])
    });
    planks.chain(rails).collect()
}

pub fn mushroom() -> Mesh {
    let dot = |turn: u8| {
        blob(
            CREAM,
            Quat::from_rotation_y(f32::from(turn) * TAU / 6.0) * vec3(0.6, 0.84, 0.0),
            vec3(0.16, 0.09, 0.16),
        )
    };
    let plant = [
        column(CREAM, [0.0, 0.5], [0.42, 0.32]),
        blob(RED, Vec3::Y * 0.58, vec3(0.95, 0.38, 0.95)),
    ];
    plant.into_iter().chain((0..6).map(dot)).collect()
}

/// It faces +Z, toward the camera.
pub fn crab() -> Mesh {
    let mut parts = vec![blob(RED, Vec3::Y * 0.34, vec3(0.52, 0.27, 0.38))];
    for side in [-1.0, 1.0] {
        parts.extend([
            blob(RED, vec3(side * 0.62, 0.58, 0.2), vec3(0.17, 0.23, 0.14)),
            blob(CREAM, vec3(side * 0.17, 0.68, 0.22), Vec3::splat(0.12)),
            blob(INK, vec3(side * 0.16, 0.69, 0.32), Vec3::splat(0.055)),
        ]);
        let leg =
            |z| blob(Color::hex(0xc9372f), vec3(side * 0.52, 0.12, z), vec3(0.17, 0.12, 0.06));
        parts.extend([-0.2, 0.0, 0.2].map(leg));
    }
    parts.into_iter().collect()
}

pub fn lighthouse() -> Mesh {
    let stripe = |index: u8| {
        let (low, high) = (f32::from(index), f32::from(index + 1));
        column(
            [CREAM, RED][usize::from(index % 2)],
            [low, high],
            [1.45 - low * 0.11, 1.45 - high * 0.11],
        )
    };
    let top = [
        column(INK, [5.0, 5.2], [1.15, 1.3]),
        column(Color::hex(0xffe27a), [5.2, 6.05], [0.68, 0.68]),
        column(RED, [6.05, 6.9], [1.05, 0.0]),
        block(DARK_WOOD, vec3(0.0, 0.5, 1.3), vec3(0.65, 1.0, 0.25)),
    ];
    (0..5).map(stripe).chain(top).collect()
}

pub fn windmill() -> Mesh {
    let door = block(DARK_WOOD, vec3(0.0, 0.6, 1.45), vec3(0.8, 1.2, 0.3));
    let axle = block(DARK_WOOD, vec3(0.0, 4.1, 1.2), vec3(0.25, 0.25, 1.2));
    [column(CREAM, [0.0, 3.9], [1.65, 1.1]), column(RED, [3.9, 5.4], [1.4, 0.0]), door, axle]
        .into_iter()
        .collect()
}

pub fn sails() -> Mesh {
    let sail = block(DARK_WOOD, Vec3::Y * 1.4, vec3(0.12, 2.8, 0.1)).merged(block(
        CREAM,
        vec3(0.42, 1.75, 0.0),
        vec3(0.75, 2.0, 0.04),
    ));
    let turned = |turn: u8| {
        sail.clone().transformed(
            Transform::IDENTITY.rotation(Quat::from_rotation_z(f32::from(turn) * PI / 2.0)),
        )
    };
    (0..4).map(turned).collect()
}

pub fn boat() -> Mesh {
    let stretched = Transform::IDENTITY.scale(vec3(1.0, 1.0, 2.2));
    let hull = column(RED, [-0.2, 0.45], [0.5, 0.85])
        .merged(column(WOOD, [0.4, 0.47], [0.72, 0.72]))
        .transformed(stretched);
    let sail = part(
        Mesh::tapered(1.0, 0.0, 2.6, 4).flat_shaded(),
        CREAM,
        Transform::at(Vec3::Y * 2.1).scale(vec3(0.1, 1.0, 1.35)),
    );
    [hull, sail, column(DARK_WOOD, [0.4, 3.6], [0.06, 0.05])].into_iter().collect()
}
