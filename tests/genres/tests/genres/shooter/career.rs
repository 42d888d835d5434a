//! Arenas and unlocks, and what the camera shows.

use super::bot::Bot;
use super::*;
use crate::common::{Career, assert_fit_sideways, assert_refuses, phase, read, show};
use crescent::PlaytestStorage;

#[test]
fn a_win_opens_the_next_arena_and_unlocks_outlast_a_reload() {
    let storage = PlaytestStorage::new();
    let open = || {
        Playtest::with(shooter::GAME, PlaytestOptions::default().storage(storage.clone())).unwrap()
    };
    let mut game = open();
    game.play(&read("examples/shooter/tests/win.play")).unwrap();
    game.play("expect unlocks == 1\nwait 60").unwrap();
    assert_fit_sideways(
        &mut game,
        &["New best!", "Unlocked: Magnet", "Enemies defeated", "Best score"],
    );
    show(&mut game, "shooter-result");
    game.close();

    let mut game = open();
    game.play("wait 60\nexpect arena == 2\nexpect unlocks == 1\ntap Glacier\nexpect arena == 2")
        .unwrap();
    show(&mut game, "shooter-title");
    let sky = |game: &mut Playtest| game.context(|cx| cx.scene().sky());
    let (newcomers, second) = (sky(&mut Playtest::new(shooter::GAME).unwrap()), sky(&mut game));
    game.play("tap Meadow\nwait 30\nexpect arena == 1").unwrap();
    assert!(sky(&mut game) == newcomers && second != newcomers, "the title shows the chosen arena");
    show(&mut game, "shooter-title-1");
    game.play("tap Dunes\nwait 30").unwrap();
    game.play("tap Play\nwait 300\nexpect arena == 2\nexpect phase == playing").unwrap();
    show(&mut game, "shooter-dunes");
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn a_later_round_starts_with_the_unlocks_and_the_next_arenas_toughness() {
    let wave = "waves = [{ squads = [{ enemy = 'post' }] }]";
    let mut game = playing(&format!(
        "contests.verified = true\nweapons = [{{ name = 'gun', range = 20 }}]\n{wave}
        enemies = [{{ name = 'post', health = 10 }}]
        unlocks = [{{ name = 'Heart', defeated = 1, effect = 'health', amount = 2 }}]
        [[arenas]]\narena.name = 'Second'\ntoughness = 3\n{wave}"
    ));
    game.play("wait 2\nexpect health == 5").unwrap();
    until(&mut game, 900, |game| phase(game) == "won");
    game.play("wait 120\ntap \"Next arena\"\nwait 45\nexpect health == 7\nexpect enemy_health == 30\nexpect arena == 2").unwrap();
}

#[test]
fn the_title_shows_no_best_that_the_board_lacks() {
    for config in [
        read(STOCK),
        read(STOCK)
            .replace("verified = true", "verified = false")
            .split("# Later arenas")
            .next()
            .unwrap()
            .into(),
    ] {
        let options = PlaytestOptions::default().storage(PlaytestStorage::new());
        let mut game = playing_with(&config, &[], options.clone());
        until(&mut game, 900, |game| game.number("score") > 0.0);
        game.close();
        let mut game = start_with(WATCHED, &config, &[], options).unwrap();
        game.play("wait 30\ntap Scores\nwait 30").unwrap();
        let best = game.number("best_score");
        let is_listed = game.hud().iter().any(|element| element.label == best.to_string());
        assert!(best == 0.0 || is_listed, "{best} is not in {:?}", game.hud());
    }
}

#[test]
fn upright_the_hero_is_large_until_an_enemy_could_strike_from_off_the_screen() {
    let foe = "movement = 'still', health = 999, attacks = [{ kind = 'shoot', weapon = 'spit', range = 14 }]";
    let mut game = range("", "damage = 1", foe, &[]);
    game.resize(vec2(390.0, 844.0));
    game.wait(60);
    let across =
        |game: &mut Playtest, x| game.context(|cx| cx.world_to_screen(Vec3::X * x)).unwrap().x;
    assert!(across(&mut game, 1.0) - across(&mut game, 0.0) > 32.0);
    for x in [13.0, -13.0] {
        place(&mut game, &[("foe", Vec2::X * x)]);
        assert!(seen().shots.iter().all(|shot| shot.velocity.x * x > 0.0), "it has yet to fire");
        assert!((10.0..380.0).contains(&across(&mut game, x)), "{x}");
    }
}

#[test]
fn upgrades_have_pictures_that_fit() {
    let mut game = playing(&read(STOCK));
    game.wait(400);
    show(&mut game, "shooter-fight");
    until(&mut game, 3000, |game| game.text("choosing") == "true");
    game.wait(60);
    show(&mut game, "shooter-offers");
    for size in [vec2(390.0, 844.0), vec2(844.0, 390.0)] {
        game.resize(size);
        game.wait(2);
        let buttons = game.hud().into_iter().filter(|element| element.role == "button");
        assert_eq!(buttons.filter(|button| button.rect.max.y < size.y - 20.0).count(), 3);
    }
}

#[test]
fn a_bad_arena_is_refused_with_its_line() {
    let cases = [
        ("arena.size = [18, 27]", "arena.size = [18, 99]", "arenas[0].arena.size[1]"),
        ("toughness = 1.5", "toughness = 0", "arenas[0].toughness"),
        ("defeated = 400", "defeated = 4", "unlocks[1].defeated"),
    ];
    assert_refuses(WATCHED, &read(STOCK), &cases);
}

#[test]
#[ignore = "prints how long the whole game takes"]
fn careers() {
    for (skill, thought) in [("poor", 26), ("fair", 16), ("good", 8)] {
        let (mut bot, mut career) = (Bot::new(STOCK, 1), Career::default());
        (bot.thought, bot.is_novice) = (thought, skill == "poor");
        while career.wins < 3 && career.rounds < 25 {
            let began = bot.game.steps();
            bot.play(true);
            career.add((bot.game.steps() - began) as f64 / 60.0, phase(&bot.game) == "won");
            bot.game.play("wait 60\ntap Menu\nwait 30\ntap Play\nwait 2").unwrap();
        }
        career.print("shooter", skill, 3);
    }
}
