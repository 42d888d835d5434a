//! The player's own best ghost for each setup, on the device.

use super::Ghost;
use crate::host::Launch;
use crate::net::link::{Link, fingerprint};

const KEY: &str = "ghost.";
/// Bytes of ghosts. A browser gives a site only a few megabytes, and saves come first.
const ROOM: usize = 384 * 1024;

/// Each one's key and bytes. The first is the next to make room.
pub(super) struct Bests(Vec<(String, Vec<u8>)>);

impl Bests {
    pub fn new(launch: &Launch) -> Self {
        let files = launch.stored.iter().filter(|(key, _)| key.starts_with(KEY));
        Self(files.map(|(key, bytes)| (key.clone(), bytes.clone())).collect())
    }

    /// The best run like this one.
    pub fn like(&self, run: &Ghost) -> Option<Ghost> {
        let wanted = key_of(run);
        let (_, bytes) = self.0.iter().find(|(key, _)| *key == wanted)?;
        Ghost::decode(bytes).filter(|best| best.day == run.day)
    }

    pub fn offer(&mut self, link: &Link, run: &Ghost) {
        if !run.has_trace() || self.like(run).is_some_and(|best| !best.is_beaten_by(run.score)) {
            return;
        }
        let (key, bytes) = (key_of(run), run.encode());
        self.0.retain(|(other, _)| *other != key);
        while self.0.iter().map(|(_, kept)| kept.len()).sum::<usize>() + bytes.len() > ROOM
            && !self.0.is_empty()
        {
            link.store(&[&self.0.remove(0).0], Vec::new());
        }
        link.store(&[&key], bytes.clone());
        self.0.push((key, bytes));
    }
}

fn key_of(run: &Ghost) -> String {
    let kind = if run.day.is_some() { "daily-" } else { "" };
    format!("{KEY}{kind}{:x}", fingerprint(run.setup.as_bytes()))
}
