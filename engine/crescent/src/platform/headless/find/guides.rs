//! Choosing the moment to go on from.
//!
//! Nothing says which value means progress, so each guess is a guide: the goal's own measure, a counter
//! going up or down, a direction, or the newest mix of counters. A guide sorts moments onto rungs by its
//! measure, and keeps the quickest way to each place on each rung. It prefers its top rung, and there
//! the places that have been seen least.

use super::lens::{Kind, Lens};
use super::tally::Tally;
use crate::collections::Map;
use crate::math::Random;

/// The chance of settling on a rung, from the top down. The top one may be a dead end.
const STAY: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Measure {
    Goal,
    Newest,
    /// It has one rung, on which every mix of counters has places of its own.
    Everything,
    /// A column, and 1 for up or −1 for down.
    Value(usize, i64),
}

/// What the guides know of a moment.
pub(super) struct Standing<'a> {
    pub moment: usize,
    pub values: &'a [f64],
    pub steps: u32,
    pub place: u64,
    /// How many of the goal's conditions held at the start, and still do. It is −1 on a title screen.
    pub kept: i64,
    /// How much has been used of the limits that those conditions set, such as one on strokes.
    pub spent: i64,
    /// In cells.
    pub from_goal: i64,
    /// When its mix of counters was first seen.
    pub vintage: i64,
}

struct Spot {
    moment: usize,
    steps: u32,
    spent: i64,
    seen: u32,
}

#[derive(Default)]
struct Rung {
    spots: Vec<Spot>,
    by_place: Map<(i64, u64), usize>,
}

pub(super) struct Guide {
    measure: Measure,
    /// It looks only at the furthest chapter.
    chapter: Option<usize>,
    prior: f32,
    /// The share of its latest attempts that came to something.
    pub luck: f32,
    rungs: Map<[i64; 3], Rung>,
}

/// What a guide makes of a moment.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Worth {
    Known,
    Quicker,
    New,
}

pub(super) fn guides(lens: &Lens, tally: &Tally) -> Vec<Guide> {
    let mut measures = vec![(Measure::Goal, 1.5)];
    if lens.kinds.contains(&Kind::Counter) || lens.kinds.contains(&Kind::Setting) {
        measures.extend([(Measure::Newest, 0.4), (Measure::Everything, 0.5)]);
    }
    for (index, (kind, column)) in lens.kinds.iter().zip(&tally.columns).enumerate() {
        let [up, down] = match kind {
            _ if lens.chapter == Some(index) => continue,
            Kind::Counter => [2.0, 1.0],
            Kind::Clock if column.rises > column.falls => [0.8, 0.0],
            Kind::Clock => [0.0, 0.8],
            Kind::Gauge if column.has_fractions => [0.25, 0.25],
            Kind::Gauge => [0.6, 0.25],
            _ => continue,
        };
        // To keep a counter where it began is a guess too, as with lives.
        measures.extend((up > 0.0).then_some((Measure::Value(index, 1), up)));
        let can_fall = down > 0.0 && (column.least < column.first || *kind == Kind::Gauge);
        measures.extend(can_fall.then_some((Measure::Value(index, -1), down)));
    }
    let guide =
        |(measure, prior), chapter| Guide { measure, chapter, prior, luck: 0.3, rungs: Map::new() };
    let mut guides: Vec<Guide> = measures.iter().map(|&it| guide(it, lens.chapter)).collect();
    if lens.chapter.is_some() {
        // What looks like a chapter may be a count of deaths.
        guides.extend(measures.iter().map(|&(measure, prior)| guide((measure, prior * 0.2), None)));
    }
    guides
}

impl Guide {
    pub fn weight(&self) -> f32 {
        self.prior * (0.15 + self.luck)
    }

    /// Counts a visit, and keeps the moment if it is the first or the quickest at its place.
    pub fn visit(&mut self, lens: &Lens, standing: &Standing, visits: u32) -> Worth {
        let &Standing { moment, steps, spent, values, .. } = standing;
        let measure = match self.measure {
            Measure::Goal => -standing.from_goal,
            Measure::Newest => standing.vintage,
            Measure::Everything => 0,
            Measure::Value(column, sign) => lens.cell(values, column).saturating_mul(sign),
        };
        let chapter = self.chapter.map_or(0, |column| lens.cell(values, column));
        let rung = self.rungs.entry([standing.kept, chapter, measure]).or_default();
        let mix = if self.measure == Measure::Everything { standing.vintage } else { 0 };
        let index = *rung.by_place.entry((mix, standing.place)).or_insert(rung.spots.len());
        let Some(spot) = rung.spots.get_mut(index) else {
            rung.spots.push(Spot { moment, steps, spent, seen: visits });
            return Worth::New;
        };
        spot.seen += visits;
        if spent < spot.spent {
            // All that was tried from here can now be done for less.
            *spot = Spot { moment, steps, spent, seen: visits };
            return Worth::New;
        } else if spent > spot.spent || steps >= spot.steps {
            return Worth::Known;
        }
        spot.moment = moment;
        spot.steps = steps;
        Worth::Quicker
    }

    /// `appeal` weighs the moments, beside how seldom their places have been seen.
    pub fn choose(&self, random: &mut Random, appeal: impl Fn(usize) -> f32) -> usize {
        let mut rungs = self.rungs.values().rev();
        let top = rungs.clone().next().expect("the first moment is on every guide");
        let rung = rungs.find(|_| random.chance(STAY)).unwrap_or(top);
        let weight = |spot: &Spot| {
            let seen = spot.seen as f32 + 1.0;
            appeal(spot.moment) / (seen * seen)
        };
        rung.spots[weighted(&Vec::from_iter(rung.spots.iter().map(weight)), random)].moment
    }
}

/// An index, as likely as its weight.
pub(super) fn weighted(weights: &[f32], random: &mut Random) -> usize {
    let mut left = random.unit() * weights.iter().sum::<f32>();
    let spent = weights.iter().position(|weight| {
        left -= weight;
        left < 0.0
    });
    spent.unwrap_or(weights.len() - 1)
}
