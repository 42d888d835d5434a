use crate::models::builder::assert_near;
use PointerPhase::{Down, Move, Up};
use crescent::Playtest;
use crescent::prelude::*;
use crescent_tests::{Blank, play};

fn rigged<R: Into<CameraRig>>(rig: impl FnOnce(NodeId) -> R) -> (Playtest, NodeId) {
    let mut game = play::<Blank>();
    let hero = game.context(|cx| {
        let hero = cx.scene().spawn_empty(Vec3::ZERO);
        cx.set_camera_rig(rig(hero));
        hero
    });
    (game, hero)
}

fn eye(game: &mut Playtest) -> Transform {
    game.context(|cx| cx.scene().camera().transform)
}

fn drag(game: &mut Playtest, by: Vec2) {
    for (phase, offset) in [(Down, Vec2::ZERO), (Move, by / 2.0), (Move, by), (Up, by)] {
        game.touch(1, phase, vec2(160.0, 120.0) + offset);
        game.wait(1);
    }
}

#[test]
fn the_follow_rig_starts_in_place_and_halves_the_gap_in_each_lag() {
    let (mut game, hero) = rigged(|hero| FollowCamera::new(hero).pitch(0.0).distance(5.0).lag(0.5));
    assert_near(eye(&mut game).position, vec3(0.0, 1.0, 5.0));
    game.context(|cx| cx.scene().set_position(hero, Vec3::X * 8.0));
    game.wait(30);
    assert_near(eye(&mut game).position, vec3(4.0, 1.0, 5.0));
    game.context(|cx| cx.set_paused(true));
    game.wait(30);
    game.context(|cx| {
        cx.set_paused(false);
        cx.scene().despawn(hero);
    });
    game.wait(30);
    assert_near(eye(&mut game).position, vec3(4.0, 1.0, 5.0));
}

#[test]
fn the_follow_rig_swings_behind_the_short_way() {
    let (mut game, hero) =
        rigged(|hero| FollowCamera::new(hero).behind(true).pitch(0.0).turn_lag(0.1));
    game.context(|cx| cx.scene().set_rotation(hero, Quat::from_rotation_y(3.0)));
    game.wait(120);
    game.context(|cx| cx.scene().set_rotation(hero, Quat::from_rotation_y(-3.0)));
    game.wait(6);
    assert_near(eye(&mut game).forward(), Vec3::Z);
}

#[test]
fn the_orbit_rig_turns_by_dragging_and_zooms_by_wheel_or_pinch_within_its_limits() {
    let orbit = OrbitCamera::default()
        .lag(0.0)
        .pitch(0.0)
        .pitch_range([0.0, 1.0])
        .distance_range([2.0, 20.0]);
    let (mut game, _) = rigged(|_| orbit.sensitivity(math::PI / 200.0));
    drag(&mut game, vec2(100.0, 0.0));
    assert_near(eye(&mut game).position, Vec3::X * -8.0);
    for (id, phase, x) in
        [(1, Down, 140.0), (2, Down, 180.0), (2, Move, 220.0), (1, Up, 140.0), (2, Up, 220.0)]
    {
        game.touch(id, phase, vec2(x, 50.0));
        game.wait(1);
    }
    assert_near(eye(&mut game).position, Vec3::X * -4.0);
    game.wheel(Vec2::ZERO, vec2(0.0, 5000.0));
    drag(&mut game, vec2(0.0, 110.0));
    assert_near(eye(&mut game).position, vec3(-math::cos(1.0), math::sin(1.0), 0.0) * 20.0);
}

#[test]
fn dragging_a_pickable_node_does_not_turn_the_camera() {
    let (mut game, _) = rigged(|_| OrbitCamera::default());
    game.context(|cx| {
        let (mesh, material) =
            (cx.scene().add_mesh(Mesh::sphere(1.0)), cx.scene().add_material(Color::WHITE));
        let ball = cx.scene().spawn(mesh, material, Vec3::ZERO);
        cx.picking().add(ball);
    });
    let before = eye(&mut game);
    drag(&mut game, vec2(100.0, 0.0));
    assert_eq!(eye(&mut game), before);
}

#[test]
fn the_first_person_rig_sits_in_the_head_and_never_flips() {
    let (mut game, hero) = rigged(FirstPersonCamera::new);
    game.context(|cx| {
        cx.scene().set_position(hero, Vec3::X);
        cx.turn_camera(vec2(math::PI / 2.0, 0.0));
    });
    game.wait(1);
    assert_near(eye(&mut game).position, vec3(1.0, 1.6, 0.0));
    assert_near(eye(&mut game).forward(), Vec3::X);
    drag(&mut game, vec2(0.0, -900.0));
    assert!(eye(&mut game).forward().y > 0.99 && eye(&mut game).up().y > 0.0);
}

#[test]
fn the_top_down_rig_stays_within_its_limits_until_the_level_is_cleared() {
    let limits = [Vec2::splat(-5.0), Vec2::splat(5.0)];
    let (mut game, hero) =
        rigged(|hero| TopDownCamera::default().target(hero).tilt(0.0).lag(0.0).limits(limits));
    game.context(|cx| cx.scene().set_position(hero, vec3(30.0, 0.0, 2.0)));
    game.wait(1);
    assert_near(eye(&mut game).position, vec3(5.0, 18.0, 2.0));
    assert_near(eye(&mut game).up(), Vec3::NEG_Z);
    game.context(|cx| cx.clear_level());
    assert!(game.context(|cx| cx.camera_rig().is_none()));
}

#[test]
fn a_rig_moves_in_front_of_a_wall_at_once_and_eases_out_again() {
    let (mut game, hero) = rigged(|hero| FollowCamera::new(hero).pitch(0.0).lag(0.5));
    let wall = game.context(|cx| {
        let wall = cx.scene().spawn_empty(Vec3::Z * 4.75);
        cx.physics().add(wall, Body::fixed(Collider::cuboid(vec3(9.0, 9.0, 1.0))));
        cx.physics().add(hero, Body::fixed(Collider::sphere(2.0)));
        cx.set_camera_obstacles(CollisionLayers::ALL);
        wall
    });
    game.wait(1);
    assert_near(eye(&mut game).position, vec3(0.0, 1.0, 4.0));
    game.context(|cx| cx.scene().despawn(wall));
    game.wait(30);
    assert_near(eye(&mut game).position, vec3(0.0, 1.0, 6.5));
}

#[test]
fn framing_fills_an_area_with_the_points() {
    let mut random = Random::new(1);
    for round in 0..200 {
        let screen = vec2(random.range(300.0..1400.0), random.range(300.0..1000.0));
        let area = Rect { min: screen * random.range(0.0..0.3), max: screen * vec2(0.9, 0.7) };
        let mut anywhere = |far: f32| Vec3::from([(); 3].map(|()| random.range(-far..far)));
        let (middle, lens) =
            (anywhere(50.0), [Projection::Perspective(0.8), Projection::Orthographic(1.0)]);
        let points = [(); 12].map(|()| middle + anywhere(9.0));
        let before = Camera::looking_at(anywhere(5.0), Vec3::ZERO).projection(lens[round % 2]);
        let camera = before.framing(points, area, screen);
        assert_eq!(camera.transform.rotation, before.transform.rotation);
        let shown = points.map(|point| camera.world_to_screen(point, screen).unwrap());
        let low = shown.into_iter().fold(Vec2::MAX, Vec2::min) - area.min;
        let high = area.max - shown.into_iter().fold(Vec2::MIN, Vec2::max);
        assert!(low.min(high).min_element() > -0.1, "{round}: {low} {high}");
        assert!(low.max(high).min_element() < 0.1, "{round}: {low} {high}");
    }
    let (camera, screen) = (Camera::default(), vec2(390.0, 844.0));
    assert_eq!(camera.framing([], Rect::new(0.0, 0.0, 390.0, 844.0), screen), camera);
    assert_eq!(camera.framing([Vec3::X, Vec3::Y], Rect::new(9.0, 9.0, 0.0, 0.0), screen), camera);
}

#[test]
fn the_third_person_rig_turns_by_a_drag_and_backs_away_on_an_upright_screen() {
    let (mut game, _) = rigged(|hero| FollowCamera::third_person(hero).pitch(0.0).lag(0.0));
    assert_near(eye(&mut game).position, vec3(0.0, 1.0, 9.0));
    game.resize(vec2(390.0, 844.0));
    game.wait(2);
    let edge = game.context(|cx| cx.world_to_screen(vec3(3.25, 1.0, 0.0))).unwrap();
    assert!((edge.x - 390.0).abs() < 0.5, "{edge}");
    drag(&mut game, Vec2::X * 100.0);
    assert_near(eye(&mut game).forward(), Quat::from_rotation_y(-0.7) * Vec3::NEG_Z);

    let (mut game, _) = rigged(|hero| FollowCamera::new(hero).pitch(0.0).lag(0.0));
    drag(&mut game, Vec2::X * 100.0);
    assert_near(eye(&mut game).forward(), Vec3::NEG_Z);
}
