use crate::hud::probe::{Player, probe, probe_with};
use PointerPhase::{Cancel, Down, Move, Up};
use crescent::prelude::*;
use crescent::{Playtest, PlaytestOptions};

const THUMB: Vec2 = vec2(100.0, 600.0);

fn character(look: bool) -> Playtest {
    probe(move |game, hud| {
        hud.top_bar().button("A", "a").pause_button();
        let dash = ControlButton::new("Dash", "dash").key(Key::ShiftLeft);
        hud.controls(CharacterControls::default().look(look).button(dash));
        if game.open {
            hud.pause_screen();
        }
    })
}

#[test]
fn a_stick_a_control_button_and_a_hud_button_each_keep_their_own_finger() {
    let mut game = character(false);
    game.drag(1, THUMB, vec2(0.0, -200.0));
    game.touch(2, Down, game.rect("Jump").center());
    game.tap("A").unwrap();
    assert_eq!((game.pair("stick"), game.number("a"), game.number("jump")), (Vec2::Y, 1.0, 1.0));
    game.lift(1, THUMB);
    assert_eq!((game.pair("stick"), game.words("held")), (Vec2::ZERO, "jump".into()));
    assert_eq!(game.number("touches"), 0.0);
}

#[test]
fn a_touch_that_misses_everything_reaches_the_game() {
    let mut game = character(false);
    game.drag(1, vec2(300.0, 300.0), Vec2::X);
    assert_eq!(game.number("touches"), 1.0);
    // As does a second finger in the stick's half of the screen.
    game.drag(2, THUMB, Vec2::X * 90.0);
    game.drag(3, THUMB - 50.0, Vec2::Y * 90.0);
    assert_eq!((game.number("touches"), game.pair("stick")), (2.0, Vec2::X));
}

#[test]
fn a_cancelled_touch_centres_the_stick_and_is_no_tap() {
    let interruptions: [fn(&mut Playtest); 2] = [
        |game| (1..=3).for_each(|finger| game.touch(finger, Cancel, THUMB)),
        |game| [false, true].into_iter().for_each(|active| game.set_active(active)),
    ];
    for interrupt in interruptions {
        let mut game = character(false);
        let button = game.rect("A").center();
        game.touch(2, Down, game.rect("Jump").center());
        game.touch(3, Down, button);
        game.drag(1, THUMB, Vec2::X * 90.0);
        interrupt(&mut game);
        game.touch(1, Move, THUMB + 99.0);
        game.lift(3, button);
        assert_eq!((game.pair("stick"), game.words("held")), (Vec2::ZERO, String::new()));
        assert_eq!(game.number("a"), 0.0);
        game.drag(1, THUMB, Vec2::NEG_X * 90.0);
        assert_eq!(game.pair("stick"), Vec2::NEG_X);
    }
}

#[test]
fn losing_the_focus_releases_every_key_and_pad() {
    let mut game = character(false);
    [Key::KeyW, Key::Space, Key::ShiftLeft].into_iter().for_each(|key| game.key(key, true));
    game.pad_sticks(Vec2::X, Vec2::ZERO);
    game.wait(1);
    assert_eq!(game.words("held"), "jump dash");
    game.set_active(false);
    game.set_active(true);
    game.wait(2);
    assert_eq!((game.pair("stick"), game.words("held")), (Vec2::ZERO, String::new()));
    game.press(Key::Space);
    assert_eq!(game.number("jump"), 2.0);
}

#[test]
fn keys_and_a_pad_work_the_controls_and_a_diagonal_is_no_faster() {
    let mut game = character(false);
    for keys in [[Key::KeyW, Key::KeyD], [Key::ArrowUp, Key::ArrowRight]] {
        keys.into_iter().for_each(|key| game.key(key, true));
        game.wait(1);
        assert!(game.pair("stick").abs_diff_eq(Vec2::ONE.normalize(), 1e-6));
        keys.into_iter().for_each(|key| game.key(key, false));
        game.wait(1);
        assert_eq!(game.pair("stick"), Vec2::ZERO);
    }
    game.pad_sticks(vec2(0.0, -0.5), Vec2::ZERO);
    game.press_pad(PadButton::South);
    assert_eq!((game.pair("stick"), game.number("jump")), (vec2(0.0, -0.5), 1.0));
    assert_eq!(game.number("keys"), 1.0, "the game still sees the keys that controls use");
}

#[test]
fn a_press_shorter_than_a_step_counts_once() {
    let mut game = character(false);
    let jump = game.rect("Jump").center();
    game.touch(1, Down, jump);
    game.touch(1, Up, jump);
    game.press(Key::KeyA);
    assert_eq!((game.pair("stick"), game.words("held")), (Vec2::NEG_X, "jump".into()));
    game.wait(1);
    assert_eq!((game.pair("stick"), game.words("held")), (Vec2::ZERO, String::new()));
    assert_eq!(game.number("jump"), 1.0);
}

#[test]
fn an_action_is_held_until_the_last_thing_holding_it_lets_go() {
    let mut game = character(false);
    game.context(|cx| cx.bind("jump", Key::KeyJ));
    game.key(Key::KeyJ, true);
    game.key(Key::Space, true);
    game.tap("Jump").unwrap();
    game.key(Key::Space, false);
    game.wait(1);
    assert_eq!((game.words("held"), game.number("jump")), ("jump".into(), 1.0));
    game.key(Key::KeyJ, false);
    game.wait(1);
    assert_eq!(game.words("held"), "");
}

#[test]
fn a_floating_stick_starts_at_the_thumb_and_a_fixed_one_at_its_base() {
    let mut game = probe(|_, hud| {
        hud.controls((Joystick::default().floating(false), Joystick::aim()));
    });
    game.drag(1, THUMB - Vec2::Y * 100.0, Vec2::X * 90.0);
    assert_eq!((game.pair("stick"), game.number("touches")), (Vec2::ZERO, 1.0));
    game.drag(2, game.rect("Move").center() + Vec2::X * 60.0, Vec2::ZERO);
    game.drag(3, game.rect("Aim").center() + Vec2::X * 60.0, Vec2::X * 3.0);
    assert_eq!((game.pair("stick"), game.pair("aim")), (Vec2::X, Vec2::ZERO));
    game.touch(3, Move, game.rect("Aim").center() + vec2(60.0, 25.0));
    game.wait(1);
    assert!((-0.6..-0.3).contains(&game.pair("aim").y), "half way down is half a tilt");
}

#[test]
fn controls_let_go_when_a_dialog_covers_them_or_they_are_gone() {
    let gone = probe(|game, hud| {
        if !game.open {
            hud.controls(CharacterControls::default());
        }
    });
    for mut game in [character(false), gone] {
        game.touch(2, Down, game.rect("Jump").center());
        game.drag(1, THUMB, Vec2::X * 90.0);
        game.press(Key::KeyO);
        game.key(Key::KeyW, true);
        game.touch(1, Move, THUMB + 99.0);
        game.wait(1);
        assert_eq!((game.pair("stick"), game.words("held")), (Vec2::ZERO, String::new()));
        game.press(Key::KeyC);
        game.wait(1);
        assert_eq!(game.pair("stick"), Vec2::Y, "a key that is already down counts at once");
    }
}

#[test]
fn looking_turns_by_drag_mouse_and_pad_and_leaves_taps_to_the_game() {
    let (mut game, sky) = (character(true), vec2(250.0, 200.0));
    game.drag(1, sky, vec2(100.0, -50.0));
    game.lift(1, sky + vec2(100.0, -50.0));
    game.wait(5);
    assert!(game.pair("look").abs_diff_eq(vec2(0.7, 0.35), 1e-4), "{}", game.pair("look"));
    assert_eq!(game.number("touches"), 0.0);
    game.touch(1, Down, sky);
    game.lift(1, sky);
    assert_eq!(game.number("touches"), 1.0);

    game.move_locked_mouse(vec2(-280.0, 140.0));
    game.wait(3);
    assert!(game.pair("look").abs_diff_eq(Vec2::ZERO, 1e-4));
    game.pad_sticks(Vec2::ZERO, Vec2::X);
    game.wait(60);
    assert!((game.pair("look").x - 2.6).abs() < 1e-3);
    // A locked mouse has no place, so it presses nothing on the HUD.
    game.mouse_button(MouseButton::Left, true, game.rect("Jump").center());
    game.wait(1);
    assert_eq!((game.number("jump"), game.number("touches")), (0.0, 2.0));
}

#[test]
fn a_thumb_slides_between_pedals_and_between_steering_buttons() {
    let mut game = probe(|_, hud| {
        hud.controls(TouchControls::default());
    });
    let [left, right, gas, brake] =
        ["Left", "Right", "Gas", "Brake"].map(|name| game.rect(name).center());
    game.touch(1, Down, left);
    game.drag(2, gas, Vec2::ZERO);
    assert_eq!(game.pair("drive"), vec2(-1.0, 1.0));
    game.touch(1, Move, right);
    game.touch(2, Move, brake);
    game.wait(1);
    assert_eq!(game.pair("drive"), vec2(1.0, -1.0));
    game.lift(1, right);
    game.lift(2, brake);
    game.pad_sticks(vec2(-0.25, 0.5), Vec2::ZERO);
    game.key(Key::ArrowUp, true);
    game.wait(1);
    assert_eq!(game.pair("drive"), vec2(-0.25, 1.0));
}

#[test]
fn analog_steering_is_not_weakened_by_the_gas_key() {
    let mut game = probe(|_, hud| {
        hud.controls(TouchControls::default().analog(true));
    });
    game.key(Key::KeyW, true);
    game.key(Key::KeyD, true);
    game.wait(1);
    assert_eq!(game.pair("drive"), Vec2::ONE);
}

#[test]
fn seven_buttons_fit_beside_a_stick_and_an_eighth_is_named() {
    for size in [vec2(320.0, 568.0), vec2(568.0, 320.0), vec2(390.0, 844.0)] {
        let game = probe_with(PlaytestOptions::default().size(size), |_, hud| {
            hud.controls(Joystick::default());
            for name in ["1", "2", "3", "4", "5", "6", "7", "8"] {
                hud.controls(ControlButton::new(name, name));
            }
        });
        let all = game.hud();
        assert_eq!((all.len(), game.warnings().len()), (8, 1));
        for (index, a) in all.iter().enumerate() {
            assert!(a.rect.width() >= 44.0);
            for b in &all[..index] {
                let reach = (a.rect.width() + b.rect.width()) / 2.0;
                assert!(a.rect.center().distance(b.rect.center()) > reach, "{a:?} {b:?}");
            }
        }
    }
}

#[test]
fn a_mouse_drag_that_looks_turns_no_rig_and_still_holds_the_button() {
    let (mut game, sky, by) = (character(true), vec2(250.0, 200.0), vec2(100.0, 0.0));
    game.context(|cx| {
        cx.bind("b", MouseButton::Left);
        cx.set_camera_rig(OrbitCamera::default());
    });
    let eye = |game: &mut Playtest| game.context(|cx| cx.scene().camera().transform.position);
    game.wait(1);
    let before = eye(&mut game);
    game.drag(u32::MAX, sky, by);
    assert_eq!(game.words("held"), "b");
    game.lift(u32::MAX, sky + by);
    game.wait(30);
    assert_eq!(game.words("held"), "");
    assert!(game.pair("look").abs_diff_eq(vec2(0.7, 0.0), 1e-4));
    assert!(eye(&mut game).abs_diff_eq(before, 1e-4));
}

#[test]
fn looking_and_a_sticks_empty_zone_leave_hovering_to_the_game() {
    let mut game = character(true);
    game.context(|cx| {
        let scene = cx.scene();
        let mesh = scene.add_mesh(Mesh::cuboid(vec3(99.0, 99.0, 1.0)));
        let material = scene.add_material(Color::WHITE);
        let wall = scene.spawn(mesh, material, Vec3::ZERO);
        scene.cut_to(Camera::looking_at(Vec3::Z * 9.0, Vec3::ZERO));
        cx.picking().add(wall);
    });
    // A mouse alone would put the controls away.
    game.tap("Jump").unwrap();
    let jump = game.rect("Jump").center();
    for (point, hovers) in [(vec2(250.0, 200.0), true), (jump, false), (THUMB, true)] {
        game.touch(u32::MAX, PointerPhase::Hover, point);
        game.wait(1);
        assert_eq!(game.context(|cx| cx.picking().hovered().is_some()), hovers, "{point}");
    }
    for (key, hovers) in [(Key::KeyO, false), (Key::KeyC, true)] {
        game.press(key);
        game.wait(30);
        assert_eq!(game.context(|cx| cx.picking().hovered().is_some()), hovers, "{key:?}");
    }
}
