//! A message from a room, which remembers whether the game could read it.

use super::{Seat, json};
use serde::de::DeserializeOwned;
use std::cell::{Cell, OnceCell};

pub(super) struct Message {
    from: Seat,
    data: String,
    was_read: Cell<bool>,
    /// The first type that could not read it, and why.
    failure: OnceCell<(&'static str, serde_json::Error)>,
}

impl Message {
    pub fn new(from: Seat, data: String) -> Self {
        Self { from, data, was_read: Cell::new(false), failure: OnceCell::new() }
    }

    pub fn read<T: DeserializeOwned>(&self) -> Option<(Seat, T)> {
        match json::decode(&self.data) {
            Ok(reading) => {
                self.was_read.set(true);
                Some((self.from, reading.value))
            }
            Err(error) => {
                self.failure.get_or_init(|| (std::any::type_name::<T>(), error));
                None
            }
        }
    }

    /// Why the game has not had it, if it tried.
    pub fn fault(&self) -> Option<String> {
        let (wanted, error) = self.failure.get().filter(|_| !self.was_read.get())?;
        Some(format!("what seat {} sent is not a `{wanted}` ({error})", self.from))
    }
}
