//! The commands of a play script, read from words and written back as text.

use super::Condition;
use crate::host::{Key, Offer, PointerPhase};
use crate::math::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::RangeInclusive;

/// Over four hours of game time.
pub(super) const LONGEST_WAIT: u32 = 1_000_000;
/// Steps that `until` waits, unless told.
const PATIENCE: u32 = 3600;
const LONGEST_CLIP: u32 = 3600;
/// Steps that `drag` takes, unless told.
const DRAG_STEPS: u32 = 10;
const LARGEST_SIDE: u32 = 16_384;

/// Each command, as an error shows it.
const FORMS: [&str; 25] = [
    "wait STEPS",
    "key down|up CODE",
    "touch ID down|move|up|cancel X Y",
    "tap \"LABEL\"",
    "hold \"LABEL\"",
    "release \"LABEL\"",
    "stick [\"LABEL\"] DEGREES|off [TILT]",
    "drag X Y X Y [STEPS]",
    "type \"TEXT\"",
    "active true|false",
    "offer [breaks] [rewards] [scores] [sharing]",
    "ad watched|skipped",
    "mute true|false",
    "resize WxH",
    "shot NAME",
    "clip NAME STEPS",
    "nodes [NAME]",
    "verify [FILE]",
    "check",
    "expect NAME ==|!=|<|<=|>|>= VALUE",
    "until NAME ==|!=|<|<=|>|>= VALUE [STEPS]",
    "when \"LABEL\"|CONDITION [COMMAND]",
    "forget",
    "repeat TIMES|until CONDITION [COMMAND]",
    "end",
];

const PHASES: [(&str, PointerPhase); 4] = [
    ("down", PointerPhase::Down),
    ("move", PointerPhase::Move),
    ("up", PointerPhase::Up),
    ("cancel", PointerPhase::Cancel),
];
const OFFERS: [(&str, Offer); 4] = [
    ("breaks", Offer::Breaks),
    ("rewards", Offer::Rewards),
    ("scores", Offer::Scores),
    ("sharing", Offer::Sharing),
];
const TRUTHS: [(&str, bool); 2] = [("true", true), ("false", false)];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Command {
    Wait(u32),
    Key(Key, bool),
    Touch(u32, PointerPhase, Vec2),
    Tap(String),
    Hold(String, bool),
    /// A tilt of 0 lets go.
    Stick {
        label: Option<String>,
        degrees: f32,
        tilt: f32,
    },
    Drag {
        from: Vec2,
        to: Vec2,
        steps: u32,
    },
    Type(String),
    Active(bool),
    /// The bits of the offers.
    Offer(u32),
    Ad(bool),
    Mute(bool),
    Resize(Vec2),
    Shot(String),
    Clip(String, u32),
    Nodes(String),
    Verify(Option<String>),
    Check,
    /// `expect`, or with patience `until`.
    Expect {
        condition: Condition,
        patience: u32,
    },
    Forget,
}

/// The first word of a line, in lower case, and the form that errors show for it.
pub(super) fn verb_of(word: &str) -> Result<(String, &'static str), String> {
    let verb = word.to_lowercase();
    match FORMS.iter().find(|form| form.split(' ').next() == Some(&verb)) {
        Some(form) => Ok((verb, form)),
        None => Err(format!("`{word}` is no command; expected one of: {}", FORMS.join(", "))),
    }
}

impl Command {
    pub(super) fn parse(verb: &str, arguments: &[&str]) -> Result<Self, String> {
        let steps = |word| whole(word, 0..=LONGEST_WAIT);
        let point = |x, y| Ok::<_, String>(vec2(number(x, "pixels")?, number(y, "pixels")?));
        Ok(match (verb, arguments) {
            ("wait", [count]) => Self::Wait(steps(count)?),
            ("key", [way, code]) => {
                let key = Key::from_code(code).ok_or(format!(
                    "`{code}` is not a W3C key code, such as KeyW, Digit1, ArrowUp or Space"
                ))?;
                Self::Key(key, one_of(way, [("down", true), ("up", false)])?)
            }
            ("touch", [id, phase, x, y]) => {
                let phase = one_of(phase, PHASES)?;
                Self::Touch(steps(id)?, phase, point(x, y)?)
            }
            ("tap", [label]) => Self::Tap((*label).into()),
            ("hold" | "release", [label]) => Self::Hold((*label).into(), verb == "hold"),
            ("stick", [_, ..]) if arguments.len() <= 3 => parse_stick(arguments)?,
            ("drag", [x, y, to_x, to_y, rest @ ..]) if rest.len() <= 1 => Self::Drag {
                from: point(x, y)?,
                to: point(to_x, to_y)?,
                steps: rest.first().map_or(Ok(DRAG_STEPS), |word| whole(word, 1..=LONGEST_WAIT))?,
            },
            ("type", [text]) => Self::Type((*text).into()),
            ("active", [state]) => Self::Active(one_of(state, TRUTHS)?),
            ("offer", names) => {
                Self::Offer(names.iter().try_fold(0, |bits, name| {
                    one_of(name, OFFERS).map(|offer| bits | offer.bit())
                })?)
            }
            ("ad", [end]) => Self::Ad(one_of(end, [("watched", true), ("skipped", false)])?),
            ("mute", [state]) => Self::Mute(one_of(state, TRUTHS)?),
            ("resize", [size]) => Self::Resize(parse_size(size)?),
            ("shot", [name]) => Self::Shot(picture_name(name)?),
            ("clip", [name, count]) => {
                Self::Clip(picture_name(name)?, whole(count, 1..=LONGEST_CLIP)?)
            }
            ("nodes", [] | [_]) => Self::Nodes(arguments.concat()),
            ("verify", [] | [_]) => Self::Verify(arguments.first().map(|file| (*file).into())),
            ("check", []) => Self::Check,
            ("forget", []) => Self::Forget,
            ("expect" | "until", [_, ..]) => match (verb, Condition::read(arguments)?) {
                ("expect", (condition, [])) => Self::Expect { condition, patience: 0 },
                ("until", (condition, rest @ ([] | [_]))) => {
                    Self::Expect { condition, patience: patience(rest.first().copied())? }
                }
                _ if arguments.len() >= 3 && !arguments[1].contains(['=', '<', '>']) => {
                    return Err(format!("`{}` is no comparison", arguments[1]));
                }
                _ => return Err(format!("`{verb}` has {} words after it", arguments.len())),
            },
            _ => return Err(format!("`{verb}` has {} words after it", arguments.len())),
        })
    }

    /// The sixtieths of a second that it lets pass, where that is known beforehand.
    pub fn steps(&self) -> u32 {
        match self {
            Self::Wait(steps) | Self::Clip(_, steps) => *steps,
            Self::Drag { steps, .. } => steps + 2,
            Self::Tap(_) => 2,
            Self::Type(_) => 1,
            _ => 0,
        }
    }
}

/// The offers that these bits stand for.
pub(super) fn offers(bits: u32) -> impl Iterator<Item = (&'static str, Offer)> {
    OFFERS.into_iter().filter(move |(_, offer)| bits & offer.bit() != 0)
}

fn parse_stick(arguments: &[&str]) -> Result<Command, String> {
    let is_off = |word: &str| word.eq_ignore_ascii_case("off");
    let is_way = |word: &str| is_off(word) || word.parse::<f32>().is_ok();
    let (label, rest) = match arguments {
        [label, rest @ ..] if rest.len() == 2 || (rest.len() == 1 && !is_way(label)) => {
            (Some((*label).to_owned()), rest)
        }
        _ => (None, arguments),
    };
    if is_off(rest[0]) {
        return Ok(Command::Stick { label, degrees: 0.0, tilt: 0.0 });
    }
    let tilt = rest.get(1).map_or(Ok(1.0), |word| {
        let tilt = word.parse().ok().filter(|tilt| (0.0..=1.0).contains(tilt));
        tilt.ok_or(format!("`{word}` is not a tilt from 0 to 1"))
    })?;
    Ok(Command::Stick { label, degrees: number(rest[0], "degrees")?, tilt })
}

pub(super) fn whole(word: &str, range: RangeInclusive<u32>) -> Result<u32, String> {
    let number = word.parse().ok().filter(|number| range.contains(number));
    number.ok_or(format!(
        "`{word}` is not a whole number from {} to {}",
        range.start(),
        range.end()
    ))
}

pub(super) fn patience(word: Option<&str>) -> Result<u32, String> {
    word.map_or(Ok(PATIENCE), |word| whole(word, 0..=LONGEST_WAIT))
}

fn number(word: &str, unit: &str) -> Result<f32, String> {
    let number = word.parse().ok().filter(|number: &f32| number.is_finite());
    number.ok_or(format!("`{word}` is not a number of {unit}"))
}

fn picture_name(name: &str) -> Result<String, String> {
    if name.is_empty() || name.contains(['/', '\\', ':']) {
        return Err(format!("`{name}` is not a plain file name"));
    }
    Ok(name.strip_suffix(".png").unwrap_or(name).into())
}

fn one_of<T, const N: usize>(word: &str, choices: [(&str, T); N]) -> Result<T, String> {
    let found = choices.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|(_, value)| value).ok_or(format!("`{word}` does not belong here"))
}

/// Reads `WxH`.
pub(crate) fn parse_size(text: &str) -> Result<Vec2, String> {
    let side = |side: &str| {
        side.parse::<u32>().ok().filter(|&side| side <= LARGEST_SIDE).map(|side| side as f32)
    };
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(vec2(side(width)?, side(height)?)));
    size.ok_or(format!("`{text}` is not a size like 390x844, with sides of at most {LARGEST_SIDE}"))
}

/// A line of a script cannot hold a line end, so this is only for text that has none.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// A script of these commands.
pub(crate) fn written(commands: &[Command]) -> String {
    joined(commands).iter().map(|command| format!("{command}\n")).collect()
}

/// These commands, with waits that follow one another made one.
pub(crate) fn joined(commands: &[Command]) -> Vec<Command> {
    let mut joined: Vec<Command> = Vec::new();
    for command in commands {
        match (joined.last_mut(), command) {
            (_, Command::Wait(0)) => {}
            (Some(Command::Wait(steps)), Command::Wait(more)) if *steps + more <= LONGEST_WAIT => {
                *steps += more;
            }
            _ => joined.push(command.clone()),
        }
    }
    joined
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Wait(steps) => write!(f, "wait {steps}"),
            Self::Key(key, down) => write!(f, "key {} {key:?}", if *down { "down" } else { "up" }),
            Self::Touch(id, phase, at) => {
                let name =
                    PHASES.iter().find(|(_, known)| known == phase).map_or("move", |it| it.0);
                write!(f, "touch {id} {name} {} {}", at.x, at.y)
            }
            Self::Tap(label) => write!(f, "tap {}", quoted(label)),
            Self::Hold(label, true) => write!(f, "hold {}", quoted(label)),
            Self::Hold(label, false) => write!(f, "release {}", quoted(label)),
            Self::Stick { label, degrees, tilt } => {
                let name = label.as_ref().map(|label| quoted(label) + " ").unwrap_or_default();
                // With no tilt after it, a label that is a number would read as the angle.
                let could_be_angle = label.as_ref().is_some_and(|it| it.parse::<f32>().is_ok());
                match *tilt {
                    0.0 if !could_be_angle => write!(f, "stick {name}off"),
                    1.0 if !could_be_angle => write!(f, "stick {name}{degrees}"),
                    _ => write!(f, "stick {name}{degrees} {tilt}"),
                }
            }
            Self::Drag { from, to, steps } => {
                write!(f, "drag {} {} {} {} {steps}", from.x, from.y, to.x, to.y)
            }
            Self::Type(text) => write!(f, "type {}", quoted(text)),
            Self::Active(active) => write!(f, "active {active}"),
            Self::Offer(bits) => {
                write!(
                    f,
                    "offer{}",
                    offers(*bits).map(|it| format!(" {}", it.0)).collect::<String>()
                )
            }
            Self::Ad(watched) => write!(f, "ad {}", if *watched { "watched" } else { "skipped" }),
            Self::Mute(muted) => write!(f, "mute {muted}"),
            Self::Resize(size) => write!(f, "resize {}x{}", size.x, size.y),
            Self::Shot(name) => write!(f, "shot {}", quoted(name)),
            Self::Clip(name, steps) => write!(f, "clip {} {steps}", quoted(name)),
            Self::Nodes(name) => write!(f, "nodes {}", quoted(name)),
            Self::Verify(Some(file)) => write!(f, "verify {}", quoted(file)),
            Self::Verify(None) => f.write_str("verify"),
            Self::Check => f.write_str("check"),
            Self::Expect { condition, patience: 0 } => write!(f, "expect {condition}"),
            Self::Expect { condition, patience } => write!(f, "until {condition} {patience}"),
            Self::Forget => f.write_str("forget"),
        }
    }
}
