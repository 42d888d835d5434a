//! How each reported value has behaved so far.

use super::super::journal::brief;
use super::sight::{CAMERA, Reading};
use crate::collections::Map;

/// Speeds kept for each value. The newest take the places of the oldest.
const SPEEDS: usize = 512;

/// A moment's values, by column. A word is the number of its first appearance, and NaN is a value that is
/// not reported.
pub(super) type Values = Vec<f64>;

#[derive(Default)]
pub(super) struct Tally {
    pub columns: Vec<Column>,
    by_name: Map<String, usize>,
}

#[derive(Default)]
pub(super) struct Column {
    pub name: String,
    /// Empty for a number.
    pub words: Map<String, usize>,
    pub first: f64,
    pub least: f64,
    pub most: f64,
    pub has_fractions: bool,
    /// The moves in which it rose, in which it fell, and in which it changed for the second time running.
    pub rises: u32,
    pub falls: u32,
    pub runs: u32,
    /// The falls that were not back to its least, as a score's is when a round begins.
    pub slides: u32,
    /// The rises with which something else began afresh, as when a level ends.
    pub fresh_starts: u32,
    /// The times that it has passed `least` or `most`.
    pub records: u32,
    /// Its change in a step, in moves that changed it.
    speeds: Vec<f64>,
}

pub(super) fn value(values: &[f64], column: usize) -> f64 {
    values.get(column).copied().unwrap_or(f64::NAN)
}

impl Tally {
    pub fn read(&mut self, readings: Vec<(String, Reading)>) -> Values {
        let mut values = vec![f64::NAN; self.columns.len()];
        for (name, reading) in readings {
            let index = *self.by_name.entry(name.clone()).or_insert(self.columns.len());
            let is_new = index == self.columns.len();
            if is_new {
                self.columns.push(Column { name, ..Column::default() });
                values.push(f64::NAN);
            }
            let column = &mut self.columns[index];
            let number = match reading {
                Reading::Number(number) if number.is_finite() => number,
                Reading::Number(_) => continue,
                Reading::Word(word) => {
                    let count = column.words.len();
                    *column.words.entry(word).or_insert(count) as f64
                }
            };
            if is_new {
                column.first = number;
                column.least = number;
                column.most = number;
            }
            column.records += u32::from(number < column.least || number > column.most);
            column.least = column.least.min(number);
            column.most = column.most.max(number);
            column.has_fractions |= number.fract() != 0.0;
            values[index] = number;
        }
        values
    }

    /// Notes a move of this many steps, given the values before the move before it too.
    pub fn note(
        &mut self,
        [earlier, before, after]: [&[f64]; 3],
        steps: u32,
        is_fresh_start: bool,
    ) {
        for (index, column) in self.columns.iter_mut().enumerate() {
            let change = value(after, index) - value(before, index);
            if change == 0.0 || change.is_nan() {
                continue;
            }
            let (slot, speed) =
                (column.changes() as usize % SPEEDS, change.abs() / f64::from(steps));
            match column.speeds.get_mut(slot) {
                Some(oldest) => *oldest = speed,
                None => column.speeds.push(speed),
            }
            column.rises += u32::from(change > 0.0);
            column.falls += u32::from(change < 0.0);
            column.slides += u32::from(change < 0.0 && value(after, index) > column.least);
            column.runs += u32::from((value(before, index) - value(earlier, index)).abs() > 0.0);
            column.fresh_starts += u32::from(change > 0.0 && is_fresh_start);
        }
    }

    pub fn index(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// The game's own values, without the camera's.
    pub fn reported(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(|column| !column.name.starts_with(CAMERA))
    }

    pub fn ranges(&self) -> String {
        let range = |column: &Column| {
            let Column { name, words, least, most, .. } = column;
            if words.is_empty() {
                let [least, most] = [least, most].map(|number| brief(&(*number).into()));
                let range = if least == most {
                    format!("only {least}")
                } else {
                    format!("{least} to {most}")
                };
                return format!("{name} {range}");
            }
            let shown: Vec<String> = words.keys().map(|word| brief(&word.into())).collect();
            match shown.len() {
                1 => format!("{name} only {}", shown[0]),
                ..=8 => format!("{name} {}", shown.join("/")),
                count => format!("{name} in {count} forms"),
            }
        };
        format!(
            "In all its tries the search saw: {}.",
            self.reported().map(range).collect::<Vec<_>>().join(", ")
        )
    }
}

impl Column {
    pub fn changes(&self) -> u32 {
        self.rises + self.falls
    }

    /// A little over the median, which the trembling of a body at rest would pull down.
    pub fn usual_speed(&self) -> f64 {
        let mut speeds = self.speeds.clone();
        speeds.sort_by(f64::total_cmp);
        speeds.get(speeds.len() * 7 / 10).copied().unwrap_or(1.0)
    }
}
