//! Saves as files in a folder, written off the game's thread.

use crate::host::{Event, Launch, NetSignal, Request};
use crate::platform::backend::{BackendDriver, Transport};
use crate::platform::driver::Driver;
use crate::platform::storage::{Shelf, StorageDriver, Write};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::{fs, thread};

const EXTENSION: &str = ".dat";
/// Starts the name of a file that is being written.
const TEMPORARY: &str = ".tmp";

/// The drivers for saves and the backend, given a folder that is this game's alone. They fill in
/// their part of `launch`.
#[cfg(desktop)]
pub(crate) fn net_drivers(
    folder: &Path,
    backend_url: Option<&str>,
    launch: &mut Launch,
) -> Vec<Box<dyn Driver>> {
    net_drivers_over(super::transport, folder, backend_url, launch)
}

/// The same, with a transport that is made only for a game with a backend.
pub(crate) fn net_drivers_over(
    transport: impl FnOnce() -> Box<dyn Transport>,
    folder: &Path,
    backend_url: Option<&str>,
    launch: &mut Launch,
) -> Vec<Box<dyn Driver>> {
    let shelf = FolderShelf(folder.to_owned());
    shelf.clear_temporary_files();
    let storage =
        FolderStorage { idle: Some(StorageDriver::open(shelf.clone(), launch)), writer: None };
    let mut drivers: Vec<Box<dyn Driver>> = vec![Box::new(storage)];
    if let Some(url) = backend_url {
        launch.has_backend = true;
        drivers.push(Box::new(BackendDriver::new(url, transport(), Box::new(shelf))));
    }
    drivers
}

#[cfg(desktop)]
pub(crate) fn backend_driver(
    url: &str,
    shelf: Box<dyn Shelf>,
    launch: &mut Launch,
) -> Box<dyn Driver> {
    launch.has_backend = true;
    Box::new(BackendDriver::new(url, super::transport(), shelf))
}

/// One file for each key. The folder is made at the first write.
#[derive(Clone)]
struct FolderShelf(PathBuf);

impl FolderShelf {
    /// Some file systems ignore letter case, so a capital is written as `^` and itself.
    fn path(&self, key: &str) -> PathBuf {
        let mut name = String::new();
        for letter in key.chars() {
            name.extend(letter.is_ascii_uppercase().then_some('^'));
            name.push(letter);
        }
        self.0.join(name + EXTENSION)
    }

    fn replace(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        if bytes.is_empty() {
            return match fs::remove_file(self.path(key)) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
                outcome => outcome,
            };
        }
        fs::create_dir_all(&self.0)?;
        // Another window that starts just now clears the temporary file, so there is a second try.
        self.put(key, bytes).or_else(|_| self.put(key, bytes))
    }

    fn put(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        // A temporary file is its owner's alone, as the token needs.
        let mut file = tempfile::NamedTempFile::with_prefix_in(TEMPORARY, &self.0)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(self.path(key))?;
        Ok(())
    }

    /// Removes what a run that was killed in mid-write left. One that resists is tried at the next start.
    fn clear_temporary_files(&self) {
        for file in fs::read_dir(&self.0).into_iter().flatten().flatten() {
            let name = file.file_name();
            let name = name.to_string_lossy();
            if name.starts_with(TEMPORARY) && !name.ends_with(EXTENSION) {
                drop(fs::remove_file(file.path()));
            }
        }
    }
}

impl Shelf for FolderShelf {
    fn keys(&self) -> Option<Vec<String>> {
        let files = match fs::read_dir(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Some(Vec::new()),
            files => files.ok()?,
        };
        let mut keys = Vec::new();
        for file in files {
            let file = file.ok()?;
            if let Some(key) =
                file.file_name().to_str().and_then(|name| name.strip_suffix(EXTENSION))
            {
                // A save that is there but shut to us must not be taken for none and written over.
                fs::File::open(file.path()).ok()?;
                keys.push(key.replace('^', ""));
            }
        }
        Some(keys)
    }

    fn read(&self, key: &str) -> Vec<u8> {
        fs::read(self.path(key)).unwrap_or_default()
    }

    fn write(&self, key: &str, bytes: &[u8]) -> Result<(), String> {
        self.replace(key, bytes)
            .map_err(|error| format!("cannot write in {}: {error}", self.0.display()))
    }
}

/// Waits for the disk on a thread of its own, and when dropped finishes what it was given.
struct FolderStorage {
    /// Until the first write.
    idle: Option<StorageDriver<FolderShelf>>,
    writer: Option<(Sender<Write>, Receiver<NetSignal>, thread::JoinHandle<()>)>,
}

fn write_all(
    mut storage: StorageDriver<FolderShelf>,
    jobs: Receiver<Write>,
    out: Sender<NetSignal>,
) {
    while let Ok(first) = jobs.recv() {
        storage.queue(first);
        jobs.try_iter().for_each(|job| storage.queue(job));
        storage.flush();
        storage.signals.drain(..).for_each(|signal| drop(out.send(signal)));
    }
}

impl Driver for FolderStorage {
    fn request(&mut self, request: &Request) {
        let Some(write) = Write::asked_by(request) else { return };
        if let Some(storage) = self.idle.take() {
            let ((give, jobs), (out, signals)) = (channel(), channel());
            self.writer = Some((give, signals, thread::spawn(|| write_all(storage, jobs, out))));
        }
        if let Some((give, ..)) = &self.writer {
            drop(give.send(write));
        }
    }

    fn poll(&mut self, events: &mut Vec<Event>) {
        if let Some((_, signals, _)) = &self.writer {
            events.extend(signals.try_iter().map(Event::Net));
        }
    }
}

impl Drop for FolderStorage {
    fn drop(&mut self) {
        if let Some((give, _, thread)) = self.writer.take() {
            drop(give);
            drop(thread.join());
        }
    }
}
