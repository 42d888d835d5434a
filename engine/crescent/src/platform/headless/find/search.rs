//! What all cores share: choosing where each attempt begins, and learning from what it sees.

use super::super::controls::Controls;
use super::super::hands::{Hands, Style};
use super::super::panics::Panic;
use super::super::script::{Command, Goal};
use super::Finding;
use super::aim::Aim;
use super::copies::Route;
use super::guides::{Guide, Standing, Worth, guides, weighted};
use super::lens::{Kind, Lens};
use super::sight::{Sight, View};
use super::tally::{Tally, Values, value};
use super::tree::{Moment, Tree};
use crate::collections::{Digest, Map, Set};
use crate::error::{Error, Result};
use crate::math::Random;
use std::time::Duration;

/// Attempts with nothing new, after which places are told apart more finely.
const STALL: u32 = 1200;
const MOST_DETAIL: u32 = 3;
/// Steps of play after which a value that has not been reported is taken to be misspelt.
const STEPS_TO_REPORT: u64 = 10_000;
/// Attempts that may fail one after another.
const MOST_MISHAPS: u32 = 20;
const STYLES: [Style; 2] = [Style::Controls, Style::Touch];

/// One attempt, as far as it has come.
pub(super) struct Trail {
    pub start: usize,
    /// Where it is now. Its parent is the last moment that was kept.
    now: Moment,
    /// The values before the last move.
    earlier: Values,
    style: usize,
    /// The guide that chose it, and the `sortings` at that time.
    guide: (usize, u32),
    reward: f32,
}

pub(super) enum Verdict {
    News,
    Known,
    End,
}

#[derive(Default)]
pub(super) struct Search {
    aim: Aim,
    pub tree: Tree,
    tally: Tally,
    lens: Lens,
    guides: Vec<Guide>,
    vintages: Map<u64, i64>,
    /// Every place that has been seen, with its chapter.
    places: Set<(i64, u64)>,
    style_luck: [f32; 2],
    detail: u32,
    sortings: u32,
    attempts: u32,
    last_reward: u32,
    next_look: u32,
    steps: u64,
    mishaps: u32,
    found: Option<Vec<Command>>,
    panic: Option<(Panic, Vec<Command>)>,
    error: Option<Error>,
}

impl Trail {
    pub fn next_move(&mut self, random: &mut Random) -> Vec<Command> {
        self.now.hands.next_move(&self.now.controls, STYLES[self.style], false, random)
    }
}

impl Search {
    pub fn new(goal: &Goal, sight: Sight) -> Result<Self> {
        let mut search = Self { aim: Aim::new(goal), style_luck: [0.5, 0.1], ..Self::default() };
        match sight {
            Sight::Reached(commands) => search.found = Some(commands),
            Sight::Playing(View { values, controls, misses, nonsense }) => {
                search.aim.note(&misses);
                let (values, controls) = (search.tally.read(values), controls.into());
                search.tree.moments.push(Moment { controls, values, misses, ..Moment::default() });
                search.error = nonsense.map(Error::new);
                search.sort(Lens::of(&search.tally, 0));
            }
            _ => return Err(Error::new("the game has ended before the search can begin")),
        }
        Ok(search)
    }

    pub fn is_over(&self) -> bool {
        self.found.is_some() || self.error.is_some()
    }

    /// Chooses where the next attempt begins.
    pub fn plan(&mut self, random: &mut Random) -> (Trail, Route) {
        let guide = weighted(&Vec::from_iter(self.guides.iter().map(Guide::weight)), random);
        let target = random.pick(&self.lens.targets).copied().filter(|_| random.chance(0.75));
        let appeal = |moment: usize| {
            let Some(target) = target else { return 1.0 };
            let distance =
                1.5 + self.lens.distance(&self.tree.moments[moment].values, target) as f32;
            1.0 / (distance * distance * distance * distance)
        };
        let start = self.guides[guide].choose(random, appeal);
        self.tree.moments[start].tries += 1;
        self.visit(start, 1);
        let now = Moment {
            parent: start,
            commands: Vec::new(),
            tries: 0,
            ..self.tree.moments[start].clone()
        };
        // A game with a stick on screen is seldom played by taps.
        let has_stick = !now.controls.sticks.is_empty() || !now.controls.pads.is_empty();
        let [controls, touch] = self.style_luck.map(|luck| luck + 0.05);
        let style = weighted(&[controls, touch * if has_stick { 0.1 } else { 1.0 }], random);
        let earlier = self.tree.moments[self.tree.moments[start].parent].values.clone();
        let trail =
            Trail { start, now, earlier, style, guide: (guide, self.sortings), reward: 0.0 };
        (trail, self.tree.route(start))
    }

    pub fn observe(&mut self, trail: &mut Trail, commands: Vec<Command>, sight: Sight) -> Verdict {
        let steps: u32 = commands.iter().map(Command::steps).sum();
        self.steps += u64::from(steps);
        let way_with = |last: &[Command]| {
            [&self.tree.way_to(trail.now.parent), &trail.now.commands[..], last].concat()
        };
        let view = match sight {
            Sight::Playing(view) if !self.is_over() => view,
            Sight::Reached(part) if self.found.is_none() => {
                let mut commands = way_with(&part);
                // Whatever follows the script begins with empty hands.
                Hands::after(&commands).keep_to(&Controls::default(), &mut commands);
                self.found = Some(commands);
                return Verdict::End;
            }
            Sight::Panicked(panic) if self.panic.is_none() => {
                self.panic = Some((panic, way_with(&commands)));
                return Verdict::End;
            }
            _ => return Verdict::End,
        };
        self.error = view.nonsense.map(Error::new);
        let records: Vec<u32> = self.tally.columns.iter().map(|column| column.records).collect();
        let (values, now) = (self.tally.read(view.values), &mut trail.now);
        let is_fresh_start = self.lens.is_fresh_start(&now.values, &values, steps);
        self.tally.note([&trail.earlier, &now.values, &values], steps, is_fresh_start);
        trail.earlier = std::mem::replace(&mut now.values, values);
        now.commands.extend(commands);
        now.steps += steps;
        now.has_begun |= !view.controls.in_menu;
        self.aim.note(&view.misses);
        now.misses = view.misses;
        if *now.controls != view.controls {
            now.controls = view.controls.into();
        }

        let (worth, is_new_place) = self.keep_if_worthy(trail);
        // A counter that sets record after record, such as one of jumps, is cheap to please.
        let mut reward = f32::from(is_new_place);
        for ((column, before), kind) in self.tally.columns.iter().zip(records).zip(&self.lens.kinds)
        {
            if column.records > before
                && matches!(kind, Kind::Counter | Kind::Still)
                && !column.has_fractions
            {
                reward += 8.0 / column.records as f32;
            }
        }
        trail.reward = trail.reward.max(reward.min(1.0));
        match worth {
            Worth::New if !is_fresh_start || reward > 0.0 => Verdict::News,
            _ => Verdict::Known,
        }
    }

    pub fn learn_from(&mut self, trail: &Trail) {
        self.attempts += 1;
        self.mishaps = 0;
        let learn = |luck: &mut f32| *luck += (trail.reward - *luck) * 0.05;
        learn(&mut self.style_luck[trail.style]);
        if trail.guide.1 == self.sortings {
            learn(&mut self.guides[trail.guide.0].luck);
        }
        if trail.reward > 0.0 {
            self.last_reward = self.attempts;
        } else if self.attempts - self.last_reward > STALL << self.detail {
            self.detail = MOST_DETAIL.min(self.detail + 1);
            self.last_reward = self.attempts;
        }
        // A value that changes for the first time may be the very measure of progress.
        let has_woken = self.lens.has_overlooked(&self.tally);
        if self.attempts >= self.next_look || (has_woken && trail.reward > 0.0) {
            self.next_look = self.attempts + 1 + self.attempts / 8;
            let lens = Lens::of(&self.tally, self.detail);
            if lens.differs_from(&self.lens) {
                self.sort(lens);
            }
        }
        if self.steps > STEPS_TO_REPORT && self.error.is_none() {
            self.error = self.aim.check_names(&self.tally).err();
        }
    }

    /// One copy that crashes need not end the search.
    pub fn mishap(&mut self, error: Error) {
        self.mishaps += 1;
        if self.mishaps >= MOST_MISHAPS || self.attempts == 0 {
            self.error = Some(error);
        }
    }

    pub fn finding(mut self, cores: usize, took: Duration) -> Result<Finding> {
        if self.found.is_none() {
            self.error.take().map_or_else(|| self.aim.check_names(&self.tally), Err)?;
        }
        let effort = serde_json::json!({
            "seconds": took.as_millis() as f64 / 1000.0,
            "tries": self.attempts,
            "steps": self.steps,
            "cores": cores,
        });
        Ok(Finding {
            is_found: self.found.is_some(),
            commands: self.found.take().unwrap_or_else(|| self.tree.way_to(self.nearest())),
            panic: self.panic,
            effort,
            ranges: self.tally.ranges(),
        })
    }

    /// The moment that is least far from the goal. Among equals it is the one whose counters have come furthest.
    fn nearest(&self) -> usize {
        let merit = |moment: &Moment| {
            let mut progress = 0.0;
            for (index, (kind, column)) in
                self.lens.kinds.iter().zip(&self.tally.columns).enumerate()
            {
                let share =
                    (value(&moment.values, index) - column.first) / (column.most - column.least);
                progress += match kind {
                    _ if share.is_nan() => 0.0,
                    Kind::Counter if self.lens.chapter == Some(index) => share * 10_000.0,
                    Kind::Counter => share * 100.0,
                    Kind::Gauge => share.abs(),
                    _ => 0.0,
                };
            }
            (-self.aim.gap(&moment.misses, &self.tally, &self.lens), progress)
        };
        let merits = self.tree.moments.iter().map(merit).enumerate().rev();
        let best = merits.max_by(|(_, a), (_, b)| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        best.map_or(0, |(index, _)| index)
    }

    /// Shows the trail's moment to the guides, and adds it to the tree if any of them wants it.
    fn keep_if_worthy(&mut self, trail: &mut Trail) -> (Worth, bool) {
        let (index, now) = (self.tree.moments.len(), &mut trail.now);
        self.tree.moments.push(now.clone());
        let places = self.places.len();
        let worths = self.visit(index, 1);
        if worths.iter().all(|worth| *worth == Worth::Known) {
            self.tree.moments.pop();
        } else {
            now.parent = index;
            now.commands.clear();
        }
        let own = worths.get(trail.guide.0).filter(|_| trail.guide.1 == self.sortings);
        (own.copied().unwrap_or(Worth::Known), self.places.len() > places)
    }

    fn visit(&mut self, index: usize, visits: u32) -> Vec<Worth> {
        let moment = &self.tree.moments[index];
        let mut menu = Digest::new();
        for button in moment.controls.buttons.iter().filter(|_| moment.controls.in_menu) {
            menu.bytes(button.action.as_bytes());
        }
        let count = self.vintages.len() as i64;
        let standing = Standing {
            moment: index,
            values: &moment.values,
            steps: moment.steps,
            place: self.lens.place(&moment.values, menu.finish()),
            kept: if moment.has_begun { self.aim.kept(&moment.misses) } else { -1 },
            spent: self.aim.spent(&moment.values, &self.tally, &self.lens),
            from_goal: self.aim.gap(&moment.misses, &self.tally, &self.lens).ceil() as i64,
            vintage: *self.vintages.entry(self.lens.standing(&moment.values)).or_insert(count),
        };
        let chapter = self.lens.chapter.map_or(0, |column| self.lens.cell(&moment.values, column));
        self.places.insert((chapter, standing.place));
        self.guides.iter_mut().map(|guide| guide.visit(&self.lens, &standing, visits)).collect()
    }

    /// Sorts every moment again, as a new lens sees it.
    fn sort(&mut self, lens: Lens) {
        self.guides = guides(&lens, &self.tally);
        self.lens = lens;
        self.sortings += 1;
        self.vintages.clear();
        self.places.clear();
        for index in 0..self.tree.moments.len() {
            self.visit(index, 1 + 2 * self.tree.moments[index].tries);
        }
    }
}
