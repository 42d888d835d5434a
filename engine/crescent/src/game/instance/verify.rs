//! Replaying a run from its tape alone, as the backend does.

use super::Instance;
use crate::collections::{Digest, Set};
use crate::game::Context;
use crate::game::runs::start_run;
use crate::game::session::Session;
use crate::host::Signal;
use crate::net::runs::{Move, Playback};
use crescent_protocol::{Problem, Replayed, SKETCH_SIZE, Terms, limits};

/// A run that is part of the way through its replay.
pub(crate) struct Verification {
    session: Session,
    run: Playback,
    sketch: Vec<u32>,
}

fn problem(error: &str, message: impl Into<String>) -> Problem {
    Problem { error: error.into(), message: message.into() }
}

fn damaged() -> Problem {
    problem("bad_run", "the run is cut short or damaged, or a later engine made it")
}

impl Instance {
    /// Asks for the files of every load group, any of which a run may use.
    pub fn load_all_groups(&self) {
        self.assets.catalog().groups.iter().for_each(|name| self.assets.load_group(name));
    }

    #[cfg(desktop)]
    pub fn definition(&self) -> crate::Definition {
        self.definition
    }

    #[cfg(desktop)]
    pub fn last_run(&mut self) -> Option<(Vec<u8>, crescent_protocol::Verdict)> {
        self.world()?.pieces.get::<crate::net::runs::RunState>()?.last.clone()
    }

    /// Refuses whatever can be told from the tape alone, and then starts the game. All files must be in.
    pub fn verify(&self, tape: Vec<u8>, terms: Option<&Terms>) -> Result<Verification, Problem> {
        let run = Playback::new(tape).ok_or_else(damaged)?;
        let (mut hashes, mut away, mut date) = (Set::new(), 0_u64, run.heading.date.unix_seconds());
        let steps = run.clone().survey(|step, signals| {
            for signal in signals {
                if let Signal::Date(now) = signal {
                    // A game that is being played hears of every second, however slow its device.
                    let gap = now.unix_seconds().saturating_sub(date);
                    away = away.saturating_add(if gap > 2 { gap as u64 } else { 0 });
                    date = now.unix_seconds();
                }
                hashes.extend(input_hash(step, signal));
                if hashes.len() > SKETCH_SIZE {
                    hashes.pop_last();
                }
            }
        });
        let steps = steps.ok_or_else(damaged)?;
        if steps > limits::RUN_STEPS {
            return Err(problem(
                "too_long",
                format!("a run has at most {} steps", limits::RUN_STEPS),
            ));
        }
        if let Some(terms) = terms {
            if terms.seed != format!("{:x}", run.heading.seed) || terms.day != run.heading.day {
                return Err(problem("wrong_seed", "the run was not played with its ticket's seed"));
            }
            terms.check_time(steps, away).map_err(|(error, message)| problem(error, message))?;
        }
        let mut cx = Context::for_replay(&run.heading, &self.assets, &Default::default(), "");
        cx.launch.is_unheard = true;
        let session = start_run(self.definition.start, cx, &run.heading);
        let session = session
            .map_err(|error| problem("game_failed", format!("the game did not start: {error}")))?;
        Ok(Verification { session, run, sketch: hashes.into_iter().collect() })
    }
}

/// Two people hardly ever press the same key in the same step, or touch the very same place.
fn input_hash(step: u32, signal: &Signal) -> Option<u32> {
    let mut digest = Digest::new();
    match signal {
        Signal::Pointer(pointer) => digest.floats(&pointer.position.to_array()),
        Signal::Action { .. }
        | Signal::Axis { .. }
        | Signal::Number { .. }
        | Signal::Key { .. }
        | Signal::Device(_) => {
            digest.word(step.into());
            digest.bytes(&postcard::to_allocvec(signal).ok()?);
        }
        _ => return None,
    }
    Some(digest.finish() as u32)
}

impl Verification {
    /// Replays up to so many steps. `None` while there are more.
    pub fn advance(&mut self, steps: u32) -> Option<Result<Replayed, Problem>> {
        let mut requests = Vec::new();
        for _ in 0..steps {
            let Some(next) = self.run.advance() else { return Some(Err(damaged())) };
            let state = self.session.cx.run_state();
            match (next, state.verdict.clone()) {
                (Move::End, Some(verdict)) => {
                    let (sketch, ghost) =
                        (std::mem::take(&mut self.sketch), state.trail().encode());
                    return Some(Ok(Replayed { verdict, sketch, ghost }));
                }
                (Move::Step, None) if state.is_playing() => self.session.step(&self.run.signals),
                (Move::Shell(change), None) if state.is_playing() => {
                    self.session.shell_changed(change)
                }
                _ => {
                    let message = "the replay does not finish where the run did; a run's rules must depend only on its setup, its seed and its input";
                    return Some(Err(problem("not_finished", message)));
                }
            }
            self.session.cx.outbox.drain(&mut requests);
            requests.clear();
        }
        None
    }
}
