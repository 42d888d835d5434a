//! Renders a score a little at a time, one layer after another.

use super::instruments::{INSTRUMENTS, RATE, RING};
use super::notation::{Note, Score, Tone};
use std::rc::Rc;

/// The root mean square of a whole piece: −21 dB, which leaves room for the effects over it.
const LOUDNESS: f32 = 0.09;

/// Samples that one call may mix. Making a sample counts as mixing [`MAKING`] of them.
const BUDGET: usize = 1_000_000;
const MAKING: usize = 16;

pub(super) struct Studio {
    /// Those still to render.
    notes: Vec<Note>,
    samples: usize,
    /// The layer that is being rendered, and its samples so far.
    stem: Option<(usize, Rc<[f32]>)>,
    /// The last note made, for those like it.
    tone: Option<Tone>,
    sound: Vec<f32>,
    /// The sums of the finished layers' mean squares and peaks.
    power: f32,
    peak: f32,
    /// It then takes as many steps over each layer, but makes a single silent sample of it.
    is_unheard: bool,
}

impl Studio {
    pub fn new(score: Score, looped: bool, is_unheard: bool) -> Self {
        let samples = score.samples + if looped { 0 } else { (RING * RATE) as usize };
        Self {
            notes: score.notes,
            samples: if is_unheard { 1 } else { samples },
            stem: None,
            tone: None,
            sound: Vec::new(),
            power: 0.0,
            peak: 0.0,
            is_unheard,
        }
    }

    pub fn is_done(&self) -> bool {
        self.notes.is_empty() && self.stem.is_none()
    }

    /// What brings the finished layers to the loudness that every piece has, short of clipping.
    pub fn gain(&self) -> f32 {
        debug_assert!(self.is_done(), "a layer is missing from the sums");
        (LOUDNESS / self.power.sqrt()).min(1.0 / self.peak).min(4.0)
    }

    /// Does a step's share of the work. Gives a layer and its samples when they are complete.
    pub fn work(&mut self) -> Option<(usize, Rc<[f32]>)> {
        // Clearing a layer's samples is a step's work by itself.
        if self.stem.is_none() {
            let silence = std::iter::repeat_n(0.0, self.samples).collect();
            self.stem = Some((self.notes.first()?.layer, silence));
            return None;
        }
        let (layer, stem) = self.stem.as_mut()?;
        let stem = Rc::get_mut(stem).expect("a stem is shared only once it is complete");
        let mut spent = 0;
        while spent < BUDGET {
            let next = |alike: bool| {
                let fits = |note: &Note| !alike || Some(note.tone) == self.tone;
                self.notes.iter().position(|note| note.layer == *layer && fits(note))
            };
            // Notes like the last come first, since its samples serve them too.
            let Some(index) = next(true).or_else(|| next(false)) else { break };
            let Note { start, volume, tone, .. } = self.notes.swap_remove(index);
            let instrument = &INSTRUMENTS[tone.instrument];
            let length = instrument.length(tone.held);
            let is_new = self.tone.replace(tone) != Some(tone);
            spent += length * (1 + if is_new { MAKING } else { 0 }) + self.notes.len();
            if self.is_unheard {
                continue;
            }
            if is_new {
                instrument.play(tone.pitch, tone.held, &mut self.sound);
            }
            debug_assert_eq!(self.sound.len(), length);
            // What rings past the end goes on at the start, so the loop has no seam.
            let mut sound = &self.sound[..];
            let mut start = start.min(stem.len());
            while !sound.is_empty() {
                let (now, later) = sound.split_at(sound.len().min(stem.len() - start));
                for (sample, value) in stem[start..].iter_mut().zip(now) {
                    *sample += value * volume;
                }
                sound = later;
                start = 0;
            }
        }
        // Measuring the layer is left to a step of its own.
        if spent > 0 {
            return None;
        }
        let mut squares = 0.0;
        let mut peak = 0.0;
        for sample in stem.iter() {
            squares += f64::from(sample * sample);
            peak = if sample.abs() > peak { sample.abs() } else { peak };
        }
        self.power += squares as f32 / stem.len() as f32;
        self.peak += peak;
        self.stem.take()
    }
}
