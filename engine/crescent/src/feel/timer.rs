//! Countdowns, as values and by name.

use super::Feel;
use crate::collections::{Digest, Map, Spelling};

/// A countdown that a game keeps itself, such as each enemy's reload. The default has already run out.
///
/// ```
/// # use crescent::prelude::*;
/// let mut reload = Timer::once(0.5);
/// assert!(!reload.advance(0.3) && reload.advance(0.3) && reload.is_done());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timer {
    // Wide, so that an hour of sixtieths adds up to an hour.
    left: f64,
    seconds: f32,
    running: bool,
    repeats: bool,
}

impl Timer {
    /// Fires once, after these seconds.
    pub fn once(seconds: f32) -> Self {
        let seconds = seconds.max(0.0);
        Self { left: f64::from(seconds), seconds, running: true, repeats: false }
    }

    /// Fires each time that these seconds have passed, at most once a step.
    pub fn repeating(seconds: f32) -> Self {
        Self { repeats: true, ..Self::once(seconds) }
    }

    /// Counts off `dt` seconds, usually [`Context::dt`](crate::Context::dt). True when it fires.
    pub fn advance(&mut self, dt: f32) -> bool {
        if !(self.running && dt > 0.0) {
            return false;
        }
        self.left -= f64::from(dt);
        // A time that is a whole number of steps must not be a step late for a rounding error.
        let fired = self.left < 1e-5;
        if fired {
            self.left =
                if self.repeats { (self.left + f64::from(self.seconds)).max(0.0) } else { 0.0 };
            self.running = self.repeats;
        }
        fired
    }

    /// Starts it again from the top.
    pub fn restart(&mut self) {
        self.left = f64::from(self.seconds);
        self.running = true;
    }

    /// Whether it has run out. One that repeats never does.
    pub fn is_done(&self) -> bool {
        !self.running
    }

    /// Seconds until it fires.
    pub fn remaining(&self) -> f32 {
        self.left as f32
    }

    /// From 0 when it starts to 1 when it fires.
    pub fn progress(&self) -> f32 {
        if self.seconds > 0.0 { (1.0 - self.remaining() / self.seconds).max(0.0) } else { 1.0 }
    }
}

/// The timers that have names.
#[derive(Default)]
pub(crate) struct Timers {
    /// In the order in which they were started, which the hash follows. A cancelled one is `None` until the next step.
    list: Vec<Option<Named>>,
    places: Map<Box<str>, usize>,
    /// Set by the first timer, so that a game with none holds none of their code.
    step: Option<fn(&mut Self, f32)>,
    /// It outlasts a level.
    spelling: Spelling,
}

struct Named {
    timer: Timer,
    fired: bool,
}

impl Timers {
    pub fn step(&mut self, dt: f32) {
        if let Some(step) = self.step {
            step(self, dt);
        }
    }

    fn advance(&mut self, dt: f32) {
        let runs = |named: &Option<Named>| named.as_ref().is_some_and(|it| !it.timer.is_done());
        if !self.list.iter().all(runs) {
            let mut count = 0;
            let next_place = |named| {
                count += usize::from(runs(named));
                runs(named).then(|| count - 1)
            };
            let moved: Vec<Option<usize>> = self.list.iter().map(next_place).collect();
            self.places.retain(|_, place| moved[*place].map(|moved| *place = moved).is_some());
            self.list.retain(runs);
        }
        for named in self.list.iter_mut().flatten() {
            named.fired = named.timer.advance(dt);
        }
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.places.clear();
    }

    pub fn digest(&self, digest: &mut Digest) {
        for named in self.list.iter().flatten() {
            digest.floats(&[named.timer.remaining()]);
        }
    }

    fn find(&self, name: &str) -> Option<&Named> {
        self.spelling.read(name);
        self.list[*self.places.get(name)?].as_ref()
    }

    fn start(&mut self, name: &str, timer: Timer) {
        self.step = Some(Self::advance);
        self.spelling.give(name);
        match self.places.get(name).and_then(|&place| self.list[place].as_mut()) {
            Some(named) => named.timer = timer,
            None => {
                self.places.insert(name.into(), self.list.len());
                self.list.push(Some(Named { timer, fired: false }));
            }
        }
    }
}

impl Feel {
    /// Starts a timer that fires once. It replaces any of the same name.
    pub fn after(&mut self, seconds: f32, name: &str) {
        if self.accepts("after", &[seconds]) {
            self.timers.start(name, Timer::once(seconds));
        }
    }

    /// Starts a timer that fires again and again. It replaces any of the same name.
    pub fn every(&mut self, seconds: f32, name: &str) {
        if self.accepts("every", &[seconds]) {
            self.timers.start(name, Timer::repeating(seconds));
        }
    }

    /// Whether the timer fired in this step.
    pub fn fired(&self, name: &str) -> bool {
        self.timers.find(name).is_some_and(|named| named.fired)
    }

    /// Seconds until the timer fires. `None` when it is not running.
    pub fn remaining(&self, name: &str) -> Option<f32> {
        let named = self.timers.find(name).filter(|named| !named.timer.is_done())?;
        Some(named.timer.remaining())
    }

    /// Stops a timer.
    pub fn cancel(&mut self, name: &str) {
        let Timers { list, places, spelling, .. } = &mut self.timers;
        spelling.read(name);
        if let Some(&place) = places.get(name) {
            list[place] = None;
        }
    }

    pub(crate) fn warn_of_slips(&mut self) {
        self.timers.spelling.find_slips(|read, given| {
            self.outbox.warn(&format!(
                "the game asks for the timer \"{read}\" and starts \"{given}\"; if they are one timer, spell them alike"
            ));
        });
    }
}
