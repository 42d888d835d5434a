//! A downloaded game's saves: one JSON object of texts, in one file, so that a change is made whole or not at all.

use crate::platform::storage::SECRET;
use std::collections::BTreeMap;
use std::io::{ErrorKind, Write};
use std::sync::{Mutex, PoisonError};
use std::{fs, path::Path};

/// Bytes that one game may store, as under the web's shell. Its tokens have room of their own.
const MOST_STORED: usize = 5_000_000;
const MOST_SECRET: usize = 50_000;
const MOST_KEYS: usize = 10_000;

type Entries = BTreeMap<String, String>;

/// None when there are saves that cannot be read, which must not be taken for none and written over.
pub(super) fn read(file: &Path) -> Option<Entries> {
    match fs::read(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Some(Entries::new()),
        bytes => serde_json::from_slice(&bytes.ok()?).ok(),
    }
}

/// An empty value removes its key. None when nothing was changed.
pub(super) fn change(file: &Path, changes: &str) -> Option<()> {
    // Two cards may show one game.
    static WRITING: Mutex<()> = Mutex::new(());
    let _writing = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
    let mut entries = read(file)?;
    entries.extend(serde_json::from_str::<Entries>(changes).ok()?);
    entries.retain(|_, value| !value.is_empty());
    let size = |secret: bool| -> usize {
        let chosen = entries.iter().filter(|(key, _)| key.starts_with(SECRET) == secret);
        chosen.map(|(key, value)| key.len() + value.len()).sum()
    };
    if entries.len() > MOST_KEYS || size(false) > MOST_STORED || size(true) > MOST_SECRET {
        return None;
    }
    fs::create_dir_all(file.parent()?).ok()?;
    // One name will do under the lock, and what a killed app leaves is written over.
    let unfinished = file.with_extension("part");
    let mut written = fs::File::create(&unfinished).ok()?;
    written.write_all(&serde_json::to_vec(&entries).ok()?).ok()?;
    written.sync_all().ok()?;
    fs::rename(unfinished, file).ok()
}
