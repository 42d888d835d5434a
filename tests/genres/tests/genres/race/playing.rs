//! Whole races, through real input.

use super::bot::Bot;
use super::*;
use crate::common::phase;
use crescent::{PlaytestOptions, PlaytestStorage};

#[test]
fn the_scripts_win_and_lose() {
    let path = |name| crescent_tests::repository().join(format!("examples/race/tests/{name}.play"));
    if std::env::var_os("CRESCENT_UPDATE_SCRIPTS").is_some() {
        let (mut game, mut bot) = (started(&valley()), Bot::drifting());
        bot.finish(&mut game);
        let (keys, place) = (bot.script, game.number("place"));
        let script = format!(
            "# Drifts through three laps to the podium. The genre's tests write this when\n\
             # CRESCENT_UPDATE_SCRIPTS is set.\ntap \"Play\"\nwait 182\n{keys}wait 1\n\
             expect phase == won\nexpect place == {place}\nverify\n"
        );
        std::fs::write(path("win"), script).unwrap();

        let mut game = started(&valley());
        while phase(&game) == "playing" {
            game.wait(60);
        }
        let script = format!(
            "# Never steers, so the car scrapes round the barriers while the rivals finish.\n\
             tap \"Play\"\nwait {}\nexpect phase == lost\nexpect place == 6\n",
            game.steps()
        );
        std::fs::write(path("lose"), script).unwrap();
    }
    for (name, end) in [("win", "won"), ("lose", "lost")] {
        let mut game = Playtest::new(::race::GAME).unwrap();
        game.play_file(path(name)).unwrap();
        assert_eq!((phase(&game).as_str(), game.warnings()), (end, &[][..]));
    }
}

#[test]
fn ten_minutes_of_random_input_replay() {
    common::assert_survives_ten_minutes(::race::GAME);
}

#[test]
fn the_figure_of_eight_can_be_won_and_its_flyover_fools_nobody() {
    let mut game = started(&eight());
    Bot::drifting().finish(&mut game);
    assert_eq!((phase(&game).as_str(), game.number("checkpoints")), ("won", 12.0));
    assert_eq!(count(|event| matches!(event, RaceEvent::Respawned { .. })), 0);
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn a_quick_rival_passes_the_field_without_crashing() {
    let rivals = [("A", 0.7), ("B", 0.7), ("C", 0.72), ("D", 0.72), ("Quick", 1.1)]
        .map(|(name, pace)| format!("{{ name = '{name}', pace = {pace} }}"));
    let config = format!("auto_gas = false\ncatch_up = 0\nrivals = [{}]{RING}", rivals.join(","));
    let mut game = started(&config);
    assert_eq!(racer(5).place, 5);
    // Long enough to lap the player, who is still on the grid.
    game.wait(60 * 19);
    assert_eq!((racer(5).place, racer(5).lap), (1, 2));
    assert!(count(|event| matches!(event, RaceEvent::Overtook { racer: 5, .. })) >= 4);
    assert_eq!(count(|event| matches!(event, RaceEvent::Crashed { racer: 5 | PLAYER, .. })), 0);
}

#[test]
fn finishing_outside_the_winning_places_loses() {
    for (win_place, end) in [(1, "lost"), (2, "won")] {
        let rivals = "[{ name = 'Hare', pace = 1.5 }, { name = 'Snail', pace = 0.5 }]";
        let config = format!("win_place = {win_place}\ncatch_up = 0\nrivals = {rivals}{RING}");
        let mut game = started(&format!("{config}[player]\npace = 0.7"));
        Bot::default().finish(&mut game);
        assert_eq!((phase(&game).as_str(), game.number("place")), (end, 2.0));
        game.wait(150);
        assert!(shows(&game, "2nd place") && shows(&game, "Hare"));
    }
}

#[test]
fn a_win_opens_the_next_class_and_times_are_kept() {
    let storage = PlaytestStorage::new();
    let open = |config: &str| {
        let options = PlaytestOptions::default().storage(storage.clone());
        common::start_with(WATCHED, config, &[], options).unwrap()
    };
    let classes = |names: &[&str]| {
        let tables: String =
            names.iter().map(|it| format!("[[classes]]\nname = '{it}'\n")).collect();
        alone() + &tables
    };
    let mut game = open(&classes(&["Slow", "Fast"]));
    let _ = game.tap("Fast");
    game.tap("Play").unwrap();
    assert_eq!(game.number("class"), 1.0);
    game.wait(300);
    assert!(shows(&game, "Hold Drift"));
    Bot::default().finish(&mut game);
    let (time, lap) = (game.number("time"), game.number("best_lap"));
    assert!(lap > 8.0 && lap < time / 2.0 && game.number("best_time") == time, "{lap}, {time}");
    game.wait(150);
    assert!(shows(&game, "New best!"));
    game.tap("Scores").unwrap();
    game.wait(5);
    assert!(shows(&game, &format!("0:{time:05.2}")), "{:?}", game.hud());
    game.tap("Back").unwrap();
    game.tap("Next class").unwrap();
    assert_eq!((game.number("class"), game.number("best_time")), (2.0, 0.0));
    drop(game);

    // The maker has since put another class first.
    let mut game = open(&classes(&["Slower", "Slow", "Fast"]));
    assert_eq!(game.number("class"), 3.0);
    game.tap("Slow").unwrap();
    assert_eq!((game.number("best_time"), game.number("best_lap")), (time, lap));
    game.tap("Play").unwrap();
    game.wait(300);
    assert!(!shows(&game, "Hold Drift"));
    drop(game);

    let longer = open(&classes(&["Slow"]).replace("x = 50,", "x = 56,"));
    assert_eq!(longer.number("best_lap"), 0.0);
}

#[test]
fn catching_up_strings_rivals_out_ahead_and_makes_them_wait() {
    // How far the rival has come after 4 s, when it is near, and from 15 to 19 s, when it is far ahead.
    let [fair, helped] = [0, 1].map(|catch_up| {
        let rival = "rivals = [{ name = 'A', pace = 0.7 }]";
        let mut game = started(&format!("auto_gas = false\ncatch_up = {catch_up}\n{rival}{RING}"));
        let [early, from, to] = [240, 660, 240].map(|steps| {
            game.wait(steps);
            racer(1).distance
        });
        (early, to - from)
    });
    assert!(helped.0 > 1.1 * fair.0 && helped.1 < 0.9 * fair.1, "{fair:?}, {helped:?}");
}
