//! Controls, the HUD and saves.

use super::{STOCK, WATCHED, by_hook, hold, playing, playing_with, range, range_config, until};
use crate::common::{phase, read, start_with};
use crescent::prelude::*;
use crescent::{Playtest, PlaytestOptions, PlaytestStorage};

fn with_target(at: Vec2) -> Playtest {
    range("", "damage = 10", "speed = 0", &[("dummy", at)])
}

fn middle_of(game: &Playtest, label: &str) -> Option<Vec2> {
    game.hud().into_iter().find(|element| element.label == label).map(|it| it.rect.center())
}

fn push_stick(game: &mut Playtest, finger: u32, label: &str, way: Vec2) {
    let middle = middle_of(game, label).unwrap();
    game.touch(finger, PointerPhase::Down, middle);
    game.touch(finger, PointerPhase::Move, middle + way * 50.0);
}

#[test]
fn thumbs_keys_a_mouse_and_a_pad_all_move_one_way_and_shoot_another() {
    type Device = fn(&mut Playtest);
    let devices: [(&str, Device); 4] = [
        ("thumbs", |game| {
            push_stick(game, 1, "Move", Vec2::Y);
            push_stick(game, 2, "Aim", -Vec2::Y);
        }),
        ("keys", |game| {
            [Key::ArrowDown, Key::KeyI].into_iter().for_each(|key| game.key(key, true))
        }),
        ("mouse", |game| {
            game.key(Key::KeyS, true);
            game.mouse_button(MouseButton::Left, true, vec2(195.0, 250.0));
        }),
        ("pad", |game| game.pad_sticks(-Vec2::Y, Vec2::Y)),
    ];
    for (device, begin) in devices {
        let mut game = with_target(vec2(0.0, -3.0));
        begin(&mut game);
        game.wait(30);
        assert!(game.number("y") > 2.0 && game.number("x").abs() < 0.01, "{device}");
        assert!(game.number("enemy_health") < 1000.0, "{device}");
    }
}

#[test]
fn the_sticks_give_way_to_a_mouse_and_come_back_for_a_finger() {
    let mut game = with_target(vec2(0.0, 6.0));
    let target = game.context(|cx| cx.world_to_screen(vec3(0.0, 0.75, 6.0))).unwrap();
    game.touch(u32::MAX, PointerPhase::Hover, target);
    game.wait(2);
    game.mouse_button(MouseButton::Left, true, target);
    game.wait(30);
    assert!(game.number("enemy_health") < 1000.0 && middle_of(&game, "Move").is_none());
    game.mouse_button(MouseButton::Left, false, target);
    game.wait(2);
    game.touch(1, PointerPhase::Down, target);
    game.wait(2);
    assert!(middle_of(&game, "Move").is_some());
}

#[test]
fn a_dash_passes_through_an_enemy_unhurt_and_then_rests() {
    let mut game = with_target(vec2(0.0, 2.0));
    game.tap("Dash").unwrap();
    game.wait(30);
    let reached = game.number("y");
    assert!((reached - 4.8).abs() < 0.5 && game.number("health") == 5.0, "{reached}");
    for least in [0.0, 4.0] {
        hold(&mut game, Key::Space, 1);
        game.wait(60);
        assert!((game.number("y") - reached - least - 0.45).abs() < 0.6, "{}", game.number("y"));
    }
}

#[test]
fn the_wall_and_cover_hold_the_hero() {
    let mut game =
        range("arena.cover = [{ at = [3, 0], size = [0.8, 4] }]", "rate = 1", "speed = 0", &[]);
    game.key(Key::Space, true);
    hold(&mut game, Key::KeyD, 60);
    assert!((game.number("x") - 2.15).abs() < 0.01);
    hold(&mut game, Key::KeyA, 300);
    assert!((game.number("x") + 19.55).abs() < 0.01);
}

#[test]
fn records_and_the_choice_of_auto_aim_outlast_the_run_and_the_config() {
    let options = PlaytestOptions::default().storage(PlaytestStorage::new());
    let mut game = playing_with(&range_config("", "rate = 1", "speed = 0"), &[], options.clone());
    super::place(&mut game, &[("dummy", Vec2::X * 4.0)]);
    assert_eq!(game.number("enemy_health"), 1000.0);
    game.play("tap Pause\nwait 30\ntap Auto-aim\ntap Resume\nwait 30").unwrap();
    assert_eq!(game.number("enemy_health"), 990.0);
    by_hook(&mut game, |_, shooter| shooter.add_score(750));
    game.close();
    drop(game);

    let config = read(STOCK).replace("auto_aim = true", "auto_aim = false");
    let mut game = start_with(WATCHED, &config, &[], options).unwrap();
    game.wait(30);
    assert!(middle_of(&game, "Best 750 · Wave 1").is_some(), "{:?}", game.hud());
    game.tap("Play").unwrap();
    until(&mut game, 400, |game| game.number("defeated") > 0.0);
}

#[test]
fn a_lost_round_goes_on_the_board_and_a_restart_leaves_nothing_behind() {
    let mut game = playing(&read(STOCK));
    let nodes = |game: &mut Playtest| game.context(|cx| cx.scene().node_count());
    let fresh = nodes(&mut game);
    game.wait(300);
    by_hook(&mut game, |cx, shooter| {
        shooter.add_score(900 - shooter.score() as i32);
        shooter.hurt(cx, 5);
    });
    game.play("wait 120\nexpect phase == lost\ntap Scores\nwait 30").unwrap();
    assert!(game.hud().iter().any(|element| element.label.contains("900")), "{:?}", game.hud());
    game.play("tap Back\nwait 30\ntap \"Play again\"").unwrap();
    assert_eq!(
        (phase(&game), game.number("score"), game.number("health")),
        ("playing".into(), 0.0, 5.0)
    );
    assert_eq!(nodes(&mut game), fresh);
}

#[test]
fn a_pause_stops_the_fight() {
    let mut game = playing(&read(STOCK));
    game.play("wait 200\ntap Pause").unwrap();
    let before = game.state().clone();
    hold(&mut game, Key::KeyD, 600);
    assert_eq!(game.state(), &before);
}

#[test]
fn every_screen_shows_as_far_to_its_nearer_edge() {
    for size in [vec2(320.0, 568.0), vec2(390.0, 844.0), vec2(844.0, 390.0), vec2(1280.0, 720.0)] {
        let mut game = playing_with(&read(STOCK), &[], PlaytestOptions::default().size(size));
        for way in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            let shown = game.context(|cx| cx.world_to_screen(way * 5.0)).unwrap();
            assert!(
                Rect { min: Vec2::ZERO, max: size }.contains(shown),
                "{size}: {way} is at {shown}"
            );
        }
    }
}

#[test]
fn an_arrow_at_the_edge_points_to_an_enemy_out_of_view() {
    let mut game =
        range("", "rate = 1", "speed = 0, color = '#ff00ff'", &[("foe", Vec2::X * 15.0)]);
    let shot = game.shot().unwrap();
    let arrow = |x| (350..500).any(|y| shot.pixel(x, y) == [255, 0, 255]);
    assert!(arrow(373) && !arrow(17));
    assert!(shot.triangles() < 150_000, "{}", shot.triangles());
}

#[track_caller]
fn assert_tidy(game: &mut Playtest, labels: &[&str]) {
    for size in [vec2(320.0, 568.0), vec2(390.0, 844.0), vec2(844.0, 390.0), vec2(1280.0, 720.0)] {
        game.resize(size);
        game.wait(2);
        let (hud, screen) = (game.hud(), Rect { min: Vec2::ZERO, max: size });
        for label in labels {
            assert!(
                hud.iter().any(|it| it.label.starts_with(label)),
                "{size}: no {label} in {hud:?}"
            );
        }
        for (index, element) in hud.iter().enumerate() {
            assert_eq!(element.rect.intersection(screen), element.rect, "{size}: {element:?}");
            let over =
                hud[..index].iter().find(|other| other.rect.expand(-0.5).overlaps(element.rect));
            assert!(over.is_none(), "{size}: {element:?} lies over {over:?}");
        }
    }
}

#[test]
fn the_hud_fits_every_screen_at_its_fullest() {
    let mut game = playing_with(&read(STOCK), &[], PlaytestOptions::default().can_exit(true));
    assert_tidy(&mut game, &["Left stick", "Here they come", "Move", "Aim", "Dash"]);
    by_hook(&mut game, |cx, shooter| {
        shooter.add_score(123_456);
        shooter.spawn_enemy(cx, "King Grumble", vec2(0.0, -6.0)).unwrap();
        (0..6).for_each(|_| shooter.spawn_enemy(cx, "slime", vec2(6.0, 0.0)).unwrap());
        for name in ["Shield", "Frenzy", "Rockets"] {
            shooter.spawn_pickup(cx, name, Vec2::ZERO).unwrap();
        }
    });
    until(&mut game, 300, |game| game.number("combo") >= 5.0);
    assert_tidy(&mut game, &["Boss", "Combo", "Shield", "Frenzy", "Weapon", "Exit", "Score"]);
    while game.state()["choosing"].to_string() == "false" {
        by_hook(&mut game, |cx, shooter| shooter.explode(cx, Vec2::ZERO, 50.0, 1e4));
        game.wait(30);
    }
    assert_tidy(&mut game, &["Power up!"]);
    assert_eq!(game.hud().iter().filter(|element| element.role == "button").count(), 3);
    by_hook(&mut game, |cx, shooter| shooter.end_round(cx, false));
    game.wait(120);
    assert_tidy(&mut game, &["Defeated", "Play again"]);
}
