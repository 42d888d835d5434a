use super::*;
use PlatformerState::*;

/// A platformer that a test steers, a step at a time.
struct Hero {
    game: Playtest,
    hero: Rc<RefCell<Platformer>>,
    input: Rc<RefCell<PlatformerInput>>,
}

impl Hero {
    fn new(rows: &[&str], x: f32, y: f32) -> Self {
        let mut game = arena(rows);
        let hero = Rc::new(RefCell::new(
            game.context(|cx| Platformer::new(cx, vec2(x, y), PlatformerOptions::default())),
        ));
        let input = Rc::<RefCell<PlatformerInput>>::default();
        let (own, told) = (hero.clone(), input.clone());
        STEP.set(Some(Box::new(move |cx| {
            own.borrow_mut().step_with(cx, *told.borrow());
            told.borrow_mut().jump_pressed = false;
        })));
        game.wait(2);
        Self { game, hero, input }
    }

    fn steer(&mut self, x: f32, y: f32) {
        self.input.borrow_mut().stick = vec2(x, y);
    }

    fn jump(&mut self, down: bool) {
        self.input.replace_with(|input| input.jump_pressed(down).jump_held(down));
    }

    fn feet(&mut self) -> Vec2 {
        let id = self.hero.borrow().body();
        body(&mut self.game, id).position + vec2(0.0, 7.0)
    }

    fn state(&self) -> PlatformerState {
        self.hero.borrow().state()
    }

    /// Its feet and its state after each step.
    fn run(&mut self, steps: u32) -> Vec<(Vec2, PlatformerState)> {
        (0..steps)
            .map(|_| {
                self.game.wait(1);
                (self.feet(), self.state())
            })
            .collect()
    }

    fn highest(&mut self, steps: u32) -> f32 {
        self.run(steps).iter().map(|(feet, _)| feet.y).fold(f32::MAX, f32::min)
    }
}

#[test]
fn a_held_jump_is_as_high_as_asked_and_a_tap_far_lower() {
    let mut hero = Hero::new(&["##"], 16.0, 0.0);
    hero.jump(true);
    assert_near(hero.highest(60), -54.0, 0.2);
    assert_eq!((hero.state(), hero.feet().y.round()), (Idle, 0.0));
    hero.jump(true);
    hero.run(2);
    hero.jump(false);
    assert_near(hero.highest(60), -22.0, 4.0);
}

#[test]
fn it_keeps_its_pace_and_its_feet_over_slopes_and_steps_and_stands_still_on_them() {
    let rows = [".....,;\\........", "..,;####\\..._...", "################"];
    for (from, way) in [(8.0, 1.0), (248.0, -1.0)] {
        let mut hero = Hero::new(&rows, from, 32.0);
        hero.steer(way, 0.0);
        hero.run(8);
        for pair in hero.run(118).windows(2) {
            assert_eq!(pair[1].1, Run, "{pair:?}");
            assert_near(pair[1].0.x - pair[0].0.x, way * 110.0 / 60.0, 0.05);
        }
    }
    let mut hero = Hero::new(&["./", "##"], 20.0, 0.0);
    hero.run(30);
    let rest = hero.feet();
    hero.run(60);
    assert!(hero.feet().distance(rest) < 0.001 && rest.x == 20.0 && hero.state() == Idle, "{rest}");
}

#[test]
fn it_cannot_run_up_what_is_too_steep() {
    let mut hero = Hero::new(&["..A#", "####"], 8.0, 16.0);
    hero.steer(1.0, 0.0);
    assert!(hero.highest(90) > 15.9);
    hero.jump(true);
    assert!(hero.highest(30) < -30.0);
}

#[test]
fn a_jump_counts_just_after_a_ledge_and_just_before_a_landing() {
    for (late, counts) in [(4, true), (9, false)] {
        let mut hero = Hero::new(&["#"], 8.0, 0.0);
        hero.steer(1.0, 0.0);
        while hero.state() != Fall {
            hero.run(1);
        }
        hero.run(late);
        hero.jump(true);
        assert_eq!(hero.highest(30) < -20.0, counts, "{late} steps late");
    }
    for (height, counts) in [(20.0, true), (70.0, false)] {
        let mut hero = Hero::new(&["#"], 8.0, -100.0);
        while hero.feet().y < -height {
            hero.run(1);
        }
        hero.jump(true);
        assert_eq!(hero.run(30).iter().any(|&(_, state)| state == Jump), counts, "{height} up");
    }
}

#[test]
fn it_jumps_up_through_a_one_way_platform_and_drops_back() {
    let mut hero = Hero::new(&["==", "..", "##"], 16.0, 32.0);
    hero.jump(true);
    hero.run(60);
    assert_near(hero.feet().y, 0.0, 0.01);
    hero.steer(0.0, -1.0);
    hero.jump(true);
    assert!(hero.highest(40) > -0.01);
    assert_near(hero.feet().y, 32.0, 0.01);
}

#[test]
fn it_climbs_a_ladder_stands_on_top_and_climbs_down() {
    let mut hero = Hero::new(&["#H#", ".H.", ".H.", "###"], 19.0, 48.0);
    hero.steer(0.0, 1.0);
    assert_eq!(hero.run(20)[19].1, Climb);
    hero.steer(0.0, 0.0);
    let held = hero.run(20);
    assert_eq!((held[2].0.y, held[19].1), (held[19].0.y, Climb));
    hero.steer(0.0, 1.0);
    hero.run(50);
    assert_eq!((hero.feet().round(), hero.state()), (vec2(24.0, 0.0), Idle));
    hero.steer(0.0, -1.0);
    hero.run(60);
    assert_eq!((hero.feet().round(), hero.state()), (vec2(24.0, 48.0), Idle));
}

#[test]
fn it_slides_down_a_wall_and_kicks_off_it() {
    let mut hero = Hero::new(&["...#"; 12], 40.0, 20.0);
    hero.steer(1.0, 0.0);
    let slide = hero.run(40);
    assert_eq!(slide[39].1, Slide);
    assert_near(slide[39].0.y - slide[38].0.y, 55.0 / 60.0, 0.01);
    hero.jump(true);
    let kicked = hero.run(12)[11].0 - slide[39].0;
    assert!(kicked.x < -12.0 && kicked.y < -35.0, "{kicked}");
}

#[test]
fn its_head_slips_past_a_corner_that_it_barely_catches() {
    for (x, passes) in [(19.0, true), (14.0, false)] {
        let mut hero = Hero::new(&["#..", "...", "###"], x, 32.0);
        hero.jump(true);
        assert_eq!(hero.highest(30) < 0.0, passes);
    }
}

#[test]
fn it_rides_a_lift_up_and_down_and_jumps_off_it() {
    let mut hero = Hero::new(&["."], 0.0, 0.0);
    let lift = add(
        &mut hero.game,
        Body2d::kinematic(Rect::new(-20.0, 4.0, 40.0, 4.0)).surface(Surface2d::OneWay),
    );
    hero.run(10);
    for velocity in [vec2(50.0, 200.0), vec2(-50.0, -90.0)] {
        hero.game.context(|cx| cx.bodies()[lift].velocity = velocity);
        assert!(hero.run(40).iter().all(|&(_, state)| state == Idle));
        assert!(hero.feet().distance(body(&mut hero.game, lift).position - vec2(0.0, 2.0)) < 0.05);
    }
    hero.jump(true);
    hero.run(15);
    assert!(hero.feet().y < body(&mut hero.game, lift).position.y - 20.0);
}

#[test]
fn a_walker_follows_a_route_round_walls_and_a_stick_takes_over() {
    let mut game = start(small());
    let sheet = SpriteSheet::new(Sprite::default().image, 16, 16, 1);
    let map =
        TileMap::from_text(sheet, Vec2::splat(16.0), "#", "#####\n#.#.#\n#.#.#\n#...#\n#####")
            .unwrap();
    let mut walker = game.context(|cx| {
        cx.bodies().add_tile_map(&map, |_| Surface2d::Solid);
        cx.bind_axis("move", AxisBinding::Arrows);
        TopDownWalker::new(cx, vec2(24.0, 24.0), 7.0)
    });
    let id = walker.body();
    walker.follow(
        map.routes(|tile| u8::from(tile.is_none()))
            .unwrap()
            .route(vec2(24.0, 24.0), vec2(56.0, 24.0))
            .unwrap(),
    );
    STEP.set(Some(Box::new(move |cx| {
        walker.step(cx);
        cx.report("facing", walker.facing_name());
    })));
    game.wait(100);
    assert!(body(&mut game, id).position.distance(vec2(56.0, 24.0)) < 2.0);
    assert_eq!(game.text("facing"), "up");
    game.key(Key::ArrowDown, true);
    game.wait(60);
    assert_eq!(
        (body(&mut game, id).position.y.round(), game.text("facing")),
        (57.0, "down".into())
    );
}

#[test]
fn physics_in_a_plane_stacks_tumbles_and_is_drawn_on_the_stage() {
    const PLANE: StagePlane = StagePlane::new(40.0);
    let mut game = start(small());
    let (top, wheel) = game.context(|cx| {
        PLANE.add_wall(cx, Rect::new(-400.0, 200.0, 2000.0, 40.0));
        let [.., top] = [180.0, 138.0, 96.0].map(|y| {
            PLANE.add(cx, vec2(100.0, y), 0.05, Body::dynamic(PLANE.rect(Vec2::splat(40.0))))
        });
        let wheel =
            Body::dynamic(PLANE.circle(20.0)).velocity(PLANE.to_world(vec2(15.0, 0.0)) + Vec3::Z);
        (top, PLANE.add(cx, vec2(200.0, 180.0), 0.0, wheel))
    });
    game.wait(90);
    DRAW.set(Some(Rc::new(move |frame| {
        let plane = frame.plane(PLANE);
        let mut canvas = frame.canvas();
        canvas.fill(Color::BLACK);
        canvas.scope().transform(plane.pose(top)).rect(square(0.0, 0.0, 40.0), Color::WHITE);
        let (_, angle, at) = plane.pose(wheel).to_scale_angle_translation();
        assert!(
            angle > 0.5 && (angle - (at.x - 200.0) / 20.0).abs() < 0.1,
            "it rolls clockwise: {angle} at {at}"
        );
    })));
    game.wait(1);
    let shot = game.shot().unwrap();
    assert_eq!([77, 83, 117, 123].map(|y| shot.pixel(100, y)[0]), [0, 255, 255, 0]);
    assert_near(game.context(|cx| cx.scene().world_position(wheel).z), 0.0, 0.0);
}
