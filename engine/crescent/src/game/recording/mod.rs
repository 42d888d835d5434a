//! A played game, as its launch and its input, with hashes that show whether a replay matches.

#[cfg(all(web, records))]
mod history;
mod pictures;

#[cfg(all(web, records))]
pub(crate) use history::History;

use super::build_id::BuildId;
use super::{Context, Definition};
#[cfg(replays)]
use crate::error::{Error, Result};
use crate::host::{Launch, Signal};
use crate::shell::ShellChange;
use crescent_assets::Catalog;
use pictures::Pictures;
use serde::{Deserialize, Serialize};

const MAGIC: &[u8; 8] = b"CRESREC\n";
const VERSION: u16 = 2;
/// Every moment keeps 16 bits of the hash, which find the first step that differs; one in this many keeps all 64.
const FULL_HASH_EVERY: usize = 60;

/// One call into the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Moment {
    Step(Vec<Signal>),
    Shell(ShellChange),
}

/// What a recording is told.
pub(super) enum Note<'a> {
    Launch(&'a Launch),
    Step(&'a [Signal]),
    Shell(ShellChange),
    Done(&'a Context),
}

impl Moment {
    pub fn count_steps(moments: &[Self]) -> u64 {
        moments.iter().filter(|moment| matches!(moment, Self::Step(_))).count() as u64
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recording {
    pub game: String,
    pub launch: Launch,
    pub moments: Vec<Moment>,
    /// For the start and then each moment. One is missing at the end when the game panicked.
    short_hashes: Vec<[u8; 2]>,
    full_hashes: Vec<u64>,
    /// The hash after the last moment that ended.
    pub last_hash: u64,
    // Format 1 ends here. In format 2 these follow, after the launch's language.
    #[serde(skip)]
    build: Option<BuildId>,
    #[serde(skip)]
    pub(super) pictures: Pictures,
}

impl Recording {
    pub fn new(game: Definition, catalog: &Catalog, launch: Launch) -> Self {
        Self {
            game: catalog.id.clone(),
            launch,
            moments: Vec::new(),
            short_hashes: Vec::new(),
            full_hashes: Vec::new(),
            last_hash: 0,
            build: Some(BuildId::of(game.origin.sources, catalog)),
            pictures: Pictures::default(),
        }
    }

    pub(super) fn note(&mut self, note: Note) {
        match note {
            Note::Launch(launch) => self.launch = launch.clone(),
            Note::Step(signals) => self.moments.push(Moment::Step(signals.to_vec())),
            Note::Shell(change) => self.moments.push(Moment::Shell(change)),
            Note::Done(cx) => {
                self.last_hash = cx.hash();
                if self.short_hashes.len().is_multiple_of(FULL_HASH_EVERY) {
                    self.full_hashes.push(self.last_hash);
                }
                self.short_hashes.push((self.last_hash as u16).to_le_bytes());
            }
        }
    }

    /// The steps begun so far.
    pub fn steps(&self) -> u64 {
        Moment::count_steps(&self.moments)
    }

    /// The steps begun since there were this many moments.
    #[cfg(desktop)]
    pub fn steps_from(&self, moments: usize) -> u64 {
        Moment::count_steps(&self.moments[moments..])
    }

    /// Checks a replay, which has `repeated` this many moments. The error names the step.
    #[cfg(replays)]
    pub(super) fn compare(
        &self,
        repeated: &Self,
        moments: usize,
        outbox: &crate::host::Outbox,
    ) -> Result {
        let builds = repeated.build.zip(self.build);
        let pictures = repeated.pictures.after(moments).zip(self.pictures.after(moments));
        let mut looks_differ =
            pictures.is_some_and(|(now, then)| now.shown == then.shown && now.hash != then.hash);
        // Another engine may draw its own parts otherwise, and must not cost a maker their recordings.
        if looks_differ && builds.is_some_and(|(now, then)| now.engine != then.engine) {
            outbox.warn("the replay is drawn otherwise than the recording, which another engine made; record it again to have what is drawn compared too");
            looks_differ = false;
        }
        let world_agrees = self.agrees(moments, repeated.last_hash);
        if world_agrees && !looks_differ {
            return Ok(());
        }
        let what = if world_agrees { ", in what is drawn" } else { "" };
        let changes = builds.map(|(now, then)| now.changes_since(then)).unwrap_or_default();
        let steps = Moment::count_steps(&self.moments[..moments]);
        let place = match self.moments[..moments].last() {
            None => "at step 0, in `start`".into(),
            Some(Moment::Step(_)) => format!("at step {steps}"),
            Some(Moment::Shell(_)) => format!("in `shell_changed` after step {steps}"),
        };
        Err(Error::new(format!(
            "the replay first differs from the recording {place}{what}; either the game has changed since, or it uses something that does not replay, which `crescent check` finds{changes}"
        )))
    }

    /// Whether `hash` is what was recorded after this many moments. True where nothing was.
    #[cfg(replays)]
    fn agrees(&self, moments: usize, hash: u64) -> bool {
        let full = moments
            .is_multiple_of(FULL_HASH_EVERY)
            .then(|| self.full_hashes.get(moments / FULL_HASH_EVERY))
            .flatten();
        let last = (moments + 1 == self.short_hashes.len()).then_some(&self.last_hash);
        self.short_hashes.get(moments).is_none_or(|short| *short == (hash as u16).to_le_bytes())
            && full.or(last).is_none_or(|full| *full == hash)
    }

    #[cfg(draws)]
    pub fn encode(&self) -> Vec<u8> {
        let header = [MAGIC.as_slice(), &VERSION.to_le_bytes()].concat();
        let body = (self, &self.launch.language, &self.build, &self.pictures);
        postcard::to_extend(&body, header).expect("plain data always encodes")
    }

    /// Whether a file is a recording of any version, or what is left of one.
    #[cfg(desktop)]
    pub fn is_one(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC) || MAGIC.starts_with(bytes)
    }

    /// Reads a recording of `game`. An error reads on from the file's name.
    #[cfg(replays)]
    pub fn decode(bytes: &[u8], game: &str) -> Result<Self> {
        let cut = || Error::new("is cut short or damaged; save or copy it again");
        let Some(rest) = bytes.strip_prefix(MAGIC) else {
            return Err(if MAGIC.starts_with(bytes) {
                cut()
            } else {
                Error::new("is not a Crescent recording; make one with --record")
            });
        };
        let (version, body) = rest.split_first_chunk().ok_or_else(cut)?;
        let version = u16::from_le_bytes(*version);
        if !(1..=VERSION).contains(&version) {
            return Err(Error::new(format!(
                "has format {version}, but this engine reads format {VERSION}; run `crescent upgrade`"
            )));
        }
        let (mut recording, mut rest) =
            postcard::take_from_bytes::<Self>(body).map_err(|_| cut())?;
        if version >= 2 {
            ((recording.launch.language, recording.build, recording.pictures), rest) =
                postcard::take_from_bytes(rest).map_err(|_| cut())?;
        }
        if !rest.is_empty() {
            return Err(cut());
        }
        if recording.game != game {
            return Err(Error::new(format!(
                "is a recording of \"{}\", not of \"{game}\"; replay it in that game's folder",
                recording.game
            )));
        }
        Ok(recording)
    }
}
