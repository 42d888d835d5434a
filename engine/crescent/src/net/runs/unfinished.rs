//! A run that its player left in the middle. It is stored as its input, from which it is played up to there again.

use super::state::{Seed, Wish};
use super::{Ghost, Playback};
use crate::host::{Launch, Signal};
use crate::net::link::{Link, decode_record, encode_record};
use crescent_protocol::RunTicket;
use serde::{Deserialize, Serialize};

const KEY: &str = "unfinished";

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Unfinished {
    pub build: String,
    pub ticket: Option<RunTicket>,
    pub seed: Seed,
    /// Its name and its file.
    pub rival: Option<(String, Vec<u8>)>,
    pub tape: Vec<u8>,
}

impl Unfinished {
    /// Another build might play the same input otherwise.
    pub fn load(launch: &Launch, build: &str) -> Option<Self> {
        decode_record(launch.stored.get(KEY)?).filter(|run: &Self| run.build == build)
    }

    pub fn store(run: Option<&Self>, link: &Link) {
        link.store(&[KEY], run.map(encode_record).unwrap_or_default());
    }

    /// `None` for a run that loaded a group on its way, since it is played again with no wait for files.
    pub fn open(&self) -> Option<(Playback, Wish)> {
        let run = Playback::new(self.tape.clone())?;
        let mut loads = false;
        run.clone().survey(|_, signals| {
            loads |= signals.iter().any(|it| matches!(it, Signal::Group { .. }))
        })?;
        let rival =
            self.rival.as_ref().and_then(|(name, bytes)| Some(Ghost::decode(bytes)?.named(name)));
        let wish = Wish { seed: self.seed, setup: run.heading.setup.clone(), rival };
        (!loads).then_some((run, wish))
    }
}
