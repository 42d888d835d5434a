//! What a script waits for, and what a search looks for.

use super::super::Playtest;
use super::command::quoted;
use crate::game::Value;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::fmt;

const OPERATORS: [&str; 6] = ["==", "!=", "<=", ">=", "<", ">"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Condition {
    /// A HUD element with this label is on screen.
    Label(String),
    Value {
        name: String,
        operator: String,
        wanted: String,
    },
}

/// Why a condition does not hold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Miss {
    /// By this much for a number, and by 1 for anything else.
    By(f64),
    Unreported,
    /// The value is of a kind that cannot be compared so.
    Unlike,
}

impl Condition {
    /// Reads one from the start of `words`, and gives the words after it.
    pub fn read<'a, 'b>(words: &'a [&'b str]) -> Result<(Self, &'a [&'b str]), String> {
        let is_sign = |word: &str| !word.is_empty() && word.chars().all(|it| "=!<>".contains(it));
        match words {
            [name, operator, wanted, rest @ ..] if OPERATORS.contains(operator) => {
                let [name, operator, wanted] = [name, operator, wanted].map(|it| (*it).to_owned());
                Ok((Self::Value { name, operator, wanted }, rest))
            }
            [_, operator] if OPERATORS.contains(operator) => {
                Err(format!("`{operator}` has no value after it"))
            }
            [_, sign, ..] if is_sign(sign) => Err(format!("`{sign}` is no comparison")),
            [label, rest @ ..] => Ok((Self::Label((*label).into()), rest)),
            [] => Err("the condition is missing".into()),
        }
    }

    /// `None` when it holds.
    pub fn miss(&self, game: &Playtest) -> Option<Miss> {
        let (name, operator, wanted) = match self {
            Self::Label(label) => return game.labelled(label).is_none().then_some(Miss::By(1.0)),
            Self::Value { name, operator, wanted } => (name, operator.as_str(), wanted),
        };
        let Some(value) = game.state().get(name) else { return Some(Miss::Unreported) };
        let is_equality = matches!(operator, "==" | "!=");
        let (order, gap) = match (value, wanted.parse::<f64>()) {
            (Value::Number(_), Ok(wanted)) => {
                // Compared as printed, so that `0.1` equals a reported `0.1_f32`.
                let actual: f64 = value.to_string().parse().unwrap_or(f64::NAN);
                (actual.partial_cmp(&wanted), (actual - wanted).abs())
            }
            (Value::Bool(actual), _) if is_equality => match wanted.to_lowercase().parse() {
                Ok(wanted) => (Some(actual.cmp(&wanted)), 1.0),
                Err(_) => return Some(Miss::Unlike),
            },
            (Value::Text(actual), _) if is_equality => (Some((**actual).cmp(wanted)), 1.0),
            _ => return Some(Miss::Unlike),
        };
        (!satisfies(operator, order)).then_some(Miss::By(gap))
    }

    /// Says why it does not hold, given what [`Condition::miss`] found.
    pub fn complaint(&self, miss: Miss, game: &Playtest) -> String {
        let (name, operator, wanted) = match self {
            Self::Label(label) => return game.lacks_label(label),
            Self::Value { name, operator, wanted } => (name, operator, wanted),
        };
        let Some(value) = game.state().get(name) else {
            return unreported(name, game.state().keys());
        };
        if miss != Miss::Unlike {
            let step = game.steps();
            return format!(
                "expected {name} {operator} {wanted}, but {name} is {value} at step {step}"
            );
        }
        let kind = match value {
            Value::Number(_) => "a number",
            Value::Bool(_) => "== or !=, and true or false",
            Value::Text(_) => "== or !=",
        };
        format!(
            "{name} is {value}, which cannot be compared by `{operator} {wanted}`; expected {kind}"
        )
    }
}

pub(crate) fn unreported<'a>(name: &str, known: impl Iterator<Item = &'a String>) -> String {
    let known: Vec<&str> = known.map(String::as_str).collect();
    let known = if known.is_empty() {
        "nothing yet; `wait 1` first, or call cx.report".into()
    } else {
        known.join(", ")
    };
    format!("the game has not reported `{name}`; it has reported {known}")
}

fn satisfies(operator: &str, order: Option<Ordering>) -> bool {
    let test = match operator {
        "!=" => return order != Some(Ordering::Equal),
        "==" => Ordering::is_eq,
        "<" => Ordering::is_lt,
        "<=" => Ordering::is_le,
        ">" => Ordering::is_gt,
        _ => Ordering::is_ge,
    };
    order.is_some_and(test)
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let plain = |word: &str| {
            let is_plain = |it: char| it.is_alphanumeric() || "_-.".contains(it);
            if !word.is_empty() && word.chars().all(is_plain) { word.into() } else { quoted(word) }
        };
        match self {
            Self::Label(label) => f.write_str(&quoted(label)),
            Self::Value { name, operator, wanted } => {
                write!(f, "{} {operator} {}", plain(name), plain(wanted))
            }
        }
    }
}

/// Conditions that must all hold at once.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Goal(pub Vec<Condition>);

impl Goal {
    pub fn parse(text: &str) -> Result<Self, String> {
        let wrong = |problem: String| {
            format!(
                "cannot read --find {text:?}: {problem}; write it as 'won == true', 'level == 3 and lives > 0' or '\"You win!\"'"
            )
        };
        let words = shlex::split(text).ok_or_else(|| wrong("a quote is never closed".into()))?;
        // On a command line people leave out the spaces, as in `score>=3`.
        let is_quoted = text.contains(['"', '\'']);
        let words: Vec<&str> = match is_quoted {
            true => words.iter().map(String::as_str).collect(),
            false => words.iter().flat_map(|word| around_operator(word)).collect(),
        };
        let (mut conditions, mut rest) = (Vec::new(), words.as_slice());
        loop {
            let (condition, after) = Condition::read(rest).map_err(wrong)?;
            if let (Condition::Label(word), false) = (&condition, is_quoted) {
                return Err(wrong(format!("`{word}` is compared with nothing")));
            }
            conditions.push(condition);
            rest = match after {
                [] => return Ok(Self(conditions)),
                [joint, rest @ ..] if *joint == "&&" || joint.eq_ignore_ascii_case("and") => rest,
                [word, ..] => return Err(wrong(format!("`{word}` does not belong here"))),
            };
        }
    }

    pub fn holds(&self, game: &Playtest) -> bool {
        self.0.iter().all(|condition| condition.miss(game).is_none())
    }
}

fn around_operator(word: &str) -> Vec<&str> {
    let is_sign = |letter| "=!<>".contains(letter);
    let Some(start) = word.find(is_sign) else { return vec![word] };
    let (name, rest) = word.split_at(start);
    let (operator, wanted) = rest.split_at(rest.len() - rest.trim_start_matches(is_sign).len());
    [name, operator, wanted].into_iter().filter(|part| !part.is_empty()).collect()
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(Condition::to_string).collect::<Vec<_>>().join(" and "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_goal_reads_as_people_type_it() {
        for typed in ["won == true and x >= -2", " won==true && x>=-2", "won ==true AND x>= -2"] {
            assert_eq!(Goal::parse(typed).unwrap().to_string(), "won == true and x >= -2");
        }
        let label = Goal::parse("\"You win!\"").unwrap();
        assert_eq!(label.0, [Condition::Label("You win!".into())]);
        for (typed, problem) in [
            ("won", "`won` is compared with nothing"),
            ("won = true", "`=` is no comparison"),
            ("won ==", "`==` has no value after it"),
            ("a == 1 or b == 2", "`or` does not belong here"),
            ("a == 1 and", "the condition is missing"),
        ] {
            let error = Goal::parse(typed).unwrap_err();
            assert!(error.contains(problem), "{error}");
        }
    }
}
