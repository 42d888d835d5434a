//! What a game reported and logged, step by step, and what the steps cost.

use super::Playtest;
use crate::collections::Map;
use crate::game::Value;
use serde_json::json;
use std::collections::VecDeque;
use std::fmt::Write;
use std::time::Duration;

/// Steps that a failure looks back over, and steps from one of its rows to the next.
const LOOK_BACK: u64 = 180;
const ROW_STEPS: u64 = 15;
/// Lines of the log that a failure repeats.
pub(super) const LAST_LINES: usize = 12;
/// Letters of a value that fit in a row.
const WIDEST_CELL: usize = 16;

pub(super) struct Journal {
    /// Each value's changes, as the step and what it became.
    changes: Map<String, VecDeque<(u64, Option<Value>)>>,
    /// Whether changes from before the last seconds are kept too.
    keeps_all: bool,
    first_step: u64,
    pub last_step: u64,
    /// The latest lines of the log, each with its step. Whoever reads them takes them.
    pub log: VecDeque<(u64, String)>,
    pub step_cost: Cost,
    pub draw_cost: Cost,
    /// The draw calls and triangles of the screenshot that had the most calls.
    pub heaviest_shot: Option<(u32, u64)>,
}

#[derive(Default)]
pub(super) struct Cost {
    total: Duration,
    count: u32,
    worst: Duration,
    worst_step: u64,
}

impl Cost {
    pub fn add(&mut self, took: Duration, step: u64) {
        self.total += took;
        self.count += 1;
        if took > self.worst {
            self.worst = took;
            self.worst_step = step;
        }
    }

    fn json(&self) -> serde_json::Value {
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        json!({
            "mean_ms": milliseconds(self.total / self.count.max(1)),
            "worst_ms": milliseconds(self.worst),
            "worst_step": self.worst_step,
        })
    }
}

impl Playtest {
    pub(super) fn open_journal(&mut self, keeps_all: bool) {
        let step = self.steps();
        let mut journal = Journal {
            changes: Map::new(),
            keeps_all,
            first_step: step,
            last_step: step,
            log: std::mem::take(&mut self.early_log),
            step_cost: Cost::default(),
            draw_cost: Cost::default(),
            heaviest_shot: None,
        };
        journal.note(step, self.state());
        self.journal = Some(journal);
    }
}

/// Adds a line to a log that keeps only its end.
pub(super) fn push_line(log: &mut VecDeque<(u64, String)>, step: u64, line: String) {
    const LONGEST_LOG: usize = 1000;
    if log.len() == LONGEST_LOG {
        log.pop_front();
    }
    log.push_back((step, line));
}

impl Journal {
    pub fn note(&mut self, step: u64, state: &Map<String, Value>) {
        self.last_step = step;
        for name in state.keys() {
            if !self.changes.contains_key(name) {
                self.changes.insert(name.clone(), VecDeque::new());
            }
        }
        // A value is gone when a run has begun in a new world.
        for (name, changes) in &mut self.changes {
            let value = state.get(name);
            if changes.back().is_none_or(|(_, last)| last.as_ref() != value) {
                changes.push_back((step, value.cloned()));
            }
            while !self.keeps_all && changes.get(1).is_some_and(|next| next.0 + LOOK_BACK <= step) {
                changes.pop_front();
            }
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.changes.keys().map(String::as_str)
    }

    pub fn steps(&self) -> std::ops::RangeInclusive<u64> {
        self.first_step..=self.last_step
    }

    pub fn value(&self, name: &str, step: u64) -> Option<&Value> {
        let changes = self.changes.get(name)?;
        let after = changes.partition_point(|(when, _)| *when <= step);
        changes[after.checked_sub(1)?].1.as_ref()
    }

    /// The steps that a failure shows, oldest first.
    pub fn last_rows(&self) -> Vec<u64> {
        let back = (0..=LOOK_BACK / ROW_STEPS).rev();
        let steps = back.filter_map(|row| self.last_step.checked_sub(row * ROW_STEPS));
        // Most games report nothing before their first step.
        let is_told = |&step: &u64| self.names().any(|name| self.value(name, step).is_some());
        steps
            .filter(|step| *step == self.last_step || (*step >= self.first_step && is_told(step)))
            .collect()
    }

    /// A table of the values that changed in the last seconds, then those that did not, then the end of the log.
    pub fn last_seconds(&self) -> String {
        let rows = self.last_rows();
        let cell = |name, step| self.value(name, step).map_or("-".into(), brief);
        let mut columns = vec![("step", rows.iter().map(u64::to_string).collect::<Vec<_>>())];
        let mut steady = Vec::new();
        for (name, changes) in &self.changes {
            if changes.back().is_some_and(|(step, _)| *step > rows[0]) {
                columns.push((name, rows.iter().map(|&step| cell(name, step)).collect()));
            } else {
                steady.push(format!("{name} {}", cell(name, self.last_step)));
            }
        }
        let mut text = String::new();
        if columns.len() > 1 {
            text += "The values in the last seconds:\n";
            for row in 0..=rows.len() {
                for (name, cells) in &columns {
                    let width =
                        cells.iter().map(|it| it.chars().count()).fold(name.len(), usize::max);
                    let cell = row.checked_sub(1).map_or(*name, |row| &cells[row]);
                    let _ = write!(text, "  {cell:>width$}");
                }
                text.push('\n');
            }
        }
        if !steady.is_empty() {
            let _ = writeln!(text, "Unchanged since step {}: {}", rows[0], steady.join(", "));
        }
        if !self.log.is_empty() {
            text += "The end of the log:\n";
            for (step, line) in self.log.iter().skip(self.log.len().saturating_sub(LAST_LINES)) {
                let _ = writeln!(text, "  step {step}: {line}");
            }
        }
        text
    }

    pub fn costs(&self) -> serde_json::Value {
        let mut costs = json!({ "step": self.step_cost.json(), "draw": self.draw_cost.json() });
        if let Some((draws, triangles)) = self.heaviest_shot {
            costs["gpu"] = json!({ "draws": draws, "triangles": triangles });
        }
        costs
    }
}

/// A value in few letters.
pub(super) fn brief(value: &Value) -> String {
    match value {
        Value::Number(number) if number.fract() != 0.0 => {
            // Adding zero takes the sign off what rounds to it.
            format!("{:.3}", (number * 1000.0).round() / 1000.0 + 0.0)
        }
        Value::Text(text) if text.chars().count() > WIDEST_CELL => {
            let start: String = text.chars().take(WIDEST_CELL - 1).collect();
            start.replace(char::is_control, " ") + "…"
        }
        _ => value.to_string().replace(char::is_control, " "),
    }
}
