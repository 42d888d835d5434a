//! One save's copies, and how they are brought to agree.

use super::aside::Aside;
use super::link::{Link, Turn, encode_record, fingerprint};
use crate::host::{Call, Failure, OTHER_COPY, RemoteSave};
use serde::{Deserialize, Serialize};

pub(crate) const SAVE: &str = "save.";
pub(crate) const SYNC: &str = "sync.";
/// Steps from one upload's answer to the next upload, unless the player leaves.
const PUSH_REST: u64 = 60 * 60;
/// Uploads remembered while none is acknowledged.
const MOST_SENT: usize = 4;
/// Uses remembered. Forgetting one costs a second look at the copy.
const MOST_USES: usize = 8;

/// Where a save stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveStatus {
    /// There is no such save.
    Empty,
    /// It is on the device, and goes no further: there is no backend, or the backend refused it.
    OnDevice,
    /// It is on the device, and has yet to be matched with the backend's copy.
    Waiting,
    /// The backend has this same copy.
    Synced,
    /// There are two copies. See [`Saves::conflict`](super::Saves::conflict).
    Conflict,
}

/// What this run did with a copy.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Written,
    /// As the type of this name, which passed over no field.
    Read(&'static str),
}

/// What this device knows of the backend's copy.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Known {
    tag: Option<String>,
    fingerprint: u64,
    /// Uploads that may have landed unacknowledged. Finding one on the backend is no conflict.
    sent: Vec<u64>,
    /// Whether the game removed the save. One that has merely gone missing is fetched again.
    pub removed: bool,
}

#[derive(Default)]
pub(super) struct Slot {
    pub name: String,
    /// Empty when there is no save.
    bytes: Vec<u8>,
    fingerprint: u64,
    /// The copy in conflict with `bytes`, or empty.
    pub other: Vec<u8>,
    /// Whether this run put `other` there. Otherwise the storage driver keeps it from a third copy.
    placed_other: bool,
    pub aside: Aside,
    /// The fingerprints of copies that this run wrote or read whole.
    uses: Vec<(u64, Use)>,
    pub known: Known,
    /// Whether the game has loaded or saved this slot in this run.
    pub seen: bool,
    /// Whether the backend's copy has replaced the one that the game last saw.
    pub replaced: bool,
    pub must_pull: bool,
    unwritten: bool,
    refused: bool,
    turn: Turn,
}

impl Slot {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn hold(&mut self, bytes: Vec<u8>) {
        self.fingerprint = fingerprint(&bytes);
        self.bytes = bytes;
    }

    /// The game's own write.
    pub fn write(&mut self, link: &Link, bytes: Vec<u8>) {
        if bytes != self.bytes {
            if self.replaced {
                self.contest(link, self.bytes.clone());
            }
            self.hold(bytes);
            self.unwritten = true;
            self.refused = false;
            self.note_use(self.fingerprint, Use::Written);
        }
        self.seen = true;
        self.replaced = false;
    }

    pub fn keep_aside(&mut self, link: &Link, bytes: &[u8]) {
        self.aside.keep(link, &[SAVE, &self.name].concat(), bytes);
    }

    pub fn note_use(&mut self, fingerprint: u64, how: Use) {
        self.uses.retain(|&earlier| earlier != (fingerprint, how));
        self.uses.insert(0, (fingerprint, how));
        self.uses.truncate(MOST_USES);
    }

    /// Whether the game is known to have had all of a copy, when it saves the type of this name over it:
    /// it wrote the copy itself, or read it as another type to convert it.
    pub fn has_used(&self, bytes: &[u8], saved_type: &'static str) -> bool {
        let copy = fingerprint(bytes);
        self.uses.iter().any(|&(used, how)| used == copy && how != Use::Read(saved_type))
    }

    /// Makes `bytes` the other copy, without losing one that is still unresolved.
    fn contest(&mut self, link: &Link, bytes: Vec<u8>) {
        if !self.other.is_empty() && self.other != bytes && self.other != self.bytes {
            self.keep_aside(link, &self.other.clone());
        }
        self.set_other(link, bytes);
    }

    /// The storage driver found another window's copy, and has stored it as the other.
    pub fn displaced(&mut self, link: &Link, bytes: &[u8]) {
        if bytes == self.bytes {
            self.contest(link, Vec::new());
        } else if self.placed_other {
            self.contest(link, bytes.to_vec());
        } else {
            self.other = bytes.to_vec();
        }
        self.placed_other = false;
    }

    pub fn set_other(&mut self, link: &Link, bytes: Vec<u8>) {
        // What settles a conflict must be stored before the losing copy goes.
        self.flush(link);
        link.store(&[OTHER_COPY, SAVE, &self.name], bytes.clone());
        self.placed_other = !bytes.is_empty();
        self.other = bytes;
    }

    pub fn flush(&mut self, link: &Link) {
        if std::mem::take(&mut self.unwritten) {
            link.store_guarded(&[SAVE, &self.name], self.bytes.clone());
            if link.has_backend && self.known.removed != self.bytes.is_empty() {
                self.known.removed = self.bytes.is_empty();
                self.store_known(link);
            }
        }
    }

    pub fn status(&self, link: &Link, listed: bool) -> SaveStatus {
        if !self.other.is_empty() {
            SaveStatus::Conflict
        } else if self.bytes.is_empty() {
            SaveStatus::Empty
        } else if !link.has_backend || self.refused {
            SaveStatus::OnDevice
        } else if !listed || self.must_pull || self.is_ahead() {
            SaveStatus::Waiting
        } else {
            SaveStatus::Synced
        }
    }

    /// Takes in the backend's tag for this slot.
    pub fn listed(&mut self, tag: Option<&String>) {
        self.must_pull = tag != self.known.tag.as_ref();
    }

    /// The backend's copy is now another player's, so nothing is known of it.
    pub fn change_player(&mut self, link: &Link) {
        self.known = Known::default();
        self.refused = false;
        self.store_known(link);
        if !self.turn.is_waiting() {
            self.turn.rest_until(0);
        }
    }

    /// Makes the call that is due, if any. `hurry` is for a game that may get no more steps.
    pub fn sync(&mut self, link: &Link, step: u64, hurry: bool) {
        if !self.turn.is_due(if hurry { u64::MAX } else { step }) || self.refused {
            return;
        }
        let slot = &self.name;
        if self.must_pull {
            link.call(Call::PullSave(slot.clone()));
        } else if self.is_ahead() && self.other.is_empty() {
            let Known { tag, sent, .. } = &mut self.known;
            sent.retain(|&earlier| earlier != self.fingerprint);
            sent.insert(0, self.fingerprint);
            sent.truncate(MOST_SENT);
            let push =
                Call::PushSave { slot: slot.clone(), bytes: self.bytes.clone(), base: tag.clone() };
            self.store_known(link);
            link.call(push);
        } else {
            return;
        }
        self.turn.begin();
    }

    pub fn pushed(&mut self, link: &Link, step: u64, tag: &Result<Option<String>, Failure>) {
        match tag {
            Ok(tag) => {
                let fingerprint = self.known.sent.first().copied().unwrap_or_default();
                // A removal made while an upload was on its way has yet to reach the backend.
                let removed = self.known.removed && tag.is_some();
                self.known = Known { tag: tag.clone(), fingerprint, sent: Vec::new(), removed };
                self.store_known(link);
                self.turn.rest_until(step + PUSH_REST);
            }
            // The write may have landed all the same, so look before sending another.
            Err(failure) => {
                self.must_pull = true;
                self.failed(link, step, failure);
            }
        }
    }

    pub fn pulled(&mut self, link: &Link, step: u64, copy: &Result<RemoteSave, Failure>) {
        let RemoteSave { tag, bytes } = match copy {
            Ok(copy) => copy,
            Err(failure) => return self.failed(link, step, failure),
        };
        let theirs = fingerprint(bytes);
        let is_ours = [self.fingerprint, self.known.fingerprint].contains(&theirs)
            || self.known.sent.contains(&theirs);
        // A backend that has lost a save gets it again; it never takes the device's copy away.
        if !is_ours && !bytes.is_empty() {
            if self.is_ahead() && !self.bytes.is_empty() {
                // The backend's newer copy follows from its older one, which can go.
                if fingerprint(&self.other) == self.known.fingerprint {
                    self.other.clear();
                }
                self.contest(link, bytes.clone());
            } else {
                self.hold(bytes.clone());
                self.unwritten = true;
                self.replaced = self.seen;
                self.flush(link);
            }
        }
        self.known.tag = tag.clone();
        self.known.fingerprint = theirs;
        self.must_pull = false;
        self.store_known(link);
        self.turn.rest_until(step);
    }

    fn failed(&mut self, link: &Link, step: u64, failure: &Failure) {
        self.turn.fail(step);
        if let Failure::Refused(reason) = failure {
            self.refused = true;
            link.warn(&["the save \"", &self.name, "\" stays on this device: ", reason]);
        }
    }

    /// Whether the device has a change that the backend has not.
    fn is_ahead(&self) -> bool {
        match self.known.tag {
            Some(_) => self.fingerprint != self.known.fingerprint,
            None => !self.bytes.is_empty(),
        }
    }

    fn store_known(&self, link: &Link) {
        link.store(&[SYNC, &self.name], encode_record(&self.known));
    }
}
