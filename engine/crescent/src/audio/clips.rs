//! Which sounds the platform has been given.

use super::{SoundSource, Source};
use crate::assets::{Assets, GroupState};
use crate::error::Result;
use crate::host::{AudioRequest, ClipData, ClipKey, Outbox, Request};
use crescent_assets::Kind;
use std::rc::Rc;

const MOST_VARIANTS: usize = 64;

#[derive(Clone)]
pub(super) struct Clip {
    pub key: ClipKey,
    pub name: Rc<str>,
    pub streams: bool,
    source: SoundSource,
}

pub(crate) struct Clips {
    loaded: Vec<Clip>,
    last_key: ClipKey,
    assets: Assets,
    outbox: Outbox,
}

impl Clips {
    pub(super) fn new(assets: Assets, outbox: Outbox) -> Self {
        let mut clips = Self { loaded: Vec::new(), last_key: 0, assets, outbox };
        clips.preload();
        clips
    }

    /// Hands over every sound file that is in, since a browser needs a while to decode each.
    pub fn preload(&mut self) {
        let assets = self.assets.share();
        for entry in assets.catalog().entries.iter().filter(|entry| entry.kind == Kind::Sound) {
            // A file that is not in is reported if it is ever played.
            let _ = self.find(crate::assets::Asset::named(&entry.name).into());
        }
    }

    /// Lets go of the sounds whose load group has been unloaded.
    pub fn release_unloaded(&mut self) {
        self.loaded.retain(|clip| {
            let Source::File(asset) = clip.source.0 else { return true };
            let group = self.assets.entry(asset).ok().and_then(|entry| entry.group.as_deref());
            let kept = clip.streams
                || group.is_none_or(|group| self.assets.group(group) == GroupState::Ready);
            if !kept {
                self.outbox.send(Request::Audio(AudioRequest::Unload(clip.key)));
            }
            kept
        });
    }

    pub fn report_failure(&self, key: ClipKey, cause: &str) {
        if let Some(Clip { name, .. }) = self.loaded.iter().find(|clip| clip.key == key) {
            self.outbox.warn(&format!(
                "assets/{name} cannot be played here, and stays silent: {cause}; save it again as MP3 or WAV"
            ));
        }
    }

    /// A sound's length, whether or not its file is in.
    pub(super) fn seconds(&self, source: SoundSource) -> f32 {
        match source.0 {
            Source::File(asset) => self.assets.entry(asset).map_or(0.0, |entry| entry.seconds),
            Source::Stock(sound) => sound.recipe().seconds(),
            Source::Made(made) => made.seconds,
            Source::Varied(varied) => varied.seconds,
            Source::Tune(_) => 0.0,
        }
    }

    /// The clip for a sound, which is given to the platform if this is its first use. A tune has none.
    pub(super) fn find(&mut self, source: SoundSource) -> Result<Option<Clip>> {
        if let Some(clip) = self.loaded.iter().find(|clip| clip.source == source) {
            return Ok(Some(clip.clone()));
        }
        let (name, data) = match source.0 {
            Source::File(asset) => {
                let entry = self.assets.entry(asset)?;
                let entries = &self.assets.catalog().entries;
                let data = match entries.iter().position(|other| other.name == entry.name) {
                    Some(index) if entry.kind == Kind::Music => ClipData::Stream(index),
                    _ => ClipData::File(self.assets.bytes_of(asset, Kind::Sound)?),
                };
                (entry.name.as_str(), data)
            }
            Source::Stock(sound) => {
                (sound.recipe().name, ClipData::Samples(sound.recipe().render().into()))
            }
            Source::Made(made) => (made.name, ClipData::Samples((made.render)().into())),
            Source::Varied(varied) => {
                self.make_room_for_a_variant();
                let samples = (varied.render)(varied.variant);
                (varied.variant.sound.recipe().name, ClipData::Samples(samples.into()))
            }
            Source::Tune(_) => return Ok(None),
        };
        let (name, streams) = (name.into(), matches!(data, ClipData::Stream(_)));
        let clip = Clip { key: self.load(data), name, streams, source };
        self.loaded.push(clip.clone());
        Ok(Some(clip))
    }

    /// Gives the platform a sound under a new key.
    pub(super) fn load(&mut self, data: ClipData) -> ClipKey {
        self.last_key += 1;
        self.outbox.send(Request::Audio(AudioRequest::Load(self.last_key, data)));
        self.last_key
    }

    /// A game may take a new seed for each sound that it plays, so the oldest are let go.
    fn make_room_for_a_variant(&mut self) {
        let is_varied = |clip: &Clip| matches!(clip.source.0, Source::Varied(_));
        if self.loaded.iter().filter(|clip| is_varied(clip)).count() >= MOST_VARIANTS
            && let Some(oldest) = self.loaded.iter().position(is_varied)
        {
            self.outbox.send(Request::Audio(AudioRequest::Unload(self.loaded.remove(oldest).key)));
        }
    }
}
