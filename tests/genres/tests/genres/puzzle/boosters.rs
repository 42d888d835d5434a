//! Boosters, and more moves for stars.

use super::{Bot, ENDLESS, config, phase};
use crate::common::{show, start};
use puzzle::GAME;

/// A bot with one booster, which is ready, over a row of stones.
fn charged(effect: &str) -> Bot {
    let board = "......./......./......./......./......./SSSSSSS";
    let booster = format!("boosters = [{{ name = 'Help', effect = '{effect}', pieces = 10 }}]\n");
    let mut bot = Bot::begin(start(GAME, &(booster + &config(board, ENDLESS))));
    bot.boost("Help", 3, 5);
    assert_eq!(bot.grid("layers")[5], b"2222222", "it is not charged yet");
    while bot.number("boosters") == 0 {
        bot.swap(bot.hint());
    }
    bot
}

#[test]
fn a_booster_is_charged_by_clearing_and_costs_no_move() {
    for (effect, hit) in [("hammer", 3..4), ("cross", 0..7)] {
        let mut bot = charged(effect);
        let (moves, before) = (bot.number("moves"), bot.grid("layers").remove(5));
        bot.boost("Help", 3, 5);
        let after = bot.grid("layers").remove(5);
        assert!(hit.into_iter().all(|x| after[x] < before[x]), "{effect}: {after:?}");
        assert_eq!((bot.number("moves"), bot.number("boosters")), (moves, 0));
    }
}

#[test]
fn a_rainbow_waits_for_a_piece() {
    let mut bot = charged("rainbow");
    bot.boost("Help", 3, 5);
    assert_eq!(bot.number("boosters"), 1);
    show(&mut bot.game, "puzzle-aiming");
    bot.game.tap("Help").unwrap();
    bot.boost("Help", 0, 0);
    assert_eq!((bot.grid("pieces")[0][0], bot.number("boosters")), (b'@', 0));
}

#[test]
fn stars_pay_for_more_moves_once() {
    let levels = "moves = 1\ngoals = [{ score = 1 }]\nstars = [99998, 99999]
        [[levels]]\nname = '2'\nmoves = 1\ngoals = [{ score = 9999999 }]";
    let mut bot = Bot::begin(start(GAME, &format!("stars_for_moves = 1\n[[levels]]\n{levels}")));
    assert!(bot.play_level());
    bot.choose("Next level");
    bot.game.tap("Play").unwrap();
    bot.settle();
    assert!(!bot.play_level());
    bot.game.wait(90);
    show(&mut bot.game, "puzzle-offer");
    bot.choose("5 more moves");
    assert_eq!(
        (phase(&bot.game).as_str(), bot.number("moves"), bot.number("offers")),
        ("playing", 5, 0)
    );
    assert!(!bot.play_level());
    bot.choose("Play again");
    bot.settle();
    assert!(!bot.play_level());
    bot.game.wait(90);
    assert!(bot.game.tap("5 more moves").is_err());
}
