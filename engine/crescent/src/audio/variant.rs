//! Stock sounds, changed by a seed and a few numbers.

use super::sound::TIMBRES;
use super::synth::{Part, Recipe, Wave};
use super::{Audio, Sound, SoundSource, Source};
use crate::math::{Random, exp2, pow};

options! {
    /// A stock [`Sound`] made a game's own. Begin with [`Sound::seed`]. A config writes it as
    /// `{ sound = "coin", seed = 7, pitch = -3 }`.
    #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub struct SoundVariant {
        /// What it is a kind of.
        sound: Sound = Sound::Beep,
        /// Chooses a timbre, a pitch, a length and how far notes slide. 0 is the stock sound.
        seed: u32 = 0,
        /// Semitones higher, from −24 to 24. Unlike a voice's pitch, it leaves the length alone.
        pitch: f32 = 0.0,
        /// Times as long, from 0.25 to 4.
        length: f32 = 1.0,
        /// From −1 (muffled) to 1 (sharp).
        brightness: f32 = 0.0,
    }
}

/// A variant with the code that renders it, which only a game that makes one holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Varied {
    pub variant: SoundVariant,
    pub seconds: f32,
    pub render: fn(SoundVariant) -> Vec<f32>,
}

impl PartialEq for Varied {
    fn eq(&self, other: &Self) -> bool {
        self.variant == other.variant
    }
}

/// A seed for every stock sound, and what applies it.
pub(super) type Reseed = (u32, fn(Sound, u32) -> SoundSource);

impl Sound {
    /// Another sound of this kind for each seed, and always the same for one. 0 is the stock sound.
    pub fn seed(self, seed: u32) -> SoundVariant {
        SoundVariant { sound: self, seed, ..SoundVariant::default() }
    }
}

impl Audio {
    /// From now on, plays each plain [`Sound`] as [`Sound::seed`] makes it, so that one call gives
    /// a game a set of its own.
    pub fn set_sound_seed(&mut self, seed: u32) {
        self.reseed = Some((seed, |sound, seed| sound.seed(seed).into()));
    }

    pub(super) fn reseeded(&self, source: SoundSource) -> SoundSource {
        match (source.0, self.reseed) {
            (Source::Stock(sound), Some((seed, apply))) => apply(sound, seed),
            _ => source,
        }
    }
}

impl From<SoundVariant> for SoundSource {
    fn from(mut variant: SoundVariant) -> Self {
        let within = |value: f32, least: f32, most: f32, usual: f32| {
            if value.is_nan() { usual } else { value.clamp(least, most) }
        };
        variant.pitch = within(variant.pitch, -24.0, 24.0, 0.0);
        variant.length = within(variant.length, 0.25, 4.0, 1.0);
        variant.brightness = within(variant.brightness, -1.0, 1.0, 0.0);
        let seconds = Recipe { parts: &variant.parts(), ..*variant.sound.recipe() }.seconds();
        let render = |variant: SoundVariant| {
            Recipe { parts: &variant.parts(), ..*variant.sound.recipe() }.render()
        };
        Self(Source::Varied(Varied { variant, seconds, render }))
    }
}

impl SoundVariant {
    fn parts(self) -> Vec<Part> {
        let mut random = Random::new(u64::from(self.seed) << 8 | self.sound as u64);
        let mut stray = |most: f32| (random.unit() * 2.0 - 1.0) * most * f32::from(self.seed != 0);
        let pitch = exp2((self.pitch + stray(5.0).round()) / 12.0);
        let length = self.length * exp2(stray(0.35));
        let (slide, brightness) = (1.0 + stray(0.4), exp2(self.brightness + stray(0.3)));
        let timbre = TIMBRES[(stray(1.0).abs() * TIMBRES.len() as f32) as usize % TIMBRES.len()];
        let mut parts = self.sound.recipe().parts.to_vec();
        let first = parts[0].wave;
        for part in &mut parts {
            let is_tone = matches!(part.wave, Wave::Tone(_));
            if is_tone && self.seed != 0 && part.wave == first {
                part.wave = timbre;
            }
            let from = part.hertz[0] * pitch * if is_tone { 1.0 } else { brightness };
            let to = from * pow(part.hertz[1] / part.hertz[0], slide);
            // A filter must stay below half the sample rate.
            part.hertz = [from, to].map(|hertz| hertz.min(16_000.0));
            part.brightness = brightness.min(1.4);
            part.start *= length;
            part.seconds *= length;
            part.attack *= length.max(1.0);
        }
        parts
    }
}
