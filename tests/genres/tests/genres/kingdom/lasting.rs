//! What keeps a kingdom going: foragers, edicts, islands, and work while the player is away.

use super::bot::Extra::{self, *};
use super::playing::bot;
use super::*;
use crescent::{PlaytestOptions, PlaytestStorage};

#[test]
fn spending_everything_on_the_wrong_thing_is_no_dead_end() {
    let mut game = begin(&stock_config());
    ["Build", "Farm", "Build here"].into_iter().for_each(|label| press(&mut game, label));
    game.play("expect stock.Wood == 5\nwait 1500\nexpect stock.Wood > 9").unwrap();

    // Removing gives nothing back here, so only foragers can help.
    let config = HAMLET.replace("refund = 0.5", "refund = 0").replace("start = 100", "start = 20");
    let mut game = begin(&config.replace("Wood = 70", "Wood = 7"));
    build(&mut game, "Saw", 2, 1);
    game.play("expect stock.Wood == 0\nwait 900").unwrap();
    tap_tile(&mut game, 2, 1);
    press(&mut game, "Remove");
    game.play("wait 4000\nexpect stock.Wood == 20").unwrap();
    build(&mut game, "Hut", 1, 1);
}

#[test]
fn following_only_the_arrow_loses() {
    let mut bot = bot(&stock_config(), 3);
    bot.thinks = false;
    bot.rule(&[], 30);
    assert_eq!(phase(&bot.game), "lost");
    assert!(bot.game.number("goals") >= 6.0, "the arrow teaches the beginning");
}

fn open(config: &str, storage: &PlaytestStorage, hour: i64) -> Playtest {
    let options = PlaytestOptions::default().storage(storage.clone());
    let mut game =
        start_with(WATCHED, config, &[], options.date(Date::new(hour * 3600, 0))).unwrap();
    game.wait(1);
    let label = if shows(&game, "Continue") { "Continue" } else { "Play" };
    press(&mut game, label);
    game.wait(40);
    game
}

#[test]
fn an_edict_is_chosen_once_while_time_stands_still_and_is_kept() {
    let edicts = "edicts = [{ name = 'Gates', effect = 'people', amount = 3 }, { name = 'Whips', amount = 100 }]";
    let config = HAMLET.replace(
        "[[goals]]",
        &format!("[[goals]]\nname = 'Hut'\nbuild = 'Hut'\n{edicts}\n[[goals]]"),
    );
    let outcomes = ["Gates", "Whips"].map(|edict| {
        let storage = PlaytestStorage::new();
        let mut game = open(&config, &storage, 0);
        build(&mut game, "Hut", 1, 1);
        let time = game.number("time");
        game.wait(60);
        assert_eq!(game.number("time"), time);
        show(&mut game, "kingdom-edicts");
        press(&mut game, edict);
        game.close();
        let mut game = open(&config, &storage, 0);
        game.wait(1200);
        (game.number("people"), game.number("stock.Wood") - 90.0)
    });
    let [(more_people, usual), (people, hurried)] = outcomes;
    assert!(
        more_people == 5.0 && people == 2.0 && hurried > 1.7 * usual && usual > 0.0,
        "{outcomes:?}"
    );
}

#[test]
fn workers_go_on_for_eight_hours_at_most_while_the_player_is_away() {
    let config = format!("away_work = 60\n{}", raided().replace("seconds = 5", "seconds = 500"));
    let [now, backward, hour, night, week] = [0, -5, 1, 8, 168].map(|hours| {
        let storage = PlaytestStorage::new();
        let mut game = open(&config, &storage, 100);
        build(&mut game, "Hut", 1, 1);
        game.close();
        let game = open(&config, &storage, 100 + hours);
        assert_eq!(shows(&game, "Welcome back!"), hours > 0);
        assert!(game.number("raid_due") > 490.0);
        game.number("stock.Wood") - 90.0
    });
    assert!(now == 0.0 && backward == 0.0 && hour > 20.0 && night > 7.0 * hour && week == night);
}

#[test]
fn a_win_leads_to_the_next_island_which_a_reload_and_a_loss_both_keep() {
    let storage = PlaytestStorage::new();
    let config = HAMLET.replace("make = \"Planks\"\ncount = 50", "build = 'House'")
        + "[[islands]]\nname = 'Rock'\nmap = ['T..', '..K', '...']
        raids = [{ seconds = 5, raiders = { Thug = 9 } }]\ngoals = [{ name = 'Hold', raids = 1 }]";
    let mut game = open(&config, &storage, 0);
    ["Build", "House", "Build here"].into_iter().for_each(|label| press(&mut game, label));
    game.play("expect phase == won\nwait 150\ntap \"Next island\"\nwait 2\nexpect island == 2")
        .unwrap();
    assert_eq!(sites(&game), "Keep 2 1 1");
    assert_eq!(game.warnings(), [""; 0]);
    game.close();
    let mut game = open(&config, &storage, 0);
    wait_until(&mut game, |game| phase(game) == "lost");
    game.close();
    assert_eq!(open(&config, &storage, 0).number("island"), 2.0);
    let cases = [(
        "seconds = 170, from = \"east\"",
        "seconds = 1, from = \"east\"",
        "islands[0].raids[0].seconds",
    )];
    assert_refuses(GAME, &stock_config(), &cases);
}

#[test]
fn sideways_a_raid_leaves_the_keep_in_the_clear() {
    let storage = PlaytestStorage::new();
    let mut game = open(&stock_config(), &storage, 0);
    press(&mut game, "Build");
    game.wait(30);
    show(&mut game, "kingdom-menu");
    press(&mut game, "Close");
    game.resize(vec2(844.0, 390.0));
    game.wait(104 * 60);
    let roof = game.context(|cx| cx.world_to_screen(vec3(14.0, 3.0, 12.0))).unwrap();
    assert!(game.number("raid_due") < 18.0 && roof.y > 70.0 && roof.x > 280.0, "{roof}");
    show(&mut game, "kingdom-raid");
    game.close();
    let mut game =
        start_with(GAME, &stock_config(), &[], PlaytestOptions::default().storage(storage))
            .unwrap();
    game.wait(60);
    show(&mut game, "kingdom-title");
}

/// What a player adds to the goals on a later island, where none asks for the workshops.
const SETTLING: [(u32, Extra); 16] = [
    (0, Build("Lumber hut")),
    (0, Build("Quarry")),
    (0, Build("House")),
    (0, Build("Lumber hut")),
    (2, Upgrade("Lumber hut")),
    (2, Upgrade("Quarry")),
    (3, Build("House")),
    (4, Build("Farm")),
    (4, Build("Tower")),
    (4, Build("House")),
    (4, Build("Quarry")),
    (6, Upgrade("Tower")),
    (6, Build("Tower")),
    (6, Build("Tower")),
    (7, Upgrade("Tower")),
    (7, Build("Tower")),
];
const ARMING: [(u32, Extra); 5] = [
    (5, Upgrade("Quarry")),
    (6, Build("Lumber hut")),
    (12, Upgrade("Tower")),
    (13, Build("Tower")),
    (13, Build("Tower")),
];

/// Gives up at its first loss, since it would only play the same way again.
fn career(pause: u32, settling: &[(u32, Extra)]) -> Career {
    let (mut bot, mut career) = (bot(&stock_config(), 3), Career::default());
    for extras in [&ARMING[..], settling, settling, settling, settling] {
        // The steps are at triple speed.
        bot.rule(extras, pause / 3);
        career.add(bot.game.number("time"), phase(&bot.game) == "won");
        println!("{:?}", bot.game.state());
        show(&mut bot.game, &format!("kingdom-island-{}", career.rounds));
        if career.wins < career.rounds || career.wins == 5 {
            break;
        }
        bot.game.play("wait 150\ntap \"Next island\"\nwait 2\ntap Speed\ntap Speed").unwrap();
    }
    career
}

#[test]
fn every_island_can_be_won() {
    assert_eq!(career(60, &SETTLING).wins, 5);
}

#[test]
#[ignore = "prints how long the whole game takes"]
fn careers() {
    for (skill, pause, extras) in [("poor", 900, 4), ("fair", 360, 16), ("good", 60, 16)] {
        career(pause, &SETTLING[..extras]).print("kingdom", skill, 5);
    }
}
