//! Sound: effects, music and a mixer.
//!
//! ```
//! # use crescent::prelude::*;
//! # fn example(cx: &mut Context, barrel: Vec3) {
//! cx.audio().play_tune(Mood::Happy);
//! cx.audio().play(Sound::Coin);
//! cx.audio().play_at(Sound::Explosion, barrel);
//! cx.audio().play_with(Sound::Hit, VoiceOptions::default().volume(0.6).pitch_variation(0.1));
//! cx.audio().set_bus_volume(Bus::MUSIC, 0.5);
//! # }
//! ```

mod bus;
mod clips;
mod handover;
mod level;
mod mixing;
pub(crate) mod motor;
mod music;
mod sound;
mod synth;
mod tune;
mod variant;
mod voice;

pub use bus::Bus;
pub(crate) use handover::Desk;
pub use music::MusicOptions;
pub(crate) use sound::Source;
pub use sound::{Sound, SoundSource};
pub use tune::{Mood, Tune};
pub use variant::SoundVariant;
pub use voice::{VoiceId, VoiceOptions};

use crate::assets::Assets;
use crate::host::{AudioRequest, Launch, Outbox, Request};
use crate::math::{Random, Transform};

/// The mixer. Get it with [`Context::audio`](crate::Context::audio).
///
/// All that it tells a game follows from the steps taken, never from the device, so a game plays and
/// replays the same with sound or without. A voice that has ended is harmless to name.
pub struct Audio {
    /// In the order started, which is also the order of their ids.
    voices: Vec<voice::Voice>,
    buses: Vec<bus::Strip>,
    clips: clips::Clips,
    music: Option<(SoundSource, VoiceId)>,
    band: tune::Band,
    reseed: Option<variant::Reseed>,
    /// The player's own, for music and for all else, which multiply the buses'.
    chosen_volumes: [f32; 2],
    listener: Option<Transform>,
    voice_limit: usize,
    last_voice: u64,
    /// Its own stream, so that adding a sound leaves the game's random numbers as they were.
    random: Random,
    active: bool,
    /// Whether a watched run has it, which may not change the stock buses.
    is_lent: bool,
    outbox: Outbox,
}

impl Audio {
    pub(crate) fn new(assets: Assets, outbox: Outbox, launch: &Launch) -> Self {
        Self {
            voices: Vec::new(),
            buses: bus::stock_strips(),
            clips: clips::Clips::new(assets, outbox.clone()),
            music: None,
            band: tune::Band::new(launch.is_unheard),
            reseed: None,
            chosen_volumes: [1.0; 2],
            listener: None,
            voice_limit: 32,
            last_voice: 0,
            random: Random::new(!launch.seed),
            active: false,
            is_lent: false,
            outbox,
        }
    }

    pub(crate) fn report_failure(&self, clip: crate::host::ClipKey, cause: &str) {
        self.clips.report_failure(clip, cause);
    }

    pub(crate) fn clips(&mut self) -> &mut clips::Clips {
        &mut self.clips
    }

    fn send(&self, request: AudioRequest) {
        self.outbox.send(Request::Audio(request));
    }

    fn accepts(&self, numbers: &[f32], call: &str) -> bool {
        self.outbox.accepts(["Audio", call], numbers)
    }
}
