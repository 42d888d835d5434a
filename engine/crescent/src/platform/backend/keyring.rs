//! The tokens that this device has had from one backend. One that the backend does not know is
//! kept, since its data may come back, as when a bad deploy is rolled back.

use super::calls::json;
use crate::platform::storage::{SECRET, Shelf};
use crescent_protocol::Credentials;

/// Earlier tokens that are kept: the first, and the latest.
const MOST_OLD: usize = 8;

pub(super) struct Keyring {
    shelf: Box<dyn Shelf>,
    /// Each backend has its own players, so a token goes to another only once that has proved that it knows it.
    key: String,
    /// Tokens that the backend has not known in this run.
    pub refused: Vec<String>,
    /// Whether the last token could not be stored, so that it must be tried again.
    pub has_failed: bool,
}

impl Keyring {
    pub fn new(url: &str, shelf: Box<dyn Shelf>) -> Self {
        let place = url.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' });
        Self {
            shelf,
            key: SECRET.chars().chain(place).collect(),
            refused: Vec::new(),
            has_failed: false,
        }
    }

    /// The current player, or else the earliest one who has not been refused.
    pub fn best(&self) -> Option<Credentials> {
        let mut players = self.read("").into_iter().chain(self.read(".old"));
        players.find(|player| !self.refused.contains(&player.token))
    }

    /// The current players at other addresses, from which the backend may have moved.
    pub fn elsewhere(&self) -> Vec<Credentials> {
        let mut keys = self.shelf.keys().unwrap_or_default();
        keys.retain(|key| key.starts_with(SECRET) && *key != self.key && !key.ends_with(".old"));
        keys.iter().filter_map(|key| serde_json::from_slice(&self.shelf.read(key)).ok()).collect()
    }

    /// Removes this address's tokens, and the player's token for any other.
    pub fn forget(&mut self, player: &Credentials) {
        for key in self.shelf.keys().unwrap_or_default() {
            let is_theirs = |other: Credentials| other.id == player.id;
            let is_ours = key.strip_suffix(".old").unwrap_or(&key) == self.key;
            if is_ours
                || key.starts_with(SECRET)
                    && serde_json::from_slice(&self.shelf.read(&key)).is_ok_and(is_theirs)
            {
                drop(self.shelf.write(&key, &[]));
            }
        }
        self.refused.push(player.token.clone());
    }

    /// Makes `player` the current one, once the one before is safe among the old.
    pub fn adopt(&mut self, player: &Credentials) {
        let mut old = self.read(".old");
        for before in self.read("") {
            if before.token == player.token {
                self.has_failed = false;
                return;
            }
            if old.iter().all(|known| known.token != before.token) {
                old.push(before);
            }
        }
        if old.len() > MOST_OLD {
            old.remove(1);
        }
        let lines = old.iter().flat_map(|player| json(player).into_iter().chain([b'\n']));
        let old = self.shelf.write(&[&self.key, ".old"].concat(), &lines.collect::<Vec<_>>());
        self.has_failed = old.and_then(|()| self.shelf.write(&self.key, &json(player))).is_err();
    }

    fn read(&self, suffix: &str) -> Vec<Credentials> {
        let bytes = self.shelf.read(&[&self.key, suffix].concat());
        let lines = bytes.split(|&byte| byte == b'\n');
        lines.filter_map(|line| serde_json::from_slice(line).ok()).collect()
    }
}
