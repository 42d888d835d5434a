//! What every genre's tests share.

use crescent::prelude::*;
use crescent::{Definition, Playtest, PlaytestOptions};
use crescent_tests::{act_at_random, assert_replays, game_folder, repository};

/// A file of the repository.
pub fn read(path: &str) -> String {
    std::fs::read_to_string(repository().join(path)).unwrap()
}

/// Starts a game with this `game.toml`, and these files beside it.
pub fn start_with(
    game: Definition,
    config: &str,
    files: &[(&str, &[u8])],
    options: PlaytestOptions,
) -> Result<Playtest> {
    let folder = game_folder("", &[files, &[("game.toml", config.as_bytes())]].concat());
    Playtest::with(game, options.folder(folder.path().to_owned()))
}

pub fn start(game: Definition, config: &str) -> Playtest {
    start_with(game, config, &[], PlaytestOptions::default()).unwrap()
}

/// Each case replaces some text of the config, and gives what the error must say after the line of that text.
#[track_caller]
pub fn assert_refuses(game: Definition, config: &str, cases: &[(&str, &str, &str)]) {
    for (from, to, expected) in cases {
        let place = config.find(from).unwrap_or_else(|| panic!("the config has no {from:?}"));
        let line = config[..place].matches('\n').count() + 1;
        let error = refusal(game, &config.replacen(from, to, 1));
        assert!(
            error.starts_with(&format!("assets/game.toml:{line}: {expected}")),
            "{to}: {error}"
        );
    }
}

#[track_caller]
pub fn refusal(game: Definition, config: &str) -> String {
    let started = start_with(game, config, &[], PlaytestOptions::default());
    started.err().expect("the config was accepted").to_string()
}

pub fn phase(game: &Playtest) -> String {
    game.text("phase")
}

/// Plays ten minutes at random, most of them in a round, and replays them.
pub fn assert_survives_ten_minutes(game: Definition) {
    const STEPS: u64 = 10 * 60 * 60;
    let options = PlaytestOptions::default();
    let (mut random, mut size) = (Random::new(7), options.size);
    let mut playtest = Playtest::with(game, options).unwrap();
    let mut played = 0;
    while playtest.steps() < STEPS {
        let before = playtest.steps();
        act_at_random(&mut playtest, &mut random, &mut size);
        if phase(&playtest) == "playing" {
            playtest.wait(random.range(0..20));
            played += playtest.steps() - before;
        }
    }
    assert!(played > STEPS / 2, "only {played} steps were in a round");
    assert_eq!(playtest.warnings(), [""; 0]);
    assert_replays(game, &playtest, "ten minutes at random");
}

/// One bot's way through a whole game.
#[derive(Default)]
pub struct Career {
    pub seconds: f64,
    pub rounds: u32,
    pub wins: u32,
}

impl Career {
    /// Reading a result and choosing what to play next takes a person about this many seconds.
    const BETWEEN_ROUNDS: f64 = 8.0;

    pub fn add(&mut self, seconds: f64, won: bool) {
        self.seconds += seconds + Self::BETWEEN_ROUNDS;
        self.rounds += 1;
        self.wins += u32::from(won);
    }

    pub fn print(&self, genre: &str, skill: &str, all: u32) {
        let Self { seconds, rounds, wins } = self;
        println!(
            "{genre}, {skill}: {wins} of {all} in {:.0} minutes and {rounds} rounds",
            seconds / 60.0
        );
    }
}

/// Saves pictures upright and sideways where `CRESCENT_SHOTS` is set, for looking at.
pub fn show(game: &mut Playtest, name: &str) {
    let Some(folder) = std::env::var_os("CRESCENT_SHOTS") else { return };
    for size in [vec2(844.0, 390.0), vec2(390.0, 844.0)] {
        game.resize(size);
        game.wait(8);
        let path = std::path::Path::new(&folder).join(format!("{name}-{}.png", size.x));
        game.shot().unwrap().save(path).unwrap();
    }
}

/// On a phone that is held sideways, each of these is wholly above the dialog's buttons.
#[track_caller]
pub fn assert_fit_sideways(game: &mut Playtest, words: &[&str]) {
    game.resize(vec2(844.0, 390.0));
    game.wait(60);
    let hud = game.hud();
    let find = |words: &str| {
        let found = hud.iter().rfind(|element| element.label.contains(words));
        found.unwrap_or_else(|| panic!("no {words:?} in {hud:?}")).rect
    };
    for words in words {
        assert!(find(words).max.y <= find("Play again").min.y, "{words:?} in {hud:?}");
    }
    game.resize(PlaytestOptions::default().size);
}
