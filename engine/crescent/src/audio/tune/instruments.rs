//! The instruments: each is a sine whose phase another sine bends, with noise for the drums.

use crate::host::STEM_RATE;
use crate::math::{Random, exp2};

pub(super) const RATE: f32 = STEM_RATE as f32;

/// Seconds in which a note dies away after it is let go, at most.
pub(super) const RING: f32 = 1.5;

/// Hertz.
const MIDDLE_C: f32 = 261.626;

/// A small room: each echo's delay in samples, and its amplitude. Every one repeats those before it.
const ECHOES: [(usize, f32); 4] = [(743, 0.5), (1277, -0.55), (2311, 0.6), (4621, 0.7)];

pub(super) struct Instrument {
    pub name: &'static str,
    /// Semitones from middle C to its note `1` in the key of C. A drum has only this note.
    pub register: i8,
    gain: f32,
    /// The bending sine's frequency, in multiples of the note's.
    ratio: u8,
    /// How far it bends, in turns: at first, and in the end.
    bend: [f32; 2],
    /// Seconds to rise, to halve while held, and to die away once let go.
    envelope: [f32; 3],
    /// How far a second voice is out of tune, as a share of the frequency.
    chorus: f32,
    /// How much of the room is heard.
    room: f32,
    /// For a drum: how far its pitch starts above its note, as a share of it, and its share of noise.
    drum: Option<[f32; 2]>,
}

const fn tone(
    name: &'static str,
    register: i8,
    gain: f32,
    (ratio, bend): (u8, [f32; 2]),
    envelope: [f32; 3],
    chorus: f32,
    room: f32,
) -> Instrument {
    Instrument { name, register, gain, ratio, bend, envelope, chorus, room, drum: None }
}

const fn drum(name: &'static str, note: i8, gain: f32, halves: f32, drum: [f32; 2]) -> Instrument {
    let envelope = [0.001, halves, halves * 8.0];
    Instrument { drum: Some(drum), ..tone(name, note, gain, (1, [0.1, 0.0]), envelope, 0.0, 0.1) }
}

/// The first [`LEADS`] can carry a melody.
pub(super) const INSTRUMENTS: [Instrument; 13] = [
    tone("lead", 12, 0.5, (2, [0.26, 0.17]), [0.006, 0.9, 0.08], 0.003, 0.35),
    tone("flute", 12, 0.62, (1, [0.14, 0.07]), [0.04, 2.0, 0.12], 0.001, 0.4),
    tone("brass", 0, 0.62, (1, [0.1, 0.42]), [0.025, 1.6, 0.12], 0.002, 0.35),
    tone("marimba", 12, 0.95, (3, [0.22, 0.0]), [0.002, 0.11, 0.5], 0.0, 0.3),
    tone("bell", 12, 0.6, (4, [0.16, 0.03]), [0.002, 0.4, 1.0], 0.001, 0.45),
    tone("keys", 0, 0.55, (1, [0.3, 0.1]), [0.004, 0.45, 0.2], 0.002, 0.3),
    tone("pluck", 0, 0.6, (1, [0.55, 0.1]), [0.002, 0.12, 0.25], 0.0, 0.3),
    tone("pad", 0, 0.4, (1, [0.05, 0.16]), [0.3, 6.0, 0.5], 0.004, 0.4),
    // Rich in overtones, which are all that a phone's speaker gives of it.
    tone("bass", -24, 0.7, (1, [0.45, 0.24]), [0.004, 0.5, 0.05], 0.0, 0.0),
    drum("kick", -28, 1.15, 0.04, [3.5, 0.02]),
    drum("snare", -6, 0.7, 0.03, [0.6, 0.6]),
    drum("hat", 0, 0.2, 0.014, [0.0, 1.0]),
    drum("tom", -19, 0.95, 0.06, [0.9, 0.06]),
];

pub(super) const LEADS: usize = 5;

impl Instrument {
    pub fn is_drum(&self) -> bool {
        self.drum.is_some()
    }

    /// The samples in a note that is held for some, with its release and its echoes.
    pub fn length(&self, held: usize) -> usize {
        let [_, _, release] = self.envelope;
        held + (release * RATE) as usize + ECHOES.iter().map(|(delay, _)| delay).sum::<usize>()
    }

    /// Replaces `out` with a note that is `pitch` semitones above middle C, and held for some samples.
    pub fn play(&self, pitch: i32, held: usize, out: &mut Vec<f32>) {
        let hertz = MIDDLE_C * exp2(pitch as f32 / 12.0);
        let [attack, halves, release] = self.envelope.map(|seconds| seconds * RATE);
        let [mut drop, noise] = self.drum.unwrap_or_default();
        // High notes bend less, or their overtones would fold back as other pitches.
        let [mut bend, last_bend] = self.bend.map(|turns| turns * (900.0 / hertz).min(1.0));
        let fall = exp2(-1.0 / halves);
        let mut level = self.gain;
        // A whole turn is 2³², so a phase wraps by itself and never loses precision.
        let mut phases = [0_u32; 2];
        // One seed for all, so that equal notes have equal samples.
        let mut random = Random::new(1);
        let mut last_noise = 0.0;
        let count = held + release as usize;
        out.clear();
        for index in 0..count {
            let stride = hertz * (1.0 + drop) * (TURN / RATE);
            let mut value = 0.0;
            for (phase, share, detune) in [(0, 0.7, 1.0), (1, 0.3, 1.0 + self.chorus)] {
                let phase = &mut phases[phase];
                *phase = phase.wrapping_add((stride * detune) as u32);
                // Halved here and doubled below, since a bend of over half a turn would not fit an `i32`.
                let bent = sine(phase.wrapping_mul(self.ratio.into())) * bend * (TURN / 2.0);
                value += share * sine(phase.wrapping_add((bent as i32 as u32) << 1));
            }
            if noise > 0.0 {
                // The difference of two samples of white noise is its bright part.
                let white = random.unit();
                value += (white - last_noise - value) * noise;
                last_noise = white;
            }
            let left = ((count - index) as f32 / release).min(1.0);
            out.push(value * level * (index as f32 / attack).min(1.0) * left * left);
            // The floors keep these from becoming denormal, which is slow.
            level = (level * fall).max(1e-6);
            drop = (drop * 0.9975).max(1e-6);
            bend += (last_bend + 1e-6 - bend) * 0.0006;
        }
        for (delay, amplitude) in ECHOES {
            out.resize(out.len() + delay, 0.0);
            // From the end, so that an echo does not echo itself.
            for index in (delay..out.len()).rev() {
                out[index] += out[index - delay] * amplitude * self.room;
            }
        }
    }
}

/// A phase's whole turn.
const TURN: f32 = 4_294_967_296.0;

/// Two parabolas, which are within 0.1% of a sine.
fn sine(phase: u32) -> f32 {
    let half_turns = phase as i32 as f32 * (2.0 / TURN);
    let rough = 4.0 * half_turns * (1.0 - half_turns.abs());
    rough * (0.775 + 0.225 * rough.abs())
}
