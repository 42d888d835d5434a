//! Plays a level with no screen, so that a maker can measure how hard it is.

use super::PuzzleConfig;
use super::hints::Hint;
use super::level::Level;
use super::matches::Swap;
use super::round::{Beat, Outcome, Round};
use crescent::prelude::*;

/// How one go at a level ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// Whether the goals were met.
    pub won: bool,
    /// The swaps that were made.
    pub moves: u32,
    /// With what the spare moves brought.
    pub score: u32,
}

impl PuzzleConfig {
    /// Plays a level, counted from 0, by making the move that does most for its goals. It uses no boosters and no
    /// [`Rules`](crate::Rules). Try many seeds: the share that it wins says how hard the level is.
    pub fn try_level(&self, level: usize, seed: u64) -> Result<Trial> {
        self.play_level(level, seed, |hint| hint.best)
    }

    /// The same, by making only the moves that the hints show. Past the first few levels it should seldom win.
    pub fn try_hints(&self, level: usize, seed: u64) -> Result<Trial> {
        self.play_level(level, seed, |hint| hint.least)
    }

    fn play_level(&self, level: usize, seed: u64, pick: fn(Hint) -> Swap) -> Result<Trial> {
        if level >= self.levels.len() {
            return Err(Error::new(format!("there is no level {level}; they count from 0")));
        }
        let level = Level::read(self, level)
            .map_err(|fault| Error::new(format!("the config's {} {}", fault.field, fault.rule)))?;
        let (mut round, mut moves) = (Round::new(&level, self.points, Random::new(seed), 0.0), 0);
        loop {
            round.advance(round.now + 1.0);
            round.news.clear();
            match (round.beat, round.hint) {
                (Beat::Over(outcome), _) => {
                    return Ok(Trial { won: outcome == Outcome::Won, moves, score: round.score });
                }
                (_, Some(hint)) if round.all_left() > 0 => {
                    moves += u32::from(round.swap(pick(hint)))
                }
                _ => {}
            }
        }
    }
}
