//! Runs: a ticket before one is played, and a verdict once the backend has replayed it.

use serde::{Deserialize, Serialize};

/// The body of `POST /v1/tickets`. With neither field, the backend draws a seed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TicketWish {
    /// Asks for the seed of the day.
    pub daily: bool,
    /// Asks for this seed, in hexadecimal. Such a run goes on no board.
    pub seed: Option<String>,
}

/// The answer to a [`TicketWish`]. Recordings store these fields by position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunTicket {
    /// Names the run in routes, as `PLAYER/RUN`.
    pub id: String,
    /// In hexadecimal.
    pub seed: String,
    /// For the seed of the day, the number of that day.
    pub day: Option<i64>,
    /// Goes back with the run. Only the backend can make one.
    pub ticket: String,
}

/// The first line of the body of `POST /v1/runs`. The run's bytes follow it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunNote {
    /// From the [`RunTicket`].
    pub ticket: String,
    /// The build of the game that it was played on.
    pub build: String,
    /// The player's name.
    pub name: String,
    /// Seconds since it ended.
    #[serde(default)]
    pub age: u32,
}

/// What a replay came to. Recordings store these fields by position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// The board that the game named.
    pub board: String,
    /// Whether the lowest score wins on it.
    pub lowest_first: bool,
    /// The score that the game gave.
    pub score: f64,
}

/// What the backend knows of a run, and holds its replay to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Terms {
    /// In hexadecimal.
    pub seed: String,
    /// As in the [`RunTicket`].
    pub day: Option<i64>,
    /// Seconds from the ticket to the run's arrival, by the backend's clock.
    pub seconds: f64,
    /// As in the [`RunNote`].
    pub age: u32,
    /// How many times slower than real time a device may play.
    pub slowest: f64,
}

impl Terms {
    /// Refuses a run of so many steps that cannot have been played in the time. `away` is the seconds for which
    /// the game was hidden, stalled or behind an ad.
    pub fn check_time(&self, steps: u32, away: u64) -> Result<(), (&'static str, String)> {
        /// Seconds for the ticket's and the run's journeys, and for the game to start.
        const SLACK: f64 = 30.0;
        let (length, took) = (f64::from(steps) / 60.0, self.seconds);
        let (error, took) = if took < length * 0.95 - 1.0 {
            ("too_quick", took)
        } else {
            let playing = took - f64::from(self.age) - away as f64;
            if playing <= length * self.slowest + SLACK {
                return Ok(());
            }
            ("too_slow", playing)
        };
        Err((error, format!("a run of {} s was played in {} s", length as u32, took as u32)))
    }
}

/// A verifier's answer to a run that it has replayed to its end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Replayed {
    /// The board and the score.
    pub verdict: Verdict,
    /// The smallest hashes of the run's inputs, in order. See [`is_copy`].
    pub sketch: Vec<u32>,
    /// The file from which another player's game shows this run as a ghost.
    pub ghost: Vec<u8>,
}

/// The most hashes in a sketch.
pub const SKETCH_SIZE: usize = 128;

/// Whether two sketches are of much the same input, whatever has been added to one of them.
pub fn is_copy(one: &[u32], other: &[u32]) -> bool {
    /// Two people may well do so little in just the same way.
    const LEAST_INPUTS: usize = 8;
    // A full sketch says nothing of the hashes past its last.
    let last = |sketch: &[u32]| sketch.get(SKETCH_SIZE - 1).copied().unwrap_or(u32::MAX);
    let end = last(one).min(last(other));
    let [one, other] = [one, other].map(|all| &all[..all.partition_point(|hash| *hash <= end)]);
    let shared = one.iter().filter(|hash| other.binary_search(hash).is_ok()).count();
    shared >= LEAST_INPUTS && shared * 4 >= one.len().min(other.len()) * 3
}

/// The seed of a day, counted in UTC from 1970. A game works it out alone when it has no backend.
pub fn daily_seed(day: i64) -> u64 {
    let mixed = (day as u64 ^ 0x6461_696c_7921).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ (mixed >> 31)
}
