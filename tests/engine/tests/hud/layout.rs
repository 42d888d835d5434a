use crate::hud::probe::{Player, probe, probe_with};
use crescent::PlaytestOptions;
use crescent::prelude::*;

/// A bar is an element whose size a test can set exactly.
fn block<'a>(hud: Hud<'a>, name: &str, width: f32) -> Hud<'a> {
    hud.progress(name, 0.0).width(width).height(20.0)
}

#[test]
fn rows_grow_justify_and_wrap_as_flexbox_does() {
    let game = probe(|_, hud| {
        let page = hud.dock(Dock::TopLeft).width(300.0).align(Flex::Stretch);
        block(block(page.row().padding(5.0), "fixed", 50.0), "grown", 50.0).grow();
        block(block(page.row().justify(Flex::Stretch), "first", 50.0), "last", 50.0);
        block(page.row().justify(Flex::End).align(Flex::End).height(50.0), "corner", 50.0);
        let wrapped = page.row().wrap().justify(Flex::Center);
        block(block(block(wrapped, "one", 140.0), "two", 140.0), "three", 140.0);
    });
    for (name, x, y, width) in [
        ("fixed", 5.0, 5.0, 50.0),
        ("grown", 65.0, 5.0, 230.0),
        ("first", 0.0, 40.0, 50.0),
        ("last", 250.0, 40.0, 50.0),
        ("corner", 250.0, 100.0, 50.0),
        ("one", 5.0, 130.0, 140.0),
        ("two", 155.0, 130.0, 140.0),
        ("three", 80.0, 160.0, 140.0),
    ] {
        assert_eq!(game.rect(name), Rect::new(12.0 + x, 12.0 + y, width, 20.0), "{name}");
    }
}

#[test]
fn a_tall_body_parts_a_title_from_its_buttons_and_shrinks_so_that_they_show() {
    let mut game = probe(|_, hud| {
        let body = hud.title_screen("Title");
        body.height(500.0).spacer().text("Best");
    });
    for (size, least_gap) in [(vec2(390.0, 844.0), 450.0), (vec2(844.0, 390.0), 150.0)] {
        game.resize(size);
        game.wait(60);
        let [title, best, play] = ["Title", "Best", "Play"].map(|label| game.rect(label));
        assert!(title.min.y >= 0.0 && play.max.y <= size.y, "{title:?} and {play:?} at {size}");
        assert!(best.min.y - title.max.y > least_gap && best.max.y < play.min.y, "{best:?}");
    }
}

#[test]
fn text_wraps_before_a_button_beside_it_shrinks() {
    let game = probe(|_, hud| {
        hud.row()
            .text("A sentence that is a good deal too long for one line of a phone")
            .button("Go on", "a");
        hud.button("Go on", "b").label("Alone");
    });
    let text = game.hud()[0].rect;
    assert!(text.height() > 40.0 && text.max.x < game.rect("Go on").min.x);
    assert_eq!(game.rect("Go on").size(), game.rect("Alone").size());
}

#[test]
fn a_crowded_bar_stays_on_a_small_screen_with_full_size_buttons() {
    let game =
        probe_with(PlaytestOptions::default().size(vec2(320.0, 568.0)).can_exit(true), |_, hud| {
            let bar = hud.top_bar().exit_button().counter(Icon::Star, 1_234_567);
            bar.counter(Icon::Timer, "10:00").counter(Icon::Flag, "12/12").spacer().pause_button();
        });
    assert!((game.rect("Pause").max.x - 308.0).abs() < 0.01);
    assert_eq!((game.rect("Exit").width(), game.rect("Pause").width().round()), (48.0, 48.0));
}

#[test]
fn layout_follows_text_and_the_screen() {
    let mut game = probe(|game, hud| {
        hud.top_bar().spacer().text(if game.open { "Much longer" } else { "Short" });
        block(hud.dock(Dock::BottomRight), "corner", 50.0);
    });
    let short = game.rect("Short");
    game.press(Key::KeyO);
    assert!(game.rect("Much longer").min.x < short.min.x - 30.0);
    game.resize(vec2(600.0, 300.0));
    assert_eq!(
        (game.rect("Much longer").max.x, game.rect("corner").max),
        (588.0, vec2(588.0, 288.0))
    );
    game.press(Key::KeyC);
    game.resize(vec2(390.0, 844.0));
    assert_eq!(game.rect("Short"), short);
}

#[test]
fn senseless_numbers_and_screens_never_panic() {
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, 0.0, f32::MAX, 1e-30, 3.0];
    for (index, value) in odd.into_iter().enumerate() {
        let other = odd[(index * 3 + 1) % odd.len()];
        let mut game = probe(move |game, hud| {
            hud.theme(Theme::default().radius(value).margin(other));
            let card =
                hud.center().card().menu().gap(value).padding(other).max_height(value).list();
            card.slider("S", "a", value).range(value..=other).step(other).progress("P", value);
            card.gauge(value, other, "")
                .size(value)
                .text("T")
                .size(other)
                .width(value)
                .stars(9, u32::MAX);
            card.text_field("F", "b", "x").max_length(0).height(other).rise().delay(value);
            hud.pin_at(Vec2::splat(value)).button("B", "b").countdown(value).toast("");
            hud.controls(
                CharacterControls::default()
                    .stick(Joystick::default().size(value))
                    .look_speed(other)
                    .look(true),
            );
            if game.open {
                hud.title_screen("W".repeat(300));
            }
        });
        let mut random = Random::new(index as u64);
        for size in [vec2(320.0, 240.0), Vec2::ZERO, vec2(5.0, 900.0), vec2(320.0, 240.0)] {
            game.resize(size);
            for key in [Key::ArrowDown, Key::ArrowRight, Key::Enter, Key::Tab, Key::KeyO, Key::KeyC]
            {
                let at = vec2(random.range(0.0..320.0), random.range(0.0..240.0));
                game.drag(1, at, vec2(value, 40.0));
                game.lift(1, at);
                game.press(key);
            }
            assert!(game.pair("stick").is_finite() && game.pair("look").is_finite());
            assert!(game.hud().iter().all(|element| element.rect.size().is_finite()));
        }
        game.shot().unwrap();
    }
}
