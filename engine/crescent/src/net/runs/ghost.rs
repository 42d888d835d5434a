//! What a run leaves for others to see: a few numbers of the game's choosing, ten times a second.

use crescent_protocol::limits;
use serde::{Deserialize, Serialize};

/// Its last byte is the format's version. The rest of a file is a [`Ghost`] in postcard.
const MAGIC: &[u8; 8] = b"CRESGHO\x01";
const STEPS_A_SAMPLE: u32 = 6;
/// Numbers are kept to this part of one.
const PARTS: f32 = 256.0;

/// Another run, to show beside the player's. Get it with [`Runs::ghost`](super::Runs::ghost).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ghost {
    pub(crate) seed: u64,
    pub(crate) day: Option<i64>,
    pub(crate) setup: String,
    pub(crate) score: f64,
    pub(crate) lowest_first: bool,
    /// Numbers in a sample.
    width: u8,
    /// In a file, each is the change from the sample before, which takes fewer bytes.
    numbers: Vec<i32>,
    #[serde(skip)]
    pub(crate) name: String,
    /// How many times the run in progress has been traced.
    #[serde(skip)]
    pub(crate) steps: u32,
}

impl Ghost {
    /// Whose run it is. It is empty for the player's own best.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The score that it ended with.
    pub fn score(&self) -> f64 {
        self.score
    }

    /// What it gave [`Runs::trace`](super::Runs::trace) at this point of its run. `None` once it has ended, or if
    /// it traced another count of numbers.
    pub fn now<const N: usize>(&self) -> Option<[f32; N]> {
        let step = self.steps.saturating_sub(1);
        let first = (step / STEPS_A_SAMPLE) as usize * N;
        let pair =
            self.numbers.get(first..first + 2 * N).filter(|_| usize::from(self.width) == N)?;
        let share = (step % STEPS_A_SAMPLE) as f32 / STEPS_A_SAMPLE as f32;
        let between =
            |at: usize| crate::math::lerp(pair[at] as f32, pair[at + N] as f32, share) / PARTS;
        Some(std::array::from_fn(between))
    }

    pub(crate) fn for_run(seed: u64, day: Option<i64>, setup: String) -> Self {
        Self { seed, day, setup, ..Self::default() }
    }

    pub(super) fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// False when the count of numbers has changed.
    pub(super) fn trace(&mut self, numbers: &[f32]) -> bool {
        /// The most bytes that a number takes in a file.
        const LONGEST: usize = 5;
        if self.steps == 0 {
            self.width = numbers.len() as u8;
            self.numbers.reserve(16 * 1024);
        }
        let fits = usize::from(self.width) == numbers.len();
        let has_room = self.numbers.len() * LONGEST < limits::GHOST_BYTES * 2;
        if fits && has_room && self.steps.is_multiple_of(STEPS_A_SAMPLE) {
            self.numbers.extend(numbers.iter().map(|number| (number * PARTS).round() as i32));
        }
        self.steps += 1;
        fits
    }

    pub(super) fn has_trace(&self) -> bool {
        !self.numbers.is_empty()
    }

    pub(super) fn is_beaten_by(&self, score: f64) -> bool {
        if self.lowest_first { score < self.score } else { score > self.score }
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        let (mut file, width) = (self.clone(), usize::from(self.width));
        for at in width..self.numbers.len() {
            file.numbers[at] = self.numbers[at].wrapping_sub(self.numbers[at - width]);
        }
        loop {
            let bytes =
                postcard::to_extend(&file, MAGIC.to_vec()).expect("plain data always encodes");
            if bytes.len() <= limits::GHOST_BYTES {
                return bytes;
            }
            file.numbers.truncate(file.numbers.len() * 7 / 8);
        }
    }

    pub(super) fn decode(bytes: &[u8]) -> Option<Self> {
        let mut ghost: Self = postcard::from_bytes(bytes.strip_prefix(MAGIC)?).ok()?;
        let width = usize::from(ghost.width);
        for at in width..ghost.numbers.len() {
            ghost.numbers[at] = ghost.numbers[at].wrapping_add(ghost.numbers[at - width]);
        }
        Some(ghost)
    }
}
