//! Finished runs on their way to the backend. Each stays on the device until it has had its verdict.

use super::RunStatus;
use crate::host::{Call, Judgement, Launch};
use crate::net::link::{Link, Turn, encode_record, stored_records};
use crate::net::{Leaderboard, Leaderboards};
use crescent_protocol::{RunNote, RunTicket, Verdict};
use serde::{Deserialize, Serialize};

const KEY: &str = "waiting.";
/// Bytes of runs that may wait. Past that, the oldest is given up.
const ROOM: usize = 1536 * 1024;

#[derive(Serialize, Deserialize)]
pub(super) struct Parcel {
    pub ticket: RunTicket,
    pub build: String,
    pub claim: Verdict,
    pub ended: i64,
    pub tape: Vec<u8>,
}

impl Parcel {
    fn key(&self) -> String {
        [KEY, own_part(&self.ticket.id)].concat()
    }
}

/// A run's id without its player's, as it stands in the keys of stored records.
pub(super) fn own_part(id: &str) -> &str {
    id.rsplit('/').next().unwrap_or_default()
}

#[derive(Default)]
pub(super) struct Courier {
    parcels: Vec<Parcel>,
    /// The name that went with the one that is under way.
    sent_name: String,
    /// The ids of those that are not sent again until the game's next start.
    postponed: Vec<String>,
    turn: Turn,
}

impl Courier {
    pub fn new(launch: &Launch) -> Self {
        Self { parcels: stored_records(launch, KEY), ..Self::default() }
    }

    pub fn add(&mut self, link: &Link, parcel: Parcel) {
        link.store(&[&parcel.key()], encode_record(&parcel));
        self.parcels.push(parcel);
        while self.parcels.iter().map(|parcel| parcel.tape.len()).sum::<usize>() > ROOM {
            link.store(&[&self.parcels.remove(0).key()], Vec::new());
            link.warn(&["a run stays on this device: too many are waiting for the backend"]);
        }
    }

    /// Whether this run has yet to have its verdict.
    pub fn holds(&self, id: &str) -> bool {
        let ids = self.parcels.iter().map(|parcel| &parcel.ticket.id);
        ids.chain(&self.postponed).any(|held| held == id)
    }

    pub fn send(&mut self, link: &Link, step: u64, now: i64, name: &str) {
        if !link.has_backend {
            return;
        }
        if let Some(parcel) = self.parcels.first().filter(|_| self.turn.is_due(step)) {
            self.turn.begin();
            name.clone_into(&mut self.sent_name);
            let note = RunNote {
                ticket: parcel.ticket.ticket.clone(),
                build: parcel.build.clone(),
                name: name.to_owned(),
                age: now.saturating_sub(parcel.ended).clamp(0, u32::MAX.into()) as u32,
            };
            link.call(Call::HandIn {
                id: parcel.ticket.id.clone(),
                note,
                run: parcel.tape.clone(),
            });
        }
    }

    /// Gives what has become of the run.
    pub fn judged(
        &mut self,
        link: &Link,
        step: u64,
        boards: &mut Leaderboards,
        (id, judgement): (&str, &Judgement),
    ) -> RunStatus {
        let place = self.parcels.iter().position(|parcel| parcel.ticket.id == id);
        let parcel = place.map(|place| self.parcels.remove(place));
        let (Some(parcel), false) = (&parcel, *judgement == Judgement::Unreachable) else {
            // To the back, so that one run cannot hold up the others.
            self.parcels.extend(parcel);
            self.turn.fail(step);
            return RunStatus::Checking;
        };
        self.turn.rest_until(step);
        let (status, words) = match judgement {
            Judgement::Later(reason) => {
                link.warn(&["a run waits on this device for the game's next start: ", reason]);
                self.postponed.push(id.to_owned());
                return RunStatus::OnDevice;
            }
            Judgement::Verified(verdict) if *verdict == parcel.claim => {
                let board = Leaderboard::of_run(verdict, parcel.ticket.day.is_some());
                boards.confirm(board, verdict.score, &self.sent_name);
                (RunStatus::Verified, None)
            }
            Judgement::Refused(reason) => (RunStatus::Refused, Some(reason.as_str())),
            _ => (
                RunStatus::Refused,
                Some(
                    "its replay came to another score; its rules must depend only on its setup, its seed and its input",
                ),
            ),
        };
        if let Some(words) = words {
            link.warn(&["a run is not verified as it was played: ", words]);
        }
        link.store(&[&parcel.key()], Vec::new());
        status
    }
}
