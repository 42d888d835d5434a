//! Once a step: how each voice sounds, and what the platform must be told.

use super::Audio;
use super::voice::{MOST_VOICES, Voice};
use crate::host::{AudioRequest, Mix};
use crate::math::{Transform, Vec3, smoothstep};
use crate::scene::Scene;

/// Seconds that a finished voice is kept, since the output runs behind the steps.
const LINGER: f32 = 1.0;

/// An amplitude of −60 dB. A loop below it takes no place among the voices.
const INAUDIBLE: f32 = 0.001;

/// A sound straight to one side still reaches the other ear.
const WIDEST_PAN: f32 = 0.9;

impl Audio {
    /// Hears the world from here, in place of the camera; `None` goes back to the camera. With
    /// neither, the listener is at the origin with +X to its right, which suits a 2D game.
    pub fn set_listener(&mut self, listener: impl Into<Option<Transform>>) {
        let listener = listener.into();
        let Transform { position, rotation, .. } = listener.unwrap_or(Transform::IDENTITY);
        if self.accepts(&[position.length(), rotation.length()], "set_listener") {
            self.listener = listener;
        }
    }

    /// Sound follows the player's time: slow motion and a paused world do not stretch it.
    pub(crate) fn advance(&mut self, dt: f32) {
        self.advance_buses(dt);
        self.band.advance(dt);
        for voice in &mut self.voices {
            voice.volume.advance(dt);
            voice.presence.advance(dt);
            if !voice.options.looped {
                voice.left -= dt * voice.rate();
            }
        }
    }

    /// Stops the level's voices. Music and the interface go on.
    pub(crate) fn clear(&mut self) {
        for index in 0..self.voices.len() {
            if self.is_of_the_world(self.voices[index].bus) {
                self.voices[index].presence.fade(0.0, 0.0);
            }
        }
    }

    pub(crate) fn commit(
        &mut self,
        scene: Option<&Scene>,
        active: bool,
        world_paused: bool,
        muted: bool,
    ) {
        if std::mem::replace(&mut self.active, active) != active {
            self.send(AudioRequest::Active(active));
        }
        let camera = scene.map(|scene| scene.camera().transform);
        let listener = self.listener.or(camera).unwrap_or(Transform::IDENTITY);
        for index in 0..self.voices.len() {
            let Voice { bus, options, .. } = self.voices[index];
            let held = world_paused && options.looped && self.is_of_the_world(bus);
            let gain = if held || muted { 0.0 } else { self.bus_gain(bus) };
            let voice = &mut self.voices[index];
            locate(voice, scene);
            voice.mix = mix(voice, gain, listener);
        }
        self.keep_to(self.voice_limit, false);
        self.keep_to(MOST_VOICES / 2, true);
        let mut voices = std::mem::take(&mut self.voices);
        voices.retain_mut(|voice| self.tell_platform(voice));
        self.voices = voices;
        if let Some(perform) = self.band.perform {
            perform(self);
        }
    }

    /// Loops that lie `dormant`, unheard, are counted apart from the other voices.
    fn keep_to(&mut self, limit: usize, dormant: bool) {
        let counts = |voice: &Voice| {
            !voice.is_music
                && !is_over(voice)
                && (voice.options.looped || voice.left > 0.0)
                && (voice.options.looped && loudness(voice) < INAUDIBLE) == dormant
        };
        let worth = |voice: &Voice| {
            let kept = voice.options.looped && voice.is_playing();
            (kept, loudness(voice) * voice.left / voice.seconds.max(f32::MIN_POSITIVE))
        };
        for _ in limit..self.voices.iter().filter(|voice| counts(voice)).count() {
            let candidates = self.voices.iter_mut().filter(|voice| counts(voice));
            let least = candidates.reduce(|a, b| if worth(b) < worth(a) { b } else { a });
            if let Some(voice) = least {
                voice.presence.fade(0.0, 0.0);
            }
        }
    }

    /// Whether the voice lives on.
    fn tell_platform(&self, voice: &mut Voice) -> bool {
        let (key, mix, over) = (voice.id.0, voice.mix, is_over(voice));
        let sent = voice.sent.replace(mix);
        match (&voice.clip, sent) {
            (Some(_), Some(_)) if over => self.send(AudioRequest::Stop(key)),
            (Some(_), Some(sent)) if sent != mix => self.send(AudioRequest::Mix(key, mix)),
            (Some(clip), None) if !over => self.send(AudioRequest::Start {
                voice: key,
                clip: clip.key,
                name: clip.name.clone(),
                looped: voice.options.looped,
                mix,
            }),
            _ => {}
        }
        !over
    }
}

fn loudness(voice: &Voice) -> f32 {
    voice.mix.gains[0].max(voice.mix.gains[1])
}

/// Music may have waited long for a download or a gesture, so only being replaced ends it.
fn is_over(voice: &Voice) -> bool {
    let faded = voice.presence.goal == 0.0 && voice.presence.now == 0.0;
    faded || (!voice.is_music && voice.left < -LINGER * voice.rate())
}

fn locate(voice: &mut Voice, scene: Option<&Scene>) {
    let offset = voice.options.at;
    match (voice.options.follow, scene) {
        (None, _) => voice.place = offset,
        (Some(node), Some(scene)) if scene.contains(node) => {
            let world = scene.world_matrix(node);
            voice.place = Some(world.transform_point3(offset.unwrap_or_default()));
        }
        _ if voice.options.looped => voice.presence.fade(0.0, 0.0),
        _ => {}
    }
}

fn mix(voice: &Voice, bus_gain: f32, listener: Transform) -> Mix {
    let (reach, pan) = voice.place.map_or((1.0, voice.options.pan.clamp(-1.0, 1.0)), |place| {
        hear(place - listener.position, listener.right(), voice.options.near, voice.options.far)
    });
    let gain = bus_gain * reach * voice.volume.now * voice.presence.now.sqrt();
    // Equal power at every pan, and the sound untouched in the middle.
    Mix { gains: [gain * (1.0 - pan).sqrt(), gain * (1.0 + pan).sqrt()], rate: voice.rate() }
}

/// The amplitude and pan of a sound at `offset` from the listener.
fn hear(offset: Vec3, right: Vec3, near: f32, far: f32) -> (f32, f32) {
    let (distance, near) = (offset.length(), near.clamp(0.01, 1e9));
    let far = far.max(near * 1.01);
    if distance.is_nan() || distance >= far {
        return (0.0, 0.0);
    }
    let edge = 1.0 - smoothstep(near.max(far * 0.6), far, distance);
    // Within a metre a sound drifts to the middle, so that passing through the listener does not flip it.
    let side = (offset.dot(right) / distance.max(1.0)).clamp(-1.0, 1.0);
    (edge * near / distance.max(near), side * WIDEST_PAN)
}
