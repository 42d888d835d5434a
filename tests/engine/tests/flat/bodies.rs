use super::*;

fn floor(game: &mut Playtest) -> Body2dId {
    add(game, Body2d::fixed(Rect::new(-1000.0, 100.0, 2000.0, 20.0)))
}

#[test]
fn a_ball_bounces_to_the_square_of_its_bounce_and_comes_to_rest() {
    let mut game = start(small());
    floor(&mut game);
    let ball = add(&mut game, Body2d::dynamic(Circle::new(vec2(0.0, -305.0), 5.0)).bounce(0.5));
    let heights: Vec<f32> = (0..300)
        .map(|_| {
            game.wait(1);
            95.0 - body(&mut game, ball).position.y
        })
        .collect();
    assert_near(heights[62..].iter().copied().fold(0.0, f32::max), 100.0, 10.0);
    assert!(heights[280..].iter().all(|height| height.abs() < 0.001), "{heights:?}");
    assert!(game.context(|cx| cx.bodies().touching(ball)).ground);
}

#[test]
fn friction_stops_a_box_in_the_distance_that_it_should() {
    let mut game = start(small());
    floor(&mut game);
    let sled = add(
        &mut game,
        Body2d::dynamic(square(0.0, 95.0, 10.0)).velocity(vec2(200.0, 0.0)).friction(200.0),
    );
    game.wait(90);
    assert_near(body(&mut game, sled).position.x, 100.0, 2.0);
}

#[test]
fn bodies_that_meet_keep_their_momentum_however_fast() {
    for speed in [100.0, 50_000.0] {
        let mut game = start(small());
        game.context(|cx| cx.bodies().set_gravity(Vec2::ZERO));
        let light = add(
            &mut game,
            Body2d::dynamic(Circle::new(Vec2::ZERO, 4.0)).velocity(Vec2::X * speed).bounce(1.0),
        );
        let heavy = add(&mut game, Body2d::dynamic(Circle::new(vec2(40.0, 0.0), 4.0)).mass(3.0));
        game.wait(40);
        assert_near(body(&mut game, light).velocity.x / speed, -0.5, 1e-4);
        assert_near(body(&mut game, heavy).velocity.x / speed, 0.5, 1e-4);
    }
}

#[test]
fn a_box_rests_on_a_box() {
    let mut game = start(small());
    floor(&mut game);
    let [_, top] = [90.0, 60.0].map(|y| add(&mut game, Body2d::dynamic(square(0.0, y, 10.0))));
    game.wait(90);
    assert_near(body(&mut game, top).position.y, 85.0, 0.1);
    assert!(game.context(|cx| cx.bodies().touching(top)).ground);
}

#[test]
fn a_trigger_reports_a_beginning_and_an_end_once_even_across_a_pause() {
    let mut game = start(small());
    let gate = add(&mut game, Body2d::trigger(square(20.0, 0.0, 10.0)));
    let runner = add(
        &mut game,
        Body2d::dynamic(square(0.0, 0.0, 10.0)).gravity_scale(0.0).velocity(vec2(60.0, 0.0)),
    );
    let bullet = add(
        &mut game,
        Body2d::dynamic(square(-500.0, 0.0, 1.0))
            .gravity_scale(0.0)
            .velocity(vec2(90_000.0, 0.0))
            .sensor(true),
    );
    let (mut began, mut ended) = (Vec::new(), Vec::new());
    for step in 0..70 {
        game.wait(1);
        game.context(|cx| {
            began.extend(
                cx.bodies()
                    .contacts(gate)
                    .iter()
                    .filter(|it| it.began)
                    .map(|it| (it.other, it.normal)),
            );
            ended.extend(cx.bodies().partings(gate).iter().map(|it| it.other));
            cx.set_paused((10..30).contains(&step));
        });
    }
    assert_eq!((began, ended), (vec![(bullet, Vec2::X), (runner, Vec2::X)], vec![bullet, runner]));
}

#[test]
fn layers_choose_what_meets() {
    let mut game = arena(&["....", "####"]);
    let ghosts = CollisionLayers::layer(3);
    add(&mut game, Body2d::fixed(Rect::new(0.0, 0.0, 64.0, 2.0)).collides_with(!ghosts));
    let falling = |x| Body2d::dynamic(square(x, -10.0, 4.0));
    let all = [falling(8.0), falling(24.0).layers(ghosts), falling(40.0).collides_with(ghosts)]
        .map(|body| add(&mut game, body));
    game.wait(60);
    let [usual, ghost, loner] = all.map(|id| body(&mut game, id).position.y);
    assert_eq!((usual.round(), ghost.round(), loner > 100.0), (-2.0, 14.0, true));
}

#[test]
fn rays_meet_slopes_seams_and_bodies() {
    let mut game = arena(&["./..", "####"]);
    let me = add(&mut game, Body2d::dynamic(square(100.0, 8.0, 8.0)));
    let ball = add(&mut game, Body2d::dynamic(Circle::new(vec2(80.0, 8.0), 5.0)));
    add(&mut game, Body2d::trigger(square(90.0, 8.0, 4.0)));
    game.context(|cx| {
        let mut cast = |from, to| cx.bodies().cast_ray(from, to, CollisionLayers::ALL);
        let slope = cast(vec2(-9000.0, 8.0), vec2(9000.0, 8.0)).unwrap();
        assert!(
            slope.point.distance(vec2(24.0, 8.0)) < 0.01
                && slope.normal.distance(Vec2::NEG_ONE.normalize()) < 1e-4,
            "{slope:?}"
        );
        let seam = cast(vec2(48.0, 0.0), vec2(48.0, 99.0)).unwrap();
        assert_eq!((seam.distance.round(), seam.normal, seam.body), (16.0, Vec2::NEG_Y, None));
        let sight = cast(vec2(100.0, 8.0), vec2(0.0, 8.0)).unwrap();
        assert_eq!((sight.body, sight.distance.round()), (Some(ball), 15.0));
        assert_eq!(cast(vec2(48.0, 16.0), vec2(48.0, -9.0)), None);
        cx.bodies()[ball].position.y = -50.0;
        cx.bodies()[me].velocity.x = 1.0;
        assert_eq!(cx.bodies().overlapping(square(80.0, -50.0, 1.0), CollisionLayers::ALL), [ball]);
        assert_eq!(
            cx.bodies().overlapping(Circle::new(vec2(106.0, 14.0), 3.0), CollisionLayers::ALL),
            [me]
        );
        assert_eq!(
            cx.bodies().overlapping(Circle::new(vec2(106.5, 14.5), 3.0), CollisionLayers::ALL),
            []
        );
    });
}

#[test]
fn a_platform_carries_pushes_and_at_a_wall_crushes_without_burying() {
    for velocity in [vec2(40.0, 0.0), vec2(-20.0, -300.0), vec2(20.0, 300.0)] {
        let mut game = start(small());
        let lift = add(&mut game, Body2d::kinematic(Rect::new(-20.0, 0.0, 40.0, 4.0)));
        let rider = add(&mut game, Body2d::dynamic(square(0.0, -5.0, 10.0)));
        game.wait(2);
        game.context(|cx| cx.bodies()[lift].velocity = velocity);
        game.wait(60);
        assert!(
            body(&mut game, rider).position.distance(velocity + vec2(0.0, -5.0)) < 0.05,
            "{velocity}"
        );
    }
    let mut game = arena(&["...#", "####"]);
    add(&mut game, Body2d::kinematic(Rect::new(0.0, -20.0, 10.0, 36.0)).velocity(vec2(120.0, 0.0)));
    let victim = add(&mut game, Body2d::dynamic(square(20.0, 11.0, 10.0)));
    let mut crushed = false;
    for _ in 0..30 {
        game.wait(1);
        assert!(body(&mut game, victim).rect().max.x < 48.1);
        crushed |= game.context(|cx| cx.bodies().touching(victim)).crushed;
    }
    assert!(crushed);
}

#[test]
fn frames_show_a_body_between_steps_but_not_across_a_jump_or_a_pause() {
    let mut game = start(small());
    let id = add(&mut game, Body2d::kinematic(square(0.0, 0.0, 4.0)).velocity(vec2(600.0, 0.0)));
    let seen = Rc::new(RefCell::new(Vec::new()));
    let log = seen.clone();
    DRAW.set(Some(Rc::new(move |frame| log.borrow_mut().push(frame.bodies().position(id).x))));
    let strides = |game: &mut Playtest| {
        game.wait(2);
        seen.take();
        (0..9).for_each(|_| game.frame(1.0 / 240.0));
        seen.take().windows(2).map(|pair| ((pair[1] - pair[0]) * 10.0).round()).collect::<Vec<_>>()
    };
    assert_eq!(strides(&mut game), [25.0; 8]);
    game.context(|cx| cx.set_paused(true));
    assert_eq!(strides(&mut game), [0.0; 8]);
    game.context(|cx| cx.set_paused(false));
    STEP.set(Some(Box::new(move |cx| cx.bodies()[id].position.x = 5000.0)));
    game.wait(1);
    assert!(*seen.borrow().last().unwrap() >= 5000.0);
}

#[test]
fn bad_numbers_and_stale_ids_warn_and_harm_nothing_else() {
    let mut game = arena(&["....", "####"]);
    let [good, bad, gone] =
        [8.0, 24.0, 40.0].map(|x| add(&mut game, Body2d::dynamic(square(x, 0.0, 8.0))));
    add(&mut game, Body2d::fixed(Rect::new(f32::NAN, 0.0, f32::INFINITY, 1.0)));
    game.context(|cx| {
        cx.bodies()[bad].velocity.x = f32::NAN;
        cx.bodies().remove(gone);
        cx.bodies()[gone].velocity.x = 1.0;
        assert_eq!(cx.bodies().cast_ray(Vec2::NAN, Vec2::ZERO, CollisionLayers::ALL), None);
    });
    game.wait(30);
    assert_eq!(
        [good, bad].map(|id| body(&mut game, id).position.round()),
        [vec2(8.0, 12.0), vec2(24.0, 0.0)]
    );
    assert_says(
        game.warnings().join("\n"),
        &["after it was removed", "ray's ends", "NaN or over ten million, so it is fixed"],
    );
    game.context(|cx| cx.clear_level());
    let alone = add(&mut game, Body2d::dynamic(square(8.0, 0.0, 8.0)));
    game.wait(30);
    assert!(
        body(&mut game, alone).position.y > 50.0
            && game.context(|cx| cx.bodies().iter().count()) == 1
    );
}

#[test]
fn bodies_allocate_nothing_once_their_lists_have_grown() {
    let mut game = arena(&["#......#", "########"]);
    for x in [24.0, 40.0, 56.0] {
        add(
            &mut game,
            Body2d::dynamic(square(x, 8.0, 8.0))
                .velocity(vec2(90.0, 0.0))
                .bounce(1.0)
                .gravity_scale(0.0),
        );
    }
    game.wait(200);
    let mut idle = start(small());
    idle.wait(200);
    let [busy, idle] =
        [&mut game, &mut idle].map(|game| crescent_tests::allocations(|| game.wait(20)));
    assert!(busy <= idle, "{busy} against {idle}");
}
