//! Plays tunes. The mixer holds one silent voice for each, which the game fades and stops like any
//! other, and the tune's layers follow that voice.

use super::studio::Studio;
use super::{Tune, notation};
use crate::audio::{Audio, MusicOptions, SoundSource, Source, VoiceId};
use crate::collections::Digest;
use crate::host::{AudioRequest, ClipData, ClipKey, Mix, VoiceKey};
use crate::math::move_towards;
use std::rc::Rc;

/// Seconds for the intensity to go from 0 to 1.
const SWELL: f32 = 2.0;

pub(crate) struct Band {
    /// Set by the first tune, so that a game with none holds no code for them.
    pub perform: Option<fn(&mut Audio)>,
    performances: Vec<Performance>,
    intensity: f32,
    wanted_intensity: f32,
    is_unheard: bool,
}

struct Performance {
    leader: VoiceId,
    /// The mood's name, or `tune`.
    name: Rc<str>,
    /// Until every layer is rendered.
    studio: Option<Studio>,
    gain: f32,
    stems: Vec<Stem>,
}

struct Stem {
    /// From 0, where the notation counts from 1.
    layer: usize,
    clip: ClipKey,
    /// Its voice and what the platform was last told, once it has started.
    playing: Option<(VoiceKey, Mix)>,
}

impl Band {
    pub fn new(is_unheard: bool) -> Self {
        Self {
            perform: None,
            performances: Vec::new(),
            intensity: 1.0,
            wanted_intensity: 1.0,
            is_unheard,
        }
    }

    pub fn advance(&mut self, dt: f32) {
        self.intensity = move_towards(self.intensity, self.wanted_intensity, dt / SWELL);
    }
}

impl Audio {
    /// Loops a [`Mood`](crate::audio::Mood) or a [`Tune`] as the music, cross-fading from the last.
    /// Asking for the one that is playing lets it go on. It is heard after about half a second.
    pub fn play_tune(&mut self, tune: impl Into<Tune>) -> VoiceId {
        self.change_tune(&tune.into(), MusicOptions::default())
    }

    /// Plays a tune as the options say. For the one that is playing, only the volume changes.
    pub fn play_tune_with(&mut self, tune: impl Into<Tune>, options: MusicOptions) -> VoiceId {
        self.change_tune(&tune.into(), options)
    }

    /// Makes tunes follow the action, over a second or two. At 0 only layer 1 plays, at 0.5 layer 2
    /// has joined it, and at 1, as at first, layer 3 has too.
    pub fn set_music_intensity(&mut self, intensity: f32) {
        if self.accepts(&[intensity], "set_music_intensity") {
            self.band.wanted_intensity = intensity.clamp(0.0, 1.0);
        }
    }

    fn change_tune(&mut self, Tune(text): &Tune, options: MusicOptions) -> VoiceId {
        let mut digest = Digest::new();
        digest.bytes(text.as_bytes());
        let last_voice = self.last_voice;
        let leader = self.change_music(SoundSource(Source::Tune(digest.finish())), options);
        // No voice was started, as when this tune is already playing.
        if self.last_voice == last_voice {
            return leader;
        }
        let score = notation::read(text).expect("a tune is checked when it is made");
        let voice = self.voices.last_mut().expect("it has just started");
        debug_assert_eq!(voice.id, leader);
        voice.seconds = score.seconds();
        voice.left = voice.seconds;
        // A module that only replays has nothing to hear it with.
        if cfg!(draws) {
            let first = text.split(';').next().unwrap_or(text);
            let is_stock = super::moods::STOCK.iter().any(|(name, _)| *name == first);
            self.band.perform = Some(perform);
            self.band.performances.push(Performance {
                leader,
                name: if is_stock { first } else { "tune" }.into(),
                studio: Some(Studio::new(score, options.looped, self.band.is_unheard)),
                gain: 0.0,
                stems: Vec::new(),
            });
        }
        leader
    }
}

/// Runs once the mixer has worked out how each voice sounds.
fn perform(audio: &mut Audio) {
    let mut performances = std::mem::take(&mut audio.band.performances);
    performances.retain_mut(|performance| performance.follow(audio));
    if performances.iter().all(|performance| performance.studio.is_some()) {
        // Out of silence, a piece begins with the layers that are asked for.
        audio.band.intensity = audio.band.wanted_intensity;
    }
    // Only one is rendered in a step, which bounds the step's cost.
    if let Some(newest) = performances.last_mut() {
        newest.render(audio);
    }
    audio.band.performances = performances;
}

impl Performance {
    fn render(&mut self, audio: &mut Audio) {
        let Some(studio) = &mut self.studio else { return };
        if let Some((layer, samples)) = studio.work() {
            let clip = audio.clips.load(ClipData::Stem(samples));
            self.stems.push(Stem { layer, clip, playing: None });
        }
        if studio.is_done() {
            self.gain = studio.gain();
            self.studio = None;
        }
    }

    /// Whether it goes on.
    fn follow(&mut self, audio: &mut Audio) -> bool {
        let Some(leader) = audio.voices.iter().find(|voice| voice.id == self.leader) else {
            for stem in &self.stems {
                if let Some((voice, _)) = stem.playing {
                    audio.send(AudioRequest::Stop(voice));
                }
                audio.send(AudioRequest::Unload(stem.clip));
            }
            return false;
        };
        // The layers start together, once all are rendered, so that they stay in time.
        if self.studio.is_some() {
            return true;
        }
        let Mix { gains, rate } = leader.mix;
        let looped = leader.options.looped;
        for Stem { layer, clip, playing } in &mut self.stems {
            // The first layer always plays. The second fades in up to an intensity of 0.5, and the third above it.
            let share = (audio.band.intensity * 2.0 + 1.0 - *layer as f32).clamp(0.0, 1.0);
            let mix = Mix { gains: gains.map(|gain| gain * share * self.gain), rate };
            match playing {
                Some((_, sent)) if *sent == mix => {}
                Some((voice, sent)) => {
                    *sent = mix;
                    audio.send(AudioRequest::Mix(*voice, mix));
                }
                None => {
                    // These keys count down from the top, and leave the ids that a game sees alone.
                    let voice = VoiceKey::MAX - VoiceKey::from(*clip);
                    let name = self.name.clone();
                    *playing = Some((voice, mix));
                    audio.send(AudioRequest::Start { voice, clip: *clip, name, looped, mix });
                }
            }
        }
        true
    }
}
