//! Answers each line of its input with one of its own. Runs are written in hexadecimal.
//!
//! - `play SEED HABITS [KEY]` plays a run with that seed, as the number `HABITS` says, and gives its score and input.
//! - `daily HABITS` does so with the seed of the day.
//! - `replay RUN` gives the score that the run's input earns, or `none`.

use crescent::prelude::*;
use crescent::{Playtest, PlaytestOptions};
use std::time::SystemTime;

fn play(mut game: Playtest, button: &str, habits: u64, key: Option<Key>) -> String {
    let mut random = Random::new(habits);
    game.wait(1);
    game.tap(button).unwrap();
    game.wait(1);
    key.into_iter().for_each(|key| game.key(key, true));
    while game.number("left") > 0.0 {
        let place = vec2(random.unit(), random.unit()) * 700.0;
        match random.range(0..12) {
            0 => game.resize(place),
            1 => {
                game.set_active(false);
                game.wait(random.range(0..600));
                game.set_active(true);
            }
            2 => game.play("key down KeyP\nwait 1\nkey up KeyP\nwait 20\nkey down KeyP\nwait 1\nkey up KeyP").unwrap(),
            3..6 => [PointerPhase::Down, PointerPhase::Up].into_iter().for_each(|phase| game.touch(1, phase, place)),
            _ => game.key(*random.pick(&[Key::KeyW, Key::KeyA, Key::KeyS, Key::KeyD]).unwrap(), random.chance(0.6)),
        }
        game.wait(random.range(1..12));
    }
    format!("{} {}", game.number("score"), hex::encode(game.last_run().unwrap()))
}

fn main() {
    let start = |options: PlaytestOptions| Playtest::with(test_runs::GAME, options).unwrap();
    let judge = start(PlaytestOptions::default());
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let answer = match line.split(' ').collect::<Vec<_>>()[..] {
            ["play", seed, habits, ref key @ ..] => {
                let options =
                    PlaytestOptions::default().launch_link(format!("test:?seed={seed}&over=0"));
                play(
                    start(options),
                    "Challenge",
                    habits.parse().unwrap(),
                    key.first().and_then(|code| Key::from_code(code)),
                )
            }
            ["daily", habits] => {
                let now = Date::new(SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64, 0);
                play(
                    start(PlaytestOptions::default().date(now)),
                    "Daily",
                    habits.parse().unwrap(),
                    None,
                )
            }
            ["replay", run] => judge
                .replay_run(&hex::decode(run).unwrap())
                .map_or("none".into(), |score| score.to_string()),
            _ => panic!("{line} is no command"),
        };
        println!("{answer}");
    }
}
