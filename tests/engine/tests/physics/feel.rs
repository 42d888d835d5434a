use crate::physics::lab::*;
use crescent::prelude::*;
use crescent::{Playtest, STEP};
use crescent_tests::play;

#[test]
fn a_hit_stop_freezes_the_world_and_slow_motion_follows_it() {
    let mut lab = Lab::empty();
    let body = lab.add(Vec3::ZERO, cube());
    lab.with(|cx| {
        (cx.feel().hit_stop(0.1), cx.feel().hit_stop(0.05), cx.feel().slow_motion(0.25, 1.0))
    });
    assert_eq!(lab.watch(6, |cx| (cx.dt(), cx.scene().position(body))), [(0.0, Vec3::ZERO); 6]);
    let pace = lab.watch(61, |cx| cx.dt() / STEP);
    assert!(pace[..40].iter().all(|scale| *scale == 0.25) && pace.is_sorted());
    assert!(pace[52] > 0.5 && pace[52] < 0.9 && pace[60] == 1.0);
}

#[test]
fn timers_fire_on_their_step_without_drift_and_go_with_the_level() {
    let mut lab = Lab::empty();
    lab.with(|cx| {
        (
            cx.feel().after(1.5, "once"),
            cx.feel().every(0.25, "beat"),
            cx.feel().after(9.0, "cancelled"),
        )
    });
    lab.with(|cx| cx.feel().cancel("cancelled"));
    let fired =
        lab.watch(3600, |cx| ["once", "beat", "cancelled"].map(|name| cx.feel().fired(name)));
    for (step, fired) in (1..).zip(fired) {
        assert_eq!(fired, [step == 90, step % 15 == 0, false], "step {step}");
    }
    lab.with(|cx| cx.set_paused(true));
    assert_eq!(lab.watch(30, |cx| cx.feel().fired("beat")), [false; 30]);
    near(lab.with(|cx| cx.feel().remaining("beat")).unwrap(), 0.25, 1e-4);
    lab.with(|cx| cx.clear_level());
    assert_eq!(lab.with(|cx| cx.feel().remaining("beat")), None);
}

#[test]
fn a_tween_waits_eases_arrives_once_and_blends_between_steps() {
    let mut tween = Tween::new(10.0, 20.0, TweenOptions::from(1.0).delay(0.5).ease(Ease::In));
    assert!(!tween.advance(0.5) && tween.value() == 10.0);
    assert!(!tween.advance(0.5) && tween.value() == 11.25 && tween.drawn(0.0) == 10.0);
    assert!(tween.advance(0.7) && tween.value() == 20.0 && tween.drawn(0.0) == 11.25);
    assert!(!tween.advance(0.1) && tween.is_done() && tween.drawn(0.0) == 20.0);
    tween.go_to(0.0, TweenOptions::from(1.0).ease(Ease::Linear).repeat(TweenRepeat::Reverse));
    let values = [0; 14].map(|_| (tween.advance(0.5), tween.value()).1);
    assert!(values.chunks(4).all(|lap| [10.0, 0.0, 10.0, 20.0].starts_with(lap)), "{values:?}");
    assert_eq!(Tween::new(1.0, 2.0, f32::NAN).value(), 2.0);
}

#[test]
fn a_spring_is_the_same_in_any_steps_and_overshoots_only_with_bounce() {
    for bounce in [0.0, 0.5, 1.0] {
        let mut fine = Spring::new(0.0).frequency(2.0).bounce(bounce);
        fine.target = 1.0;
        let mut coarse = fine;
        coarse.advance(2.0);
        let peak = most((0..120).map(|_| (fine.advance(STEP), fine.value).1));
        near(fine.value, coarse.value, 1e-4);
        let ratio = 1.0 - bounce;
        near(peak, 1.0 + math::exp(-math::PI * ratio / (1.0 - ratio * ratio).sqrt()), 0.005);
    }
}

#[test]
fn node_tweens_run_in_sequence_under_a_squash_that_leaves_no_trace() {
    let mut lab = Lab::empty();
    let node = lab.with(|cx| cx.scene().spawn_empty(Vec3::ZERO));
    lab.with(|cx| {
        let (feel, even) = (cx.feel(), TweenOptions::from(1.0).ease(Ease::Linear));
        feel.move_to(node, Vec3::X * 4.0, even);
        feel.move_to(node, Vec3::Y * 2.0, even.delay(1.0));
        feel.turn_to(node, Quat::from_rotation_y(1.0), even);
        feel.scale_to(node, Vec3::splat(2.0), 0.2);
        feel.squash(node, 0.36);
        feel.despawn_after(node, 3.0);
    });
    near3(lab.with(|cx| cx.scene().scale(node)), vec3(1.25, 0.64, 1.25), 1e-5);
    let poses = lab.watch(150, |cx| cx.scene().transform(node));
    near3(poses[29].position, Vec3::X * 2.0, 1e-3);
    near3(poses[89].position, vec3(2.0, 1.0, 0.0), 0.05);
    assert_eq!((poses[149].position, poses[149].scale), (Vec3::Y * 2.0, Vec3::splat(2.0)));
    near3(poses[149].right(), Quat::from_rotation_y(1.0) * Vec3::X, 1e-4);
    assert!(!lab.with(|cx| cx.feel().is_tweening(node)));
    lab.wait(30);
    assert!(!lab.with(|cx| cx.scene().contains(node)));
}

#[test]
fn nan_is_refused_by_name() {
    let mut lab = Lab::empty();
    lab.watch(2, |cx| (cx.feel().shake(f32::NAN), cx.feel().slow_motion(0.5, f32::NAN)));
    assert!(
        matches!(lab.0.warnings(), [a, b] if a.contains("Feel::shake") && b.contains("Feel::slow_motion"))
    );
    assert_eq!(lab.with(|cx| cx.dt()), STEP);
}

#[test]
fn a_flash_of_nan_is_refused_by_name() {
    let mut lab = Lab::empty();
    let node = lab.with(|cx| cx.scene().spawn_empty(Vec3::ZERO));
    lab.watch(2, |cx| cx.feel().flash(node, Color::WHITE.with_alpha(f32::NAN)));
    assert!(matches!(lab.0.warnings(), [only] if only.contains("Feel::flash")));
}

#[test]
fn a_score_text_or_a_screen_flash_of_nan_is_refused_by_name() {
    let mut lab = Lab::empty();
    lab.watch(2, |cx| {
        cx.score_text("+1", Vec3::NAN);
        cx.flash_screen(Color::WHITE.with_alpha(f32::NAN));
    });
    let [text, flash] = lab.0.warnings() else { panic!("{:?}", lab.0.warnings()) };
    assert!(text.contains("Context::score_text") && flash.contains("Context::flash_screen"));
}

/// A square on the stage.
struct Flat;

impl Game for Flat {
    fn start(cx: &mut Context) -> Result<Self> {
        cx.stage().set_size(vec2(160.0, 120.0), StageFit::Extend);
        Ok(Self)
    }

    fn step(&mut self, _: &mut Context) {}

    fn draw(&self, frame: &mut Frame) {
        frame.canvas().rect(Rect::new(60.0, 70.0, 40.0, 40.0), Color::hex(0x0000ff));
    }
}

/// A cube in the scene.
struct Deep;

impl Game for Deep {
    fn start(cx: &mut Context) -> Result<Self> {
        let scene = cx.scene();
        scene.set_graphics(Graphics::default().antialias(false).shadows(None));
        scene.set_sky(Sky::color(Color::BLACK));
        let (mesh, blue) =
            (scene.add_mesh(Mesh::cuboid(Vec3::ONE)), scene.add_material(Color::hex(0x0000ff)));
        let cube = scene.spawn(mesh, blue, Vec3::ZERO);
        cx.feel().flash(cube, Color::hex(0xff0000));
        Ok(Self)
    }

    fn step(&mut self, _: &mut Context) {}
}

fn pixels(game: &mut Playtest) -> Vec<[u8; 3]> {
    game.shot().unwrap().pixels().collect()
}

#[test]
fn shake_shows_in_2d_and_3d_but_not_in_the_hash_nor_with_reduced_motion() {
    for start in [play::<Flat>, play::<Deep>] {
        let [still, shaken, reduced] =
            [(0.0, false), (1.0, false), (1.0, true)].map(|(strength, reduce)| {
                let mut game = start();
                game.set_reduced_motion(reduce);
                game.wait(20);
                game.context(|cx| cx.feel().shake(strength));
                game.wait(1);
                let during = (game.hash(), pixels(&mut game));
                game.wait(40);
                (during, pixels(&mut game))
            });
        assert!(still == reduced && still.0.0 == shaken.0.0 && still.1 == shaken.1);
        assert!(still.0.1 != shaken.0.1);
    }
}

#[test]
fn flashes_fade_and_are_softer_with_reduced_motion() {
    let red = |game: &mut Playtest| pixels(game)[120 * 320 + 160][0];
    for (start, flash) in [(play::<Deep> as fn() -> Playtest, 0.0), (play::<Flat>, 1.0)] {
        let [full, soft] = [false, true].map(|reduce| {
            let mut game = start();
            game.set_reduced_motion(reduce);
            game.context(|cx| cx.flash_screen(Color::hex(0xff0000).with_alpha(flash)));
            game.wait(1);
            let during = red(&mut game);
            game.wait(20);
            assert!(red(&mut game) < 40);
            during
        });
        assert!(full > 200 && soft < full - 50 && soft > 40, "{full} {soft}");
    }
}

#[test]
fn score_text_rises_from_its_place_and_goes() {
    for (start, place) in [
        (play::<Flat> as fn() -> Playtest, ScorePlace::from(vec2(80.0, 60.0))),
        (play::<Deep>, Vec3::ZERO.into()),
    ] {
        let mut game = start();
        game.context(|cx| cx.score_text_with("+10", place, Color::hex(0x00ff00)));
        let mut middle_after = |steps| {
            game.wait(steps);
            let green =
                pixels(&mut game).into_iter().zip(0..).filter(|([r, g, _], _)| *g > 200 && *r < 60);
            let places: Vec<Vec3> =
                green.map(|(_, at)| vec3((at % 320) as f32, (at / 320) as f32, 0.0)).collect();
            places.iter().sum::<Vec3>() / places.len() as f32
        };
        near3(middle_after(1), vec3(160.0, 113.0, 0.0), 5.0);
        near3(middle_after(29), vec3(160.0, 61.0, 0.0), 5.0);
        assert!(middle_after(30).is_nan());
    }
}

#[test]
fn a_score_text_of_infinite_seconds_stays() {
    let mut game = play::<Flat>();
    let for_ever = ScoreTextOptions::from(Color::hex(0x00ff00)).seconds(f32::INFINITY);
    game.context(|cx| cx.score_text_with("+10", vec2(80.0, 60.0), for_ever));
    game.wait(600);
    assert!(pixels(&mut game).into_iter().any(|[r, g, _]| g > 200 && r < 60));
    assert_eq!(game.warnings(), [""; 0]);
}
