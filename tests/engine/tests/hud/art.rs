//! A HUD in the game's own art, and what follows the player's device.

use super::probe::{probe, probe_with};
use crescent::prelude::*;
use crescent::{Playtest, PlaytestOptions};
use crescent_tests::{assert_snapshot, repository, small};
use std::{cell::Cell, rc::Rc};

fn every_widget(hud: Hud, coin: Option<Sprite>) {
    let bar = hud.top_bar().counter(Icon::Star, 12);
    if let Some(coin) = coin {
        bar.with_sprite(coin);
    }
    bar.progress("Life", 0.6).size(4.0).spacer().pause_button();
    let card = hud.card().width(300.0);
    card.heading("Shop")
        .toggle("Music", "b", true)
        .slider("Sound", "c", 0.4)
        .text_field("Name", "a", "Fox")
        .progress("Level", 0.3);
    card.row().button("Buy", "buy").grow().button("Back", "back").secondary();
    let item = hud.card_button("Hat", "hat").row();
    if let Some(coin) = coin {
        item.sprite(coin).size(30.0);
    }
    item.text("A hat");
    hud.controls(CharacterControls::default());
}

#[test]
fn every_widget_can_be_square_or_wear_the_games_art() {
    let options = PlaytestOptions::default()
        .size(vec2(360.0, 700.0))
        .folder(repository().join("examples/platformer"));
    let look = Rc::new(Cell::new((Theme::default().radius(0.0), None)));
    let worn = look.clone();
    let mut game =
        probe_with(options, move |_, hud| every_widget(hud.theme(worn.get().0), worn.get().1));
    game.wait(30);
    assert_snapshot("hud-square", &game.shot().unwrap());
    game.context(|cx| {
        let file = |name| cx.assets().find(name).unwrap();
        let [art, things] = ["art/hud.aseprite", "art/things.aseprite"]
            .map(|name| cx.assets().atlas(file(name)).unwrap());
        let [button, quiet, panel, pill] = ["button", "quiet", "panel", "pill"]
            .map(|name| art.nine_slice(name).unwrap().scale(2.0));
        let skin = HudSkin::default()
            .button(button)
            .secondary_button(quiet)
            .panel(panel)
            .pill(pill)
            .bar(pill, button.scale(1.0));
        look.set((
            look.get().0.skin(skin).typeface(Font::file(file("art/letters.ttf"))),
            things.sprite("coin").ok(),
        ));
    });
    game.wait(30);
    assert_snapshot("hud-skinned", &game.shot().unwrap());
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn a_thin_bar_shows_its_fill() {
    for height in [2.0, 4.0, 6.0] {
        let mut game = probe_with(small(), move |_, hud| {
            hud.progress("Life", 0.5).size(height).color(Color::hex(0xff0000));
        });
        let red =
            game.shot().unwrap().pixels().filter(|[r, g, _]| *r > 200 && *g < 120).count() as f32;
        assert!(red > 60.0 * height.min(4.0), "{red} pixels at {height}");
    }
}

#[test]
fn a_card_sends_its_action_unless_a_button_on_it_takes_the_tap() {
    let mut game = probe(|_, hud| {
        hud.center()
            .card_button("Cave", "a")
            .value(3.0)
            .height(300.0)
            .text("The cave")
            .button("Info", "b");
    });
    game.tap("Cave").unwrap();
    game.tap("Info").unwrap();
    assert_eq!(["a", "b", "number", "touches"].map(|name| game.number(name)), [1.0, 1.0, 3.0, 0.0]);
}

#[test]
fn controls_wait_for_a_touch_and_hints_name_the_device() {
    let mut game = probe_with(PlaytestOptions::default().size(vec2(640.0, 520.0)), |_, hud| {
        hud.controls(CharacterControls::default()).hint("Tap", "Space", "A");
    });
    let seen = |game: &mut Playtest| {
        game.wait(2);
        let shows_controls =
            game.shot().unwrap().pixels().skip(640 * 260).any(|pixel| pixel != [0; 3]);
        (game.hud().into_iter().find(|it| it.role == "text").unwrap().label, shows_controls)
    };
    assert_eq!(seen(&mut game), ("Space".into(), false));
    let jump = game.hud().into_iter().find(|it| it.label == "Jump").unwrap().rect.center();
    for (id, presses, expected) in
        [(u32::MAX, 0.0, ("Space".into(), false)), (1, 1.0, ("Tap".into(), true))]
    {
        game.touch(id, PointerPhase::Down, jump);
        game.touch(id, PointerPhase::Up, jump);
        assert_eq!((seen(&mut game), game.number("jump")), (expected, presses));
    }
    game.pad_button(PadButton::South, true);
    assert_eq!(seen(&mut game), ("A".into(), false));
    game.key(Key::KeyW, true);
    assert_eq!(seen(&mut game), ("Space".into(), false));
}
