use crate::{on, share, start};
use crescent::prelude::*;
use crescent::{Playtest, PlaytestStorage};
use crescent_tests::{assert_replays, fixture};

fn play(game: &mut Playtest, button: &str, key: Key) -> f64 {
    game.tap(button).unwrap();
    game.key(key, true);
    game.play("wait 1\nuntil left == 0").unwrap();
    game.key(key, false);
    game.number("score")
}

#[test]
fn a_run_starts_afresh_keeps_the_saves_and_replays_from_its_input_alone() {
    let mut game = start(on(&PlaytestStorage::new()));
    // It is down before the run begins, and must count in it.
    game.key(Key::KeyD, true);
    let first = play(&mut game, "Play", Key::KeyW);
    assert_eq!((game.number("x"), game.verify_run().unwrap()), (1.0, first));
    let seed = game.text("seed");
    let second = play(&mut game, "Play", Key::KeyS);
    assert_eq!((game.number("finished"), game.text("status")), (2.0, "OnDevice".into()));
    assert_ne!(game.text("seed"), seed);
    assert_eq!(
        game.context(|cx| cx.leaderboards().best(test_runs::BOARD.verified())),
        Some(first.max(second))
    );
    assert_eq!(game.context(|cx| cx.leaderboards().best(test_runs::BOARD)), None);
    assert_eq!(game.warnings(), [""; 0]);
    assert_replays(test_runs::GAME, &game, "two runs");
}

#[test]
fn rules_that_read_a_save_are_found_out() {
    let mut game = start(on(&PlaytestStorage::new()));
    assert!(game.play("verify").unwrap_err().to_string().contains("no run has finished"));
    play(&mut game, "Play", Key::KeyW);
    play(&mut game, "Play", Key::F4);
    assert!(game.play("verify").unwrap_err().to_string().contains("must depend only on its setup"));
}

#[test]
fn a_run_holds_no_save_name_link_or_time_zone() {
    let tape = |options| {
        let mut game = start(options);
        play(&mut game, "Daily", Key::KeyA);
        game.last_run().unwrap()
    };
    let storage = PlaytestStorage::new();
    storage.set("name", "Ada");
    storage.set("save.diary", "crescent-save 1 1\n\"secret\"");
    let private = on(&storage)
        .launch_link("test:?token=1".to_owned())
        .date(Date::new(1_767_268_800, 7200))
        .seed(9);
    assert_eq!(tape(private.language("fr")), tape(on(&PlaytestStorage::new())));
}

#[test]
fn the_daily_seed_is_the_same_all_day_and_has_its_own_board() {
    let seed_at = |hours: i64| {
        let mut game =
            start(on(&PlaytestStorage::new()).seed(hours as u64).date(Date::new(hours * 3600, 0)));
        let score = play(&mut game, "Daily", Key::KeyW);
        let bests = [test_runs::BOARD.daily_seed(), test_runs::BOARD.verified()];
        assert_eq!(
            bests.map(|board| game.context(|cx| cx.leaderboards().best(board))),
            [Some(score), None]
        );
        game.text("seed")
    };
    assert_eq!(seed_at(48), seed_at(71));
    assert_ne!(seed_at(48), seed_at(72));
}

#[test]
fn the_best_run_is_the_ghost_of_the_next_after_a_reload() {
    let storage = PlaytestStorage::new();
    play(&mut start(on(&storage)), "Play", Key::KeyD);
    let mut game = start(on(&storage));
    game.play("tap Play\nwait 1\nuntil left == 140").unwrap();
    assert!((game.number("ghost_x") - 0.9).abs() < 0.005, "{:?}", game.state());
    assert_eq!(game.text("rival"), "");
}

#[test]
fn with_no_backend_a_link_carries_the_seed_and_the_score() {
    let mut ada = start(on(&PlaytestStorage::new()));
    ada.context(|cx| cx.player().set_name("Ada & <Bo>"));
    let scores = [Key::KeyA, Key::KeyD].map(|key| play(&mut ada, "Daily", key));
    let link = share(&mut ada);
    let tomorrow = Date::new(1_767_268_800 + 86_400, 0);
    let mut bo = start(on(&PlaytestStorage::new()).launch_link(link).date(tomorrow));
    assert_eq!(bo.number("challenge"), scores[1]);
    assert_eq!(play(&mut bo, "Challenge", Key::KeyA), scores[0]);
    assert_eq!((bo.text("seed"), bo.text("rival")), (ada.text("seed"), "Ada & <Bo>".into()));
    assert_eq!(bo.text("beat"), format!("Some({})", scores[0] > scores[1]));
    assert_eq!(bo.context(|cx| cx.leaderboards().best(test_runs::BOARD.verified())), None);
}

#[test]
fn a_link_that_is_no_challenge_is_passed_over() {
    let long = format!("seed=1&over=1&setup={}", "1".repeat(300));
    for query in ["seed=xyz&over=1", "seed=1", "seed=1&over=NaN", "seed=1&over=1e999", &long] {
        let game = start(on(&PlaytestStorage::new()).launch_link(format!("test:?{query}")));
        assert_eq!(game.number("challenge"), -1.0, "{query}");
    }
}

#[test]
fn a_run_goes_on_after_a_reload_and_still_verifies() {
    let storage = PlaytestStorage::new();
    let mut game = start(on(&storage));
    game.play("tap Play\nkey down KeyD\nwait 1\nuntil left == 200\nactive false").unwrap();
    let (x, score) = (game.number("x"), game.number("score"));
    game.close();
    let mut game = start(on(&storage).size(vec2(800.0, 600.0)));
    game.tap("Resume").unwrap();
    assert_eq!([game.number("left"), game.number("x"), game.number("score")], [200.0, x, score]);
    game.play("touch 1 down 700 300\nuntil left == 0\nexpect replay == false\nverify").unwrap();
    assert!(game.number("x") > x);
    assert_eq!(storage.get("unfinished"), None);
    assert_replays(test_runs::GAME, &game, "a resumed run");
}

#[test]
fn deleting_empties_the_device_and_starts_afresh() {
    let storage = PlaytestStorage::new();
    let mut game = start(on(&storage));
    play(&mut game, "Play", Key::KeyW);
    game.play("tap Account\ntap \"Delete my data\"\ntap \"Keep them\"\nexpect finished == 1")
        .unwrap();
    game.play("tap \"Delete my data\"\ntap Delete\nwait 1\nexpect finished == 0").unwrap();
    assert_eq!(format!("{storage:?}"), r#"{"name"}"#);
}

#[test]
fn runs_and_ghosts_of_format_1_still_open() {
    let folder = fixture("runs-1", |folder| {
        let mut game = start(on(&PlaytestStorage::in_folder(folder.join("storage"))));
        let score = play(&mut game, "Play", Key::KeyD);
        std::fs::write(folder.join("game.run"), game.last_run().unwrap()).unwrap();
        std::fs::write(folder.join("score.txt"), score.to_string()).unwrap();
    });
    let read = |name| std::fs::read(folder.path().join(name)).unwrap();
    let score: f64 = String::from_utf8(read("score.txt")).unwrap().parse().unwrap();
    let mut game = start(on(&PlaytestStorage::in_folder(folder.path().join("storage"))));
    assert_eq!(game.replay_run(&read("game.run")).unwrap(), score);
    assert_eq!(game.context(|cx| cx.leaderboards().best(test_runs::BOARD.verified())), Some(score));
    game.play("tap Play\nwait 1\nuntil left == 140\nexpect ghost_x > 0.89").unwrap();
}
