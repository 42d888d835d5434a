//! What every platform's storage has in common.

use super::driver::Driver;
use crate::collections::Map;
use crate::host::{Event, Launch, NetRequest, NetSignal, OTHER_COPY, Request};
use crate::net::{SAVE, SYNC, aside_key, origin_of};

/// Keys that start with this are the backend driver's, and never reach a game or a recording.
pub(crate) const SECRET: &str = "secret.";

/// One game's values on the device. No bytes and no value are the same thing.
pub(crate) trait Shelf {
    /// None where storage is refused.
    fn keys(&self) -> Option<Vec<String>>;

    fn read(&self, key: &str) -> Vec<u8>;

    /// Replaces a value whole, or leaves it as it was and says why.
    fn write(&self, key: &str, bytes: &[u8]) -> Result<(), String>;
}

/// One with no key removes every value but the secrets.
pub(crate) struct Write {
    pub key: String,
    pub bytes: Vec<u8>,
    pub guarded: bool,
}

impl Write {
    pub fn asked_by(request: &Request) -> Option<Self> {
        match request {
            Request::Net(NetRequest::Store { key, bytes, guarded }) => {
                Some(Self { key: key.clone(), bytes: bytes.clone(), guarded: *guarded })
            }
            Request::Net(NetRequest::Wipe) => {
                Some(Self { key: String::new(), bytes: Vec::new(), guarded: false })
            }
            _ => None,
        }
    }
}

/// The kind and the name of the slot or board that a stored key belongs to.
fn subject_of(key: &str) -> (&str, &str) {
    let original = origin_of(key).map(|(original, _)| original);
    let key = original.or(key.strip_prefix(OTHER_COPY)).unwrap_or(key);
    let (kind, name) = key.split_at(key.find('.').map_or(0, |dot| dot + 1));
    (if kind == SYNC { SAVE } else { kind }, name)
}

/// Carries out `NetRequest::Store` at once.
pub(crate) struct StorageDriver<S> {
    shelf: S,
    /// What this run last saw under each key, by which another run's write is noticed.
    known: Map<String, Vec<u8>>,
    lasts: bool,
    /// Writes still to be made, in order.
    queue: Vec<Write>,
    pub signals: Vec<NetSignal>,
}

impl<S: Shelf> StorageDriver<S> {
    /// Also fills in what `launch` says of storage.
    pub fn open(shelf: S, launch: &mut Launch) -> Self {
        let keys = shelf.keys();
        launch.storage_lasts = keys.is_some();
        for key in keys.unwrap_or_default() {
            if !key.starts_with(SECRET) {
                let bytes = shelf.read(&key);
                launch.stored.insert(key, bytes);
            }
        }
        let (known, lasts) = (launch.stored.clone(), launch.storage_lasts);
        Self { shelf, known, lasts, queue: Vec::new(), signals: Vec::new() }
    }

    /// Of the writes to one key that pile up, only the last counts.
    pub fn queue(&mut self, write: Write) {
        if write.key.is_empty() {
            (self.queue, self.known) = Default::default();
            for key in self.shelf.keys().unwrap_or_default() {
                if !key.starts_with(SECRET) {
                    self.queue.push(Write { key, bytes: Vec::new(), guarded: false });
                }
            }
            return;
        }
        match self.queue.iter_mut().find(|queued| queued.key == write.key) {
            Some(queued) => *queued = write,
            None if self.lasts => self.queue.push(write),
            None => {}
        }
    }

    /// A write that fails holds back later ones for its slot or board, which may count on it, until
    /// another try works. Only the removal of a save or of a copy kept aside goes ahead, since that may
    /// make the space.
    pub fn flush(&mut self) {
        for write in std::mem::take(&mut self.queue) {
            let subject = subject_of(&write.key);
            let is_held = self.queue.iter().any(|failed| subject_of(&failed.key) == subject);
            let is_save_or_copy = write.guarded || origin_of(&write.key).is_some();
            if !is_held || (is_save_or_copy && write.bytes.is_empty()) {
                let Err(reason) = self.try_store(&write.key, &write.bytes, write.guarded) else {
                    continue;
                };
                self.signals.push(NetSignal::StoreFailed(reason));
            }
            self.queue.push(write);
        }
    }

    /// Makes what lies under a key count as another run's.
    #[cfg(all(web, records))]
    pub fn disown(&mut self, key: &str) {
        self.known.remove(key);
    }

    fn try_store(&mut self, key: &str, bytes: &[u8], guarded: bool) -> Result<(), String> {
        if !guarded {
            return self.shelf.write(key, bytes);
        }
        let found = self.shelf.read(key);
        if !found.is_empty() && found != bytes && self.known.get(key) != Some(&found) {
            let other_key = [OTHER_COPY, key].concat();
            let third = self.shelf.read(&other_key);
            // This run's own last copy needs no keeping: what it writes now follows from it.
            if !third.is_empty() && third != found && self.known.get(key) != Some(&third) {
                let used = self.shelf.keys().unwrap_or_default();
                let aside = aside_key(key, &third, &mut used.iter().map(String::as_str));
                self.shelf.write(&aside, &third)?;
                self.signals.push(NetSignal::Displaced { key: aside, bytes: third });
            }
            self.shelf.write(&other_key, &found)?;
            self.signals.push(NetSignal::Displaced { key: key.to_owned(), bytes: found });
        }
        self.shelf.write(key, bytes)?;
        self.known.insert(key.to_owned(), bytes.to_vec());
        Ok(())
    }
}

impl<S: Shelf> Driver for StorageDriver<S> {
    fn request(&mut self, request: &Request) {
        if let Some(write) = Write::asked_by(request) {
            self.queue(write);
            self.flush();
        }
    }

    fn poll(&mut self, events: &mut Vec<Event>) {
        events.extend(self.signals.drain(..).map(Event::Net));
    }
}
