//! A run's input, and nothing else of its player's: no save, name, typed text, link or time zone.
//!
//! The format is [`MAGIC`], a [`Heading`] and then [`Beat`]s to the end, each in postcard.

use super::taped;
use crate::host::{Date, Name, PointerEvent, PointerPhase, Screen, Signal};
use crate::math::{IVec2, Vec2};
use crate::shell::ShellChange;
use crescent_protocol::limits;
use serde::{Deserialize, Serialize};

/// Its last byte is the format's version.
const MAGIC: &[u8; 8] = b"CRESRUN\x01";
/// A run sees sticks and pointers in these parts of one, so that each takes a few bytes.
const STICK_PARTS: f32 = 4096.0;
const PIXEL_PARTS: f32 = 16.0;
/// Logical pixels that no screen has, and no finger goes.
const FARTHEST: f32 = 65_536.0;
/// Far more than a paused game gathers.
const MOST_SIGNALS_A_STEP: usize = 4096;

/// All that a run's `start` may depend on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Heading {
    pub seed: u64,
    /// For the seed of a day, the number of that day.
    pub day: Option<i64>,
    /// JSON.
    pub setup: String,
    pub screen: Screen,
    pub date: Date,
    /// What was already so: keys that were down, the host's offers, and the load groups that were in.
    #[serde(with = "taped::list")]
    pub held: Vec<Signal>,
}

/// Stored by position: add variants only at the end.
#[derive(Serialize, Deserialize)]
enum Beat {
    /// The first of these steps takes the signals since the last.
    Steps(u32),
    /// Gives a name the next number.
    Name(Name),
    Action(u32, bool),
    Axis(u32, IVec2),
    Pointer(u32, PointerPhase, IVec2),
    /// The date has moved on by one.
    Second,
    Shell(ShellChange),
    Other(#[serde(with = "taped::Taped")] Signal),
}

/// Rounds a signal to what a tape can hold. A run's steps see only such signals.
pub(crate) fn round(signal: &mut Signal) {
    match signal {
        Signal::Axis { value, .. } => {
            *value = from_parts(to_parts(*value, STICK_PARTS), STICK_PARTS)
        }
        Signal::Pointer(PointerEvent { position, .. }) => {
            *position = from_parts(to_parts(*position, PIXEL_PARTS), PIXEL_PARTS);
        }
        Signal::Date(date) => *date = date.utc(),
        _ => {}
    }
}

fn to_parts(value: Vec2, parts: f32) -> IVec2 {
    (value.map(|it| it.clamp(-FARTHEST, FARTHEST)) * parts).round().as_ivec2()
}

fn from_parts(value: IVec2, parts: f32) -> Vec2 {
    value.as_vec2() / parts
}

/// Whether a signal may be in a run as it is. A tape comes from a stranger, and no device sends a NaN.
fn is_fit(signal: &Signal) -> bool {
    match signal {
        Signal::Number { value, .. } => value.is_finite(),
        Signal::Wheel { position, delta } => position.is_finite() && delta.is_finite(),
        Signal::Device(signal) => signal.is_finite(),
        Signal::Screen(screen) => is_real(*screen),
        Signal::Key { .. } | Signal::ReleaseAll | Signal::Date(_) | Signal::Exit => true,
        Signal::Group { .. } | Signal::Shell(_) => true,
        _ => false,
    }
}

fn is_real(Screen { size, safe_area, pixel_ratio, .. }: Screen) -> bool {
    let lengths = [size.to_array(), safe_area.min.into(), safe_area.max.into(), [pixel_ratio; 2]];
    lengths.as_flattened().iter().all(|length| (0.0..=FARTHEST).contains(length))
}

/// A run that is being written.
#[derive(Clone)]
pub(crate) struct Tape {
    bytes: Vec<u8>,
    names: Vec<Name>,
    date: Date,
    steps: u32,
    unwritten_steps: u32,
}

impl Tape {
    pub fn new(heading: &Heading) -> Self {
        let mut bytes = Vec::with_capacity(64 * 1024);
        bytes.extend(MAGIC);
        let bytes = postcard::to_extend(heading, bytes).expect("plain data always encodes");
        Self { bytes, names: Vec::new(), date: heading.date, steps: 0, unwritten_steps: 0 }
    }

    pub fn signal(&mut self, signal: &Signal) {
        let beat = match signal {
            Signal::Action { name, down } => Beat::Action(self.number_of(name), *down),
            Signal::Axis { name, value } => {
                Beat::Axis(self.number_of(name), to_parts(*value, STICK_PARTS))
            }
            // The mouse's id is the largest, and comes round to the shortest.
            Signal::Pointer(PointerEvent { id, phase, position, .. }) => {
                Beat::Pointer(id.wrapping_add(1), *phase, to_parts(*position, PIXEL_PARTS))
            }
            Signal::Date(date) => match second_after(std::mem::replace(&mut self.date, *date)) {
                next if next == *date => Beat::Second,
                _ => Beat::Other(signal.clone()),
            },
            // Why a file did not load may name the player's network.
            Signal::Group { name, error } => Beat::Other(Signal::Group {
                name: name.clone(),
                error: error.as_ref().map(|_| String::new()),
            }),
            _ if is_fit(signal) => Beat::Other(signal.clone()),
            _ => return,
        };
        self.add(&beat);
    }

    /// Follows the step's signals.
    pub fn step(&mut self) {
        self.steps = self.steps.saturating_add(1);
        self.unwritten_steps = self.unwritten_steps.saturating_add(1);
    }

    pub fn shell_changed(&mut self, change: ShellChange) {
        self.add(&Beat::Shell(change));
    }

    /// `None` for a run past the limits.
    pub fn finish(mut self) -> Option<Vec<u8>> {
        self.write_steps();
        self.fits().then_some(self.bytes)
    }

    fn fits(&self) -> bool {
        self.bytes.len() <= limits::RUN_BYTES && self.steps <= limits::RUN_STEPS
    }

    fn number_of(&mut self, name: &Name) -> u32 {
        let number = self.names.iter().position(|known| known == name).unwrap_or(self.names.len());
        if number == self.names.len() {
            self.names.push(name.clone());
            self.add(&Beat::Name(name.clone()));
        }
        number as u32
    }

    fn add(&mut self, beat: &Beat) {
        self.write_steps();
        self.write(beat);
    }

    fn write_steps(&mut self) {
        let steps = std::mem::take(&mut self.unwritten_steps);
        if steps > 0 {
            self.write(&Beat::Steps(steps));
        }
    }

    fn write(&mut self, beat: &Beat) {
        if self.fits() {
            let bytes = std::mem::take(&mut self.bytes);
            self.bytes = postcard::to_extend(beat, bytes).expect("plain data always encodes");
        }
    }
}

fn second_after(date: Date) -> Date {
    date.at(date.unix_seconds().saturating_add(1))
}

/// What comes next in a run.
#[derive(Clone, Copy)]
pub(crate) enum Move {
    /// With [`Playback::signals`].
    Step,
    Shell(ShellChange),
    End,
}

/// A run that is being read. Whatever does not read as one gives `None`.
#[derive(Clone)]
pub(crate) struct Playback {
    pub heading: Heading,
    pub signals: Vec<Signal>,
    bytes: Vec<u8>,
    read: usize,
    names: Vec<Name>,
    date: Date,
    idle_steps: u32,
}

impl Playback {
    pub fn new(bytes: Vec<u8>) -> Option<Self> {
        let (heading, rest) =
            postcard::take_from_bytes::<Heading>(bytes.strip_prefix(MAGIC)?).ok()?;
        let is_sound = bytes.len() <= limits::RUN_BYTES
            && heading.setup.len() <= limits::SETUP_BYTES
            && heading.held.len() <= MOST_SIGNALS_A_STEP
            && heading.held.iter().all(is_fit)
            && is_real(heading.screen);
        let (read, date) = (bytes.len() - rest.len(), heading.date);
        let (signals, names) = (Vec::new(), Vec::new());
        is_sound.then_some(Self { heading, signals, bytes, read, names, date, idle_steps: 0 })
    }

    pub fn advance(&mut self) -> Option<Move> {
        self.signals.clear();
        if self.idle_steps > 0 {
            self.idle_steps -= 1;
            return Some(Move::Step);
        }
        while self.read < self.bytes.len() && self.signals.len() < MOST_SIGNALS_A_STEP {
            let (beat, rest) = postcard::take_from_bytes(&self.bytes[self.read..]).ok()?;
            self.read = self.bytes.len() - rest.len();
            let name = |number: u32| self.names.get(number as usize).cloned();
            let signal = match beat {
                Beat::Steps(steps) => {
                    self.idle_steps = steps.checked_sub(1)?;
                    return Some(Move::Step);
                }
                Beat::Shell(change) => {
                    return self.signals.is_empty().then_some(Move::Shell(change));
                }
                Beat::Name(name) => {
                    self.names.push(name);
                    continue;
                }
                Beat::Action(number, down) => Signal::Action { name: name(number)?, down },
                Beat::Axis(number, value) => {
                    Signal::Axis { name: name(number)?, value: from_parts(value, STICK_PARTS) }
                }
                Beat::Pointer(id, phase, at) => Signal::Pointer(PointerEvent::new(
                    id.wrapping_sub(1),
                    phase,
                    from_parts(at, PIXEL_PARTS),
                )),
                Beat::Second => Signal::Date(second_after(self.date)),
                Beat::Other(signal) => is_fit(&signal).then_some(signal)?,
            };
            if let Signal::Date(date) = signal {
                self.date = date;
            }
            self.signals.push(signal);
        }
        self.signals.is_empty().then_some(Move::End)
    }

    /// Reads all of it, showing `visit` each step's number and signals. Gives the number of steps, or of one
    /// more than the limit.
    pub fn survey(mut self, mut visit: impl FnMut(u32, &[Signal])) -> Option<u32> {
        let mut steps = 0_u32;
        while steps <= limits::RUN_STEPS {
            match self.advance()? {
                Move::Step => {
                    visit(steps, &self.signals);
                    steps = steps
                        .saturating_add(std::mem::take(&mut self.idle_steps))
                        .saturating_add(1);
                }
                Move::Shell(_) => {}
                Move::End => break,
            }
        }
        Some(steps.min(limits::RUN_STEPS + 1))
    }
}
