use crate::hud::probe::{Player, probe_with};
use crescent::Playtest;
use crescent::prelude::*;
use crescent_tests::small;

/// The rows of the screen, and how many columns, that hold anything but the black behind the HUD.
fn painted(game: &mut Playtest) -> Option<(usize, usize, usize)> {
    let shot = game.shot().unwrap();
    let lit: Vec<usize> = shot
        .pixels()
        .enumerate()
        .filter(|(_, pixel)| pixel[0] > 8)
        .map(|(index, _)| index)
        .collect();
    let columns = lit.iter().map(|index| index % 320);
    Some((lit.first()? / 320, lit.last()? / 320, columns.clone().max()? - columns.min()?))
}

/// Where a button is painted four steps after it appears, and where it comes to rest.
fn entrance(motion: fn(Hud) -> Hud, reduced: bool) -> [(usize, usize, usize); 2] {
    let mut game = probe_with(small(), move |game, hud| {
        if game.open {
            motion(hud.center().button("Button", "a"));
        }
    });
    game.set_reduced_motion(reduced);
    game.press(Key::KeyO);
    [3, 60].map(|steps| {
        game.wait(steps);
        painted(&mut game).unwrap()
    })
}

#[test]
fn rise_comes_from_below_and_land_from_above_unless_motion_is_reduced() {
    let [early, rest] = entrance(|hud| hud.rise(), false);
    assert!(early.0 > rest.0 + 5, "{early:?} {rest:?}");
    let [early, rest] = entrance(|hud| hud.land(), false);
    assert!(early.2 > rest.2 + 10, "{early:?} {rest:?}");
    for [early, rest] in [entrance(|hud| hud.rise(), true), entrance(|hud| hud.land(), true)] {
        assert!(
            early.0.abs_diff(rest.0) <= 2 && early.2.abs_diff(rest.2) <= 4,
            "{early:?} {rest:?}"
        );
    }
}

#[test]
fn what_lands_in_a_corner_is_never_cut_by_the_edge() {
    let painted_early = |dock| {
        let mut game = probe_with(small(), move |game, hud| {
            if game.open {
                hud.dock(dock).button("A long button", "a").land();
            }
        });
        game.press(Key::KeyO);
        game.wait(2);
        let (top, bottom, width) = painted(&mut game).unwrap();
        (bottom - top, width)
    };
    let whole = painted_early(Dock::Center);
    for dock in [Dock::TopLeft, Dock::BottomRight] {
        let size = painted_early(dock);
        assert!(
            size.0.abs_diff(whole.0) <= 2 && size.1.abs_diff(whole.1) <= 2,
            "{size:?} {whole:?}"
        );
    }
}

#[test]
fn what_leaves_is_still_drawn_for_a_moment_and_takes_no_touch() {
    let mut game = probe_with(small(), |game, hud| {
        if !game.open {
            hud.center().button("Button", "a").leave();
        }
    });
    let place = game.rect("Button").center();
    game.press(Key::KeyO);
    game.touch(1, PointerPhase::Down, place);
    game.lift(1, place);
    assert!(painted(&mut game).is_some() && game.labels().is_empty());
    game.wait(15);
    assert_eq!((painted(&mut game), game.number("a"), game.number("touches")), (None, 0.0, 1.0));
}

#[test]
fn a_game_that_is_preloaded_shows_its_title_whole() {
    let [mut waiting, mut playing] = [false, true].map(|active| {
        probe_with(small().active(active), |_, hud| {
            hud.title_screen("Title");
        })
    });
    playing.wait(60);
    assert!(waiting.shot().unwrap().pixels().eq(playing.shot().unwrap().pixels()));
}
