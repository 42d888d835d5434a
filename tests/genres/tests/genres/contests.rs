//! The race, the puzzle and the shooter as runs.

use crate::common::{phase, read};
use crescent::prelude::*;
use crescent::{Definition, Playtest, PlaytestOptions, PlaytestStorage};
use crescent_tests::{act_at_random, repository};

const GENRES: [(&str, Definition); 3] =
    [("race", race::GAME), ("puzzle", puzzle::GAME), ("shooter", shooter::GAME)];

fn start(game: Definition, options: PlaytestOptions) -> Playtest {
    let mut game = Playtest::with(game, options).unwrap();
    game.set_offers(&[Offer::Sharing]);
    game
}

fn says(game: &Playtest, words: &str) -> bool {
    game.hud().iter().any(|element| element.label.contains(words))
}

fn keep(game: &mut Playtest, name: &str) {
    if std::env::var_os("CRESCENT_SHOTS").is_some() {
        for size in [vec2(844.0, 390.0), vec2(390.0, 844.0)] {
            game.resize(size);
            let path = format!("shots/contest-{name}-{}.png", size.x);
            game.shot().unwrap().save(repository().join(path)).unwrap();
        }
    }
}

#[test]
fn a_won_round_is_a_challenge_whose_result_is_told() {
    for (name, definition) in GENRES {
        let script = read(&format!("examples/{name}/tests/win.play"));
        let mut ada = start(definition, PlaytestOptions::default());
        ada.context(|cx| cx.player().set_name("Ada"));
        ada.play(&format!("{script}\nwait 200\ntap Share")).unwrap();
        let call = ada.host_calls().pop().unwrap();
        let link = format!("test:{}", &call[call.rfind('?').unwrap()..]);

        // Another seed of his own, and the same input: only the link can make it the same round.
        let mut bo = start(definition, PlaytestOptions::default().seed(77).launch_link(link));
        bo.wait(60);
        keep(&mut bo, &format!("{name}-title"));
        bo.play(&script.replacen("tap \"Play\"", "tap Challenge", 1)).unwrap();
        bo.wait(260);
        assert!(says(&bo, "Ada stays ahead"), "{name}: {:?}", bo.hud());
        keep(&mut bo, &format!("{name}-result"));

        ada.play("tap Scores\nwait 60").unwrap();
        keep(&mut ada, &format!("{name}-scores"));
        ada.play("tap Back\nwait 30\ntap \"Play again\"\nwait 1").unwrap();
        if name != "puzzle" {
            ada.play("wait 200\nkey down KeyS\nwait 60").unwrap();
            assert!(says(&ada, "Your best"), "{name}: {:?}", ada.hud());
            keep(&mut ada, &format!("{name}-ghost"));
        }
    }
}

#[test]
fn a_round_outlasts_a_reload_and_still_verifies() {
    for (name, definition) in GENRES {
        let storage = PlaytestStorage::new();
        let mut game = start(definition, PlaytestOptions::default().storage(storage.clone()));
        let script = read(&format!("examples/{name}/tests/win.play"));
        let lines: Vec<&str> = script.lines().collect();
        game.play(&lines[..lines.len() / 3].join("\n")).unwrap();
        let state = |game: &Playtest| {
            ["score", "distance", "pieces", "x"].map(|it| game.state().get(it).cloned())
        };
        let before = state(&game);
        game.close();

        let mut game = start(definition, PlaytestOptions::default().storage(storage).seed(5));
        game.play("wait 30\ntap Continue\nwait 1").unwrap();
        assert_eq!((phase(&game), state(&game)), ("paused".into(), before), "{name}");
        assert_eq!(game.warnings(), [""; 0]);
    }
}

/// A veteran's saves, hints and settings are no part of a run.
#[test]
fn a_daily_fight_with_pauses_and_resizes_verifies_whatever_is_saved() {
    let storage = PlaytestStorage::new();
    storage.set(
        "save.shooter",
        "crescent-save 1 1\n{\"best_score\":9,\"furthest_wave\":3,\"auto_aim\":false}",
    );
    storage.set("save.settings", "crescent-save 1 1\n{\"muted\":true,\"knows_how\":true}");
    let mut verified = 0;
    for seed in 1..=4 {
        let options =
            PlaytestOptions::default().storage(storage.duplicate()).seed(seed).language("ja");
        let (mut random, mut size) = (Random::new(seed), options.size);
        let mut game = start(shooter::GAME, options);
        game.play("wait 30\ntap Daily").unwrap();
        while game.steps() < 20_000 && game.last_run().is_none() {
            act_at_random(&mut game, &mut random, &mut size);
            game.wait(20);
        }
        if game.last_run().is_some() {
            game.verify_run().unwrap();
            verified += 1;
        }
    }
    assert!(verified >= 2, "only {verified} runs ended");
}

/// Sends actions by keys, as a cheat can with no button.
#[test]
fn an_action_that_no_button_offers_is_refused() {
    let send = |game: &mut Playtest, action: &'static str| {
        game.context(|cx| cx.bind(action, Key::F9));
        game.play("key down F9\nwait 1\nkey up F9\nwait 2").unwrap();
        game.context(|cx| cx.unbind(action));
    };
    for (name, definition) in GENRES {
        let mut game = start(definition, PlaytestOptions::default());
        game.set_offers(&[Offer::Rewards]);
        game.play("tap Play\nwait 30").unwrap();
        for action in ["next", "restart", "play", "daily", "scores", "second-chance", "quit"] {
            let steps = game.context(|cx| cx.steps());
            send(&mut game, action);
            assert!(
                phase(&game) == "playing" && game.context(|cx| cx.steps()) > steps,
                "{name}: {action}"
            );
        }
        game.tap("Pause").unwrap();
        for action in ["next", "second-chance", "play"] {
            send(&mut game, action);
            assert_eq!(phase(&game), "paused", "{name}: {action}");
        }
    }
}
