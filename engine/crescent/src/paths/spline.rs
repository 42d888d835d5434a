//! Curves through points, measured in metres along their length.

use crate::error::{Error, Result};
use crate::math::{Quat, Transform, Vec3, lerp};
use std::rc::Rc;

/// Lengths are measured at this many places between two points.
const SLICES: usize = 24;

/// A line through points, on which every place is named by its distance from the start, so that equal
/// steps are equal speed. On a looped one, distances wrap; on an open one, they stop at the ends.
/// Clones share their data. For 2D, leave Z at 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Spline {
    spans: Rc<[Span]>,
    /// The distance at each slice's start, and then the whole length.
    marks: Rc<[f32]>,
    /// Radians at each point that was given.
    banks: Rc<[f32]>,
    looped: bool,
}

/// A cubic from one point to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Span {
    terms: [Vec3; 4],
    /// The places of its ends among the points that were given.
    ends: [usize; 2],
}

impl Span {
    fn position(&self, t: f32) -> Vec3 {
        let [a, b, c, d] = self.terms;
        a + (b + (c + d * t) * t) * t
    }

    fn slope(&self, t: f32) -> Vec3 {
        let [_, b, c, d] = self.terms;
        b + (c * 2.0 + d * 3.0 * t) * t
    }

    /// By Simpson's rule.
    fn length(&self, from: f32, to: f32) -> f32 {
        let speed = |t| self.slope(t).length();
        (speed(from) + 4.0 * speed((from + to) / 2.0) + speed(to)) * (to - from) / 6.0
    }
}

/// A place on a [`Spline`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SplinePoint {
    /// Where it is.
    pub position: Vec3,
    /// The unit vector along the spline there.
    pub direction: Vec3,
    /// Metres from the start.
    pub distance: f32,
    /// That distance as a share of the length, from 0 to 1.
    pub progress: f32,
}

impl Spline {
    /// A smooth curve from the first point to the last, through all between.
    pub fn open(points: impl IntoIterator<Item = Vec3>) -> Result<Self> {
        Self::new(&Vec::from_iter(points), false, true)
    }

    /// A smooth curve through the points and back to the first.
    pub fn looped(points: impl IntoIterator<Item = Vec3>) -> Result<Self> {
        Self::new(&Vec::from_iter(points), true, true)
    }

    /// Straight lines from point to point. It is looped if it ends where it starts.
    pub fn straight(points: impl IntoIterator<Item = Vec3>) -> Result<Self> {
        let points = Vec::from_iter(points);
        Self::new(&points, points.len() > 2 && points.first() == points.last(), false)
    }

    fn new(given: &[Vec3], looped: bool, smooth: bool) -> Result<Self> {
        if given.is_empty() || !given.iter().all(|point| point.length() <= 1e9) {
            return Err(Error::new(
                "a spline needs at least one point, and none that is NaN or past a billion metres",
            ));
        }
        let apart = |a: usize, b: usize| given[a].distance(given[b]) > 1e-5;
        // A point that repeats its neighbour would make a span with no direction.
        let mut kept: Vec<usize> = (0..given.len()).collect();
        kept.dedup_by(|a, b| !apart(*a, *b));
        kept.pop_if(|last| looped && *last > 0 && !apart(*last, 0));
        let count = kept.len();
        let point = |at: usize| given[kept[at % count]];
        // Centripetal Catmull-Rom, which neither loops nor overshoots where points are unevenly spaced.
        let slope = |at: usize, chord: Vec3| {
            if !smooth || count < 3 || (!looped && (at == 0 || at == count - 1)) {
                return chord;
            }
            let (before, after) = (point(at) - point(at + count - 1), point(at + 1) - point(at));
            let (early, late) = (before.length().sqrt(), after.length().sqrt());
            (before / early + after / late - (before + after) / (early + late))
                * chord.length().sqrt()
        };
        let span = |at: usize| {
            let chord = point(at + 1) - point(at);
            let (start, end) = (slope(at, chord), slope(at + 1, chord));
            let terms =
                [point(at), start, chord * 3.0 - start * 2.0 - end, start + end - chord * 2.0];
            Span { terms, ends: [kept[at], kept[(at + 1) % count]] }
        };
        let spans: Rc<[Span]> = (0..(count - usize::from(!looped)).max(1)).map(span).collect();
        let mut marks = vec![0.0];
        // In `f64`, so that rounding does not build up along a long track.
        let mut length = 0.0_f64;
        for span in spans.iter() {
            for slice in 0..SLICES {
                length += f64::from(
                    span.length(slice as f32 / SLICES as f32, (slice + 1) as f32 / SLICES as f32),
                );
                marks.push(length as f32);
            }
        }
        debug_assert_eq!(marks.len(), spans.len() * SLICES + 1);
        Ok(Self { spans, marks: marks.into(), banks: Rc::new([]), looped })
    }

    /// The same spline, leaning by these radians at each of its points: to the right when positive,
    /// as suits a right turn. Points that are left out are level.
    #[must_use]
    pub fn banked(self, banks: impl IntoIterator<Item = f32>) -> Self {
        Self {
            banks: banks
                .into_iter()
                .map(|bank| if bank.is_finite() { bank } else { 0.0 })
                .collect(),
            ..self
        }
    }

    /// Metres from start to end, or once round.
    pub fn length(&self) -> f32 {
        self.marks[self.marks.len() - 1]
    }

    /// Whether its end joins its start.
    pub fn is_looped(&self) -> bool {
        self.looped
    }

    /// The point this many metres along.
    pub fn position(&self, distance: f32) -> Vec3 {
        let (span, t) = self.locate(distance);
        span.position(t)
    }

    /// The unit vector along it there.
    pub fn direction(&self, distance: f32) -> Vec3 {
        let (span, t) = self.locate(distance);
        span.slope(t).normalize_or(Vec3::NEG_Z)
    }

    /// How sharply it bends there: 1 over the radius in metres.
    pub fn curvature(&self, distance: f32) -> f32 {
        let (span, t) = self.locate(distance);
        let slope = span.slope(t);
        let bend = span.terms[2] * 2.0 + span.terms[3] * 6.0 * t;
        slope.cross(bend).length() / (slope.length() * slope.length_squared()).max(1e-12)
    }

    /// Something that stands there, faces along it and leans with its bank.
    pub fn transform(&self, distance: f32) -> Transform {
        let (span, t) = self.locate(distance);
        let [from, to] = span.ends.map(|end| self.banks.get(end).copied().unwrap_or(0.0));
        let lean = Quat::from_rotation_z(-lerp(from, to, t * t * (3.0 - 2.0 * t)));
        Transform::at(span.position(t))
            .rotation(Transform::IDENTITY.looking_at(span.slope(t)).rotation * lean)
    }

    /// The place on it that is nearest to a point.
    pub fn nearest(&self, point: Vec3) -> SplinePoint {
        self.nearest_within(point, self.length() / 2.0, self.length() / 2.0)
    }

    /// The nearest place within `reach` metres of the distance `around`. It is quicker than
    /// [`Spline::nearest`], and is not fooled where the spline crosses or passes itself.
    pub fn nearest_within(&self, point: Vec3, around: f32, reach: f32) -> SplinePoint {
        let distance = self.wrap(self.search(point, around, reach));
        let progress = if self.length() > 0.0 { distance / self.length() } else { 1.0 };
        SplinePoint {
            position: self.position(distance),
            direction: self.direction(distance),
            distance,
            progress,
        }
    }

    /// How far along something is, counting whole laps, given how far it was a step ago. It goes down for
    /// whoever drives backwards. Divide it by the length for laps; sort by it for places in a race.
    pub fn track(&self, point: Vec3, last_distance: f32) -> f32 {
        let last = self.wrap(last_distance);
        // Only near the last place, so that a crossing is not taken for another part of the lap.
        let reach = 2.0 * self.position(last).distance(point) + 1.0;
        let found = self.search(point, last, reach.min(self.length() / 4.0));
        if self.looped { last_distance + (found - last) } else { found }
    }

    /// The distance of the nearest place within `reach` of `around`. On a loop it may lie past either end.
    fn search(&self, point: Vec3, around: f32, reach: f32) -> f32 {
        let around = self.wrap(around);
        let reach = reach.max(0.0).min(self.length());
        let (mut low, mut high) = (around - reach, around + reach);
        if !self.looped {
            low = low.max(0.0);
            high = high.min(self.length());
        }
        let slices = self.marks.len() as isize - 1;
        let lap_of = |distance: f32| {
            if self.looped && reach > 0.0 { (distance / self.length()).floor() as isize } else { 0 }
        };
        let slice_of = |distance: f32| {
            lap_of(distance) * slices
                + self.slice(distance - lap_of(distance) as f32 * self.length()) as isize
        };
        let mut best = (f32::INFINITY, around);
        for at in slice_of(low)..=slice_of(high) {
            let slice = at.rem_euclid(slices) as usize;
            let lap = at.div_euclid(slices) as f32 * self.length();
            let [from, to] = [0, 1].map(|end| {
                self.spans[slice / SLICES].position((slice % SLICES + end) as f32 / SLICES as f32)
            });
            let start = self.marks[slice] + lap;
            let size = self.marks[slice + 1] - self.marks[slice];
            let along = ((point - from).dot(to - from) / from.distance_squared(to))
                .max((low - start) / size)
                .min((high - start) / size)
                .clamp(0.0, 1.0);
            let gap = from.lerp(to, along).distance_squared(point);
            if gap < best.0 {
                best = (gap, start + size * along);
            }
        }
        // From the chord to the curve itself.
        let refine = |distance: f32| {
            let closer = (distance
                + (point - self.position(distance)).dot(self.direction(distance)))
            .max(low)
            .min(high);
            if self.position(closer).distance_squared(point)
                < self.position(distance).distance_squared(point)
            {
                closer
            } else {
                distance
            }
        };
        refine(refine(best.1))
    }

    fn wrap(&self, distance: f32) -> f32 {
        let distance = if self.looped { distance.rem_euclid(self.length()) } else { distance };
        // NaN fails the test, and so is the start.
        if distance > 0.0 { distance.min(self.length()) } else { 0.0 }
    }

    fn slice(&self, distance: f32) -> usize {
        self.marks.partition_point(|mark| *mark <= distance).clamp(1, self.marks.len() - 1) - 1
    }

    /// The span at a distance, and the place on it from 0 to 1.
    fn locate(&self, distance: f32) -> (&Span, f32) {
        let distance = self.wrap(distance);
        let slice = self.slice(distance);
        let span = &self.spans[slice / SLICES];
        let start = (slice % SLICES) as f32 / SLICES as f32;
        let into = distance - self.marks[slice];
        let size = self.marks[slice + 1] - self.marks[slice];
        if size <= 0.0 {
            return (span, start);
        }
        let guess = start + into / size / SLICES as f32;
        // One step of Newton's method evens out the speed within the slice.
        let t = guess + (into - span.length(start, guess)) / span.slope(guess).length().max(size);
        (span, t.clamp(0.0, 1.0))
    }
}
