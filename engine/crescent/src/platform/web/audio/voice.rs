use super::{output::Output, tape::Tape};
use crate::host::{ClipKey, GLIDE, Mix, VoiceKey};
use std::rc::Rc;
use wasm_bindgen::JsValue;
use web_sys::{AudioBuffer, AudioBufferSourceNode, AudioScheduledSourceNode, ChannelCountMode};
use web_sys::{AudioParam, GainNode};

/// Seconds ahead that music is scheduled. The audio thread runs ahead of the clock that we read, and
/// the next part of the file must take over on the very sample.
const LEAD: f64 = 0.1;

/// A voice keeps its own place, so that it can leave one context and go on in another.
pub(super) struct Voice {
    pub key: VoiceKey,
    pub clip: ClipKey,
    pub tape: Rc<Tape>,
    /// A sound that belongs to a moment, and is better dropped than played late.
    pub fleeting: bool,
    /// Seconds that it has waited for the output.
    pub waited: f64,
    looped: bool,
    mix: Mix,
    /// Seconds into the tape at the context's time `since`.
    place: f64,
    since: f64,
    nodes: Option<Nodes>,
}

struct Nodes {
    buffer: AudioBuffer,
    /// Whether `buffer` is the whole tape.
    complete: bool,
    /// The place at which `buffer` ends.
    end: f64,
    source: AudioBufferSourceNode,
    chain: Chain,
}

/// What a source plays through. The next source takes it over, so that a fade goes on unbroken.
#[derive(Clone)]
struct Chain {
    input: GainNode,
    sides: [GainNode; 2],
}

impl Voice {
    pub fn new(key: VoiceKey, clip: ClipKey, tape: Rc<Tape>, looped: bool, mix: Mix) -> Self {
        let (fleeting, waited, place, since) = (!looped && !tape.is_stem, 0.0, 0.0, 0.0);
        Self { key, clip, tape, fleeting, waited, looped, mix, place, since, nodes: None }
    }

    /// Plays from where it was, if it is not playing already or more of its tape has arrived.
    pub fn sound(&mut self, output: &Output) -> Result<(), JsValue> {
        let (tape, complete) = (self.tape.clone(), self.tape.complete.get());
        tape.follow(self.place_at(output.time), self.looped);
        let Some(buffer) = &*tape.buffer.borrow() else { return Ok(()) };
        if self.nodes.as_ref().is_some_and(|nodes| nodes.buffer == *buffer) {
            return Ok(());
        }
        let context = &output.context;
        let lead = if complete && self.nodes.is_none() && !tape.is_stem { 0.0 } else { LEAD };
        // The clock may tick between one layer of a tune and the next, so all go by one reading of it.
        let now = if tape.is_stem { output.time } else { context.current_time() };
        let frames_per_second = f64::from(context.sample_rate());
        let mut time = ((now + lead) * frames_per_second).ceil() / frames_per_second;
        self.move_on(time);
        // Chromium rounds an offset to a sample of the tape, which would click. A start time it keeps exactly.
        let samples_per_second = f64::from(buffer.sample_rate());
        let sample = (self.place * samples_per_second).round() / samples_per_second;
        time += (sample - std::mem::replace(&mut self.place, sample)) / f64::from(self.mix.rate);
        let chain = match &self.nodes {
            Some(old) => old.chain.clone(),
            None => self.chain(output, time)?,
        };

        let source = context.create_buffer_source()?;
        source.set_buffer(Some(buffer));
        source.set_loop(self.looped && complete);
        source.playback_rate().set_value(self.mix.rate);
        source.connect_with_audio_node(&chain.input)?;
        source.start_with_when_and_grain_offset(time, (self.place - tape.start()).max(0.0))?;
        let end = tape.start() + buffer.duration();
        let nodes = Nodes { buffer: buffer.clone(), complete, end, source, chain };
        if let Some(old) = self.nodes.replace(nodes) {
            stop(&old.source, time);
        }
        self.since = time;
        self.waited = 0.0;
        Ok(())
    }

    /// For a source that starts at `time`.
    fn chain(&self, output: &Output, time: f64) -> Result<Chain, JsValue> {
        let context = &output.context;
        // A splitter would leave a mono clip's right side empty.
        let input = context.create_gain()?;
        input.set_channel_count_mode(ChannelCountMode::Explicit);
        if self.place > 0.0 {
            input.gain().set_value(0.0);
            glide(&input.gain(), 1.0, time);
        }
        let splitter = context.create_channel_splitter_with_number_of_outputs(2)?;
        input.connect_with_audio_node(&splitter)?;
        let sides = [context.create_gain()?, context.create_gain()?];
        for ((side, gain), index) in sides.iter().zip(self.mix.gains).zip(0..) {
            side.gain().set_value(gain);
            splitter
                .connect_with_audio_node_and_output(side, index)?
                .connect_with_audio_node_and_output_and_input(&output.sides, 0, index)?;
        }
        Ok(Chain { input, sides })
    }

    pub fn set_mix(&mut self, mix: Mix, time: f64) {
        self.move_on(time);
        if let Some(Nodes { source, chain: Chain { sides, .. }, .. }) = &self.nodes {
            if mix.rate != self.mix.rate {
                glide(&source.playback_rate(), mix.rate, time);
            }
            sides.iter().zip(mix.gains).for_each(|(side, gain)| glide(&side.gain(), gain, time));
        }
        self.mix = mix;
    }

    /// Dies away at once, and keeps its place.
    pub fn hush(&mut self, time: f64) {
        self.move_on(time);
        if let Some(Nodes { source, chain: Chain { sides, .. }, .. }) = self.nodes.take() {
            sides.iter().for_each(|side| glide(&side.gain(), 0.0, time));
            stop(&source, time + f64::from(GLIDE) * 8.0);
        }
    }

    fn move_on(&mut self, time: f64) {
        if self.nodes.is_some() {
            self.place = self.place_at(time);
            self.since = self.since.max(time);
        }
    }

    fn place_at(&self, time: f64) -> f64 {
        let Some(Nodes { complete, end, .. }) = self.nodes else { return self.place };
        let place = self.place + (time - self.since).max(0.0) * f64::from(self.mix.rate);
        if self.looped && complete { place % end } else { place.min(end) }
    }
}

fn glide(parameter: &AudioParam, value: f32, time: f64) {
    let _ = parameter.set_target_at_time(value, time, f64::from(GLIDE));
}

/// The browser frees a stopped source, and the nodes that only it feeds.
fn stop(source: &AudioScheduledSourceNode, time: f64) {
    let _ = source.stop_with_when(time);
}
