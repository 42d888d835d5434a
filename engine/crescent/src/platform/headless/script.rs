//! The play script language.

use super::Playtest;
use crate::error::{Error, Result};
use crate::game::Value;
use crate::host::{Key, Offer, PointerPhase};
use crate::math::{Vec2, vec2};
use std::cmp::Ordering;
use std::path::Path;

/// Over four hours of game time.
const LONGEST_WAIT: u32 = 1_000_000;
/// Steps that `until` waits, unless told.
const PATIENCE: u32 = 3600;
const LARGEST_SIDE: u32 = 16_384;

/// Each command, as an error shows it.
const FORMS: [&str; 14] = [
    "wait STEPS",
    "key down|up CODE",
    "touch ID down|move|up|cancel X Y",
    "tap \"LABEL\"",
    "type \"TEXT\"",
    "active true|false",
    "offer [breaks] [rewards] [scores] [sharing]",
    "ad watched|skipped",
    "mute true|false",
    "resize WxH",
    "shot NAME",
    "verify [FILE]",
    "expect NAME ==|!=|<|<=|>|>= VALUE",
    "until NAME ==|!=|<|<=|>|>= VALUE [STEPS]",
];

#[derive(Clone, Debug, PartialEq)]
enum Command {
    Wait(u32),
    Key(Key, bool),
    Touch(u32, PointerPhase, Vec2),
    Tap(String),
    Type(String),
    Active(bool),
    Offer(Vec<Offer>),
    Ad(bool),
    Mute(bool),
    Resize(Vec2),
    Shot(String),
    Verify(Option<String>),
    /// `expect`, or with patience `until`.
    Expect {
        name: String,
        operator: String,
        wanted: String,
        patience: u32,
    },
}

/// A script whose every line has been checked.
#[derive(Debug, PartialEq)]
pub(crate) struct Script {
    name: String,
    lines: Vec<(usize, Command)>,
}

impl Script {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let text = std::fs::read_to_string(path).map_err(|error| {
            Error::new(format!("cannot read {name}: {error}; a script is a UTF-8 text file"))
        })?;
        Self::parse(name, &text)
    }

    fn parse(name: String, text: &str) -> Result<Self> {
        let mut lines = Vec::new();
        for (line, number) in
            text.trim_start_matches('\u{feff}').replace("\r\n", "\n").split(['\n', '\r']).zip(1..)
        {
            let command = parse_line(line)
                .map_err(|problem| Error::new(format!("{name}:{number}: {problem}")))?;
            lines.extend(command.map(|command| (number, command)));
        }
        Ok(Self { name, lines })
    }

    pub fn run(&self, game: &mut Playtest, shots: &Path) -> Result {
        self.lines.iter().try_for_each(|(number, command)| {
            command
                .run(game, shots)
                .map_err(|error| Error::new(format!("{}:{number}: {error}", self.name)))
        })
    }
}

impl Playtest {
    /// Follows the play script in a file. Its screenshots go to `shots/`.
    pub fn play_file(&mut self, path: impl AsRef<Path>) -> Result {
        Script::read(path.as_ref())?.run(self, Path::new("shots"))
    }

    /// Follows a play script. Its screenshots go to `shots/`.
    pub fn play(&mut self, script: &str) -> Result {
        Script::parse("script".into(), script)?.run(self, Path::new("shots"))
    }
}

fn parse_line(line: &str) -> Result<Option<Command>, String> {
    let words = shlex::split(line).ok_or(
        "a quote is never closed; write text as \"TEXT\", with \\\" for a quote inside it",
    )?;
    let Some((verb, arguments)) = words.split_first() else { return Ok(None) };
    let verb = verb.to_lowercase();
    let Some(form) = FORMS.iter().find(|form| form.split(' ').next() == Some(&verb)) else {
        return Err(format!("`{}` is no command; expected one of: {}", words[0], FORMS.join(", ")));
    };
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    parse_command(&verb, &arguments)
        .map(Some)
        .map_err(|problem| format!("{problem}; expected `{form}`"))
}

fn parse_command(verb: &str, arguments: &[&str]) -> Result<Command, String> {
    use PointerPhase::{Cancel, Down, Move, Up};
    let whole = |word: &str| {
        word.parse()
            .ok()
            .filter(|&n| n <= LONGEST_WAIT)
            .ok_or(format!("`{word}` is not a whole number from 0 to {LONGEST_WAIT}"))
    };
    let pixels = |word: &str| {
        word.parse()
            .ok()
            .filter(|n: &f32| n.is_finite())
            .ok_or(format!("`{word}` is not a number of pixels"))
    };
    Ok(match (verb, arguments) {
        ("wait", [steps]) => Command::Wait(whole(steps)?),
        ("key", [way, code]) => {
            let key = Key::from_code(code).ok_or(format!(
                "`{code}` is not a W3C key code, such as KeyW, Digit1, ArrowUp or Space"
            ))?;
            Command::Key(key, one_of(way, [("down", true), ("up", false)])?)
        }
        ("touch", [id, phase, x, y]) => {
            let phase =
                one_of(phase, [("down", Down), ("move", Move), ("up", Up), ("cancel", Cancel)])?;
            Command::Touch(whole(id)?, phase, vec2(pixels(x)?, pixels(y)?))
        }
        ("tap", [label]) => Command::Tap((*label).into()),
        ("type", [text]) => Command::Type((*text).into()),
        ("active", [state]) => Command::Active(one_of(state, [("true", true), ("false", false)])?),
        ("offer", names) => {
            use Offer::{Breaks, Rewards, Scores, Sharing};
            let all = [
                ("breaks", Breaks),
                ("rewards", Rewards),
                ("scores", Scores),
                ("sharing", Sharing),
            ];
            Command::Offer(names.iter().map(|name| one_of(name, all)).collect::<Result<_, _>>()?)
        }
        ("ad", [end]) => Command::Ad(one_of(end, [("watched", true), ("skipped", false)])?),
        ("mute", [state]) => Command::Mute(one_of(state, [("true", true), ("false", false)])?),
        ("resize", [size]) => Command::Resize(parse_size(size)?),
        ("shot", [name]) if name.is_empty() || name.contains(['/', '\\', ':']) => {
            return Err(format!("`{name}` is not a plain file name"));
        }
        ("shot", [name]) => Command::Shot(name.strip_suffix(".png").unwrap_or(name).into()),
        ("verify", [] | [_]) => Command::Verify(arguments.first().map(|file| (*file).into())),
        ("expect", [name, operator, wanted])
        | ("until", [name, operator, wanted] | [name, operator, wanted, _]) => {
            holds(operator, None).ok_or(format!("`{operator}` is no comparison"))?;
            Command::Expect {
                name: (*name).into(),
                operator: (*operator).into(),
                wanted: (*wanted).into(),
                patience: match arguments.get(3) {
                    Some(steps) => whole(steps)?,
                    None if verb == "until" => PATIENCE,
                    None => 0,
                },
            }
        }
        _ => return Err(format!("`{verb}` has {} words after it", arguments.len())),
    })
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

/// Whether values in this order satisfy the operator. `None` for an unknown operator.
fn holds(operator: &str, order: Option<Ordering>) -> Option<bool> {
    let test = match operator {
        "==" => Ordering::is_eq,
        "!=" => return Some(order != Some(Ordering::Equal)),
        "<" => Ordering::is_lt,
        "<=" => Ordering::is_le,
        ">" => Ordering::is_gt,
        ">=" => Ordering::is_ge,
        _ => return None,
    };
    Some(order.is_some_and(test))
}

impl Command {
    fn run(&self, game: &mut Playtest, shots: &Path) -> Result {
        match self {
            Self::Wait(steps) => game.wait(*steps),
            Self::Key(key, down) => game.key(*key, *down),
            Self::Touch(id, phase, position) => game.touch(*id, *phase, *position),
            Self::Tap(label) => game.tap(label)?,
            Self::Type(text) => game.type_text(text)?,
            Self::Active(active) => game.set_active(*active),
            Self::Offer(offers) => game.set_offers(offers),
            Self::Ad(watched) => game.end_ad(*watched)?,
            Self::Mute(muted) => game.set_host_muted(*muted),
            Self::Resize(size) => game.resize(*size),
            Self::Shot(name) => game.shot()?.save(shots.join(format!("{name}.png")))?,
            Self::Verify(file) => {
                game.verify_run()?;
                if let Some((file, run)) = file.as_ref().zip(game.last_run()) {
                    save_run(file, &run)?;
                }
            }
            Self::Expect { name, operator, wanted, patience } => {
                let mut left = *patience;
                while let Err(problem) = expect(game, name, operator, wanted) {
                    match (left, patience) {
                        (_, 0) => return Err(Error::new(problem)),
                        (0, _) => {
                            return Err(Error::new(format!("after {patience} steps, {problem}")));
                        }
                        _ => left -= 1,
                    }
                    game.wait(1);
                }
            }
        }
        Ok(())
    }
}

fn save_run(file: &str, run: &[u8]) -> Result {
    if !file.ends_with(".run") {
        return Err(Error::new(format!(
            "{file} does not end in .run, and might be overwritten; name another file"
        )));
    }
    std::fs::write(file, run).map_err(|error| Error::new(format!("cannot write {file}: {error}")))
}

fn expect(game: &Playtest, name: &str, operator: &str, wanted: &str) -> Result<(), String> {
    let Some(value) = game.state().get(name) else {
        let known: Vec<&str> = game.state().keys().map(String::as_str).collect();
        let known = if known.is_empty() {
            "nothing yet; `wait 1` first, or call cx.report".into()
        } else {
            known.join(", ")
        };
        return Err(format!("the game has not reported `{name}`; it has reported {known}"));
    };
    let unlike = |kind: &str| {
        format!(
            "{name} is {value}, which cannot be compared by `{operator} {wanted}`; expected {kind}"
        )
    };
    let is_equality = matches!(operator, "==" | "!=");
    let order = match value {
        // Compared as printed, so that `0.1` equals a reported `0.1_f32`.
        Value::Number(_) => value
            .to_string()
            .parse()
            .unwrap_or(f64::NAN)
            .partial_cmp(&wanted.parse().map_err(|_| unlike("a number"))?),
        Value::Bool(actual) => {
            let wanted = wanted.to_lowercase().parse::<bool>().ok().filter(|_| is_equality);
            Some(actual.cmp(&wanted.ok_or_else(|| unlike("== or !=, and true or false"))?))
        }
        Value::Text(actual) if is_equality => Some((**actual).cmp(wanted)),
        Value::Text(_) => return Err(unlike("== or !=")),
    };
    match holds(operator, order) {
        Some(true) => Ok(()),
        _ => Err(format!(
            "expected {name} {operator} {wanted}, but {name} is {value} at step {}",
            game.steps()
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn commands(text: &str) -> Vec<Command> {
        Script::parse("a.play".into(), text)
            .unwrap()
            .lines
            .into_iter()
            .map(|(_, command)| command)
            .collect()
    }

    #[test]
    fn scripts_as_people_save_them_read_the_same() {
        let clean = commands("key down KeyW\ntap \"Play #1\"\nresize 10x20\nactive false\n");
        assert_eq!(clean[1], Command::Tap("Play #1".into()));
        let saved = "\u{feff}KEY\tDown  keyw # it's held\r\n\r\n  # \"note\r\n\tTap \"Play #1\" \rResize 10X20\r\nactive FALSE";
        assert_eq!(commands(saved), clean);
    }

    #[test]
    fn a_wrong_line_gets_its_number_and_what_was_expected() {
        for (line, expected) in [
            ("jump", "`jump` is no command; expected one of: wait STEPS, key"),
            ("wait -1", "`-1` is not a whole number from 0 to 1000000; expected `wait STEPS`"),
            ("wait 99999999", "`99999999` is not a whole number"),
            ("key down W", "`W` is not a W3C key code"),
            ("key press KeyW", "`press` does not belong here; expected `key down|up CODE`"),
            ("touch 1 down NaN 2", "`NaN` is not a number of pixels"),
            ("tap Play again", "`tap` has 2 words after it; expected `tap \"LABEL\"`"),
            ("tap \"Play", "a quote is never closed"),
            ("resize 99999x1", "`99999x1` is not a size"),
            ("shot ../up", "`../up` is not a plain file name"),
            ("expect score => 1", "`=>` is no comparison"),
        ] {
            let error = Script::parse("a.play".into(), &format!("wait 1\r\n\r\n{line}"))
                .unwrap_err()
                .to_string();
            assert!(error.starts_with(&format!("a.play:3: {expected}")), "{error}");
        }
    }
}
