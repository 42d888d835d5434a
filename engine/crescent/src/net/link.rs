//! What the parts of `net` share: the way out to the drivers, and the pace of retries.

use crate::host::{Call, Launch, NetRequest, Outbox, Request};
use crescent_protocol::limits;

#[derive(Clone)]
pub(crate) struct Link {
    outbox: Outbox,
    pub has_backend: bool,
}

impl Link {
    pub fn new(launch: &Launch, outbox: Outbox) -> Self {
        Self { outbox, has_backend: launch.has_backend }
    }

    pub fn send(&self, request: NetRequest) {
        self.outbox.send(Request::Net(request));
    }

    pub fn call(&self, call: Call) {
        self.send(NetRequest::Call(call));
    }

    pub fn store(&self, key: &[&str], bytes: Vec<u8>) {
        self.send(NetRequest::Store { key: key.concat(), bytes, guarded: false });
    }

    /// For a value that another tab or window may have changed.
    pub fn store_guarded(&self, key: &[&str], bytes: Vec<u8>) {
        self.send(NetRequest::Store { key: key.concat(), bytes, guarded: true });
    }

    #[cold]
    pub fn warn(&self, words: &[&str]) {
        self.outbox.warn(&words.concat());
    }

    /// Whether `key` is a fit name for a `noun`. It warns when not.
    pub fn accepts(&self, noun: &str, key: &str) -> bool {
        let fit = limits::is_key(key);
        if !fit {
            self.warn(&["the ", noun, " \"", key, "\" is ignored: its name ", limits::KEY_RULE]);
        }
        fit
    }
}

/// One call at a time to the backend, with a longer rest after each failure. Time is in steps.
#[derive(Default)]
pub(super) struct Turn {
    waiting: bool,
    failures: u8,
    not_before: u64,
}

impl Turn {
    pub fn is_due(&self, step: u64) -> bool {
        !self.waiting && step >= self.not_before
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting
    }

    pub fn begin(&mut self) {
        self.waiting = true;
    }

    pub fn rest_until(&mut self, step: u64) {
        *self = Self { waiting: false, failures: 0, not_before: step };
    }

    /// Rests for 1, 2, 4 and at last 32 seconds.
    pub fn fail(&mut self, step: u64) {
        self.not_before = step + (60 << self.failures);
        (self.waiting, self.failures) = (false, (self.failures + 1).min(5));
    }
}

/// The format of the engine's own stored records, which is their first byte.
const RECORD_FORMAT: u8 = 1;

pub(super) fn encode_record(record: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_extend(record, vec![RECORD_FORMAT]).unwrap_or_default()
}

pub(super) fn decode_record<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes.strip_prefix(&[RECORD_FORMAT])?).ok()
}

/// The records that the device holds under keys that begin with `prefix`.
pub(super) fn stored_records<T: serde::de::DeserializeOwned>(
    launch: &Launch,
    prefix: &str,
) -> Vec<T> {
    let stored = launch.stored.iter().filter(|(key, _)| key.starts_with(prefix));
    stored.filter_map(|(_, bytes)| decode_record(bytes)).collect()
}

/// Tells copies apart. It is stored, so it never changes: 64-bit FNV-1a.
pub(super) fn fingerprint(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
