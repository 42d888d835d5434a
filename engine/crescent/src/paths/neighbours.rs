//! Which of many points lie near a place.

use crate::math::{IVec2, Vec2, Vec3, Vec3Swizzles};
use std::ops::Range;

/// Finds the points near a place without looking at the rest. Distances are level, along X and Z.
///
/// ```
/// # use crescent::prelude::*;
/// # let (enemies, blast) = ([Vec3::X], Vec3::ZERO);
/// let mut near = Neighbours::new(2.0);
/// near.fill(enemies);
/// let struck: Vec<usize> = near.within(blast, 3.0).collect();
/// # assert_eq!(struck, [0]);
/// ```
#[derive(Clone, Debug)]
pub struct Neighbours {
    cells_in_a_metre: f32,
    /// By bucket, then as given. Rows of cells are laid end to end and wrap round, so the ground has no edge.
    pub(super) entries: Vec<Entry>,
    /// Where each bucket begins among the entries, and then where the last ends.
    starts: Vec<u32>,
    /// Buckets from one row to the next.
    pub(super) stride: usize,
    /// The entries before they are sorted. It is kept so that a fill allocates nothing.
    given: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub place: Vec2,
    pub index: u32,
    pub bucket: u32,
}

impl Neighbours {
    /// An empty set. It is quickest when `spacing` is about the radius that is asked for most, in metres.
    pub fn new(spacing: f32) -> Self {
        let mut empty = Self {
            cells_in_a_metre: 1.0,
            entries: Vec::new(),
            starts: vec![0; 2],
            stride: 0,
            given: Vec::new(),
        };
        empty.set_spacing(spacing);
        empty
    }

    /// Replaces the points. Each is known by its place in this list. Call it in each step in which they move.
    pub fn fill(&mut self, points: impl IntoIterator<Item = Vec3>) {
        let entry = |(index, point): (u32, Vec3)| Entry { place: point.xz(), index, bucket: 0 };
        self.given.clear();
        self.given.extend((0..).zip(points).map(entry));
        self.sort();
    }

    /// The points within `radius` metres of a place, in an order that is the same on every platform.
    pub fn within(&self, place: Vec3, radius: f32) -> impl Iterator<Item = usize> {
        self.near(place.xz(), radius).map(|entry| entry.index as usize)
    }

    /// The nearest of them.
    pub fn nearest(&self, place: Vec3, radius: f32) -> Option<usize> {
        // Floats that are not negative sort as their bits do. The earlier point wins a tie.
        let rank =
            |entry: &&Entry| (entry.place.distance_squared(place.xz()).to_bits(), entry.index);
        Some(self.near(place.xz(), radius).min_by_key(rank)?.index as usize)
    }

    /// It takes effect at the next fill.
    pub(super) fn set_spacing(&mut self, spacing: f32) {
        self.cells_in_a_metre = spacing.max(1e-3).recip();
    }

    /// The entries of `count` buckets from `first` on: two ranges, since they may wrap round.
    pub(super) fn span(&self, first: usize, count: usize) -> [Range<usize>; 2] {
        let buckets = self.starts.len() - 1;
        debug_assert!(buckets.is_power_of_two(), "the mask below needs that");
        debug_assert!(count <= buckets, "a bucket would be in both ranges");
        let first = first & (buckets - 1);
        let start = |bucket: usize| self.starts[bucket] as usize;
        let end = first + count;
        [start(first)..start(end.min(buckets)), 0..start(end.saturating_sub(buckets))]
    }

    fn cell(&self, place: Vec2) -> IVec2 {
        // Far enough from the ends of an `i32` that a difference of two fits.
        let cell = (place * self.cells_in_a_metre).clamp(Vec2::splat(-5e8), Vec2::splat(5e8));
        floor(cell)
    }

    fn bucket(&self, cell: IVec2) -> usize {
        (cell.y as usize).wrapping_mul(self.stride).wrapping_add(cell.x as usize)
            & (self.starts.len() - 2)
    }

    /// A counting sort: it counts each bucket, and then fills each from its end.
    fn sort(&mut self) {
        let buckets = (self.given.len() * 2).next_power_of_two().max(64);
        // An odd stride shares no factor with the count, so the cells of a column do not share buckets.
        self.stride = buckets.isqrt() | 1;
        self.starts.clear();
        self.starts.resize(buckets + 1, 0);
        for index in 0..self.given.len() {
            let bucket = self.bucket(self.cell(self.given[index].place));
            self.given[index].bucket = bucket as u32;
            self.starts[bucket] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(self.given.len(), Entry::default());
        for entry in self.given.iter().rev() {
            let start = &mut self.starts[entry.bucket as usize];
            *start -= 1;
            self.entries[*start as usize] = *entry;
        }
        debug_assert_eq!(self.starts[0], 0, "every entry that was counted is placed");
    }

    fn near(&self, place: Vec2, radius: f32) -> impl Iterator<Item = &Entry> {
        let (low, high) = (self.cell(place - radius), self.cell(place + radius));
        let [columns, rows] =
            (high - low + 1).max(IVec2::ZERO).to_array().map(|side| side as usize);
        let buckets = self.starts.len() - 1;
        // Rows that would overlap, or wrap onto each other, give way to one look at everything.
        let is_vast = columns > self.stride || rows > buckets / self.stride.max(1);
        let (rows, columns) = if is_vast { (1, buckets) } else { (rows, columns) };
        let first = self.bucket(low);
        (0..rows)
            .flat_map(move |row| self.span(first + row * self.stride, columns))
            .flat_map(|range| &self.entries[range])
            .filter(move |entry| {
                radius >= 0.0 && entry.place.distance_squared(place) <= radius * radius
            })
    }
}

/// The whole numbers at or below. `Vec2::floor` is a call into the maths library, and several times slower.
#[inline]
pub(super) fn floor(point: Vec2) -> IVec2 {
    let whole = point.as_ivec2();
    whole.saturating_sub(IVec2::from(whole.as_vec2().cmpgt(point)))
}
