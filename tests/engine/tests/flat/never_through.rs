//! What must hold for any body on any map.

use super::*;

const SIDE: usize = 14;

/// The corners of what a symbol of [`arena`] makes solid.
fn outline(symbol: char) -> &'static [[f32; 2]] {
    match symbol {
        '#' => &[[0.0, 0.0], [16.0, 0.0], [16.0, 16.0], [0.0, 16.0]],
        '/' => &[[0.0, 16.0], [16.0, 0.0], [16.0, 16.0]],
        '\\' => &[[0.0, 0.0], [16.0, 16.0], [0.0, 16.0]],
        ',' => &[[0.0, 16.0], [16.0, 8.0], [16.0, 16.0]],
        'A' => &[[10.0, 16.0], [16.0, 0.0], [16.0, 16.0]],
        '_' => &[[0.0, 14.0], [16.0, 14.0], [16.0, 16.0], [0.0, 16.0]],
        _ => &[],
    }
}

/// How deep a body is in a convex outline, by the least overlap along any axis that could part them.
fn depth(body: &Body2d, corners: &[Vec2]) -> f32 {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| (*b - *a).perp());
    let axes =
        sides.chain(corners.iter().map(|corner| *corner - body.position)).chain([Vec2::X, Vec2::Y]);
    let overlap = |axis: Vec2| {
        let reach = if body.round { body.size.x / 2.0 } else { axis.abs().dot(body.size / 2.0) };
        let along = corners.iter().map(|corner| axis.dot(*corner - body.position));
        (reach - along.clone().fold(f32::MAX, f32::min)).min(reach + along.fold(f32::MIN, f32::max))
    };
    axes.filter_map(Vec2::try_normalize).map(overlap).fold(f32::MAX, f32::min)
}

fn any_body(random: &mut Random, position: Vec2) -> Body2d {
    let size = vec2(random.range(1.0..18.0), random.range(1.0..18.0));
    let size = if random.chance(0.3) { Vec2::splat(16.0) } else { size };
    let bounce = *random.pick(&[0.0, 0.0, 0.5, 1.0]).unwrap();
    Body2d::default()
        .position(position)
        .size(size)
        .round(random.chance(0.4))
        .walks(random.chance(0.4))
        .bounce(bounce)
}

fn any_velocity(random: &mut Random) -> Vec2 {
    let way = if random.chance(0.3) {
        vec2(random.range(-1..2) as f32, random.range(-1..2) as f32)
    } else {
        random.direction_2d()
    };
    way * *random.pick(&[3.0, 60.0, 240.0, 960.0, 30_000.0, 2_000_000.0]).unwrap()
}

#[test]
fn a_body_never_ends_inside_a_solid_nor_leaves_a_closed_room_at_any_speed() {
    for seed in 0..24 {
        let mut random = Random::new(seed);
        let mut symbol = |x, y| match [x, y].iter().any(|at| [0, SIDE - 1].contains(at)) {
            true => '#',
            false if x < 4 && y < 4 || random.chance(0.8) => '.',
            false => *random.pick(&['#', '#', '/', '\\', ',', 'A', '_', '=']).unwrap(),
        };
        let rows: Vec<String> =
            (0..SIDE).map(|y| (0..SIDE).map(|x| symbol(x, y)).collect()).collect();
        let mut game = arena(&rows.iter().map(String::as_str).collect::<Vec<_>>());
        let cells = rows.iter().zip(0..).flat_map(|(row, y)| {
            row.chars().zip(0..).map(move |(symbol, x)| (symbol, vec2(x as f32, y as f32) * 16.0))
        });
        let solids: Vec<Vec<Vec2>> = cells
            .map(|(symbol, corner)| {
                outline(symbol).iter().map(|&point| corner + Vec2::from(point)).collect()
            })
            .collect();
        // In every other room they meet each other, and a platform that sweeps through it.
        let layers =
            if seed & 1 == 0 { CollisionLayers::DEFAULT } else { CollisionLayers::layer(1) };
        add(
            &mut game,
            Body2d::kinematic(square(0.0, 100.0, 30.0))
                .velocity(vec2(90.0, 40.0))
                .collides_with(CollisionLayers::DEFAULT),
        );
        let ids = [(); 12].map(|()| {
            add(
                &mut game,
                any_body(&mut random, vec2(40.0, 40.0))
                    .layers(layers)
                    .collides_with(CollisionLayers::DEFAULT),
            )
        });
        for step in 0..200 {
            for id in ids {
                if random.chance(0.15) {
                    game.context(|cx| cx.bodies()[id].velocity = any_velocity(&mut random));
                }
            }
            game.wait(1);
            for body in ids.map(|id| body(&mut game, id)) {
                assert!(
                    square(112.0, 112.0, 192.0).contains(body.position),
                    "seed {seed}, step {step}: {body:?} is out"
                );
                for solid in solids.iter().filter(|solid| {
                    solid.first().is_some_and(|it| it.distance(body.position) < 40.0)
                }) {
                    let depth = depth(&body, solid);
                    assert!(
                        depth < 0.1,
                        "seed {seed}, step {step}: {body:?} is {depth} inside {solid:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_body_never_passes_through_a_thin_wall() {
    let (mut game, mut random) = (start(small()), Random::new(1));
    add(&mut game, Body2d::fixed(Rect::new(0.0, -4e6, 0.25, 8e6)));
    let mut shot = |_| {
        let position = vec2(-random.range(10.0..500.0), 0.0);
        let velocity = vec2(random.range(1e3..5e6), random.range(-1e4..1e4));
        any_body(&mut random, position)
            .velocity(velocity)
            .layers(CollisionLayers::layer(1))
            .collides_with(CollisionLayers::DEFAULT)
    };
    let ids: Vec<_> = (0..500).map(|index| add(&mut game, shot(index))).collect();
    game.wait(40);
    assert!(ids.into_iter().all(|id| body(&mut game, id).position.x < 0.0));
}

#[test]
fn a_body_put_inside_a_solid_comes_out() {
    let (mut game, mut random) = (arena(&["########"; 8]), Random::new(1));
    for _ in 0..100 {
        let position = vec2(random.range(0.0..128.0), random.range(0.0..128.0));
        let id = add(&mut game, any_body(&mut random, position));
        game.wait(1);
        assert!(
            depth(
                &body(&mut game, id),
                &[Vec2::ZERO, vec2(128.0, 0.0), Vec2::splat(128.0), vec2(0.0, 128.0)]
            ) < 0.1
        );
        game.context(|cx| cx.bodies().remove(id));
    }
}

#[test]
fn a_body_pressed_along_any_face_of_a_block_never_catches_on_a_seam() {
    let mut random = Random::new(1);
    for origin in [0.0, 60_000.0] {
        let layer = csv_layer("a", 64, &[1; 64 * 64])
            .replace("<layer", &format!("<layer offsetx=\"{origin}\" offsety=\"{origin}\""));
        let (mut game, level) = open_map(&tmx("", "", &layer));
        game.context(|cx| cx.bodies().add_level(&level, "a")).unwrap();
        let mut sliders = Vec::new();
        for _ in 0..600 {
            let out = *random.pick(&[Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y]).unwrap();
            let slider = any_body(&mut random, Vec2::ZERO)
                .bounce(0.0)
                .gravity_scale(0.0)
                .layers(CollisionLayers::layer(1))
                .collides_with(CollisionLayers::DEFAULT);
            // Whole numbers bring corners exactly onto seams.
            let gap = *random.pick(&[0.0, 0.0, 0.004, 1.0, 4.0]).unwrap();
            let position = Vec2::splat(origin + 512.0)
                + out * (512.0 + gap)
                + out * slider.rect().size() / 2.0
                + out.perp() * random.range(-20..20) as f32;
            let along =
                out.perp() * *random.pick(&[-600.0, -60.0, 13.7, 60.0, 240.0, 480.0]).unwrap();
            let press = *random.pick(&[0.0, 0.1, 0.9, 15.0, 60.0, 240.0, 3000.0]).unwrap();
            sliders.push((
                add(&mut game, slider.position(position)),
                position,
                along,
                along - out * press,
            ));
        }
        for _ in 0..40 {
            game.context(|cx| {
                sliders.iter().for_each(|&(id, _, _, velocity)| cx.bodies()[id].velocity = velocity)
            });
            game.wait(1);
        }
        for (id, start, along, velocity) in sliders {
            let (body, way) = (body(&mut game, id), along.normalize());
            let lost = along.length() * 40.0 / 60.0 - (body.position - start).dot(way);
            assert!(lost.abs() < 0.2, "{body:?}, from {start} at {velocity}, lost {lost}");
        }
    }
}
