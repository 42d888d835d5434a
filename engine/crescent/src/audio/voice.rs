use super::clips::Clip;
use super::level::Level;
use super::{Audio, Bus, Sound, SoundSource, Source};
use crate::host::Mix;
use crate::math::{Vec3, exp2, log2};
use crate::scene::NodeId;

/// More sounds than this at once are never kept, whatever the limit.
pub(super) const MOST_VOICES: usize = 256;

/// One playing of a sound. The default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VoiceId(pub(super) u64);

options! {
    /// How a sound is played.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct VoiceOptions {
        /// An amplitude from 0 to 4; 1 is the sound as it is.
        volume: f32 = 1.0,
        /// The playback rate, from 1/16 to 16: 2 is twice as fast and an octave higher.
        pitch: f32 = 1.0,
        /// How far the pitch strays at random: 0.1 is up to a tenth higher or lower.
        pitch_variation: f32 = 0.0,
        /// From −1 (left) to 1 (right). A voice with a place in the world ignores it.
        pan: f32 = 0.0,
        /// Whether it repeats, with no gap, until it is stopped.
        looped: bool = false,
        /// Seconds to rise from silence.
        fade_in: f32 = 0.0,
        /// Where it is mixed. The default is [`Bus::EFFECTS`], or [`Bus::INTERFACE`] for [`Sound::Click`].
        bus: Option<Bus> = None => into,
        /// Its place in the world, or relative to the node that it follows, in metres.
        at: Option<Vec3> = None => into,
        /// A node that carries it. When the node goes, a loop stops and any other voice plays out in place.
        follow: Option<NodeId> = None => into,
        /// Metres within which it is at full volume. Beyond, the amplitude halves as the distance doubles.
        near: f32 = 8.0,
        /// Metres at which it has faded to nothing.
        far: f32 = 120.0,
    }
}

pub(super) struct Voice {
    pub id: VoiceId,
    /// `None` for a tune, and when its file is not in. The voice is silent, but lasts as long as it would have.
    pub clip: Option<Clip>,
    pub options: VoiceOptions,
    pub bus: Bus,
    pub volume: Level,
    /// Fading in and out, as a share of power, so that a cross-fade does not dip in the middle.
    pub presence: Level,
    /// The random part of its pitch.
    pub detune: f32,
    /// Seconds of the sound that are left. It goes below zero while a late output finishes.
    pub left: f32,
    pub seconds: f32,
    pub is_music: bool,
    /// Where it was last found in the world.
    pub place: Option<Vec3>,
    pub mix: Mix,
    /// What the platform was last told; `None` until it has been started.
    pub sent: Option<Mix>,
}

impl Voice {
    pub fn is_playing(&self) -> bool {
        self.presence.goal > 0.0 && (self.options.looped || self.left > 0.0)
    }

    pub fn rate(&self) -> f32 {
        (self.options.pitch * self.detune).clamp(1.0 / 16.0, 16.0)
    }
}

impl Audio {
    /// Plays a [`Sound`] or a sound file once.
    pub fn play(&mut self, sound: impl Into<SoundSource>) -> VoiceId {
        self.start(sound.into(), VoiceOptions::default(), false)
    }

    /// Plays a sound once at a place in the world, as heard from the camera.
    pub fn play_at(&mut self, sound: impl Into<SoundSource>, position: Vec3) -> VoiceId {
        self.start(sound.into(), VoiceOptions::default().at(position), false)
    }

    /// Plays a sound as the options say.
    pub fn play_with(&mut self, sound: impl Into<SoundSource>, options: VoiceOptions) -> VoiceId {
        self.start(sound.into(), options, false)
    }

    /// A sound's length in seconds, at a pitch of 1.
    pub fn duration(&self, sound: impl Into<SoundSource>) -> f32 {
        self.clips.seconds(self.reseeded(sound.into()))
    }

    /// False once the voice has run out, been stopped or begun to fade out, or lost its place to the voice limit.
    pub fn is_playing(&self, voice: VoiceId) -> bool {
        self.voices.iter().any(|known| known.id == voice && known.is_playing())
    }

    /// Ends a voice now.
    pub fn stop(&mut self, voice: VoiceId) {
        self.fade_out(voice, 0.0);
    }

    /// Ends a voice over some seconds.
    pub fn fade_out(&mut self, voice: VoiceId, seconds: f32) {
        self.edit(voice, &[seconds], "fade_out", |voice| voice.presence.fade(0.0, seconds));
    }

    /// Changes a voice's [`VoiceOptions::volume`].
    pub fn set_volume(&mut self, voice: VoiceId, volume: f32) {
        self.edit(voice, &[volume], "set_volume", |voice| voice.volume.fade(volume, 0.0));
    }

    /// Takes a voice to a volume over some seconds. It plays on at 0.
    pub fn fade(&mut self, voice: VoiceId, volume: f32, seconds: f32) {
        self.edit(voice, &[volume, seconds], "fade", |voice| voice.volume.fade(volume, seconds));
    }

    /// Changes a voice's [`VoiceOptions::pitch`].
    pub fn set_pitch(&mut self, voice: VoiceId, pitch: f32) {
        self.edit(voice, &[pitch], "set_pitch", |voice| voice.options.pitch = pitch);
    }

    /// Changes a voice's [`VoiceOptions::pan`].
    pub fn set_pan(&mut self, voice: VoiceId, pan: f32) {
        self.edit(voice, &[pan], "set_pan", |voice| voice.options.pan = pan);
    }

    /// Changes a voice's [`VoiceOptions::at`].
    pub fn set_position(&mut self, voice: VoiceId, position: Vec3) {
        self.edit(voice, &position.to_array(), "set_position", |voice| {
            voice.options.at = Some(position);
        });
    }

    /// Sets how many voices may play at once, music aside: from 1 to 128, and 32 at first. Past it,
    /// the voice that would be missed least is stopped: a quiet or nearly finished one, and loops last.
    /// Up to 128 loops that cannot be heard, as when out of range, do not count.
    pub fn set_voice_limit(&mut self, voices: usize) {
        self.voice_limit = voices.clamp(1, MOST_VOICES / 2);
    }

    pub(super) fn start(
        &mut self,
        source: SoundSource,
        options: VoiceOptions,
        is_music: bool,
    ) -> VoiceId {
        let VoiceOptions { volume, pitch, pitch_variation, pan, fade_in, near, far, .. } = options;
        let [x, y, z] = options.at.unwrap_or_default().to_array();
        let numbers = [volume, pitch, pitch_variation, pan, fade_in, near, far, x, y, z];
        let waiting = self.voices.iter().rev().take_while(|voice| voice.sent.is_none()).count();
        if !self.accepts(&numbers, "play") || (waiting >= MOST_VOICES && !is_music) {
            return VoiceId::default();
        }
        let source = self.reseeded(source);
        let clip = self.clips.find(source).unwrap_or_else(|error| {
            self.outbox.warn(&error.to_string());
            None
        });
        let is_click = match source.0 {
            Source::Stock(sound) => sound == Sound::Click,
            Source::Varied(varied) => varied.variant.sound == Sound::Click,
            _ => false,
        };
        let usual_bus = if is_click { Bus::INTERFACE } else { Bus::EFFECTS };
        let octaves = log2(1.0 + pitch_variation.abs().min(15.0));
        let mut presence = Level::new(0.0);
        presence.fade(1.0, fade_in);
        let seconds = self.clips.seconds(source);
        self.last_voice += 1;
        self.voices.push(Voice {
            id: VoiceId(self.last_voice),
            clip,
            options,
            bus: options.bus.unwrap_or(usual_bus),
            volume: Level::new(volume),
            presence,
            detune: exp2(self.random.range(-octaves..=octaves)),
            left: seconds,
            seconds,
            is_music,
            place: None,
            mix: Mix::default(),
            sent: None,
        });
        VoiceId(self.last_voice)
    }

    fn edit(&mut self, id: VoiceId, numbers: &[f32], call: &str, edit: impl FnOnce(&mut Voice)) {
        if self.accepts(numbers, call) {
            self.voices.iter_mut().find(|voice| voice.id == id).map(edit);
        }
    }
}
