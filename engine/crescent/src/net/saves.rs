use super::aside::origin_of;
use super::json;
use super::link::{Link, Turn, decode_record, fingerprint};
use super::save_slot::{SAVE, SYNC, SaveStatus, Slot, Use};
use crate::host::{Call, Launch, NetSignal, OTHER_COPY};
use crescent_protocol::limits;
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use std::any::type_name;

/// A save is this, the game's version, a line break and the value as JSON.
const HEADER: &str = "crescent-save 1 ";
const UNREADABLE: &str = "cannot be read";

/// What writing needs to know of a value's type, so that its code is not made again for each.
#[derive(Clone, Copy)]
struct SavedType {
    name: &'static str,
    check_fits: fn(&str) -> serde_json::Result<()>,
}

impl SavedType {
    fn of<T: Serialize + DeserializeOwned>() -> Self {
        Self { name: type_name::<T>(), check_fits: json::check_fits::<T> }
    }
}

/// Values that outlast a run of the game, each in a named slot. Get it with
/// [`Context::saves`](crate::Context::saves).
///
/// A value is stored as JSON, so a struct can gain fields that have `#[serde(default)]`. For other
/// changes, see [`Saves::set_version`]. What a changed type cannot hold is [kept aside](Saves::kept_aside).
pub struct Saves {
    link: Link,
    slots: Vec<Slot>,
    version: u32,
    lasts: bool,
    listed: bool,
    list_turn: Turn,
}

impl Saves {
    pub(crate) fn new(link: Link, launch: &Launch) -> Self {
        let mut saves = Self {
            link,
            slots: Vec::new(),
            version: 1,
            lasts: launch.storage_lasts,
            listed: false,
            list_turn: Turn::default(),
        };
        for (key, bytes) in &launch.stored {
            if let Some(name) = key.strip_prefix(SAVE) {
                saves.slot(name).hold(bytes.clone());
            } else if let Some(name) = key.strip_prefix(SYNC) {
                saves.slot(name).known = decode_record(bytes).unwrap_or_default();
            } else if let Some(name) = key.strip_prefix(OTHER_COPY).and_then(slot_of) {
                saves.slot(name).other.clone_from(bytes);
            } else {
                saves.note_aside(key, bytes);
            }
        }
        // Windows that were open together did not know of each other's copies.
        for slot in &mut saves.slots {
            slot.aside.trim(&saves.link);
        }
        // A damaged or missing save is no change of the game's, and must not replace the backend's copy.
        for slot in saves.slots.iter_mut().filter(|_| saves.link.has_backend) {
            let is_whole = open(slot.bytes())
                .is_some_and(|(_, json)| serde_json::from_str::<IgnoredAny>(json).is_ok());
            if !(is_whole || slot.bytes().is_empty() && slot.known.removed) {
                slot.known = Default::default();
            }
        }
        saves
    }

    /// The value in a slot, if any. One that cannot be read as `T`, or that a later version of the game
    /// wrote, gives `None` and a warning, and is [kept aside](Saves::kept_aside).
    pub fn load<T: DeserializeOwned>(&mut self, slot: &str) -> Option<T> {
        if !self.link.accepts("save", slot) {
            return None;
        }
        let found = self.slot(slot);
        found.seen = true;
        found.replaced = false;
        let bytes = found.bytes().to_vec();
        self.read(slot, bytes)
    }

    /// Stores a value, whole or not at all, when this step ends. It may take 256 KiB, and there may be
    /// 32 slots. One that would not load as it is, such as a NaN, is refused with a warning that names
    /// the cause, and the old save stays.
    ///
    /// An old save that holds more than `T` can, as after a field is renamed, is first
    /// [kept aside](Saves::kept_aside).
    pub fn save<T: Serialize + DeserializeOwned>(&mut self, slot: &str, value: &T) {
        self.write(slot, json::encode(value), SavedType::of::<T>());
    }

    /// Empties a slot. Its copies that are [kept aside](Saves::kept_aside) stay.
    pub fn remove(&mut self, slot: &str) {
        if let Some(found) = self.slots.iter_mut().find(|found| found.name == slot) {
            found.write(&self.link, Vec::new());
        }
    }

    /// The names of the slots that hold a save.
    pub fn slots(&self) -> impl Iterator<Item = &str> {
        self.slots.iter().filter(|slot| !slot.bytes().is_empty()).map(|slot| slot.name.as_str())
    }

    /// Sets the version that saves carry from now on; it is 1 until then. Raise it in `start` when a
    /// saved type changes, and choose the type to load by [`Saves::version_of`].
    pub fn set_version(&mut self, version: u32) {
        self.version = version;
    }

    /// The version that the save in a slot carries.
    pub fn version_of(&self, slot: &str) -> Option<u32> {
        Some(open(self.find(slot)?.bytes())?.0)
    }

    /// False where saves last only until the game closes: storage is refused, as in a sandboxed
    /// frame, or a write has failed.
    pub fn lasts(&self) -> bool {
        self.lasts
    }

    /// Where a slot stands.
    pub fn status(&self, slot: &str) -> SaveStatus {
        self.find(slot).map_or(SaveStatus::Empty, |slot| slot.status(&self.link, self.listed))
    }

    /// Whether a newer copy has come from the backend since the game last loaded this slot. Load it
    /// again: saving over it unseen makes a conflict.
    pub fn changed(&self, slot: &str) -> bool {
        self.find(slot).is_some_and(|slot| slot.replaced)
    }

    /// The other copy, when this slot was also written in another window or on another device. Both
    /// are kept, and neither goes to the backend, until [`Saves::resolve`].
    ///
    /// A copy that cannot be read as `T` gives `None` and is [kept aside](Saves::kept_aside), and the
    /// conflict stands. So ask [`Saves::status`] whether there is one.
    pub fn conflict<T: DeserializeOwned>(&mut self, slot: &str) -> Option<T> {
        let bytes = self.find(slot)?.other.clone();
        self.read(slot, bytes)
    }

    /// The version that the other copy of a conflict carries, to choose the type to read it as.
    pub fn conflict_version(&self, slot: &str) -> Option<u32> {
        Some(open(&self.find(slot)?.other)?.0)
    }

    /// Ends a conflict by saving `value`: either copy, or a merge of the two.
    pub fn resolve<T: Serialize + DeserializeOwned>(&mut self, slot: &str, value: &T) {
        self.settle(slot, json::encode(value), SavedType::of::<T>());
    }

    /// The copies of this slot that were kept from being lost, oldest first, as they were stored: those
    /// that a load could not read, that a save's type had no place for, or that a third copy pushed out
    /// of a conflict. They stay on this device. Past 8 copies or 1 MiB, the first and the latest stay.
    pub fn kept_aside(&self, slot: &str) -> impl Iterator<Item = &[u8]> {
        self.find(slot).into_iter().flat_map(|slot| slot.aside.copies())
    }

    /// Each copy [kept aside](Saves::kept_aside) that can be read as `T`, oldest first. To get back what
    /// a change of type left behind, give the type as it was.
    pub fn load_aside<T: DeserializeOwned>(&self, slot: &str) -> Vec<T> {
        let read = |bytes| Some(json::decode(open(bytes)?.1).ok()?.value);
        self.kept_aside(slot).filter_map(read).collect()
    }

    /// Adds a value to the copies [kept aside](Saves::kept_aside), such as the loser of a conflict that
    /// cannot be merged.
    pub fn save_aside<T: Serialize + DeserializeOwned>(&mut self, slot: &str, value: &T) {
        if let Some(bytes) = self.seal(slot, json::encode(value)) {
            let link = self.link.clone();
            self.slot(slot).keep_aside(&link, &bytes);
        }
    }

    /// Removes every copy of this slot that is [kept aside](Saves::kept_aside).
    pub fn remove_aside(&mut self, slot: &str) {
        if let Some(found) = self.slots.iter_mut().find(|found| found.name == slot) {
            found.aside.clear(&self.link);
        }
    }

    /// Takes in a stored value, if it is a save that was kept aside.
    fn note_aside(&mut self, key: &str, bytes: &[u8]) -> Option<&mut Slot> {
        let slot = self.slot(slot_of(origin_of(key)?.0)?);
        slot.aside.note(key, bytes);
        Some(slot)
    }

    fn read<T: DeserializeOwned>(&mut self, slot: &str, bytes: Vec<u8>) -> Option<T> {
        match json::decode(self.json_of(slot, &bytes)?) {
            Ok(json::Reading { value, is_partial }) => {
                if !is_partial {
                    self.slot(slot).note_use(fingerprint(&bytes), Use::Read(type_name::<T>()));
                }
                Some(value)
            }
            Err(error) => {
                self.keep_aside(slot, &bytes, UNREADABLE, &error.to_string());
                None
            }
        }
    }

    /// A copy's JSON. One that no type of this version of the game may read is kept aside.
    fn json_of<'a>(&mut self, slot: &str, bytes: &'a [u8]) -> Option<&'a str> {
        let reason = match open(bytes) {
            Some((version, json)) if version <= self.version => return Some(json),
            Some(_) => "a later version of the game wrote it",
            None if bytes.is_empty() => return None,
            None => "it is damaged, or a later engine wrote it",
        };
        self.keep_aside(slot, bytes, UNREADABLE, reason);
        None
    }

    /// Keeps aside a copy that is about to go, unless the game has had all that is in it.
    fn keep_unused(&mut self, slot: &str, bytes: &[u8], saved: SavedType) {
        let Some(json) = self.json_of(slot, bytes) else { return };
        let found = self.slot(slot);
        if !found.has_used(bytes, saved.name)
            && !found.aside.holds(bytes)
            && let Err(error) = (saved.check_fits)(json)
        {
            self.keep_aside(slot, bytes, "cannot be read in full", &error.to_string());
        }
    }

    fn keep_aside(&mut self, slot: &str, bytes: &[u8], fault: &str, reason: &str) {
        self.link.warn(&["the save \"", slot, "\" ", fault, ", and is kept aside: ", reason]);
        let link = self.link.clone();
        self.slot(slot).keep_aside(&link, bytes);
    }

    /// The bytes to store for a value, or a warning.
    fn seal(&self, slot: &str, json: serde_json::Result<String>) -> Option<Vec<u8>> {
        if !self.link.accepts("save", slot) {
            return None;
        }
        let is_full = self.slots().filter(|name| *name != slot).count() >= limits::SLOTS;
        let reason = match json.map(|json| format!("{HEADER}{}\n{json}", self.version)) {
            Ok(_) if is_full => "all 32 slots are in use; remove one".into(),
            Ok(text) if text.len() > limits::SAVE_BYTES => "it is over 256 KiB; split it".into(),
            Ok(text) => return Some(text.into_bytes()),
            Err(error) => error.to_string(),
        };
        self.link.warn(&["the save \"", slot, "\" is left as it was: ", &reason]);
        None
    }

    fn write(&mut self, slot: &str, json: serde_json::Result<String>, saved: SavedType) -> bool {
        let Some(bytes) = self.seal(slot, json) else { return false };
        let (link, old) = (self.link.clone(), self.slot(slot).bytes().to_vec());
        if old != bytes {
            self.keep_unused(slot, &old, saved);
        }
        self.slot(slot).write(&link, bytes);
        true
    }

    fn settle(&mut self, slot: &str, json: serde_json::Result<String>, saved: SavedType) {
        let is_unseen = self.changed(slot);
        if self.write(slot, json, saved) {
            let (link, other) = (self.link.clone(), self.slot(slot).other.clone());
            // Writing over a copy that came from the backend made it the other one, and the game never had it.
            if is_unseen && !other.is_empty() {
                self.slot(slot).keep_aside(&link, &other);
            }
            self.keep_unused(slot, &other, saved);
            self.slot(slot).set_other(&link, Vec::new());
        }
    }

    fn find(&self, name: &str) -> Option<&Slot> {
        self.slots.iter().find(|slot| slot.name == name)
    }

    fn slot(&mut self, name: &str) -> &mut Slot {
        let place = self.slots.partition_point(|slot| slot.name.as_str() < name);
        if self.find(name).is_none() {
            let mut slot = Slot::default();
            slot.name.push_str(name);
            self.slots.insert(place, slot);
        }
        &mut self.slots[place]
    }

    pub(crate) fn receive(&mut self, signal: &NetSignal, step: u64) {
        let link = &self.link.clone();
        match signal {
            NetSignal::StoreFailed(_) => self.lasts = false,
            NetSignal::Displaced { key, bytes } => match slot_of(key) {
                Some(name) => self.slot(name).displaced(link, bytes),
                None => {
                    if let Some(slot) = self.note_aside(key, bytes) {
                        slot.aside.trim(link);
                    }
                }
            },
            NetSignal::SaveList(Ok(tags)) => {
                self.listed = true;
                self.slots.iter_mut().for_each(|slot| slot.listed(None));
                tags.iter().for_each(|(name, tag)| self.slot(name).listed(Some(tag)));
            }
            NetSignal::SaveList(Err(_)) => self.list_turn.fail(step),
            NetSignal::Pulled { slot, copy } => self.slot(slot).pulled(link, step, copy),
            NetSignal::Pushed { slot, tag } => self.slot(slot).pushed(link, step, tag),
            _ => {}
        }
    }

    pub(crate) fn change_player(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.change_player(&self.link));
        (self.listed, self.list_turn) = Default::default();
    }

    pub(crate) fn commit(&mut self, step: u64, active: bool) {
        if self.link.has_backend && !self.listed && self.list_turn.is_due(step) {
            self.list_turn.begin();
            self.link.call(Call::ListSaves);
        }
        for slot in &mut self.slots {
            slot.flush(&self.link);
            if self.listed {
                slot.sync(&self.link, step, !active);
            }
        }
    }
}

fn slot_of(key: &str) -> Option<&str> {
    key.strip_prefix(SAVE)
}

/// A save's version and JSON. An editor may have added a byte order mark or a carriage return.
fn open(bytes: &[u8]) -> Option<(u32, &str)> {
    let text = str::from_utf8(bytes).ok()?.trim_start_matches('\u{feff}');
    let (version, json) = text.strip_prefix(HEADER)?.split_once('\n')?;
    Some((version.trim_ascii().parse().ok()?, json))
}
