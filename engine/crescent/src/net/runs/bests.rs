//! The player's own best ghost for each setup, on the device.

use super::Ghost;
use crate::collections::Map;
use crate::host::Launch;
use crate::net::link::{Link, fingerprint};

const KEY: &str = "ghost.";
/// Bytes of ghosts. A browser gives a site only a few megabytes, and saves come first.
const ROOM: usize = 384 * 1024;

pub(super) struct Bests(Map<String, Vec<u8>>);

impl Bests {
    pub fn new(launch: &Launch) -> Self {
        let mut files = Map::new();
        for (key, bytes) in launch.stored.iter().filter(|(key, _)| key.starts_with(KEY)) {
            files.insert(key.clone(), bytes.clone());
        }
        Self(files)
    }

    /// The best run like this one.
    pub fn like(&self, run: &Ghost) -> Option<Ghost> {
        Ghost::decode(self.0.get(&key_of(run))?).filter(|best| best.day == run.day)
    }

    pub fn offer(&mut self, link: &Link, run: &Ghost) {
        if !run.has_trace() || self.like(run).is_some_and(|best| !best.is_beaten_by(run.score)) {
            return;
        }
        let (key, bytes) = (key_of(run), run.encode());
        self.0.remove(&key);
        while self.0.values().map(Vec::len).sum::<usize>() + bytes.len() > ROOM
            && let Some((other, _)) = self.0.pop_first()
        {
            link.store(&[&other], Vec::new());
        }
        link.store(&[&key], bytes.clone());
        self.0.insert(key, bytes);
    }
}

fn key_of(run: &Ghost) -> String {
    let kind = if run.day.is_some() { "daily-" } else { "" };
    format!("{KEY}{kind}{:x}", fingerprint(run.setup.as_bytes()))
}
