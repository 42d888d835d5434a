//! Pulls a way across a grid straight.

use super::NavGrid;
use crate::math::{IVec2, Vec2, Vec3, ivec2};

/// Half the width of a walker, in cells.
const REACH: f32 = 0.25;
/// Trying a line costs as much as it is long. So once one spans this many points, it is tried in strides
/// that double, and not at every point.
const LONG_RUN: usize = 64;

impl NavGrid {
    /// The first and last of the points, and those at which a walker has to turn.
    pub(super) fn straightened(&self, points: Vec<Vec3>) -> Vec<Vec3> {
        if !self.diagonals {
            return points;
        }
        let mut kept = vec![points[0]];
        let mut anchor = 0;
        while anchor + 1 < points.len() {
            anchor += self.straight_run(&points[anchor..]);
            kept.push(points[anchor]);
        }
        kept
    }

    /// The place of the last point to which a walker can go straight from the first, over no ground that
    /// is dearer than the cheapest on the way that it replaces.
    fn straight_run(&self, points: &[Vec3]) -> usize {
        debug_assert!(points.len() >= 2, "a run needs somewhere to go");
        let cheaper = |least: u8, point: &Vec3| least.min(self.cost(self.cell_at(*point)));
        let from = self.in_cells(points[0]);
        let mut area = Area::around(self, from);
        let mut cheapest = points[..2].iter().fold(u8::MAX, cheaper);
        let mut reached = 1;
        let mut stride = 1;
        while reached + 1 < points.len() {
            let next = (reached + stride).min(points.len() - 1);
            let to = self.in_cells(points[next]);
            let most_cost = points[reached + 1..=next].iter().fold(cheapest, cheaper);
            let is_open = area.is_open_with(self, to, most_cost);
            if is_open || self.is_clear(from, to, most_cost) {
                reached = next;
                cheapest = most_cost;
                if !is_open && reached >= LONG_RUN {
                    stride *= 2;
                }
            } else if stride > 1 {
                stride /= 2;
            } else {
                break;
            }
        }
        reached
    }

    /// Whether a walker going straight, between places in cells, meets only open cells that cost at most this.
    fn is_clear(&self, from: Vec2, to: Vec2, most_cost: u8) -> bool {
        // Four samples to a cell are closer than a walker is wide, so they leave no gap.
        let samples = (from.distance(to) * 4.0).ceil().max(1.0);
        let mut tried = None;
        (1..samples as u32).all(|sample| {
            let at = from.lerp(to, sample as f32 / samples);
            if (at - REACH).min_element() < 0.0 {
                return false;
            }
            let (low, high) = ((at - REACH).as_ivec2(), (at + REACH).as_ivec2());
            tried.replace((low, high)) == Some((low, high))
                || self.dearest(low, high) <= u16::from(most_cost)
        })
    }

    /// The highest cost from one corner cell to the other. A blocked cell is dearer than any.
    fn dearest(&self, low: IVec2, high: IVec2) -> u16 {
        let mut dearest = 0;
        for y in low.y..=high.y {
            for x in low.x..=high.x {
                match self.cost(ivec2(x, y)) {
                    0 => return u16::MAX,
                    cost => dearest = dearest.max(u16::from(cost)),
                }
            }
        }
        dearest
    }
}

/// The box of cells around every line tried from one point. While all of it is open, as a corridor or a
/// field is, no line needs to be walked.
struct Area {
    low: IVec2,
    high: IVec2,
    dearest: u16,
}

impl Area {
    fn around(grid: &NavGrid, at: Vec2) -> Self {
        let (low, high) = Self::corners(at);
        Self { low, high, dearest: grid.dearest(low, high) }
    }

    /// A little wide of a walker, for rounding.
    fn corners(at: Vec2) -> (IVec2, IVec2) {
        let reach = REACH + 0.01;
        ((at - reach).floor().as_ivec2(), (at + reach).floor().as_ivec2())
    }

    /// Grows to hold a walker at this place, and tells whether no cell costs more than this.
    fn is_open_with(&mut self, grid: &NavGrid, at: Vec2, most_cost: u8) -> bool {
        // The cost allowed only falls, so a box that has failed need grow no more.
        if self.dearest > u16::from(most_cost) {
            return false;
        }
        let (low, high) = Self::corners(at);
        let (low, high) = (low.min(self.low), high.max(self.high));
        // Only what the box has gained needs a look: the rows before and after it, and the two sides.
        let strips = [
            (low, high.with_y(self.low.y - 1)),
            (low.with_y(self.high.y + 1), high),
            (low.with_y(self.low.y), ivec2(self.low.x - 1, self.high.y)),
            (ivec2(self.high.x + 1, self.low.y), high.with_y(self.high.y)),
        ];
        for (low, high) in strips.into_iter().filter(|(low, high)| low.x <= high.x) {
            self.dearest = self.dearest.max(grid.dearest(low, high));
        }
        self.low = low;
        self.high = high;
        self.dearest <= u16::from(most_cost)
    }
}
