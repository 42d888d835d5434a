//! The best times and places that a player has had.

use super::Race;
use crate::common::Progress;
use crescent::prelude::*;
use serde::{Deserialize, Serialize};

/// Lower is better for all of them: seconds for a lap or a race, and the place in a class.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Records {
    bests: Map<String, f32>,
}

impl Progress for Records {
    const SLOT: &'static str = "race";

    fn merge(&mut self, other: Self) {
        for (key, value) in other.bests {
            self.keep(key, value);
        }
    }
}

impl Records {
    pub fn best(&self, key: &str) -> Option<f32> {
        self.bests.get(key).copied()
    }

    /// Saves a result if it is the best so far, and says whether it was.
    pub fn note(&mut self, cx: &mut Context, key: String, value: f32) -> bool {
        let is_best = self.keep(key, value);
        if is_best {
            self.save(cx);
        }
        is_best
    }

    fn keep(&mut self, key: String, value: f32) -> bool {
        let is_best = value < self.best(&key).unwrap_or(f32::MAX);
        if is_best {
            self.bests.insert(key, value);
        }
        is_best
    }
}

/// What the records say of the chosen class.
#[derive(Clone, Copy, Default)]
pub struct Bests {
    pub lap: Option<f32>,
    pub race: Option<f32>,
    /// How many classes can be chosen.
    pub open_classes: usize,
}

impl Race {
    /// Times are known by the lap's length too, so that those from another track do not count.
    pub(super) fn lap_key(&self) -> String {
        format!("lap {} m {}", self.course.length as u32, self.config.classes[self.class].name)
    }

    pub(super) fn race_key(&self) -> String {
        format!("{} x {}", self.config.laps, self.lap_key())
    }

    pub(super) fn place_key(&self, class: usize) -> String {
        format!("place {}", self.config.classes[class].name)
    }

    pub(super) fn read_records(&mut self) {
        let is_won = |&class: &usize| {
            let best = self.records.best(&self.place_key(class));
            best.is_some_and(|place| place as u32 <= self.config.win_place)
        };
        let classes = self.config.classes.len();
        self.bests = Bests {
            lap: self.records.best(&self.lap_key()),
            race: self.records.best(&self.race_key()),
            open_classes: (0..classes).rfind(is_won).map_or(1, |class| classes.min(class + 2)),
        };
        // A backend cannot know which classes a player has opened, so each has its own board.
        if self.menus.has_runs() {
            self.menus.set_board(&format!("time-{}", self.class + 1), ScoreStyle::Time);
        }
    }
}
