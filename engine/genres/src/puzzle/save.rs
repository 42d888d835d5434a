//! The stars and scores that are kept from run to run.

use super::LevelConfig;
use crate::common::Progress;
use crescent::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Best {
    pub stars: u32,
    pub score: u32,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Save {
    /// The levels that were won, by name.
    levels: Map<String, Best>,
    /// The offers of more moves that stars have paid for.
    pub offers_taken: u32,
}

impl Progress for Save {
    const SLOT: &'static str = "puzzle";

    fn merge(&mut self, other: Self) {
        self.offers_taken = self.offers_taken.max(other.offers_taken);
        other.levels.into_iter().for_each(|(name, best)| self.record(&name, best));
    }
}

impl Save {
    pub fn record(&mut self, level: &str, won: Best) {
        let best = self.levels.entry(level.into()).or_default();
        *best = Best { stars: best.stars.max(won.stars), score: best.score.max(won.score) };
    }

    /// The best of each of these levels, in their order.
    pub fn bests(&self, levels: &[LevelConfig]) -> Vec<Best> {
        let best = |level: &LevelConfig| self.levels.get(&level.name).copied().unwrap_or_default();
        levels.iter().map(best).map(|best| Best { stars: best.stars.min(3), ..best }).collect()
    }
}
