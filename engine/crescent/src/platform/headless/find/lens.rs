//! What the reported values mean, as far as their behaviour and their names tell.

use super::sight::CAMERA;
use super::tally::{Column, Tally, value};
use crate::collections::{Digest, Map};

/// A cell is as far as a value goes in this many steps.
const CELL_STEPS: f64 = 12.0;
/// A word with more forms than this is no phase or state, but something like a board.
const FEW_WORDS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// It has never changed.
    Still,
    Word,
    /// A whole number that changes now and then, such as a score.
    Counter,
    /// Any other number that changes now and then, such as the next target's place.
    Setting,
    /// It changes all the time or goes to and fro, as a position does.
    Gauge,
    /// It changes all the time and one way, so it says nothing of where the game is.
    Clock,
}

/// The columns named `x`, `y` and `z` after one prefix.
type Point = [Option<usize>; 3];

#[derive(Clone, Default)]
pub(super) struct Lens {
    pub kinds: Vec<Kind>,
    /// For each column, the change that counts as a different value.
    pub cells: Vec<f64>,
    hero: Point,
    /// The other points, which the hero may have to reach.
    pub targets: Vec<Point>,
    /// The columns that tell one place from another.
    place: Vec<usize>,
    /// The counter with which the rest begin afresh, such as a level's number.
    pub chapter: Option<usize>,
}

impl Lens {
    /// With more `detail`, more values tell places apart, and then by smaller cells.
    pub fn of(tally: &Tally, detail: u32) -> Self {
        let columns = &tally.columns;
        let mut points: Map<&str, Point> = Map::new();
        for (index, column) in columns.iter().enumerate() {
            if let Some((prefix, axis)) = as_coordinate(column) {
                points.entry(prefix).or_default()[axis] = Some(index);
            }
        }
        let mut kinds: Vec<Kind> = columns.iter().map(kind_of).collect();
        let moves = |point: &Point| {
            point.iter().flatten().any(|&it| matches!(kinds[it], Kind::Gauge | Kind::Clock))
        };
        let likeness = |prefix: &str| {
            let is_named = ["player", "hero"].iter().any(|name| prefix.starts_with(name));
            (prefix == CAMERA, !prefix.is_empty(), !is_named)
        };
        let moving = points.iter().filter(|(prefix, point)| prefix.is_empty() || moves(point));
        let hero = moving.min_by_key(|(prefix, _)| likeness(prefix)).map(|(_, point)| *point);
        let hero = hero.unwrap_or_default();
        let follows_camera = points.remove(CAMERA).is_some_and(|camera| camera == hero);

        let mut cells: Vec<f64> = columns.iter().zip(&kinds).map(cell_of).collect();
        let hero_moves = |&it: &usize| columns[it].changes() > 0;
        let axes: Vec<usize> = hero.into_iter().flatten().filter(hero_moves).collect();
        let widest =
            axes.iter().map(|&it| cell_of((&columns[it], &Kind::Gauge))).fold(0.0, f64::max);
        for (index, column) in columns.iter().enumerate() {
            if axes.contains(&index) {
                (kinds[index], cells[index]) = (Kind::Gauge, widest);
            } else if column.name.starts_with(CAMERA) {
                kinds[index] = Kind::Still;
            }
            if kinds[index] == Kind::Gauge {
                cells[index] /= f64::from(1 << detail.saturating_sub(1));
            }
        }
        let takes_all = detail > 0 || axes.is_empty() || follows_camera;
        let tells_place = |index: &usize| match kinds[*index] {
            Kind::Word => takes_all || columns[*index].words.len() <= FEW_WORDS,
            Kind::Gauge => takes_all || axes.contains(index),
            _ => false,
        };
        let place = (0..columns.len()).filter(tells_place).collect();
        let begins_chapters = |&index: &usize| {
            let column = &columns[index];
            kinds[index] == Kind::Counter && column.fresh_starts * 3 > column.rises * 2
        };
        let chapter =
            (0..columns.len()).filter(begins_chapters).min_by_key(|&it| columns[it].rises);
        let targets =
            points.into_values().filter(|point| *point != hero && !follows_camera).collect();
        Self { kinds, cells, hero, targets, place, chapter }
    }

    /// Whether it is worth sorting every moment again.
    pub fn differs_from(&self, other: &Self) -> bool {
        let is_rescaled = |(a, b): (&f64, &f64)| (a / b).max(b / a) > 1.6;
        (&self.kinds, &self.place, self.chapter) != (&other.kinds, &other.place, other.chapter)
            || self.cells.iter().zip(&other.cells).any(is_rescaled)
    }

    /// Whether one of the game's values has changed that never had when this was made.
    pub fn has_overlooked(&self, tally: &Tally) -> bool {
        let is_still = |index| self.kinds.get(index).is_none_or(|kind| *kind == Kind::Still);
        tally.columns.iter().enumerate().any(|(index, column)| {
            is_still(index) && column.least < column.most && !column.name.starts_with(CAMERA)
        })
    }

    pub fn cell(&self, values: &[f64], column: usize) -> i64 {
        // Rounded, so that what stands at zero does not tremble between two cells.
        (value(values, column) / self.cells[column]).round() as i64
    }

    /// The same number for moments at the same place, under the same menu.
    pub fn place(&self, values: &[f64], menu: u64) -> u64 {
        self.digest(values, menu, self.place.iter().copied())
    }

    /// The same number for moments with the same counters and settings.
    pub fn standing(&self, values: &[f64]) -> u64 {
        let is_slow = |&it: &usize| matches!(self.kinds[it], Kind::Counter | Kind::Setting);
        self.digest(values, 0, (0..self.kinds.len()).filter(is_slow))
    }

    /// In cells, from the hero.
    pub fn distance(&self, values: &[f64], target: Point) -> f64 {
        let gaps = self.hero.into_iter().zip(target).filter_map(|(hero, target)| {
            Some((value(values, hero?) - value(values, target?)) / self.cells[hero?])
        });
        gaps.filter(|gap| !gap.is_nan()).map(|gap| gap * gap).sum::<f64>().sqrt()
    }

    /// Whether a counter went back, or the hero was put somewhere else.
    pub fn is_fresh_start(&self, before: &[f64], after: &[f64], steps: u32) -> bool {
        let furthest = 4.0 + 4.0 * f64::from(steps) / CELL_STEPS;
        self.kinds.iter().enumerate().any(|(index, kind)| {
            let change = (value(after, index) - value(before, index)) / self.cells[index];
            match kind {
                Kind::Counter => change < 0.0 && value(after, index) == 0.0,
                _ => self.hero.contains(&Some(index)) && change.abs() > furthest,
            }
        })
    }

    fn digest(&self, values: &[f64], seed: u64, columns: impl Iterator<Item = usize>) -> u64 {
        let mut digest = Digest::new();
        digest.word(seed);
        columns.for_each(|column| digest.word(self.cell(values, column) as u64));
        digest.finish()
    }
}

/// `star_x` is the first axis of the point `star_`.
fn as_coordinate(column: &Column) -> Option<(&str, usize)> {
    let axis = ["x", "y", "z"].iter().position(|axis| column.name.ends_with(axis))?;
    let prefix = &column.name[..column.name.len() - 1];
    let is_whole_word = prefix.is_empty() || prefix.ends_with(['_', '.', ' ', '-']);
    (is_whole_word && column.words.is_empty()).then_some((prefix, axis))
}

fn kind_of(column: &Column) -> Kind {
    let changes = f64::from(column.changes());
    let running = f64::from(column.runs) / changes;
    let one_way = f64::from(column.rises.max(column.falls)) / changes;
    match column {
        _ if column.least == column.most => Kind::Still,
        Column { words, .. } if !words.is_empty() => Kind::Word,
        _ if changes >= 8.0 && running > 0.75 && one_way > 0.93 => Kind::Clock,
        Column { has_fractions: true, .. } if running > 0.35 => Kind::Gauge,
        Column { has_fractions: true, .. } => Kind::Setting,
        // It goes to and fro, as a place on a grid does.
        _ if column.slides >= 4 && one_way < 0.8 => Kind::Gauge,
        _ => Kind::Counter,
    }
}

fn cell_of((column, kind): (&Column, &Kind)) -> f64 {
    let is_grid = !column.has_fractions && column.most - column.least <= 64.0;
    match kind {
        Kind::Gauge | Kind::Clock if !is_grid => column.usual_speed() * CELL_STEPS,
        Kind::Setting => 0.01,
        _ => 1.0,
    }
}
