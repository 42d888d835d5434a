//! The edge for sound. The core works out how each voice sounds; a platform only plays it.

use std::rc::Rc;

/// Names one sound's data, from `AudioRequest::Load` until `AudioRequest::Unload`.
pub type ClipKey = u32;

/// Names one playing of a clip. Keys are never reused.
pub type VoiceKey = u64;

/// Samples a second in `ClipData::Samples`.
pub const SYNTH_RATE: u32 = 48_000;

/// Samples a second in `ClipData::Stem`.
pub const STEM_RATE: u32 = 24_000;

/// The time constant, in seconds, with which a voice moves to a new `Mix` or dies away.
pub const GLIDE: f32 = 0.006;

#[derive(Clone, Debug)]
pub enum AudioEvent {
    /// The platform cannot play a clip, whose voices stay silent.
    Failed { clip: ClipKey, cause: String },
}

#[derive(Debug)]
pub enum AudioRequest {
    Load(ClipKey, ClipData),
    /// Voices that are playing the clip may finish.
    Unload(ClipKey),
    Start {
        voice: VoiceKey,
        clip: ClipKey,
        /// The file's path under `assets/`, or a synthesised sound's name.
        name: Rc<str>,
        looped: bool,
        mix: Mix,
    },
    Mix(VoiceKey, Mix),
    /// Every voice gets one, even after it has run out.
    Stop(VoiceKey),
    /// While false, every voice keeps its place in silence. It begins false.
    Active(bool),
}

#[derive(Clone, Debug)]
pub enum ClipData {
    /// A WAV or MP3 file.
    File(Rc<[u8]>),
    /// Mono, at `SYNTH_RATE`.
    Samples(Rc<[f32]>),
    /// The catalog entry at this index, which the platform fetches for itself.
    Stream(usize),
    /// One layer of a tune: mono, at `STEM_RATE`. Those that start together must keep together.
    Stem(Rc<[f32]>),
}

/// How a voice sounds now. Mono clips feed both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mix {
    /// The left and right amplitudes.
    pub gains: [f32; 2],
    /// 2 is twice as fast and an octave higher.
    pub rate: f32,
}

/// What every platform does to the sum of its voices: nothing up to 0.8, then a curve that nears 1,
/// so that a loud moment thickens and does not crackle.
pub fn soft_clip(sample: f32) -> f32 {
    const KNEE: f32 = 0.8;
    let over = sample.abs() - KNEE;
    if over <= 0.0 { sample } else { (KNEE + over / (1.0 + over / (1.0 - KNEE))).copysign(sample) }
}

/// Nothing of the real device reaches a step.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum AudioSignal {}
