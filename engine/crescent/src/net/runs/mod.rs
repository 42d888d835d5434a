//! Runs: rounds that the backend replays, and the ghosts and challenges that come of them.

mod bests;
mod challenge;
mod courier;
mod ghost;
mod shares;
mod state;
pub(crate) mod tape;
mod taped;
mod unfinished;

pub use ghost::Ghost;
pub(crate) use state::{Next, RunState};
pub(crate) use tape::{Heading, Move, Playback, Tape};

use super::{Leaderboard, LeaderboardEntry, Leaderboards, json};
use crate::host::Call;
use crescent_protocol::{BoardKind, Verdict, limits};
use serde::Serialize;
use serde::de::DeserializeOwned;
use state::{Errand, Seed, Wish};

/// Rounds whose scores the backend proves by replaying them. Get it with [`Context::runs`](crate::Context::runs).
///
/// A run is a fresh start: the game is dropped, and [`Game::start`](crate::Game::start) is called again with a
/// new seed and an empty world. Saves, boards, the room and the music carry on. The backend starts its own copy
/// in the same way, with no saves, so a run's rules must depend only on its setup, its seed and its input.
pub struct Runs<'a> {
    pub(crate) state: &'a mut RunState,
    pub(crate) boards: &'a mut Leaderboards,
}

/// The run that a game was started for.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    seed: u64,
    is_daily: bool,
    setup: String,
    is_live: bool,
}

impl Run {
    /// What [`Runs::begin`] was given. It may come from a link or a cheat, so check it, as you would an action.
    pub fn setup<T: DeserializeOwned>(&self) -> Option<T> {
        Some(json::decode(&self.setup).ok()?.value)
    }

    /// The seed of [`Context::random`](crate::Context::random) in this run.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether the seed is the day's, which all players share.
    pub fn is_daily(&self) -> bool {
        self.is_daily
    }

    /// Whether its input comes from a tape: it is being watched, checked by the backend, or caught up with
    /// after [`Runs::resume`]. Count no rewards meanwhile.
    pub fn is_replay(&self) -> bool {
        !self.is_live
    }
}

/// Where the latest run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RunStatus {
    /// There is none, or it was abandoned.
    Idle,
    /// It waits for the backend: for a seed, a ghost or a run to watch.
    Starting,
    /// It is being played.
    Playing,
    /// It has finished, and waits for the backend's verdict. It is sent until it has one, even after a restart.
    Checking,
    /// The backend replayed it to the same score.
    Verified,
    /// It counts on this device alone: there is no backend, or none could be reached when it began.
    OnDevice,
    /// The backend would not take it. A warning gives the reason.
    Refused,
    /// The ghost or the run that was asked for could not be had.
    Unavailable,
}

impl<'a> Runs<'a> {
    /// Starts the game afresh for a run with a new seed, at once or as soon as the backend has given one. With no
    /// answer in 2.5 seconds, it begins anyway and stays on the device. `setup` is any small value that the run
    /// needs, such as its level: at most 256 bytes of JSON.
    pub fn begin<T: Serialize + DeserializeOwned>(&mut self, setup: &T) {
        self.begin_with(Seed::Fresh, json::encode(setup));
    }

    /// The same, with the seed of the day. Its score goes to the board's [daily](Leaderboard::daily_seed) twin.
    pub fn begin_daily<T: Serialize + DeserializeOwned>(&mut self, setup: &T) {
        self.begin_with(Seed::Daily, json::encode(setup));
    }

    /// Begins another run like the last: with its setup and its rival, and its seed if that was a day's or a
    /// challenge's.
    pub fn again(&mut self) {
        if let Some(wish) = self.state.wish.clone().filter(|_| self.may_begin()) {
            self.state.ask_for(wish);
        }
    }

    /// The challenge in the link that opened the game, if any.
    pub fn challenge(&self) -> Option<&Ghost> {
        self.state.challenge.as_ref()
    }

    /// Begins a run with the challenge's seed, setup and ghost. Since the seed was known beforehand, the run goes
    /// on no board, unless it is today's.
    pub fn accept_challenge(&mut self) {
        if let Some(rival) = self.state.challenge.clone().filter(|_| self.may_begin()) {
            let (seed, setup) = (Seed::Given(rival.seed, rival.day), rival.setup.clone());
            self.state.ask_for(Wish { seed, setup, rival: Some(rival) });
        }
    }

    /// Begins a run with the setup of a verified board's row, and that row's ghost beside it.
    pub fn begin_beside(&mut self, board: Leaderboard, row: &LeaderboardEntry) {
        let errand =
            Errand::RivalGhost { name: row.name.clone(), is_daily: board.kind == BoardKind::Daily };
        self.fetch(errand, "ghosts", board, row);
    }

    /// Shows the run behind a verified board's row, in a copy of the game that saves nothing. When it ends or
    /// the player touches anything, this game goes on from where it was.
    pub fn watch(&mut self, board: Leaderboard, row: &LeaderboardEntry) {
        self.fetch(Errand::RunToWatch { name: row.name.clone() }, "runs", board, row);
    }

    /// Whether a run was still being played when the game was last closed or reloaded.
    pub fn can_resume(&self) -> bool {
        self.state.unfinished.is_some() && !self.state.is_playing()
    }

    /// Goes on with that run. The game starts afresh and is given all the run's input at once, and then hears
    /// that it is active. The run can still be verified.
    pub fn resume(&mut self) {
        if self.can_resume() && self.may_begin() {
            self.state.resume();
        }
    }

    /// The run that this game was started for. Look at it in `start`.
    pub fn current(&self) -> Option<&Run> {
        self.state.current.as_ref()
    }

    /// Where the latest run stands.
    pub fn status(&self) -> RunStatus {
        if self.state.errand.is_some() { RunStatus::Starting } else { self.state.status }
    }

    /// Ends the run with its score. The backend takes both the board and the score from its own replay of this
    /// call. True when it is the player's best on this device.
    pub fn finish<'b>(&mut self, board: impl Into<Leaderboard<'b>>, score: impl Into<f64>) -> bool {
        self.finish_on(board.into(), score.into())
    }

    /// Ends the run with no score, as when the player leaves it.
    pub fn abandon(&mut self) {
        if self.state.is_playing() {
            self.state.tape = None;
            self.state.status = RunStatus::Idle;
            self.state.forget_unfinished();
        }
    }

    /// Leaves up to 16 numbers for this run's ghost, such as the player's place. Call it once in each step in
    /// which the world moves. They are kept to 1/256, ten times a second, and a ghost moves evenly between those.
    pub fn trace<const N: usize>(&mut self, numbers: [f32; N]) {
        const { assert!(N >= 1 && N <= 16, "a trace has from 1 to 16 numbers") };
        let state = &mut *self.state;
        if state.is_playing() {
            if !state.trail.trace(&numbers) {
                state.link.warn(&[
                    "Runs::trace must be given the same count of numbers throughout a run",
                ]);
            }
            if let Some(ghost) = &mut state.ghost {
                ghost.steps = state.trail.steps;
            }
        }
    }

    /// The run to show beside this one: the challenge's or the chosen row's, or else the player's own best with
    /// this setup. The backend has none, so it must not change the rules.
    pub fn ghost(&self) -> Option<&Ghost> {
        self.state.ghost.as_ref()
    }

    /// Once the run has finished, whether its score is better than its ghost's.
    pub fn beat_ghost(&self) -> Option<bool> {
        Some(self.ghost()?.is_beaten_by(self.state.verdict.as_ref()?.score))
    }

    /// Offers the player a link that challenges others to beat the run that has finished, as
    /// [`Host::share`](crate::shell::Host::share) does. It carries the seed, the setup, the score and the
    /// player's name, and with a backend leads to the ghost.
    pub fn share(&mut self, text: impl std::fmt::Display) {
        self.state.to_share = self.state.verdict.as_ref().map(|_| text.to_string());
    }

    /// A replay is of one run, and a second press while one is starting is the same wish.
    fn may_begin(&self) -> bool {
        self.state.errand.is_none() && self.current().is_none_or(|run| run.is_live)
    }

    fn begin_with(&mut self, seed: Seed, setup: serde_json::Result<String>) {
        let fault = match setup {
            Ok(setup) if setup.len() > limits::SETUP_BYTES => "is over 256 bytes of JSON".into(),
            Ok(setup) if self.may_begin() => {
                return self.state.ask_for(Wish { seed, setup, rival: None });
            }
            Ok(_) => return,
            Err(error) => format!("cannot be written: {error}"),
        };
        self.state.link.warn(&["no run begins: its setup ", &fault]);
    }

    fn fetch(&mut self, errand: Errand, part: &str, board: Leaderboard, row: &LeaderboardEntry) {
        if !self.may_begin() || self.state.is_playing() {
            return;
        }
        if !row.is_verified || !limits::is_key(board.name) || !limits::is_key(&row.player) {
            self.state.status = RunStatus::Unavailable;
            return;
        }
        let route = format!("boards/{}/{part}/{}?{}", board.name, row.player, board.query());
        let serial = self.state.wait_for(errand);
        self.state.link.call(Call::FetchRun { serial, route });
    }

    fn finish_on(&mut self, board: Leaderboard, score: f64) -> bool {
        let state = &mut *self.state;
        if !state.is_playing() || !state.link.accepts("leaderboard", board.name) {
            return false;
        }
        if !score.is_finite() {
            // `crescent backend` knows a game that has runs by these words in its wasm.
            state.link.warn(&["Runs::finish was given NaN or infinity, and did nothing"]);
            return false;
        }
        let verdict = Verdict { board: board.name.into(), lowest_first: board.lowest_first, score };
        state.trail.score = score;
        state.trail.lowest_first = board.lowest_first;
        state.status =
            if state.ticket.is_some() { RunStatus::Checking } else { RunStatus::OnDevice };
        let is_ranked =
            !state.wish.as_ref().is_some_and(|wish| matches!(wish.seed, Seed::Given(..)));
        let mut is_record = false;
        if is_ranked {
            state.bests.offer(&state.link, &state.trail);
            // A daily run belongs to the day of its seed.
            let made = state.trail.day.map_or(state.now, |day| day.saturating_mul(24 * 60 * 60));
            is_record = self.boards.keep(
                Leaderboard::of_run(&verdict, state.trail.day.is_some()),
                score,
                made,
            );
        }
        state.verdict = Some(verdict);
        state.forget_unfinished();
        is_record
    }
}
