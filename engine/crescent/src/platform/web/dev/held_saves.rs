//! Saves during a replay. The game begins with those that the history began with, and the device keeps its own.
//!
//! A stored value that the replay has not come by, as after going back in time, holds progress that the game
//! knows nothing of. It is treated as another window's: the next save there makes a conflict, and loses nothing.

use crate::collections::Map;
use crate::game::Instance;
use crate::host::{Event, NetRequest, Request};
use crate::net::origin_of;
use crate::platform::driver::Driver;
use crate::platform::storage::StorageDriver;
use crate::platform::web::storage::PageShelf;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

type Storage = RefCell<StorageDriver<PageShelf>>;

thread_local! {
    /// That of the run which is under way.
    static STORAGE: RefCell<Weak<Storage>> = const { RefCell::new(Weak::new()) };
}

/// A run's storage driver, which a replay can reach too.
pub(in crate::platform::web) struct SharedStorage(Rc<Storage>);

impl SharedStorage {
    pub fn new(driver: StorageDriver<PageShelf>) -> Self {
        let storage = Rc::new(RefCell::new(driver));
        STORAGE.set(Rc::downgrade(&storage));
        Self(storage)
    }
}

impl Driver for SharedStorage {
    fn request(&mut self, request: &Request) {
        self.0.borrow_mut().request(request);
    }

    fn poll(&mut self, events: &mut Vec<Event>) {
        self.0.borrow_mut().poll(events);
    }
}

pub(super) struct HeldSaves {
    /// What the device has, and whether the game has had that same value.
    stored: Map<String, (Vec<u8>, bool)>,
    /// Copies that the edited game has kept aside. It will count on them when it saves over the originals.
    new_copies: Map<String, Vec<u8>>,
}

impl HeldSaves {
    pub fn new(now: &Map<String, Vec<u8>>, then: &Map<String, Vec<u8>>) -> Self {
        let entry = |(key, bytes): (&String, &Vec<u8>)| {
            (key.clone(), (bytes.clone(), then.get(key) == Some(bytes)))
        };
        Self { stored: now.iter().map(entry).collect(), new_copies: Map::new() }
    }

    /// Takes the place of a write.
    pub fn note(&mut self, key: String, bytes: Vec<u8>) {
        if let Some((stored, is_seen)) = self.stored.get_mut(&key) {
            *is_seen |= *stored == bytes;
        } else if origin_of(&key).is_some() {
            self.new_copies.insert(key, bytes);
        }
    }

    pub fn release(self, instance: &Instance) {
        if let Some(storage) = STORAGE.with_borrow(Weak::upgrade) {
            for (key, _) in self.stored.iter().filter(|(_, (_, is_seen))| !is_seen) {
                storage.borrow_mut().disown(key);
            }
        }
        for (key, bytes) in self.new_copies.into_iter().filter(|(_, bytes)| !bytes.is_empty()) {
            instance.ask(Request::Net(NetRequest::Store { key, bytes, guarded: false }));
        }
    }
}
