//! Decodes any sound that a maker may bring, a packet at a time.

use super::vorbis::{self, Vorbis};
use super::{opus::Opus, tags::Bare};
use std::io::Cursor;
use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::{AudioDecoder, well_known as codecs};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType, probe::Hint};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};

/// How a file holds its samples.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Storage {
    /// Each by itself.
    Plain { one_byte: bool },
    /// In a few times less room: FLAC and ADPCM.
    Packed,
    /// In a tenth of the room, with what the ear would miss left out.
    Lossy,
}

pub(super) struct Reader {
    pub rate: u32,
    pub storage: Storage,
    pub stated_frames: Option<u64>,
    /// Where each channel's speaker stands.
    pub speakers: Vec<Position>,
    /// The last packet, with its channels interleaved.
    pub samples: Vec<f32>,
    /// Whether another Ogg stream has followed the first, whose length alone is stated.
    pub is_chained: bool,
    format: Box<dyn FormatReader>,
    track: u32,
    codec: Codec,
}

/// What the start of a stream says.
struct Stream {
    rate: u32,
    storage: Storage,
    stated_frames: Option<u64>,
    speakers: Vec<Position>,
    track: u32,
    codec: Codec,
}

enum Codec {
    Opus(Opus),
    Vorbis(Box<Vorbis>),
    Other(Box<dyn AudioDecoder>),
}

impl Stream {
    fn open(format: &dyn FormatReader) -> Result<Self, Error> {
        let no_audio = || Error::Unsupported("no audio");
        let track = format.default_track(TrackType::Audio).ok_or_else(no_audio)?;
        let details = track.codec_params.as_ref().and_then(|codec| codec.audio());
        let details = details.ok_or_else(no_audio)?;
        let rate = details.sample_rate.filter(|rate| *rate > 0).ok_or_else(no_audio)?;
        let channels = details.channels.as_ref().filter(|channels| channels.count() > 0);
        let channels = channels.ok_or_else(no_audio)?;
        let storage = match details.codec {
            codecs::CODEC_ID_OPUS | codecs::CODEC_ID_VORBIS | codecs::CODEC_ID_MP3 => {
                Storage::Lossy
            }
            codecs::CODEC_ID_FLAC | codecs::CODEC_ID_ADPCM_MS | codecs::CODEC_ID_ADPCM_IMA_WAV => {
                Storage::Packed
            }
            other => Storage::Plain { one_byte: other == codecs::CODEC_ID_PCM_U8 },
        };
        let headers = details.extra_data.as_deref().unwrap_or_default();
        let (codec, speakers, stated_frames) = if details.codec == codecs::CODEC_ID_OPUS {
            let opus = Opus::new(headers, track.num_frames)?;
            let (speakers, frames) = (opus.speakers(), opus.frames_left());
            (Codec::Opus(opus), speakers, frames)
        } else if details.codec == codecs::CODEC_ID_VORBIS {
            let codec = Codec::Vorbis(Box::new(Vorbis::new(headers)?));
            (codec, vorbis::speakers(channels.count()), track.num_frames)
        } else {
            let decoder = symphonia::default::get_codecs()
                .make_audio_decoder(details, &Default::default())?;
            (Codec::Other(decoder), speakers(channels), track.num_frames)
        };
        Ok(Self { rate, storage, stated_frames, speakers, track: track.id, codec })
    }
}

impl Reader {
    pub fn open(file: &Bare) -> Result<Self, Error> {
        let bytes = Cursor::new(file.bytes.clone());
        // Given an MP3 file's size, the decoder would guess a length from it and cut the sound there.
        let source: Box<dyn MediaSource> = match file.mp3_samples {
            Some(_) => Box::new(ReadOnlySource::new(bytes)),
            None => Box::new(bytes),
        };
        let source = MediaSourceStream::new(source, Default::default());
        let probe = symphonia::default::get_probe();
        let format = probe.probe(&Hint::new(), source, Default::default(), Default::default())?;
        let Stream { rate, storage, stated_frames, speakers, track, codec } =
            Stream::open(&*format)?;
        let (stated_frames, samples) = (stated_frames.or(file.mp3_samples), Vec::new());
        Ok(Self {
            rate,
            storage,
            stated_frames,
            speakers,
            samples,
            is_chained: false,
            format,
            track,
            codec,
        })
    }

    /// Goes on to the next of several streams that were joined end to end.
    fn follow_chain(&mut self) -> Result<(), Error> {
        let next = Stream::open(&*self.format)?;
        if (next.rate, &next.speakers) != (self.rate, &self.speakers) {
            return Err(Error::LimitError(
                "its rate or its channels change part of the way through",
            ));
        }
        self.track = next.track;
        self.codec = next.codec;
        self.is_chained = true;
        Ok(())
    }

    pub fn channels(&self) -> usize {
        self.speakers.len()
    }

    /// Fills `samples`. False at the end. After a `DecodeError`, the next packet may still be good.
    pub fn next_packet(&mut self) -> Result<bool, Error> {
        let packet = loop {
            match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track => break packet,
                Ok(Some(_)) => {}
                Ok(None) => return Ok(false),
                Err(Error::ResetRequired) => self.follow_chain()?,
                // A container that cannot be followed ends there, as a file that is cut short does.
                Err(error) => return Err(Error::IoError(std::io::Error::other(error))),
            }
        };
        match &mut self.codec {
            Codec::Opus(opus) => opus.decode(&packet.data, &mut self.samples)?,
            Codec::Vorbis(vorbis) => vorbis.decode(&packet, &mut self.samples)?,
            Codec::Other(codec) => {
                codec.decode(&packet)?.copy_to_vec_interleaved(&mut self.samples)
            }
        }
        Ok(true)
    }
}

fn speakers(channels: &Channels) -> Vec<Position> {
    const LEFT: Position = Position::FRONT_LEFT;
    const RIGHT: Position = Position::FRONT_RIGHT;
    match channels {
        // A WAV file that names no speakers is given the first four or five, but means these.
        Channels::Positioned(all) if all.bits() == 0b1111 => {
            vec![LEFT, RIGHT, Position::REAR_LEFT, Position::REAR_RIGHT]
        }
        Channels::Positioned(all) if all.bits() == 0b1_1111 => {
            vec![LEFT, RIGHT, Position::FRONT_CENTER, Position::REAR_LEFT, Position::REAR_RIGHT]
        }
        Channels::Positioned(all) => all.iter().collect(),
        other => vec![Position::FRONT_CENTER; other.count()],
    }
}
