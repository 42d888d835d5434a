use super::*;

fn center(game: &mut Playtest) -> Vec2 {
    game.context(|cx| cx.stage().visible().center())
}

#[test]
fn the_camera_cuts_waits_in_its_dead_zone_leads_and_keeps_to_its_limits() {
    let mut game = start(small());
    let hero = add(&mut game, Body2d::kinematic(square(500.0, 500.0, 8.0)));
    game.context(|cx| cx.follow_on_stage(hero, Rect::new(0.0, 0.0, 1000.0, 1000.0)));
    assert_eq!(center(&mut game), vec2(500.0, 500.0));
    let go = |game: &mut Playtest, velocity: Vec2, steps| {
        game.context(|cx| cx.bodies()[hero].velocity = velocity);
        game.wait(steps);
        center(game) - body(game, hero).position
    };
    go(&mut game, vec2(10.0, -30.0), 60);
    assert_eq!(center(&mut game), vec2(500.0, 500.0));
    assert!(go(&mut game, vec2(60.0, 0.0), 120).x > 15.0);
    assert!(go(&mut game, vec2(0.0, -3000.0), 5).y < 120.0);
    go(&mut game, vec2(600.0, -600.0), 90);
    assert_eq!(game.context(|cx| cx.stage().visible()), Rect::new(680.0, 0.0, 320.0, 240.0));
    game.context(|cx| {
        cx.clear_level();
        cx.follow_on_stage(vec2(90.0, 700.0), Rect::new(0.0, 0.0, 100.0, 1000.0));
    });
    assert_eq!(center(&mut game), vec2(50.0, 700.0));
}

#[test]
fn a_pixel_fit_shows_only_whole_texels_and_what_it_follows_stands_still() {
    let folder =
        folder(&[("sheet.png", &chart(63, 31)), ("hero.png", &png(5, 5, |_, _| [255; 4]))]);
    let mut game = start(
        PlaytestOptions::default()
            .size(vec2(211.0, 130.0))
            .pixel_ratio(1.5)
            .folder(folder.path().to_owned()),
    );
    let hero = add(&mut game, Body2d::kinematic(square(0.3, 0.0, 4.0)).velocity(vec2(23.0, 7.0)));
    let [sheet, figure] = game.context(|cx| {
        cx.stage().set_size(vec2(90.0, 50.0), StageFit::Pixels);
        cx.follow_on_stage(
            hero,
            StageFollow::default()
                .dead_zone(Vec2::ZERO)
                .look_ahead(Vec2::ZERO)
                .half_life(0.0)
                .offset(vec2(0.1, 0.1)),
        );
        ["sheet.png", "hero.png"]
            .map(|name| Sprite::new(cx.assets().find(name).unwrap()).pixelated(true))
    });
    DRAW.set(Some(Rc::new(move |frame| {
        let at = frame.bodies().position(hero);
        let mut canvas = frame.canvas();
        canvas.parallax(sheet, Vec2::ZERO, Parallax::from(0.37).repeat_y(true));
        canvas.sprite(figure, at);
    })));
    game.wait(2);
    let mut places = Set::new();
    for _ in 0..8 {
        game.frame(0.013);
        let shot = game.shot().unwrap();
        assert!(
            shot.pixels().all(|[r, g, b]| [r, g, b] == [255; 3] || (r | g) & 3 == 0 && b == 200)
        );
        assert_eq!(shot.pixels().filter(|pixel| *pixel == [255; 3]).count(), 15 * 15);
        places.insert(shot.pixels().position(|pixel| pixel == [255; 3]));
    }
    assert_eq!(places.len(), 1);
}

#[test]
fn sorted_sprites_and_tiles_stand_in_front_when_they_stand_lower() {
    let (mut game, level) = open_map(&tmx("", "", &csv_layer("Trees", 1, &[1])));
    let figure = Sprite::new(game.context(|cx| cx.assets().find("sheet.png")).unwrap())
        .anchor(vec2(0.5, 1.0))
        .tint(Color::BLACK);
    for (feet, expected) in [(15.0, texel(2, 2)), (17.0, [0; 3])] {
        let level = level.clone();
        let shot = shoot(&mut game, move |canvas| {
            let mut sorted = canvas.sorted();
            sorted.sprite(figure, vec2(8.0, feet));
            sorted.level_layer(&level, "Trees");
            sorted.sprite_at_depth(figure, vec2(8.0, 30.0), 0.0);
        });
        assert_eq!(shot.pixel(2, 2), expected);
    }
}

#[test]
fn a_silhouette_has_the_sprites_shape_and_none_of_its_colour() {
    let mut game =
        open(&[("half.png", &png(8, 8, |x, _| [10, 20, 30, if x < 4 { 255 } else { 0 }]))]);
    let half = game.context(|cx| cx.assets().find("half.png")).unwrap();
    let shot = shoot(&mut game, move |canvas| {
        canvas.silhouette(half, vec2(4.0, 4.0), Color::hex(0xffff00))
    });
    assert_eq!([shot.pixel(1, 1), shot.pixel(6, 1)], [[255, 255, 0], [0; 3]]);
}

#[test]
fn a_burst_flies_its_way_pauses_with_the_world_ends_and_leaves_the_games_dice_alone() {
    let (mut plain, mut game) = (start(small()), start(small()));
    let sparks = StageParticles::from(Color::WHITE)
        .count(40)
        .direction(0.0)
        .spread(0.5)
        .speed(300.0)
        .seconds(1.0);
    game.context(|cx| cx.stage_burst(vec2(100.0, 100.0), sparks));
    let lit = |game: &mut Playtest, steps| {
        game.wait(steps);
        game.shot()
            .unwrap()
            .pixels()
            .zip(0_u32..)
            .filter(|(pixel, _)| pixel[0] > 128)
            .map(|(_, at)| (at % 320, at / 320))
            .collect::<Vec<_>>()
    };
    let flying = lit(&mut game, 20);
    assert!(
        flying.len() > 150 && flying.iter().all(|&(x, y)| x > 115 && y.abs_diff(100) < 20),
        "{flying:?}"
    );
    game.context(|cx| cx.set_paused(true));
    assert_eq!(lit(&mut game, 2), lit(&mut game, 90));
    game.context(|cx| cx.set_paused(false));
    assert_eq!(lit(&mut game, 45), []);
    assert_eq!(game.context(|cx| cx.random().bits()), plain.context(|cx| cx.random().bits()));
}
