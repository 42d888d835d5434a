//! The HUD, on screens of every shape.

use super::bot::Bot;
use super::*;

#[track_caller]
fn assert_fits(game: &mut Playtest, what: &str) {
    for size in [(320.0, 568.0), (844.0, 390.0), (1280.0, 720.0), (390.0, 844.0)].map(Vec2::from) {
        game.resize(size);
        game.wait(2);
        let (hud, screen) = (game.hud(), Rect::new(0.0, 0.0, size.x, size.y).expand(0.5));
        let hud: Vec<_> = hud.iter().filter(|it| it.rect.width() > 0.0).collect();
        for (at, element) in hud.iter().enumerate() {
            let inside = screen.contains(element.rect.min) && screen.contains(element.rect.max);
            assert!(inside, "{what} at {size}: {element:?}");
            for other in &hud[..at] {
                let apart = !element.rect.expand(-1.0).overlaps(other.rect);
                assert!(apart, "{what} at {size}: {element:?} covers {other:?}");
            }
        }
    }
}

#[test]
fn the_hud_fits_every_screen() {
    for config in [valley(), eight()] {
        let mut game = common::start(WATCHED, &config);
        assert_fits(&mut game, "the title");
        game.tap("Play").unwrap();
        assert_fits(&mut game, "the countdown");
        game.wait(240);
        assert!(shows(&game, "Hold Drift"));
        assert_fits(&mut game, "the hint");
    }
    let (mut game, mut bot) = (started(RING), Bot::drifting());
    bot.drive_until(&mut game, |game| shows(game, "Final lap!"));
    assert_fits(&mut game, "the last lap");
    bot.finish(&mut game);
    game.wait(150);
    assert_fits(&mut game, "the result");
}

#[test]
fn upright_the_title_shows_the_car_above_its_buttons() {
    let mut game = common::start(WATCHED, &valley());
    for size in [(320.0, 568.0), (375.0, 667.0), (390.0, 844.0)].map(Vec2::from) {
        game.resize(size);
        game.wait(40);
        let car = SEEN.with_borrow(|seen| seen.car_on_screen);
        let buttons = game.hud().into_iter().filter(|element| element.role == "button");
        let top = buttons.map(|button| button.rect.min.y).min_by(f32::total_cmp).unwrap();
        // Its nose shows this far below its middle.
        let nose = car.unwrap().y + 0.055 * size.y;
        assert!(nose < top, "at {size}: {nose} against {top}");
    }
}
