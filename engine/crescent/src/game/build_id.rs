use crate::collections::Digest;
use crescent_assets::Catalog;
use serde::{Deserialize, Serialize};

/// What a recording or a run was made with, as hashes that are the same for every platform and profile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BuildId {
    pub engine: u32,
    code: u32,
    assets: u32,
}

impl BuildId {
    /// `sources` is the hash of the game's code.
    pub fn of(sources: u32, catalog: &Catalog) -> Self {
        let mut assets = Digest::new();
        for entry in &catalog.entries {
            assets.bytes(entry.name.as_bytes());
            assets.bytes(entry.file.as_bytes());
        }
        Self {
            engine: crescent_macros::engine_id!(),
            code: sources,
            assets: assets.finish() as u32,
        }
    }

    /// As a backend knows it.
    pub fn text(self) -> String {
        format!("{:08x}{:08x}{:08x}", self.engine, self.code, self.assets)
    }

    /// A sentence on what is not as it was, or nothing.
    #[cfg(replays)]
    pub fn changes_since(self, earlier: Self) -> String {
        let parts = [
            ("code", self.code != earlier.code),
            ("assets", self.assets != earlier.assets),
            ("engine", self.engine != earlier.engine),
        ];
        let changed: Vec<_> =
            parts.into_iter().filter(|(_, changed)| *changed).map(|(part, _)| part).collect();
        if changed.is_empty() {
            String::new()
        } else {
            format!(". Changed since: its {}", changed.join(" and "))
        }
    }
}
