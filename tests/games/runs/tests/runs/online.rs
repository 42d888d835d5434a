//! The engine against the real Worker, in real time.

use crate::{on, share, shows, start};
use crescent::prelude::*;
use crescent::{Playtest, PlaytestOptions, PlaytestStorage};
use crescent_tests::assert_replays;
use std::time::{Duration, SystemTime};

fn backend() -> String {
    std::env::var("CRESCENT_TEST_BACKEND").unwrap()
}

fn online(storage: &PlaytestStorage) -> PlaytestOptions {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64;
    on(storage).backend_url(backend()).date(Date::new(now, 0))
}

#[track_caller]
fn until(game: &mut Playtest, holds: impl Fn(&Playtest) -> bool) {
    for _ in 0..3000 {
        if holds(game) {
            return;
        }
        std::thread::sleep(Duration::from_millis(17));
        game.wait(1);
    }
    panic!("not so: {:?} {:?} {:?}", game.state(), game.warnings(), game.hud());
}

fn until_status(game: &mut Playtest, status: &str) {
    until(game, |game| game.text("status") == status);
}

/// Plays to the end of a run, and gives its score.
fn play(game: &mut Playtest, button: &str, key: Key) -> f64 {
    game.tap(button).unwrap();
    until_status(game, "Playing");
    game.key(key, true);
    until(game, |game| game.number("left") == 0.0);
    game.key(key, false);
    game.number("score")
}

fn own_row(game: &mut Playtest) -> (Option<LeaderboardEntry>, Option<f64>) {
    for _ in 0..3000 {
        let rows =
            game.context(|cx| cx.leaderboards().around_me(test_runs::BOARD.verified(), 0).clone());
        if rows.status != StandingsStatus::Loading {
            return (rows.entries.first().cloned(), rows.unverified);
        }
        std::thread::sleep(Duration::from_millis(10));
        game.wait(1);
    }
    panic!("the board never came");
}

#[test]
#[ignore = "needs a backend"]
fn a_run_is_verified_and_can_be_watched_raced_and_shared() {
    let mut ada = start(online(&PlaytestStorage::new()));
    ada.context(|cx| cx.player().set_name("Ada"));
    let score = play(&mut ada, "Play", Key::KeyD);
    until_status(&mut ada, "Verified");
    let (Some(row), None) = own_row(&mut ada) else { panic!("Ada has no proved row") };
    assert_eq!((row.score, &*row.name, row.is_verified), (score, "Ada", true));
    let link = share(&mut ada);

    let mut bo = start(online(&PlaytestStorage::new()).size(vec2(900.0, 500.0)));
    bo.context(|cx| cx.runs().watch(test_runs::BOARD.verified(), &row));
    until(&mut bo, |game| shows(game, "Stop watching"));
    bo.play("wait 1\nuntil left == 0").unwrap();
    assert_eq!((bo.number("score"), bo.text("replay")), (score, "true".into()));
    bo.play("until replay == false\nwait 1\nexpect finished == 0\nexpect score == 0").unwrap();
    bo.context(|cx| cx.runs().watch(test_runs::BOARD.verified(), &row));
    until(&mut bo, |game| shows(game, "Stop watching"));
    bo.play("wait 30\ntap \"Stop watching\"\nwait 1\nexpect replay == false").unwrap();

    bo.context(|cx| cx.runs().begin_beside(test_runs::BOARD.verified(), &row));
    until(&mut bo, |game| game.number("left") == 140.0);
    assert!(
        (bo.number("ghost_x") - 0.9).abs() < 0.01 && bo.text("rival") == "Ada",
        "{:?}",
        bo.state()
    );
    until_status(&mut bo, "Verified");

    let lie = link.replace(&format!("over={score}"), "over=1");
    let mut cy = start(online(&PlaytestStorage::new()).launch_link(lie));
    until(&mut cy, |game| game.number("challenge") == score);
    let own = play(&mut cy, "Challenge", Key::KeyA);
    assert_eq!(
        (cy.text("seed"), cy.text("beat")),
        (ada.text("seed"), format!("Some({})", own > score))
    );
    until_status(&mut cy, "Verified");
    assert_eq!(own_row(&mut cy), (None, None));
    assert_eq!([ada.warnings(), bo.warnings(), cy.warnings()].concat(), [""; 0]);
}

#[test]
#[ignore = "needs a backend"]
fn a_session_with_a_watched_run_replays() {
    let mut game = start(online(&PlaytestStorage::new()));
    play(&mut game, "Play", Key::KeyW);
    until(&mut game, |game| game.text("status") == "Verified" && shows(game, "Watch"));
    game.tap("Watch").unwrap();
    until(&mut game, |game| shows(game, "Stop watching"));
    game.play(
        "wait 20\nactive false\nactive true\nwait 1\nexpect replay == false\nexpect finished == 1",
    )
    .unwrap();
    assert_replays(test_runs::GAME, &game, "watching");
}

#[test]
#[ignore = "needs a backend"]
fn a_run_that_began_offline_is_marked_and_one_that_ended_offline_is_not_lost() {
    let storage = PlaytestStorage::new();
    let mut game = start(online(&storage).backend_url("http://127.0.0.1:1".to_owned()));
    let score = play(&mut game, "Play", Key::KeyW);
    assert_eq!((game.text("status"), own_row(&mut game)), ("OnDevice".into(), (None, Some(score))));
    until(&mut game, |game| shows(game, "On this device only"));

    let storage = PlaytestStorage::new();
    let mut game = start(online(&storage));
    game.tap("Play").unwrap();
    until(&mut game, |game| game.number("left") == 100.0);
    game.close();
    // The ticket is on the device, and the backend is gone when the run ends.
    let mut game = start(online(&storage).backend_url("http://127.0.0.1:1".to_owned()));
    let score = play(&mut game, "Resume", Key::KeyW);
    assert_eq!(game.text("status"), "Checking");
    drop(game);
    let mut game = start(online(&storage));
    until(&mut game, |_| !format!("{storage:?}").contains("waiting."));
    assert_eq!(own_row(&mut game).0.map(|row| row.score), Some(score));
}

#[test]
#[ignore = "needs a backend"]
fn a_run_that_is_played_faster_than_time_is_refused() {
    let mut game = start(online(&PlaytestStorage::new()));
    game.tap("Play").unwrap();
    until_status(&mut game, "Playing");
    game.play("until left == 0").unwrap();
    until_status(&mut game, "Refused");
    assert!(game.warnings()[0].contains("a run of 4 s was played in"), "{:?}", game.warnings());
}

fn is_synced(game: &mut Playtest) {
    for _ in 0..3000 {
        if game.context(|cx| cx.saves().status("finished")) == SaveStatus::Synced {
            return;
        }
        std::thread::sleep(Duration::from_millis(5));
        game.wait(5);
    }
    panic!("the save never reached the backend");
}

#[test]
#[ignore = "needs a backend"]
fn a_player_outlasts_a_new_address_moves_by_code_and_can_leave() {
    let storage = PlaytestStorage::new();
    let mut game = start(online(&storage));
    game.context(|cx| cx.player().set_name("Zoé"));
    play(&mut game, "Play", Key::KeyS);
    until_status(&mut game, "Verified");
    is_synced(&mut game);
    let row = own_row(&mut game).0.unwrap();
    drop(game);

    let mut moved =
        start(online(&storage).backend_url(backend().replace("127.0.0.1", "localhost")));
    assert_eq!(own_row(&mut moved).0.map(|row| row.player), Some(row.player.clone()));
    moved.play("tap Account\ntap \"Get a transfer code\"").unwrap();
    until(&mut moved, |game| !shows(game, "Get a transfer code"));
    let code = moved.context(|cx| cx.account().code().unwrap().to_lowercase());

    let cleared = PlaytestStorage::new();
    let mut other = start(online(&cleared));
    other.play("tap Account\ntap \"Enter a code\"\ntype 2222-2222-2222\ntap \"Use code\"").unwrap();
    until(&mut other, |game| shows(game, "No player has that code"));
    other.context(|cx| cx.account().join(&code));
    until(&mut other, |game| game.number("finished") == 1.0);
    assert_eq!(
        own_row(&mut other).0.map(|row| (row.player, row.name)),
        Some((row.player.clone(), "Zoé".into()))
    );

    other.play("tap \"Delete my data\"\ntap Delete").unwrap();
    until(&mut other, |game| game.number("finished") == 0.0);
    assert_ne!(other.context(|cx| cx.player().name().to_owned()), "Zoé");
    other.context(|cx| cx.runs().watch(test_runs::BOARD.verified(), &row));
    until_status(&mut other, "Unavailable");
    other.context(|cx| cx.account().join(&code));
    other.tap("Account").unwrap();
    until(&mut other, |game| shows(game, "No player has that code"));
}
