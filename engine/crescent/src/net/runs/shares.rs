//! Runs whose link has been shared. Each is noted on the device until the backend has been told to keep its ghost.

use super::courier::{Courier, own_part};
use crate::host::{Call, Launch};
use crate::net::link::{Link, Turn, encode_record, stored_records};

const KEY: &str = "shared.";

#[derive(Default)]
pub(super) struct Shares {
    runs: Vec<String>,
    turn: Turn,
}

impl Shares {
    pub fn new(launch: &Launch) -> Self {
        Self { runs: stored_records(launch, KEY), turn: Turn::default() }
    }

    pub fn add(&mut self, link: &Link, id: &str) {
        link.store(&[KEY, own_part(id)], encode_record(&id));
        self.runs.push(id.to_owned());
    }

    pub fn send(&mut self, link: &Link, step: u64, courier: &Courier) {
        // The backend has no ghost of a run that it has yet to judge.
        let judged = self.runs.iter().find(|id| !courier.holds(id));
        if let Some(id) = judged.filter(|_| link.has_backend && self.turn.is_due(step)) {
            self.turn.begin();
            link.call(Call::KeepGhost(id.clone()));
        }
    }

    /// A refusal is an answer too: the ghost is gone, and asking again would not bring it back.
    pub fn hear(&mut self, link: &Link, step: u64, id: &str, is_answered: bool) {
        if is_answered {
            self.turn.rest_until(step);
            self.runs.retain(|run| run != id);
            link.store(&[KEY, own_part(id)], Vec::new());
        } else {
            self.turn.fail(step);
        }
    }
}
