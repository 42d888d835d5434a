//! The cheapest ways across a grid.

use super::NavGrid;
use crate::math::{IVec2, Vec3, ivec2};
use std::{cmp::Reverse, collections::BinaryHeap, sync::OnceLock};

/// Straight ones first.
const MOVES: [IVec2; 8] = [
    ivec2(1, 0),
    ivec2(-1, 0),
    ivec2(0, 1),
    ivec2(0, -1),
    ivec2(1, 1),
    ivec2(-1, 1),
    ivec2(1, -1),
    ivec2(-1, -1),
];
/// Whole numbers, so that ties break the same way everywhere.
const STRAIGHT: u64 = 1000;
const DIAGONAL: u64 = 1414;
const UNREACHED: u64 = u64::MAX;

/// For every cell, the cost from where a search began and the move that led there.
#[derive(Clone, Debug)]
struct Trail {
    costs: Vec<u64>,
    /// Places in [`MOVES`].
    moves: Vec<u8>,
}

/// The way to one goal from every cell of a [`NavGrid`] at once: for a crowd that chases one target.
#[derive(Clone, Debug)]
pub struct FlowField {
    pub(super) grid: NavGrid,
    pub(super) goal: IVec2,
    trail: Trail,
    /// Worked out when a direction is first asked for.
    aims: OnceLock<Vec<IVec2>>,
}

impl NavGrid {
    /// The cheapest run of cells from one to another, both included. `from` may be blocked.
    pub fn find_path(&self, from: IVec2, to: IVec2) -> Option<Vec<IVec2>> {
        let open = from == to || !self.is_blocked(to);
        open.then(|| self.find_path_toward(from, to))?.filter(|cells| cells.last() == Some(&to))
    }

    /// As [`NavGrid::find_path`], but when there is no way, it ends as near to `to` as can be reached.
    pub fn find_path_toward(&self, from: IVec2, to: IVec2) -> Option<Vec<IVec2>> {
        self.index(from)?;
        let (trail, mut cell) = self.search(from, Some(to.clamp(IVec2::ZERO, self.size - 1)));
        let mut cells = vec![cell];
        while cell != from {
            cell -= MOVES[usize::from(trail.moves[self.index(cell)?])];
            cells.push(cell);
        }
        cells.reverse();
        Some(cells)
    }

    /// The ways to a cell from everywhere, as the grid is now.
    pub fn flow_to(&self, goal: IVec2) -> FlowField {
        let trail = self.search(goal, None).0;
        FlowField { grid: self.clone(), goal, trail, aims: OnceLock::new() }
    }

    /// A* toward a goal, or with none, Dijkstra's search of everything. It also gives the cell nearest to the goal.
    fn search(&self, start: IVec2, goal: Option<IVec2>) -> (Trail, IVec2) {
        let count = self.size.element_product() as usize;
        let mut trail = Trail { costs: vec![UNREACHED; count], moves: vec![0; count] };
        let left = |cell: IVec2| goal.map_or(0, |goal| self.least_cost(cell, goal));
        // A blocked goal is never reached, so settle for any cell as near to it as an open one can be.
        let near_enough = goal.map(|goal| self.nearest_opening(goal));
        // Ordered by the whole way's estimate, then by what is left of it, then by the cell's index.
        let mut open = BinaryHeap::new();
        let mut nearest = (UNREACHED, start);
        if let Some(index) = self.index(start) {
            trail.costs[index] = 0;
            open.push(Reverse((left(start), left(start), index)));
        }
        while let Some(Reverse((estimate, remaining, index))) = open.pop() {
            let cell = ivec2(index as i32 % self.size.x, index as i32 / self.size.x);
            let cost = trail.costs[index];
            debug_assert!(estimate - remaining >= cost, "a cell's cost only falls");
            // A cheaper way to this cell has been found since it was queued.
            if estimate - remaining > cost {
                continue;
            }
            if remaining < nearest.0 {
                nearest = (remaining, cell);
            }
            if near_enough.is_some_and(|enough| remaining <= enough) {
                break;
            }
            for (way, step) in
                MOVES.into_iter().enumerate().take(if self.diagonals { 8 } else { 4 })
            {
                let next = cell + step;
                let cuts = way >= 4
                    && (self.is_blocked(ivec2(cell.x, next.y))
                        || self.is_blocked(ivec2(next.x, cell.y)));
                let Some(place) = self.index(next).filter(|_| !cuts && !self.is_blocked(next))
                else {
                    continue;
                };
                // A flow is searched backwards, so its walkers enter the cell that the search leaves.
                let entered = if goal.is_some() { self.cost(next) } else { self.cost(cell).max(1) };
                let total = cost + u64::from(entered) * if way < 4 { STRAIGHT } else { DIAGONAL };
                if total < trail.costs[place] {
                    trail.costs[place] = total;
                    trail.moves[place] = way as u8;
                    open.push(Reverse((total + left(next), left(next), place)));
                }
            }
        }
        (trail, nearest.1)
    }

    /// The cost over open ground. It is never too high, so A* finds the cheapest way.
    fn least_cost(&self, from: IVec2, to: IVec2) -> u64 {
        let gap = (to - from).abs();
        let (long, short) = (gap.max_element() as u64, gap.min_element() as u64);
        STRAIGHT * long + short * if self.diagonals { DIAGONAL - STRAIGHT } else { STRAIGHT }
    }

    /// The least cost from a cell to an open one, if that is within a building's width, and otherwise 0.
    fn nearest_opening(&self, cell: IVec2) -> u64 {
        const REACH: i32 = 8;
        if !self.is_blocked(cell) {
            return 0;
        }
        let around =
            (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| cell + ivec2(x, y)));
        let costs =
            around.filter(|&near| !self.is_blocked(near)).map(|near| self.least_cost(near, cell));
        costs.min().filter(|least| *least <= STRAIGHT * REACH as u64).unwrap_or(0)
    }
}

impl FlowField {
    /// The cell to enter next. `None` at the goal, and wherever there is no way to it.
    pub fn next(&self, cell: IVec2) -> Option<IVec2> {
        let index = self
            .grid
            .index(cell)
            .filter(|&index| !matches!(self.trail.costs[index], 0 | UNREACHED))?;
        Some(cell - MOVES[usize::from(self.trail.moves[index])])
    }

    /// The cost of the way from a cell to the goal, in cells. `None` when there is none.
    pub fn cost(&self, cell: IVec2) -> Option<f32> {
        let cost = self.trail.costs[self.grid.index(cell)?];
        (cost != UNREACHED).then(|| cost as f32 / STRAIGHT as f32)
    }

    /// The level unit vector to walk along from a point in the world; zero where there is no next cell.
    /// It points straight at the goal where the ground between is open and even, and otherwise at the
    /// next turning. On a grid with no diagonals, it points at the next cell.
    pub fn direction(&self, point: Vec3) -> Vec3 {
        let cell = self.grid.cell_at(point);
        let aim = match self.grid.index(cell) {
            Some(index) if self.grid.diagonals => self.aims.get_or_init(|| self.find_aims())[index],
            _ => self.next(cell).unwrap_or(cell),
        };
        let way = if aim == cell { Vec3::ZERO } else { self.grid.center_of(aim) - point };
        way.with_y(0.0).normalize_or_zero()
    }
}
