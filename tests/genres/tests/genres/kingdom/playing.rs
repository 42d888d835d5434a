//! Whole games.

use super::bot::{Bot, Extra::*};
use super::{GAME, stock_config};
use crate::common::*;
use crescent::Playtest;
use crescent_tests::repository;

pub fn bot(config: &str, speed: u32) -> Bot {
    let mut bot = Bot::new(start(GAME, config));
    bot.tap("Play");
    (1..speed).for_each(|_| bot.tap("Speed"));
    bot
}

fn keep_script(name: &str, script: &str) {
    let path = format!("examples/kingdom/tests/{name}.play");
    if std::env::var_os("CRESCENT_UPDATE_SCRIPTS").is_some() {
        std::fs::write(repository().join(&path), script).unwrap();
    }
    assert!(
        read(&path) == script,
        "{path} is out of date; run this with CRESCENT_UPDATE_SCRIPTS=1"
    );
}

#[test]
fn a_player_who_follows_the_goals_and_arms_wins_in_about_five_minutes() {
    let mut bot = bot(&stock_config(), 3);
    let extras = [
        (5, Upgrade("Quarry")),
        (6, Build("Lumber hut")),
        (12, Upgrade("Tower")),
        (13, Build("Tower")),
        (13, Build("Tower")),
        (13, Walls(6)),
    ];
    bot.rule(&extras, 30);
    let seconds = bot.game.number("time");
    keep_script(
        "win",
        &bot.script(
            "Follows the goals at triple speed, with a few upgrades and defences besides.",
            "won",
        ),
    );
    assert!((200.0..360.0).contains(&seconds), "{seconds}");
    assert_eq!(bot.game.warnings(), [""; 0]);

    let game = &mut bot.game;
    game.play("wait 150\ntap \"Scores\"\nwait 30").unwrap();
    let time = format!("{}:{:02}.", seconds as u32 / 60, seconds as u32 % 60);
    assert!(game.hud().iter().any(|it| it.label.starts_with(&time)), "{time} in {:?}", game.hud());
    game.play("tap \"Back\"\nwait 30\ntap \"Next island\"\nwait 60\nexpect island == 2").unwrap();
}

#[test]
fn a_kingdom_with_no_defences_falls_and_its_save_with_it() {
    let mut bot = bot(&stock_config(), 3);
    while bot.is_playing() {
        bot.wait(30);
    }
    keep_script(
        "lose",
        &bot.script(
            "Builds nothing, at triple speed, until the raids bring the keep down.",
            "lost",
        ),
    );
    assert!(bot.game.number("raids") >= 1.0, "a slow reader survives the first raid");
    bot.game
        .play("wait 150\ntap \"Menu\"\nwait 30\ntap \"Play\"\nwait 2\nexpect raids == 0")
        .unwrap();
}

#[test]
fn the_oasis_can_be_won_too() {
    let mut bot = bot(&read("examples/kingdom/configs/oasis.toml"), 3);
    bot.rule(&[(2, Upgrade("Clay pit")), (4, Build("Riad")), (7, Upgrade("Minaret"))], 20);
    assert_eq!(phase(&bot.game), "won");
    assert_eq!(bot.game.warnings(), [""; 0]);
}

#[test]
fn ten_minutes_at_random() {
    assert_survives_ten_minutes(GAME);
}

#[test]
fn a_file_as_editors_save_it_gives_the_same_game() {
    let play = |config: &str, hut: &str| {
        let mut game: Playtest = start(GAME, config);
        game.play(&format!("tap \"Play\"\nwait 2\ntap \"Build\"\nwait 2\ntap \"{hut}\"\nwait 2"))
            .unwrap();
        game.play("tap \"Build here\"\nwait 400\nexpect goals == 1\nexpect stock.Wood == 31")
            .unwrap();
        game.hash()
    };
    let messy = stock_config()
        .replace('\n', "\r\n")
        .replace("refund = 1.0", "refund = 1")
        .replace("Lumber hut", "木こり小屋");
    assert_eq!(
        play(&format!("\u{feff}{messy}"), "木こり小屋"),
        play(&stock_config(), "Lumber hut")
    );
}
