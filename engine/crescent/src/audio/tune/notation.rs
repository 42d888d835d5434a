//! Reads a tune's text. Every number in it is whole, which spares a game the parser of fractions.

use super::LAYERS;
use super::instruments::{INSTRUMENTS, LEADS, RATE};
use super::moods::STOCK;
use crate::error::{Error, Result};
use crate::math::Random;

/// Bytes.
const LONGEST_TEXT: usize = 16_000;
const MOST_SECONDS: f32 = 90.0;
const MOST_NOTES: usize = 6_000;
/// Seconds. A longer note would take a whole frame to render.
const LONGEST_NOTE: f32 = 6.0;

/// The semitones of the major scale. The other modes begin further along it.
const MAJOR: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
const MODES: [&str; 6] = ["major", "dorian", "phrygian", "lydian", "mixolydian", "minor"];

pub(super) struct Score {
    /// The loop's length.
    pub samples: usize,
    pub notes: Vec<Note>,
}

#[derive(Clone, Copy)]
pub(super) struct Note {
    /// From 0, where the notation counts from 1.
    pub layer: usize,
    /// Samples from the start of the loop.
    pub start: usize,
    pub volume: f32,
    pub tone: Tone,
}

/// What decides a note's samples, so that equal notes are rendered once.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tone {
    pub instrument: usize,
    /// Semitones above middle C.
    pub pitch: i32,
    /// Samples.
    pub held: usize,
}

struct Piece {
    /// Beats a minute.
    tempo: i32,
    /// In a bar.
    beats: i32,
    /// Percent by which the first half of each beat is made longer.
    swing: i32,
    seed: u32,
    /// Semitones above C.
    tonic: i32,
    /// A place in [`MODES`], which is also the note of [`MAJOR`] that the mode begins on.
    mode: usize,
    /// Each bar's chord, by the degree of its root from 0.
    chords: Vec<i32>,
    parts: Vec<Part>,
}

struct Part {
    instrument: usize,
    layer: i32,
    /// Percent.
    volume: i32,
    octave: i32,
    bars: Vec<Vec<Step>>,
}

#[derive(Clone, Copy)]
struct Step {
    sign: u8,
    /// Semitones, from the marks after the sign.
    shift: i32,
}

/// What is wrong with a line.
type Fault = &'static str;

impl Score {
    pub fn seconds(&self) -> f32 {
        self.samples as f32 / RATE
    }
}

pub(super) fn read(text: &str) -> Result<Score> {
    let whole = |fault: Fault| Error::new(["a tune ", fault].concat());
    if text.len() > LONGEST_TEXT {
        return Err(whole("may have 16,000 characters; let its parts repeat"));
    }
    let mut piece = Piece {
        tempo: 120,
        beats: 4,
        swing: 0,
        seed: 0,
        tonic: 0,
        mode: 0,
        chords: vec![0],
        parts: Vec::new(),
    };
    piece.read(text.trim_start_matches('\u{feff}'))?;
    piece.vary();
    piece.score().map_err(whole)
}

fn number(word: Option<&str>, least: i32, most: i32, fault: Fault) -> Result<i32, Fault> {
    let number = word.and_then(|word| word.parse().ok());
    number.filter(|number| (least..=most).contains(number)).ok_or(fault)
}

impl Piece {
    fn read(&mut self, text: &str) -> Result {
        for line in text.split('\n') {
            // A slash is no part of the notation, so the first one begins a comment.
            for line in line.split('/').next().unwrap_or(line).split(';').map(str::trim_ascii) {
                match STOCK.iter().find(|(name, _)| *name == line) {
                    Some((_, stock)) => self.read(stock)?,
                    None => self.read_line(line).map_err(|fault| {
                        Error::new(["in the tune's line \"", line, "\", ", fault].concat())
                    })?,
                }
            }
        }
        Ok(())
    }

    fn read_line(&mut self, line: &str) -> Result<(), Fault> {
        if line.starts_with('|') {
            return self.parts.last_mut().ok_or("bars need an instrument before them")?.add(line);
        }
        let (head, bars) = line.split_once(':').unwrap_or((line, ""));
        let mut words = head.split_ascii_whitespace();
        let Some(first) = words.next() else {
            return if line.is_empty() {
                Ok(())
            } else {
                Err("an instrument goes before the colon")
            };
        };
        match first {
            "tempo" => self.tempo = number(words.next(), 40, 240, "write tempo 40 to 240")?,
            "beats" => self.beats = number(words.next(), 2, 7, "write beats 2 to 7")?,
            "swing" => self.swing = number(words.next(), 0, 50, "write swing 0 to 50")?,
            "seed" => {
                let seed = words.next().and_then(|word| word.parse().ok());
                self.seed = seed.ok_or("a seed is a whole number from 0")?;
            }
            "key" => self.read_key(words.next(), words.next()).ok_or(
                "write a key as F# minor; the modes are major, minor, dorian, phrygian, lydian and mixolydian",
            )?,
            "chords" => {
                const FAULT: Fault = "write a chord from 1 to 7 for each bar, with spaces between";
                self.chords = vec![number(words.next(), 1, 7, FAULT)? - 1];
                for word in words.by_ref().filter(|word| *word != "|") {
                    self.chords.push(number(Some(word), 1, 7, FAULT)? - 1);
                }
            }
            _ => {
                self.parts.push(Part::read(first, &mut words, bars)?);
                return Ok(());
            }
        }
        words.next().map_or(Ok(()), |_| Err("there is a word too many; put ; between settings"))
    }

    fn read_key(&mut self, tonic: Option<&str>, mode: Option<&str>) -> Option<()> {
        let (letter, mark) = tonic?.split_at_checked(1)?;
        let natural = MAJOR[b"CDEFGAB".iter().position(|known| [*known] == letter.as_bytes())?];
        self.tonic = natural + ["b", "", "#"].iter().position(|known| *known == mark)? as i32 - 1;
        self.mode = MODES.iter().position(|known| *known == mode.unwrap_or("major"))?;
        Some(())
    }

    /// Lets the seed choose the key, the tempo and what plays the melody.
    fn vary(&mut self) {
        if self.seed == 0 {
            return;
        }
        let mut random = Random::new(self.seed.into());
        let mut below = |count: usize| (random.bits() >> 40) as usize % count;
        // Any of the eleven other keys, and a tempo within 8%.
        self.tonic += 1 + below(11) as i32;
        self.tempo += self.tempo * (below(17) as i32 - 8) / 100;
        let sings = |part: &&mut Part| part.bars.iter().flatten().any(|s| s.sign.is_ascii_digit());
        if let Some(part) = self.parts.iter_mut().find(sings) {
            let lead = below(LEADS);
            let [from, to] = [part.instrument, lead].map(|index| INSTRUMENTS[index].register);
            // The melody stays in its octave on the new instrument.
            part.octave += i32::from(from - to) / 12;
            part.instrument = lead;
        }
    }

    fn score(&self) -> Result<Score, Fault> {
        let bars =
            self.parts.iter().fold(self.chords.len(), |most, part| most.max(part.bars.len()));
        // Samples in a bar.
        let bar = 60.0 * RATE * self.beats as f32 / self.tempo as f32;
        let mut score = Score { samples: (bars as f32 * bar) as usize, notes: Vec::new() };
        if score.seconds() > MOST_SECONDS {
            return Err("may last 90 seconds; take out some bars");
        }
        for part in &self.parts {
            // The notes from here on are still held.
            let mut sounding = score.notes.len();
            for (number, steps) in part.bars.iter().cycle().take(bars).enumerate() {
                let chord = self.chords[number % self.chords.len()];
                let place = |index: usize| self.swung(index as f32 / steps.len() as f32) * bar;
                for (index, step) in steps.iter().enumerate() {
                    if step.sign != b'-' {
                        sounding = score.notes.len();
                        let start = (number as f32 * bar + place(index)) as usize;
                        self.strike(part, *step, chord, start, &mut score.notes);
                    }
                    if score.notes.len() > MOST_NOTES {
                        return Err("may have 6,000 notes; take out some bars or parts");
                    }
                    if !INSTRUMENTS[part.instrument].is_drum() {
                        // In whole blocks, so that rounding does not make equal notes differ.
                        let more = (place(index + 1) - place(index) + 0.5) as usize & !15;
                        for Note { tone, .. } in &mut score.notes[sounding..] {
                            tone.held = (tone.held + more).min((LONGEST_NOTE * RATE) as usize);
                        }
                    }
                }
            }
        }
        if score.notes.is_empty() {
            return Err("needs a mood's name, or a part such as \"bass: r.f.\"");
        }
        Ok(score)
    }

    /// Puts off the middle of each beat. Both numbers are shares of a bar.
    fn swung(&self, place: f32) -> f32 {
        let beats = place * self.beats as f32;
        let within = beats - (beats as i32) as f32;
        place + within.min(1.0 - within) * self.swing as f32 / 100.0 / self.beats as f32
    }

    fn strike(&self, part: &Part, step: Step, chord: i32, start: usize, notes: &mut Vec<Note>) {
        debug_assert!((0..7).contains(&chord), "reading allows only chords 1 to 7");
        let instrument = &INSTRUMENTS[part.instrument];
        // High keys and chords are taken an octave down, so that each stays in the instrument's range.
        let tonic = (self.tonic + 17) % 12 - 5;
        let root = if chord > 3 { chord - 7 } else { chord };
        let mut add = |degree: i32, share: f32| {
            // Counted from an octave down, since a degree can be below 0.
            let along = degree + 7 + self.mode as i32;
            debug_assert!(along >= 0);
            let above = MAJOR[along as usize % 7] + along / 7 * 12 - 12 - MAJOR[self.mode];
            let above = if instrument.is_drum() { 0 } else { tonic + above };
            let pitch = i32::from(instrument.register) + above + part.octave * 12 + step.shift;
            notes.push(Note {
                layer: part.layer as usize - 1,
                start,
                volume: part.volume as f32 / 100.0
                    * share
                    * if step.sign == b'o' { 0.5 } else { 1.0 },
                tone: Tone { instrument: part.instrument, pitch: pitch.clamp(-48, 48), held: 0 },
            });
        };
        match step.sign {
            b'.' => {}
            b'1'..=b'7' => add(i32::from(step.sign - b'1'), 1.0),
            b'r' => add(root, 1.0),
            b't' => add(root + 2, 1.0),
            b'f' => add(root + 4, 1.0),
            b's' => add(root + 6, 1.0),
            _ if instrument.is_drum() => add(0, 1.0),
            // All within one octave, so that each voice moves little from chord to chord.
            _ => {
                for third in 0..3 {
                    add((chord + third * 2 + 2) % 7 - 2, 0.6);
                }
            }
        }
    }
}

impl Part {
    fn read<'a>(
        name: &str,
        words: &mut impl Iterator<Item = &'a str>,
        bars: &str,
    ) -> Result<Self, Fault> {
        let instrument = INSTRUMENTS.iter().position(|known| known.name == name).ok_or(
            "the first word must be tempo, key, beats, swing, seed or chords; an instrument: lead, flute, brass, marimba, bell, keys, pluck, pad, bass, kick, snare, hat or tom; or a mood by itself: calm, happy, playful, adventure, action, racing, regal or tense",
        )?;
        let mut part = Self { instrument, layer: 1, volume: 100, octave: 0, bars: Vec::new() };
        while let Some(word) = words.next() {
            const FAULT: Fault =
                "write layer 1 to 3, volume 1 to 200 or octave -2 to 2, then a colon and the notes";
            let (setting, least, most) = match word {
                "layer" => (&mut part.layer, 1, LAYERS as i32),
                "volume" => (&mut part.volume, 1, 200),
                "octave" => (&mut part.octave, -2, 2),
                _ => return Err(FAULT),
            };
            *setting = number(words.next(), least, most, FAULT)?;
        }
        part.add(bars)?;
        Ok(part)
    }

    fn add(&mut self, bars: &str) -> Result<(), Fault> {
        for bar in bars.split('|') {
            let mut steps: Vec<Step> = Vec::new();
            for sign in bar.bytes().filter(|sign| !sign.is_ascii_whitespace()) {
                let mark = b"',#b".iter().position(|known| *known == sign);
                match (mark, steps.last_mut()) {
                    (Some(mark), Some(step)) => step.shift += [12, -12, 1, -1][mark],
                    _ if b"1234567rtfsxo-.".contains(&sign) => steps.push(Step { sign, shift: 0 }),
                    _ => {
                        return Err(
                            "a step is one of 1 to 7, r t f s x o - and a dot, and ' , # or b may follow it",
                        );
                    }
                }
            }
            if !steps.is_empty() {
                self.bars.push(steps);
            }
        }
        Ok(())
    }
}
