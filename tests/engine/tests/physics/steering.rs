//! Flows, neighbours and crowds.

use crescent::prelude::*;
use crescent::{STEP, math::ivec2};
use crescent_tests::{Blank, allocations, play};

fn pillared(seed: u64) -> NavGrid {
    let (mut grid, mut random) = (NavGrid::new(40, 40).unwrap(), Random::new(seed));
    for _ in 0..25 {
        let corner = ivec2(random.range(8..34), random.range(0..38));
        for cell in [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)] {
            grid.set_blocked(corner + cell, true);
        }
    }
    grid
}

fn closest_pair(crowd: &Crowd) -> f32 {
    let places: Vec<Vec3> = crowd.iter().map(|(_, agent)| agent.position).collect();
    let gaps = (0..places.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    gaps.map(|(a, b)| places[a].distance(places[b])).fold(f32::MAX, f32::min)
}

#[test]
fn a_flow_points_at_the_goal_over_open_ground_even_with_walls_elsewhere() {
    let mut grid = NavGrid::new(61, 61).unwrap().placed(vec3(-61.0, 0.0, -61.0), 2.0);
    (0..61).for_each(|y| grid.set_blocked(ivec2(58, y), y != 3));
    grid.set_blocked(ivec2(0, 20), true);
    let (flow, mut random) = (grid.flow_to(ivec2(30, 30)), Random::new(1));
    for _ in 0..2000 {
        let point = (random.direction_2d() * random.range(2.0..53.0)).extend(0.0).xzy();
        assert!(flow.direction(point).angle_between(-point) < 0.01, "{point}");
    }
    assert_eq!(flow.direction(Vec3::X * 0.5), Vec3::ZERO);
    assert_eq!(flow.direction(Vec3::X * 500.0), Vec3::ZERO);
}

#[test]
fn following_a_flow_touches_no_wall_is_no_longer_than_the_cells_way_and_keeps_to_roads() {
    for seed in 0..6 {
        let (grid, mut random) = (pillared(seed), Random::new(seed));
        let flow = grid.flow_to(ivec2(38, 20));
        for _ in 0..30 {
            let mut place = vec3(random.range(0.0..40.0), 0.0, random.range(0.0..40.0));
            let Some(mut left) = flow.cost(grid.cell_at(place)) else { continue };
            while flow.direction(place) != Vec3::ZERO {
                place += flow.direction(place) * 0.05;
                left -= 0.05;
                assert!(!grid.is_blocked(grid.cell_at(place)) && left > -1.0, "{seed}: {place}");
            }
            assert_eq!(grid.cell_at(place), ivec2(38, 20));
        }
    }
    let mut marsh = NavGrid::new(20, 6).unwrap();
    (0..100).for_each(|cell| marsh.set_cost(ivec2(cell % 20, cell / 20), 9));
    assert!(marsh.flow_to(ivec2(19, 3)).direction(vec3(0.5, 0.0, 3.5)).z > 0.7);
}

#[test]
fn neighbours_are_those_that_a_look_at_every_point_finds() {
    let (mut random, mut near) = (Random::new(2), Neighbours::new(1.0));
    assert_eq!(near.nearest(Vec3::ZERO, 5.0), None);
    for (count, spread) in [(0, 1.0), (3, 2.0), (400, 12.0), (400, 300.0)] {
        let mut points: Vec<Vec3> = (0..count).map(|_| random.direction_3d() * spread).collect();
        points.extend([Vec3::NAN, Vec3::splat(1e30)]);
        near.fill(points.iter().copied());
        for _ in 0..100 {
            let place = random.direction_3d() * spread;
            let radius = *random.pick(&[-1.0, 0.4, 1.0, 3.0, 14.0, 15.9, 900.0, f32::NAN]).unwrap();
            let distance = |index: &usize| points[*index].xz().distance(place.xz());
            let wanted: Vec<usize> =
                (0..points.len()).filter(|it| distance(it) <= radius).collect();
            let mut found: Vec<usize> = near.within(place, radius).collect();
            found.sort_unstable();
            assert_eq!(found, wanted);
            let nearest = wanted.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            assert_eq!(near.nearest(place, radius), nearest);
        }
    }
}

#[test]
fn a_crowd_gets_round_pillars_and_gathers_without_overlapping_or_allocating() {
    let (grid, mut crowd) = (pillared(3), Crowd::default());
    let (goal, flow) = (vec3(36.5, 0.0, 20.5), grid.flow_to(ivec2(36, 20)));
    for index in 0..150 {
        crowd.add(vec3(1.0 + (index % 5) as f32, 0.0, 5.0 + (index / 5) as f32));
    }
    let advance = |crowd: &mut Crowd| {
        crowd.follow(&flow);
        crowd.step(STEP, &grid);
    };
    for step in 0..1800 {
        advance(&mut crowd);
        if step % 60 == 0 {
            assert!(closest_pair(&crowd) > 0.6, "{} in step {step}", closest_pair(&crowd));
            assert!(crowd.iter().all(|(_, agent)| !grid.is_blocked(grid.cell_at(agent.position))));
        }
    }
    assert_eq!(crowd.within(goal, 12.0).count(), 150);
    let first = crowd.nearest(goal, 1.0).unwrap();
    assert_eq!(allocations(|| advance(&mut crowd)), 0);
    crowd.remove(first);
    assert_eq!(crowd.within(goal, 12.0).count(), 149);
}

#[test]
fn agents_pass_head_on_leave_a_heap_and_shrug_off_bad_numbers() {
    let (mut game, mut crowd) = (play::<Blank>(), Crowd::default());
    let node = game.context(|cx| cx.scene().spawn_empty(Vec3::ZERO));
    let east = crowd.add(Agent::from(vec3(-3.0, 2.0, 0.0)).wish(Vec3::X).node(node));
    let west = crowd.add(Agent::from(Vec3::X * 3.0).wish(Vec3::NEG_X));
    for _ in 0..30 {
        crowd.add(Vec3::Z * 50.0);
    }
    crowd.add(Agent::from(Vec3::Z * 20.0).wish(Vec3::NAN).speed(f32::NAN));
    for _ in 0..240 {
        crowd.step(STEP, None);
        game.context(|cx| crowd.move_nodes(cx.scene()));
    }
    assert!(
        crowd.get(east).unwrap().position.x > 4.0 && crowd.get(west).unwrap().position.x < -4.0
    );
    assert!(closest_pair(&crowd) > 0.75 && crowd.iter().all(|(_, it)| it.position.is_finite()));
    let pose = game.context(|cx| cx.scene().transform(node));
    assert_eq!(pose.position, crowd.get(east).unwrap().position.with_y(2.0));
    assert!(pose.forward().x > 0.99);

    let mut walled = NavGrid::new(9, 9).unwrap();
    (0..9).for_each(|y| walled.set_blocked(ivec2(4, y), true));
    let mut crowd = Crowd::default();
    let fast = crowd.add(Agent::from(vec3(1.0, 0.0, 4.0)).wish(Vec3::X).speed(500.0));
    (0..200).for_each(|_| crowd.step(STEP, &walled));
    assert!((crowd.get(fast).unwrap().position.x - 3.6).abs() < 0.01);
}
