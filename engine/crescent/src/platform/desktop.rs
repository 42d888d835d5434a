//! A game's own program on Linux, macOS or Windows: a window, or a headless run.

use super::headless::{self, Play, Player, PlaytestOptions, parse_size};
use crate::error::{Error, Result};
use crate::game::Definition;
use crate::math::Vec2;
use std::convert::Infallible;
use std::path::PathBuf;
use std::time::Duration;

/// In seconds.
const USUAL_TIME_LIMIT: f64 = 60.0;
const LONGEST_TIME_LIMIT: f64 = 3600.0;
const MOST_MONKEY_STEPS: u64 = 1_000_000;

/// Plays a game. It is all that a game's `main` does.
pub fn run(game: Definition) {
    if let Err(error) = run_with_arguments(game) {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}

/// The flags that both modes take.
pub(super) struct Settings {
    pub folder: PathBuf,
    pub seed: Option<u64>,
    pub size: Option<Vec2>,
    pub launch_link: Option<String>,
    pub language: Option<String>,
    pub record: Option<PathBuf>,
}

fn run_with_arguments(game: Definition) -> Result {
    let mut arguments = pico_args::Arguments::from_env();
    let mode = arguments.subcommand()?;
    let mut path = |flag| {
        arguments.opt_value_from_os_str(flag, |path| Ok::<_, Infallible>(PathBuf::from(path)))
    };
    let (folder, record) =
        (path("--folder")?.unwrap_or_else(|| game.origin.folder.into()), path("--record")?);
    let (script, replay, out) = (path("--script")?, path("--replay")?, path("--out")?);
    let (trace, write) = (path("--trace")?, path("--write")?);
    let player = player(&mut arguments, replay)?;
    let time_limit = arguments.opt_value_from_str("--time-limit")?.unwrap_or(USUAL_TIME_LIMIT);
    if !(time_limit > 0.0 && time_limit <= LONGEST_TIME_LIMIT) {
        return Err(Error::new(format!(
            "--time-limit is {time_limit}; it must be over 0 and at most {LONGEST_TIME_LIMIT} seconds"
        )));
    }
    let pixel_ratio = arguments.opt_value_from_str("--pixel-ratio")?.unwrap_or(1.0);
    if !(0.25..=8.0).contains(&pixel_ratio) {
        return Err(Error::new(format!(
            "--pixel-ratio is {pixel_ratio}; it must be from 0.25 to 8"
        )));
    }
    let minimal_gpu = match arguments.opt_value_from_str::<_, String>("--gpu")?.as_deref() {
        None | Some("default") => false,
        Some("minimal") => true,
        Some(other) => {
            return Err(Error::new(format!("--gpu is {other:?}; it must be default or minimal")));
        }
    };
    record.as_deref().map_or(Ok(()), headless::check_recording_path)?;
    let settings = Settings {
        seed: arguments.opt_value_from_str("--seed")?,
        size: arguments.opt_value_from_fn("--size", parse_size)?,
        launch_link: arguments.opt_value_from_str("--launch")?,
        language: arguments.opt_value_from_str("--language")?,
        folder,
        record,
    };
    let player = match (mode.as_deref(), &script, player, arguments.finish().is_empty()) {
        #[cfg(window)]
        (None | Some("run"), None, None, true) => return super::window::open(game, settings),
        #[cfg(not(window))]
        (None | Some("run"), None, None, true) => {
            return Err(Error::new(
                "this build has no window; use `crescent run`, or add `--features crescent/window`",
            ));
        }
        (Some("play"), Some(_), None, true) => Player::Script,
        (Some("play"), None, Some(player), true) => player,
        (Some("play"), _, Some(player), true) if !matches!(player, Player::Replay(_)) => player,
        _ => {
            return Err(Error::new(
                "expected `run`, `play --script FILE` or `play --replay FILE`; `crescent play --help` lists the flags",
            ));
        }
    };
    let defaults = PlaytestOptions::default();
    let (seed, size) =
        (settings.seed.unwrap_or(defaults.seed), settings.size.unwrap_or(defaults.size));
    let language = settings.language.unwrap_or_else(|| defaults.language.clone());
    let options = defaults
        .language(language)
        .seed(seed)
        .size(size)
        .pixel_ratio(pixel_ratio)
        .launch_link(settings.launch_link)
        .folder(settings.folder);
    let (record, time_limit) = (settings.record, Duration::from_secs_f64(time_limit));
    Play { game, player, script, options, out, record, trace, write, time_limit, minimal_gpu }.run()
}

/// What plays besides a script, if anything does.
fn player(arguments: &mut pico_args::Arguments, replay: Option<PathBuf>) -> Result<Option<Player>> {
    let monkey = arguments.opt_value_from_str("--monkey")?;
    if let Some(steps) = monkey.filter(|steps| !(1..=MOST_MONKEY_STEPS).contains(steps)) {
        return Err(Error::new(format!(
            "--monkey is {steps}; it must be from 1 to {MOST_MONKEY_STEPS} steps"
        )));
    }
    let given = [
        replay.map(Player::Replay),
        arguments.opt_value_from_str("--find")?.map(Player::Find),
        monkey.map(Player::Monkey),
        arguments.contains("--interactive").then_some(Player::Interactive),
    ];
    let mut given = given.into_iter().flatten();
    match (given.next(), given.next()) {
        (player, None) => Ok(player),
        _ => Err(Error::new("give only one of --replay, --find, --monkey and --interactive")),
    }
}
