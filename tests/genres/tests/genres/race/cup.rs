//! The cup, and the cars that it earns.

use super::bot::Bot;
use super::*;
use crate::common::{Career, assert_fit_sideways, assert_refuses, phase, refusal, show};

fn go(game: &mut Playtest, label: &str) {
    game.play(&format!("wait 200\ntap \"{label}\"\nwait 182")).unwrap();
}

#[test]
fn every_track_can_be_won_in_turn_and_stars_earn_a_car_that_drives_differently() {
    let mut game = started(&valley());
    let grip = |game: &mut Playtest| game.context(|cx| racer(PLAYER).vehicle.options(cx).grip);
    let (first_grip, mut laps) = (grip(&mut game), Set::new());
    for number in 1..=6 {
        assert_eq!((game.number("class"), game.number("track")), (1.0, number.into()));
        laps.insert(track().length() as u32);
        let mut bot = Bot::drifting();
        bot.drive_until(&mut game, |game| game.number("time") > 9.0);
        show(&mut game, &format!("race-{number}"));
        bot.finish(&mut game);
        assert_eq!(phase(&game), "won", "track {number}");
        if number < 6 {
            go(&mut game, "Next track");
        }
    }
    assert_eq!(laps.len(), 6);
    game.wait(200);
    assert!(shows(&game, "The cup is yours!") && shows(&game, "Next class"));
    assert_fit_sideways(&mut game, &["New best!", "Best lap", "1st", "3rd", "6th"]);
    show(&mut game, "race-result");

    game.play("tap Menu\nwait 30\ntap Car\ntap Track\nwait 30\nexpect car == 2\nexpect track == 1")
        .unwrap();
    show(&mut game, "race-title");
    // The title shows the chosen track, and a tour of them all leaves nothing behind.
    let nodes = |game: &mut Playtest| game.context(|cx| cx.scene().node_count());
    let tour = [(); 7].map(|()| {
        game.play("tap Track\nwait 2").unwrap();
        nodes(&mut game)
    });
    assert_eq!((Set::from(tour).len(), tour[0]), (6, tour[6]), "{tour:?}");
    show(&mut game, "race-title-2");
    go(&mut game, "Play");
    assert!((grip(&mut game) / first_grip - 1.25).abs() < 0.001);
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn a_newcomer_has_one_track_and_one_car() {
    let mut game = common::start(WATCHED, &valley());
    game.play("wait 30\ntap Track\nwait 2\nexpect track == 1\nexpect stars == 0").unwrap();
    assert!(game.tap("Car").is_err());
}

#[test]
fn after_a_pause_the_race_stands_still_for_the_countdown() {
    let mut game = started(&valley());
    game.play("tap Pause\nwait 30\ntap Settings\nwait 30").unwrap();
    show(&mut game, "race-settings");
    game.play("tap Close\nwait 30").unwrap();
    show(&mut game, "race-pause");
    let time = game.number("time");
    game.play("tap Resume\nwait 100").unwrap();
    assert_eq!((phase(&game).as_str(), game.number("time")), ("playing", time));
    game.wait(20);
    assert!(game.number("time") > time);
}

#[test]
fn a_bad_cup_is_refused_with_its_line() {
    let cases = [
        ("track.width = 17", "track.width = 70", "cup[0].track.width"),
        ("track.name = \"Sugar Loop\"", "track.name = \"Dune Run\"", "cup[2].track.name"),
        ("stars = 28", "stars = 55", "cars[2].stars"),
    ];
    assert_refuses(WATCHED, &valley(), &cases);
    let plain = valley().replace("verified = true", "verified = false");
    assert!(refusal(WATCHED, &plain).contains("add `contests = { verified = true }`"));
}

#[test]
#[ignore = "prints how long the whole game takes"]
fn careers() {
    for (skill, drifts, sloth) in [("poor", false, 8), ("fair", true, 5), ("good", true, 0)] {
        let (mut game, mut career) = (started(&valley()), Career::default());
        let mut losses = 0;
        while career.wins < 18 && losses < 4 {
            let mut bot = Bot::default();
            (bot.drifts, bot.sloth) = (drifts, sloth);
            bot.finish(&mut game);
            let won = phase(&game) == "won";
            career.add(game.number("time") + 3.0, won);
            losses = if won { 0 } else { losses + 1 };
            match career.wins % 6 {
                _ if career.wins == 18 => {}
                _ if !won => {
                    // It takes its newest car, and a new seed.
                    game.play("wait 200\ntap Menu\nwait 30").unwrap();
                    _ = game.tap("Car");
                    go(&mut game, "Play");
                }
                0 => go(&mut game, "Next class"),
                _ => go(&mut game, "Next track"),
            }
        }
        career.print("race", skill, 18);
    }
}
