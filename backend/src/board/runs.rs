//! The runs behind a verified board's rows. One is stored under its place, for as long as any ranking has that.

use super::Board;
use crate::database::values;
use crate::refusal::{Outcome, Refusal};
use crescent_protocol::is_copy;
use serde::{Deserialize, Serialize};
use worker::Response;

/// The digits of a place that stand for its score.
const SCORE_DIGITS: usize = 16;

/// Comes with the ghost's bytes, and then the run's.
#[derive(Serialize, Deserialize)]
pub struct RunParts {
    pub sketch: Vec<u32>,
    pub ghost_length: usize,
    /// Seconds since it ended. Its score's age is another, which only chooses the day that it counts for.
    pub age: u32,
}

impl Board {
    /// A copy has the score of its original, so only the first runs with that score are looked at.
    pub(super) fn refuse_copy(&self, player: &str, place: &str, run: &RunParts) -> Outcome<()> {
        let select =
            "SELECT sketch FROM runs WHERE place > ? AND place < ? AND player != ? LIMIT 256";
        let score = &place[..SCORE_DIGITS];
        for sketch in self.database.texts(select, values![score, place, player])? {
            if is_copy(&serde_json::from_str::<Vec<u32>>(&sketch)?, &run.sketch) {
                return Err(Refusal::new(
                    422,
                    "copied_run",
                    "this run is a copy of another player's",
                ));
            }
        }
        Ok(())
    }

    pub(super) fn store_run(
        &self,
        player: &str,
        place: &str,
        run: &RunParts,
        bytes: &[u8],
    ) -> Outcome<()> {
        let (ghost, input) = bytes.split_at(run.ghost_length);
        let sketch = serde_json::to_string(&run.sketch)?;
        let row = values![place, player, sketch, ghost.to_vec(), input.to_vec()];
        self.database.run("INSERT INTO runs VALUES (?, ?, ?, ?, ?)", row).map(drop)
    }

    pub(super) fn run_at(&self, place: Option<String>, ghost: bool) -> Outcome {
        let select =
            format!("SELECT {} FROM runs WHERE place = ?", if ghost { "ghost" } else { "input" });
        let bytes = place.map(|place| self.database.bytes(&select, values![place])).transpose()?;
        let missing = || Refusal::new(404, "no_run", "this player has no run on this board");
        Ok(Response::from_bytes(bytes.flatten().ok_or_else(missing)?)?)
    }

    /// Deletes the run at a place that a ranking has given up, unless another still has it.
    pub(super) fn release_run(&self, place: &str) -> Outcome<()> {
        if self.database.number("SELECT 1 FROM runs WHERE place = ?", values![place])? == 0.0 {
            return Ok(());
        }
        for ranking in self.stored_rankings()? {
            let select = "SELECT 1 FROM scores WHERE ranking = ? AND place = ?";
            if self.database.number(select, values![ranking.id, place])? > 0.0 {
                return Ok(());
            }
        }
        self.database.run("DELETE FROM runs WHERE place = ?", values![place]).map(drop)
    }
}
