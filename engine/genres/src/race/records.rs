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

/// What the records say of the chosen race, and of all.
#[derive(Clone, Copy, Default)]
pub struct Bests {
    pub lap: Option<f32>,
    pub race: Option<f32>,
    /// How many classes can be chosen.
    pub open_classes: usize,
    pub stars: u32,
}

impl Race {
    /// Times are known by the lap's length too, so that those from another track do not count.
    pub(super) fn lap_key(&self) -> String {
        let class = &self.config.classes[self.entry.class].name;
        format!("lap {} m {class}", self.tracks[self.entry.track].metres)
    }

    pub(super) fn race_key(&self) -> String {
        format!("{} x {}", self.tracks[self.entry.track].laps, self.lap_key())
    }

    pub(super) fn place_key(&self, class: usize, track: usize) -> String {
        let class = &self.config.classes[class].name;
        match track {
            0 => format!("place {class}"),
            _ => format!("place {class} on {}", self.tracks[track].name),
        }
    }

    /// None for a race that has not been won.
    pub(super) fn stars_for(&self, class: usize, track: usize) -> u32 {
        let best = self.records.best(&self.place_key(class, track)).map(|place| place as u32);
        best.filter(|&place| place <= self.config.win_place)
            .map_or(0, |place| 4 - place.clamp(1, 3))
    }

    pub(super) fn open_tracks(&self, class: usize) -> usize {
        let all = self.tracks.len();
        let won = (0..all).rfind(|&track| self.stars_for(class, track) > 0);
        won.map_or(1, |track| all.min(track + 2))
    }

    pub(super) fn read_records(&mut self) {
        let (classes, tracks) = (self.config.classes.len(), self.tracks.len());
        let won = (0..classes).rfind(|&class| self.stars_for(class, 0) > 0);
        let races = 0..classes * tracks;
        self.bests = Bests {
            lap: self.records.best(&self.lap_key()),
            race: self.records.best(&self.race_key()),
            open_classes: won.map_or(1, |class| classes.min(class + 2)),
            stars: races.map(|race| self.stars_for(race / tracks, race % tracks)).sum(),
        };
        // A backend cannot know which classes a player has opened, so each has its own board.
        if self.menus.has_runs() {
            let board = match (self.entry.class + 1, self.entry.track + 1) {
                (class, 1) => format!("time-{class}"),
                (class, track) => format!("time-{class}-{track}"),
            };
            self.menus.set_board(&board, ScoreStyle::Time);
        }
    }
}
