//! Gathers a script's lines into blocks, one line at a time.

use super::command::{LONGEST_WAIT, patience, verb_of, whole};
use super::{Command, Condition};

/// Deeper blocks are a mistake, and each level takes a share of the stack.
const DEEPEST: usize = 32;

/// A command, or a whole block.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Line {
    pub number: usize,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Do(Command),
    Block(Head, Vec<Line>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Head {
    Repeat(u32),
    RepeatUntil { condition: Condition, patience: u32 },
    When(Condition),
}

#[derive(Default)]
pub(crate) struct Reader {
    /// The blocks that wait for their `end`, outermost first, each with the number of its first line.
    open: Vec<(usize, Head, Vec<Line>)>,
}

impl Reader {
    /// Gives a line once it is whole and in no block. After an error the reader is as it was.
    pub fn read(&mut self, number: usize, text: &str) -> Result<Option<Line>, String> {
        let words = shlex::split(text).ok_or(
            "a quote is never closed; write text as \"TEXT\", with \\\" for a quote inside it",
        )?;
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        // A block of one command can stand on one line, after its heads.
        let (mut heads, mut rest) = (Vec::new(), words.as_slice());
        let mut command = None;
        while let [first, arguments @ ..] = rest {
            let (verb, form) = verb_of(first)?;
            let expected = |problem| format!("{problem}; expected `{form}`");
            match verb.as_str() {
                "end" if words.len() == 1 => return self.close(),
                "when" | "repeat" => {
                    let (head, after) = read_head(&verb, arguments).map_err(expected)?;
                    heads.push(head);
                    rest = after;
                }
                "end" => return Err("`end` must stand alone on its line".into()),
                _ => {
                    command = Some(Command::parse(&verb, arguments).map_err(expected)?);
                    break;
                }
            }
        }
        self.check_limits(&heads)?;
        let Some(command) = command else {
            if heads.len() > 1 {
                return Err("only one block can begin on a line; give each its own".into());
            }
            self.open.extend(heads.pop().map(|head| (number, head, Vec::new())));
            return Ok(None);
        };
        let wrap = |line, head| Line { number, action: Action::Block(head, vec![line]) };
        let line = heads.into_iter().rev().fold(Line { number, action: Action::Do(command) }, wrap);
        Ok(self.place(line))
    }

    /// The first line of the innermost block that has no `end` yet.
    pub fn open_block(&self) -> Option<usize> {
        self.open.last().map(|(number, ..)| *number)
    }

    fn close(&mut self) -> Result<Option<Line>, String> {
        let (number, head, body) = self
            .open
            .pop()
            .ok_or("this `end` closes nothing; only `when` and `repeat` need one")?;
        Ok(self.place(Line { number, action: Action::Block(head, body) }))
    }

    fn place(&mut self, line: Line) -> Option<Line> {
        let Some((.., body)) = self.open.last_mut() else { return Some(line) };
        body.push(line);
        None
    }

    fn check_limits(&self, new: &[Head]) -> Result<(), String> {
        if self.open.len() + new.len() > DEEPEST {
            return Err(format!("blocks lie more than {DEEPEST} deep here; close some with `end`"));
        }
        let heads = self.open.iter().map(|(_, head, _)| head).chain(new);
        let times = heads.fold(1_u64, |times, head| match head {
            Head::Repeat(count) => times.saturating_mul(u64::from(*count)),
            _ => times,
        });
        if times > u64::from(LONGEST_WAIT) {
            return Err(format!(
                "this would run {times} times, and the most is {LONGEST_WAIT}; repeat it less"
            ));
        }
        Ok(())
    }
}

fn read_head<'a, 'b>(verb: &str, words: &'a [&'b str]) -> Result<(Head, &'a [&'b str]), String> {
    match (verb, words) {
        ("when", _) => Condition::read(words).map(|(it, rest)| (Head::When(it), rest)),
        (_, [until, words @ ..]) if until.eq_ignore_ascii_case("until") => {
            let (condition, rest) = Condition::read(words)?;
            let steps = rest.first().copied().filter(|word| !word.starts_with(char::is_alphabetic));
            let head = Head::RepeatUntil { condition, patience: patience(steps)? };
            Ok((head, &rest[usize::from(steps.is_some())..]))
        }
        (_, [times, rest @ ..]) => Ok((Head::Repeat(whole(times, 0..=LONGEST_WAIT)?), rest)),
        (_, []) => Err("`repeat` has 0 words after it".into()),
    }
}
