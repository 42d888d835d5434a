//! Checking a playtest's run as the backend would, with no backend.

use super::Playtest;
use crate::error::{Error, Result};
use crate::game::{Instance, Verification};
use crate::platform::driver::Drivers;
use crescent_protocol::Verdict;

impl Playtest {
    /// The input of the latest run that has finished, as it is sent to a backend.
    pub fn last_run(&mut self) -> Option<Vec<u8>> {
        Some(self.instance.last_run()?.0)
    }

    /// Replays the latest run that has finished as a backend would, with no saves, and gives its score. The error
    /// says how the replay differs.
    pub fn verify_run(&mut self) -> Result<f64> {
        let (tape, claim) = self.instance.last_run().ok_or_else(|| {
            Error::new(
                "no run has finished; begin one with Runs::begin, and end it with Runs::finish",
            )
        })?;
        let found = self.verdict_of(tape)?;
        if found != claim {
            return Err(Error::new(format!(
                "the run scored {} on \"{}\", and its replay {} on \"{}\"; its rules must depend only on its setup, its seed and its input",
                claim.score, claim.board, found.score, found.board
            )));
        }
        Ok(found.score)
    }

    /// The score that a backend would take from a run's input, from any device.
    pub fn replay_run(&self, run: &[u8]) -> Result<f64> {
        Ok(self.verdict_of(run.to_vec())?.score)
    }

    fn verdict_of(&self, tape: Vec<u8>) -> Result<Verdict> {
        let launch = self.recording.borrow().launch.clone();
        let mut instance =
            Instance::new(self.instance.definition(), self.folder.catalog.clone(), launch);
        instance.load_all_groups();
        Drivers::new(vec![Box::new(self.folder.file_driver())]).exchange(&mut instance, drop);
        let replay = |mut verification: Verification| loop {
            if let Some(outcome) = verification.advance(u32::MAX) {
                break outcome;
            }
        };
        let replayed = instance.verify(tape, None).and_then(replay);
        Ok(replayed.map_err(|problem| Error::new(problem.message))?.verdict)
    }
}
