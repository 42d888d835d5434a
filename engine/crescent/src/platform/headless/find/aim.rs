//! How a moment stands to the goal.

use super::super::script::{Condition, Goal, Miss, unreported};
use super::lens::{Kind, Lens};
use super::tally::{Tally, value};
use crate::error::{Error, Result};

#[derive(Default)]
pub(super) struct Aim {
    conditions: Vec<Condition>,
    /// Whether each held when its value was first reported. One that did is a limit to keep within, such as on lives.
    held_at_first: Vec<Option<bool>>,
}

impl Aim {
    pub fn new(goal: &Goal) -> Self {
        Self { conditions: goal.0.clone(), held_at_first: vec![None; goal.0.len()] }
    }

    pub fn note(&mut self, misses: &[Option<Miss>]) {
        for (held, miss) in self.held_at_first.iter_mut().zip(misses) {
            if *miss != Some(Miss::Unreported) {
                held.get_or_insert(miss.is_none());
            }
        }
    }

    /// How far a moment is from the goal, in cells.
    pub fn gap(&self, misses: &[Option<Miss>], tally: &Tally, lens: &Lens) -> f64 {
        let gap = |(condition, miss): (&Condition, &Option<Miss>)| {
            let cell = column_of(condition, tally).and_then(|index| lens.cells.get(index));
            match miss {
                None => 0.0,
                Some(Miss::By(gap)) if gap.is_finite() => 1.0 + gap / cell.unwrap_or(&1.0),
                Some(_) => 1e9,
            }
        };
        self.conditions.iter().zip(misses).map(gap).sum()
    }

    /// How many of the limits a moment keeps within.
    pub fn kept(&self, misses: &[Option<Miss>]) -> i64 {
        let both = self.held_at_first.iter().zip(misses);
        both.filter(|(held, miss)| **held == Some(true) && miss.is_none()).count() as i64
    }

    /// How far the counters have gone toward their limits.
    pub fn spent(&self, values: &[f64], tally: &Tally, lens: &Lens) -> i64 {
        let spent = |(condition, held): (&Condition, &Option<bool>)| {
            let column = column_of(condition, tally).filter(|_| *held == Some(true))?;
            let count = value(values, column) as i64;
            match (condition, lens.kinds.get(column)?) {
                (Condition::Value { operator, .. }, Kind::Counter) if operator.starts_with('<') => {
                    Some(count)
                }
                (Condition::Value { operator, .. }, Kind::Counter) if operator.starts_with('>') => {
                    Some(count.saturating_neg())
                }
                _ => None,
            }
        };
        self.conditions
            .iter()
            .zip(&self.held_at_first)
            .filter_map(spent)
            .fold(0, i64::saturating_add)
    }

    /// Fails on a value that has never been reported.
    pub fn check_names(&self, tally: &Tally) -> Result {
        for condition in &self.conditions {
            if let (Condition::Value { name, .. }, None) = (condition, column_of(condition, tally))
            {
                let problem = unreported(name, tally.reported().map(|column| &column.name));
                return Err(Error::new(format!(
                    "{problem}; a search needs its goal's values from the start"
                )));
            }
        }
        Ok(())
    }
}

fn column_of(condition: &Condition, tally: &Tally) -> Option<usize> {
    match condition {
        Condition::Value { name, .. } => tally.index(name),
        Condition::Label(_) => None,
    }
}
