//! Makes sounds from a few numbers. Tones are sums of harmonics, so nothing aliases.

use crate::host::SYNTH_RATE;
use crate::math::{PI, Random, TAU, Vec2, exp2, pow, tan};

pub(crate) const RATE: f32 = SYNTH_RATE as f32;

/// Pitch and filters move once in this many samples.
const BLOCK: usize = 16;

/// A sound that one of the engine's helpers makes for itself.
#[derive(Debug)]
pub(crate) struct Made {
    pub name: &'static str,
    pub seconds: f32,
    pub render: fn() -> Vec<f32>,
}

impl PartialEq for Made {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

pub(super) struct Recipe<'a> {
    pub name: &'static str,
    /// The loudest sample, set so that the sounds sit well together.
    pub peak: f32,
    /// The amplitude of a short echo, which gives a jingle some room.
    pub echo: f32,
    pub parts: &'a [Part],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wave {
    /// The amplitudes of the first harmonics.
    Tone(&'static [f32]),
    /// Noise below the part's frequency.
    Rumble,
    /// Noise around it.
    Hiss,
}

#[derive(Clone, Copy)]
pub(super) struct Part {
    pub wave: Wave,
    pub start: f32,
    pub seconds: f32,
    pub hertz: [f32; 2],
    gain: f32,
    pub attack: f32,
    /// Multiplies each harmonic once more than the one below it.
    pub brightness: f32,
    /// How many times the amplitude halves.
    decay: f32,
}

/// A part that begins at `start` seconds, struck sharply and left to die away.
pub(super) const fn part(wave: Wave, start: f32, seconds: f32, hertz: f32, gain: f32) -> Part {
    Part {
        wave,
        start,
        seconds,
        hertz: [hertz; 2],
        gain,
        attack: 0.002,
        brightness: 1.0,
        decay: 6.0,
    }
}

impl Part {
    pub const fn sliding_to(self, hertz: f32) -> Self {
        Self { hertz: [self.hertz[0], hertz], ..self }
    }

    pub const fn held(self) -> Self {
        Self { attack: 0.005, decay: 1.2, ..self }
    }

    pub const fn lasting(self) -> Self {
        Self { decay: 3.2, ..self }
    }

    pub const fn swelling(self) -> Self {
        Self { attack: self.seconds * 0.45, decay: 2.0, ..self }
    }

    fn add_to(&self, samples: &mut [f32], random: &mut Random) {
        let count = (self.seconds * RATE) as usize;
        let samples = &mut samples[(self.start * RATE) as usize..];
        let (mut phase, mut turn, mut filter) = (Vec2::X, Vec2::X, Filter::default());
        let (mut level, mut brightness) = (self.gain, 1.0);
        let fall = exp2(-self.decay / count as f32);
        for (index, sample) in samples.iter_mut().take(count).enumerate() {
            let progress = index as f32 / count as f32;
            if index % BLOCK == 0 {
                let hertz = self.hertz[0] * pow(self.hertz[1] / self.hertz[0], progress);
                phase = phase.normalize();
                turn = Vec2::from_angle(TAU * hertz / RATE);
                filter.tune(hertz, if matches!(self.wave, Wave::Hiss) { 2.0 } else { 0.8 });
                // High harmonics die first, as those of anything struck do.
                brightness = self.brightness * exp2(-progress * self.decay * 0.2);
            }
            let value = match self.wave {
                Wave::Tone(harmonics) => {
                    phase = turn.rotate(phase);
                    overtones(phase, harmonics, brightness)
                }
                Wave::Rumble => filter.pass(noise(random)).0,
                Wave::Hiss => filter.pass(noise(random)).1,
            };
            let rise = (index as f32 / (self.attack * RATE)).min(1.0);
            let release = ((1.0 - progress) * 4.0).min(1.0);
            level *= fall;
            *sample += value * level * rise * release;
        }
    }
}

impl Recipe<'_> {
    const ECHO_SECONDS: f32 = 0.085;

    pub fn seconds(&self) -> f32 {
        let end = self.parts.iter().fold(0.0, |end, part| (part.start + part.seconds).max(end));
        end + if self.echo > 0.0 { Self::ECHO_SECONDS * 2.0 } else { 0.0 }
    }

    pub fn render(&self) -> Vec<f32> {
        let mut samples = vec![0.0; (self.seconds() * RATE) as usize + 1];
        let mut random = Random::new(7);
        self.parts.iter().for_each(|part| part.add_to(&mut samples, &mut random));
        let delay = (Self::ECHO_SECONDS * RATE) as usize;
        for index in delay..samples.len() {
            samples[index] += samples[index - delay] * self.echo;
        }
        normalize(&mut samples, self.peak);
        samples
    }
}

/// The sum of a tone's harmonics at the angle that the unit vector `phase` stands for.
fn overtones(phase: Vec2, harmonics: &[f32], brightness: f32) -> f32 {
    let (mut sum, mut weight, mut overtone) = (0.0, 1.0, phase);
    for amplitude in harmonics {
        sum += overtone.y * amplitude * weight;
        weight *= brightness;
        overtone = phase.rotate(overtone);
    }
    sum
}

/// White noise from −1 to 1.
pub(crate) fn noise(random: &mut Random) -> f32 {
    random.unit() * 2.0 - 1.0
}

/// Scales the samples so that the loudest is `peak`.
pub(crate) fn normalize(samples: &mut [f32], peak: f32) {
    let loudest = samples.iter().fold(f32::MIN_POSITIVE, |most, sample| sample.abs().max(most));
    samples.iter_mut().for_each(|sample| *sample *= peak / loudest);
}

/// A two-pole state-variable filter, which stays stable while it is swept.
#[derive(Default)]
pub(crate) struct Filter {
    slope: f32,
    damping: f32,
    band: f32,
    low: f32,
}

impl Filter {
    pub fn tune(&mut self, hertz: f32, resonance: f32) {
        self.slope = tan(PI * hertz / RATE);
        self.damping = 1.0 / resonance;
    }

    /// The low-pass and band-pass outputs.
    pub fn pass(&mut self, input: f32) -> (f32, f32) {
        let Self { slope, damping, .. } = *self;
        let band = (self.band + slope * (input - self.low)) / (1.0 + slope * (slope + damping));
        let low = self.low + slope * band;
        self.band = 2.0 * band - self.band;
        self.low = 2.0 * low - self.low;
        (low, band)
    }
}
