//! Turns the core's requests into voices on the board.

use super::board::{Board, Frames, Voice};
use super::decoder::Decoder;
use super::lock;
use crate::collections::Map;
use crate::host::{
    AudioEvent, AudioRequest, ClipData, ClipKey, Mix, STEM_RATE, SYNTH_RATE, VoiceKey,
};
use crate::platform::native::ReadFile;
use kira::Frame;
use std::sync::{Arc, Mutex};

/// Seconds of music that are decoded ahead, which outlasts the decoding of any sound.
const AHEAD: f32 = 1.0;

const EMPTY: &str = "it holds no sound";

/// An `AudioRequest` that can go to another thread.
pub(crate) enum Command {
    Load(ClipKey, Clip),
    Unload(ClipKey),
    Start { voice: VoiceKey, clip: ClipKey, looped: bool, mix: Mix },
    Mix(VoiceKey, Mix),
    Stop(VoiceKey),
    Active(bool),
}

pub(crate) enum Clip {
    /// Decoded when it is first played.
    Encoded(Arc<[u8]>),
    /// With its frames a second.
    Decoded(Arc<[Frame]>, u32),
    Streamed(Arc<[u8]>),
    Missing(String),
}

impl Command {
    pub fn new(request: &AudioRequest, read: &ReadFile) -> Self {
        match *request {
            AudioRequest::Load(key, ref data) => Self::Load(
                key,
                match data {
                    ClipData::File(bytes) => Clip::Encoded(bytes[..].into()),
                    ClipData::Samples(samples) => Clip::Decoded(
                        samples.iter().copied().map(Frame::from_mono).collect(),
                        SYNTH_RATE,
                    ),
                    ClipData::Stem(samples) => Clip::Decoded(
                        samples.iter().copied().map(Frame::from_mono).collect(),
                        STEM_RATE,
                    ),
                    ClipData::Stream(index) => {
                        read(*index).map_or_else(Clip::Missing, |file| Clip::Streamed(file.into()))
                    }
                },
            ),
            AudioRequest::Unload(key) => Self::Unload(key),
            AudioRequest::Start { voice, clip, looped, mix, .. } => {
                Self::Start { voice, clip, looped, mix }
            }
            AudioRequest::Mix(voice, mix) => Self::Mix(voice, mix),
            AudioRequest::Stop(voice) => Self::Stop(voice),
            AudioRequest::Active(active) => Self::Active(active),
        }
    }
}

#[derive(Default)]
pub(crate) struct Player {
    board: Arc<Mutex<Board>>,
    clips: Map<ClipKey, Clip>,
    streams: Vec<Stream>,
    scratch: Vec<Frame>,
    pub events: Vec<AudioEvent>,
}

struct Stream {
    voice: VoiceKey,
    decoder: Decoder,
    looped: bool,
}

impl Player {
    #[cfg(live)]
    pub fn board(&self) -> Arc<Mutex<Board>> {
        self.board.clone()
    }

    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Load(key, clip) => drop(self.clips.insert(key, clip)),
            Command::Unload(key) => drop(self.clips.remove(&key)),
            Command::Start { voice, clip, looped, mix } => match self.frames(voice, clip, looped) {
                Ok(Some((frames, rate))) => {
                    lock(&self.board).voices.push(Voice::new(voice, frames, rate, mix));
                }
                Ok(None) => {}
                Err(cause) => {
                    self.clips.remove(&clip);
                    self.events.push(AudioEvent::Failed { clip, cause });
                }
            },
            Command::Mix(key, mix) => {
                if let Some(voice) = lock(&self.board).voice(key) {
                    voice.goal = mix;
                }
            }
            Command::Stop(key) => {
                if let Some(voice) = lock(&self.board).voice(key) {
                    voice.stopping = true;
                }
            }
            Command::Active(active) => lock(&self.board).set_active(active),
        }
    }

    /// Decodes music ahead of its voices, never while the board is locked.
    pub fn top_up(&mut self) {
        let Self { board, streams, scratch, .. } = self;
        streams.retain_mut(|stream| {
            let wanted = match lock(board).voice(stream.voice) {
                Some(Voice { frames: Frames::Queued(queue), .. }) => {
                    ((stream.decoder.rate as f32 * AHEAD) as usize).saturating_sub(queue.len())
                }
                _ => return false,
            };
            scratch.clear();
            let more = stream.read(wanted, scratch);
            if let Some(Voice { frames: Frames::Queued(queue), .. }) =
                lock(board).voice(stream.voice)
            {
                queue.extend(scratch.iter());
            }
            more
        });
    }

    /// Renders the next frames in place of a device.
    #[cfg(desktop)]
    pub fn render(&mut self, out: &mut [Frame], dt: f32) {
        self.top_up();
        let mut board = lock(&self.board);
        let audible = board.active;
        board.sweep(audible);
        board.render(out, dt);
    }

    /// A new voice's frames and their rate. `None` for a clip that has failed before.
    fn frames(
        &mut self,
        voice: VoiceKey,
        clip: ClipKey,
        looped: bool,
    ) -> Result<Option<(Frames, u32)>, String> {
        let Some(clip) = self.clips.get_mut(&clip) else { return Ok(None) };
        let open = |file: &Arc<[u8]>| Decoder::open(file.clone()).map_err(|why| why.to_string());
        let (frames, rate) = match clip {
            Clip::Missing(cause) => return Err(cause.clone()),
            Clip::Streamed(file) => {
                let (mut trial, mut first) = (open(file)?, Vec::new());
                while first.is_empty() {
                    trial.read(&mut first).then_some(()).ok_or(EMPTY)?;
                }
                let decoder = open(file)?;
                let rate = decoder.rate;
                self.streams.push(Stream { voice, decoder, looped });
                return Ok(Some((Frames::Queued(Default::default()), rate)));
            }
            Clip::Decoded(frames, rate) => (frames.clone(), *rate),
            Clip::Encoded(file) => {
                let (mut decoder, mut frames) = (open(file)?, Vec::new());
                while decoder.read(&mut frames) {}
                if frames.is_empty() {
                    return Err(EMPTY.into());
                }
                (frames.into(), decoder.rate)
            }
        };
        *clip = Clip::Decoded(frames.clone(), rate);
        Ok(Some((Frames::Whole { frames, next: 0, looped }, rate)))
    }
}

impl Stream {
    /// Whether more will come. A loop opens its file again, which unlike a seek loses no frame.
    fn read(&mut self, wanted: usize, frames: &mut Vec<Frame>) -> bool {
        let mut opened_at = None;
        while frames.len() < wanted {
            if !self.decoder.read(frames) {
                let empty = opened_at.replace(frames.len()) == Some(frames.len());
                match (self.looped && !empty).then(|| Decoder::open(self.decoder.file.clone())) {
                    Some(Ok(decoder)) => self.decoder = decoder,
                    _ => return false,
                }
            }
        }
        true
    }
}
