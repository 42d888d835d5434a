//! Sound data, decoded by the browser.

use crate::host::{ClipData, STEM_RATE, SYNTH_RATE};
use crate::platform::web::services::Services;
use crescent_assets::Mp3Pieces;
use js_sys::{Array, ArrayBuffer, Float32Array, Reflect, Uint8Array};
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{AudioBuffer, Blob, OfflineAudioContext, ReadableStreamDefaultReader, Response};

/// WAV music is first decoded once this many bytes are in, and again each time there are four times as many.
const FIRST_BYTES: u32 = 96 * 1024;

/// Seconds of MP3 music that are decoded before its voice needs them.
const AHEAD: f64 = 4.0;

/// Seconds of it that are kept after its voice has passed them.
const BEHIND: f64 = 0.25;

const RATE: f64 = Mp3Pieces::RATE as f64;
const _: () = assert!(RATE == SYNTH_RATE as f64, "pieces are decoded at the workshop's rate");

/// A clip's samples. For WAV music, which import keeps short, they are the part that has arrived. For MP3
/// music they are some ten seconds around its voice's place, which run on into the start if it loops.
#[derive(Default)]
pub(super) struct Tape {
    pub buffer: RefCell<Option<AudioBuffer>>,
    /// Whether `buffer` is the whole clip.
    pub complete: Cell<bool>,
    /// Whether it is a layer of a tune.
    pub is_stem: bool,
    /// Whether a voice has asked for it. A failure is reported only then.
    pub is_wanted: Cell<bool>,
    /// Why it will never play, until that has been reported.
    pub failure: Cell<Option<String>>,
    /// Samples that have been let go from before `buffer`.
    passed: Cell<u64>,
    pieces: RefCell<Mp3Pieces>,
    /// The piece to decode next. `None` during a decode, and after one has failed or ended the music.
    next_piece: Cell<Option<usize>>,
    /// The voice's place in seconds, and whether it loops.
    voice: Cell<(f64, bool)>,
}

impl Tape {
    /// Dropping the tape ends its download.
    pub fn load(data: &ClipData, services: &Services) -> Rc<Self> {
        let is_stem = matches!(data, ClipData::Stem(_));
        let tape = Rc::new(Self { next_piece: Cell::new(Some(0)), is_stem, ..Self::default() });
        let (weak, data) = (Rc::downgrade(&tape), data.clone());
        let url = if let ClipData::Stream(index) = data {
            services.asset_url(index)
        } else {
            String::new()
        };
        if let ClipData::Samples(samples) | ClipData::Stem(samples) = &data {
            tape.finish(copy(samples, if is_stem { STEM_RATE } else { SYNTH_RATE }));
            return tape;
        }
        spawn_local(async move {
            let outcome = match data {
                ClipData::File(bytes) => {
                    decode(&Uint8Array::from(&bytes[..]).buffer()).await.map(Some)
                }
                _ => stream(&url, &weak).await,
            };
            if let (Some(tape), Some(buffer)) = (weak.upgrade(), outcome.transpose()) {
                tape.finish(buffer);
            }
        });
        tape
    }

    /// The place, in seconds, of the first sample in `buffer`.
    pub fn start(&self) -> f64 {
        self.passed.get() as f64 / RATE
    }

    /// Keeps MP3 music decoded ahead of a voice.
    pub fn follow(self: &Rc<Self>, place: f64, looped: bool) {
        self.voice.set((place, looped));
        self.decode_ahead();
    }

    fn decode_ahead(self: &Rc<Self>) {
        let held = self.buffer.borrow().as_ref().map_or(0.0, AudioBuffer::duration);
        let is_short = self.start() + held < self.voice.get().0 + AHEAD;
        let Some(number) = self.next_piece.get().filter(|_| is_short) else { return };
        let pieces = self.pieces.borrow();
        let Some(piece) = pieces.piece(number) else { return };
        self.next_piece.set(None);
        let (tape, file) = (self.clone(), Uint8Array::from(piece.bytes).buffer());
        spawn_local(async move {
            let decoded = decode(&file).await;
            if let Err(error) = decoded.and_then(|decoded| tape.append(number, &decoded)) {
                tape.fail(error);
            }
        });
    }

    /// Makes a new buffer of what the voice has yet to play and a decoded piece.
    fn append(&self, number: usize, decoded: &AudioBuffer) -> Result<(), JsValue> {
        let pieces = self.pieces.borrow();
        let piece = pieces.piece(number).ok_or(JsValue::NULL)?;
        // A decoder that gives fewer samples has dropped its own delay from the start. One fewer is rounding.
        let dropped = Some(piece.samples.saturating_sub(decoded.length())).filter(|lack| *lack > 1);
        let from = piece.keep.start.saturating_sub(dropped.unwrap_or(0));
        let added = piece.keep.end - piece.keep.start;

        let (old, (place, looped)) = (self.buffer.borrow().clone(), self.voice.get());
        let held = old.as_ref().map_or(0, AudioBuffer::length);
        let played = (((place - BEHIND - self.start()) * RATE) as u32).min(held);
        let (channels, kept) = (decoded.number_of_channels(), held - played);
        let buffer = workshop()?.create_buffer(channels, kept + added, RATE as f32)?;
        let samples = Float32Array::new_with_length(kept + added);
        for channel in 0..channels as i32 {
            if let Some(old) = &old {
                let channel = channel.min(old.number_of_channels() as i32 - 1);
                old.copy_from_channel_with_f32_array_and_start_in_channel(
                    &samples, channel, played,
                )?;
            }
            let tail = samples.subarray(kept, kept + added);
            decoded.copy_from_channel_with_f32_array_and_start_in_channel(&tail, channel, from)?;
            buffer.copy_to_channel_with_f32_array(&samples, channel)?;
        }
        *self.buffer.borrow_mut() = Some(buffer);
        self.passed.set(self.passed.get() + u64::from(played));

        if !piece.is_last {
            self.next_piece.set(Some(number + 1));
        } else if number == 0 {
            self.complete.set(true);
        } else if looped {
            self.next_piece.set(Some(0));
        }
        Ok(())
    }

    fn finish(&self, buffer: Result<AudioBuffer, JsValue>) {
        match buffer {
            Ok(buffer) => {
                *self.buffer.borrow_mut() = Some(buffer);
                self.complete.set(true);
            }
            Err(error) => self.fail(error),
        }
    }

    fn fail(&self, error: JsValue) {
        let message = Reflect::get(&error, &"message".into()).unwrap_or(error);
        self.failure.set(Some(message.as_string().unwrap_or_default()));
    }
}

/// An offline context needs no gesture and opens no device, and its buffers suit any other.
fn workshop() -> Result<OfflineAudioContext, JsValue> {
    OfflineAudioContext::new_with_number_of_channels_and_length_and_sample_rate(
        1,
        1,
        SYNTH_RATE as f32,
    )
}

fn copy(samples: &[f32], rate: u32) -> Result<AudioBuffer, JsValue> {
    let buffer = workshop()?.create_buffer(1, samples.len() as u32, rate as f32)?;
    buffer.copy_to_channel(samples, 0)?;
    Ok(buffer)
}

async fn decode(file: &ArrayBuffer) -> Result<AudioBuffer, JsValue> {
    Ok(JsFuture::from(workshop()?.decode_audio_data(file)?).await?.unchecked_into())
}

/// An `<audio>` element would leave a gap each time it loops, so music is decoded here as it arrives.
/// Gives the whole of a WAV file. An MP3 file goes to the tape, to be decoded in pieces.
async fn stream(url: &str, tape: &Weak<Tape>) -> Result<Option<AudioBuffer>, JsValue> {
    let window = web_sys::window().ok_or(JsValue::NULL)?;
    let response: Response = JsFuture::from(window.fetch_with_str(url)).await?.unchecked_into();
    let body = response.body().filter(|_| response.ok()).ok_or("the server did not send it")?;
    let reader: ReadableStreamDefaultReader = body.get_reader().unchecked_into();
    let (chunks, mut arrived, mut enough) = (Array::new(), 0, FIRST_BYTES);
    let mut is_mp3 = None;
    loop {
        let chunk = Reflect::get(&JsFuture::from(reader.read()).await?, &"value".into())?;
        let Some(tape) = tape.upgrade() else {
            let _ = reader.cancel();
            return Ok(None);
        };
        let done = chunk.is_undefined();
        let chunk = if done { Uint8Array::new_with_length(0) } else { chunk.unchecked_into() };
        if chunk.length() > 0 {
            is_mp3.get_or_insert_with(|| chunk.get_index(0) == 0xff);
        }
        if is_mp3 == Some(true) {
            tape.pieces.borrow_mut().push(&chunk.to_vec());
            if done && !tape.pieces.borrow_mut().finish() {
                return Err("it holds no sound".into());
            }
            tape.decode_ahead();
            if done {
                return Ok(None);
            }
            continue;
        }
        chunks.push(&chunk);
        arrived += chunk.length();
        if done || arrived >= enough {
            enough = arrived.saturating_mul(4);
            let file = JsFuture::from(Blob::new_with_u8_array_sequence(&chunks)?.array_buffer());
            let buffer = decode(file.await?.unchecked_ref()).await;
            if done {
                return buffer.map(Some);
            }
            // A browser that will not decode part of a file plays it once all is in.
            if let Ok(buffer) = buffer {
                *tape.buffer.borrow_mut() = Some(buffer);
            }
        }
    }
}
