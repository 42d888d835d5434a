use crescent::prelude::*;
use crescent::{Playtest, PlaytestOptions};
use crescent_tests::assert_snapshot;

/// A name, the size, and the safe area's top, right, bottom and left margins.
const SCREENS: [(&str, Vec2, [f32; 4]); 4] = [
    ("320x568", vec2(320.0, 568.0), [0.0; 4]),
    ("390x844", vec2(390.0, 844.0), [47.0, 0.0, 34.0, 0.0]),
    ("844x390", vec2(844.0, 390.0), [0.0, 0.0, 21.0, 47.0]),
    ("1280x720", vec2(1280.0, 720.0), [0.0; 4]),
];

/// Opens a page, taps what `taps` names, and waits for everything to settle.
fn open(scene: &str, taps: &[&str], size: Vec2, insets: [f32; 4]) -> Playtest {
    let options = PlaytestOptions::default().size(size).insets(insets).can_exit(true);
    let link = format!("test:?scene={scene}");
    let mut game = Playtest::with(::gallery::GAME, options.launch_link(link)).unwrap();
    // A large screen shows its controls only after a touch.
    for phase in [PointerPhase::Down, PointerPhase::Cancel].into_iter().filter(|_| scene == "walk")
    {
        game.touch(1, phase, size / 2.0);
    }
    taps.iter().for_each(|label| game.tap(label).unwrap());
    game.wait(50);
    game
}

#[test]
fn on_every_page_all_is_in_the_safe_area_apart_and_large_enough() {
    let pages = ["title", "menu", "walk", "drive", "world", "settings", "shop", "result"];
    let pages = pages.map(|page| (page, &[][..])).into_iter();
    for (page, taps) in pages.chain([("walk", &["Pause"][..]), ("shop", &["Turbo"][..])]) {
        for (name, size, insets) in SCREENS {
            let mut game = open(page, taps, size, insets);
            let (all, safe) = (game.hud(), game.context(|cx| cx.screen().safe_area));
            assert!(all.len() >= 4 && game.warnings().is_empty(), "{page} at {name}");
            let mut cut_by_a_list = 0;
            for (index, element) in all.iter().enumerate() {
                let what = format!("{page} {taps:?} at {name}: {element:?}");
                // Rects come cut to the screen, so one that is clipped touches its edge.
                assert_eq!(element.rect.intersection(safe.expand(-1.0)), element.rect, "{what}");
                if matches!(element.role, "button" | "slider" | "switch" | "textbox") {
                    assert!(element.rect.width() >= 44.0, "{what}");
                    cut_by_a_list += usize::from(element.rect.height() < 44.0);
                }
                for other in &all[..index] {
                    assert!(
                        !element.rect.expand(-0.01).overlaps(other.rect),
                        "{what} and {other:?}"
                    );
                }
            }
            // A list shows part of one row at its edge.
            let scrolls = matches!(page, "shop" | "settings") && taps.is_empty();
            assert!(cut_by_a_list <= usize::from(scrolls), "{page} at {name}");
        }
    }
}

#[test]
fn the_gallery_looks_as_it_did() {
    for (name, size, insets) in SCREENS {
        let more: &[&str] = match name {
            "320x568" => &["title", "shop", "drive"],
            "844x390" => &["title", "drive"],
            _ => &[],
        };
        for page in ["walk", "settings", "result"].iter().chain(more) {
            let mut game = open(page, &[], size, insets);
            if *page == "drive" {
                game.key(Key::ArrowUp, true);
                game.wait(260);
                // A touch brings back the controls, which step back for keys.
                game.touch(1, PointerPhase::Down, size / 2.0);
                game.wait(1);
            }
            assert_snapshot(&format!("gallery-{page}-{name}"), &game.shot().unwrap());
        }
    }
}

#[test]
fn a_light_theme_stays_legible() {
    let mut game =
        crate::hud::probe::probe_with(PlaytestOptions::default().size(SCREENS[0].1), |_, hud| {
            let [cream, cocoa, coral] = [0xfff1d6, 0x4a3226, 0xf2594b].map(Color::hex);
            hud.theme(Theme::default().panel(cream).text(cocoa).accent(coral).radius(8.0));
            hud.top_bar().counter(Icon::Favorite, 3).spacer().text("Loose").toast("A toast");
            let card =
                hud.center().card().heading("Bakery").stat("Loaves", 12).progress("Oven", 0.4);
            card.text_field("Name", "b", "Zoë").toggle("Open", "c", false).slider("Heat", "a", 0.5);
            card.row().button("Bake", "a").grow().button("Sell", "b").enabled(false).grow();
        });
    game.wait(30);
    assert_snapshot("hud-light-theme", &game.shot().unwrap());
}

#[test]
fn a_scroll_bar_shows_on_a_light_theme() {
    let mut game = crate::hud::probe::probe(|_, hud| {
        hud.theme(Theme::default().panel(Color::WHITE).text(Color::BLACK));
        let list = hud.center().card().list();
        for row in 0..40 {
            list.keyed(row).button("Row", "a");
        }
    });
    game.wait(50);
    let (row, shot) = (game.hud()[0].rect, game.shot().unwrap());
    let red = |right: f32| shot.pixel((row.max.x + right) as u32, row.center().y as u32)[0];
    assert!(red(8.0) < red(12.0) - 40, "{} on {}", red(8.0), red(12.0));
}
