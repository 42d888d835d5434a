//! For each cell of a flow, the farthest cell on its way that a walker can head straight for.

use super::{FlowField, NavGrid};
use crate::math::{IVec2, Vec2, ivec2};

const UNKNOWN: IVec2 = IVec2::MIN;

/// Just under half a cell: a line is clear only if it is so from anywhere in the cell where it starts.
const MARGIN: f32 = 0.49;

/// Running sums over a grid, which tell in four reads whether a box of cells all cost the same.
struct Evenness {
    width: i32,
    /// Of the cells above and to the left of each corner.
    sums: Vec<u64>,
}

/// A cost and its square. Only equal numbers have both the mean and the mean square of one of them.
fn moments(cost: u8) -> u64 {
    // The costs of 2²⁰ cells add up to under 2²⁸, so their sum never carries into that of the squares.
    u64::from(cost) | (u64::from(cost) * u64::from(cost)) << 28
}

impl Evenness {
    fn new(grid: &NavGrid) -> Self {
        let width = grid.size.x as usize + 1;
        let mut sums = vec![0; width * (grid.size.y as usize + 1)];
        for y in 0..grid.size.y {
            let mut row = 0;
            for x in 0..grid.size.x {
                row += moments(grid.cost(ivec2(x, y)));
                let above = y as usize * width + x as usize + 1;
                sums[above + width] = sums[above] + row;
            }
        }
        Self { width: width as i32, sums }
    }

    /// Whether every cell along a line costs this much. It is halved until each part's box does.
    fn is_even(&self, from: Vec2, to: Vec2, cost: u8) -> bool {
        let low = (from.min(to) - MARGIN).as_ivec2();
        let high = (from.max(to) + MARGIN).as_ivec2() + 1;
        let at = |x: i32, y: i32| self.sums[(y * self.width + x) as usize];
        let sum = at(high.x, high.y) - at(low.x, high.y) - (at(high.x, low.y) - at(low.x, low.y));
        if sum == moments(cost) * (high - low).element_product() as u64 {
            return true;
        }
        let middle = from.midpoint(to);
        // A box that is one cell thick is the line itself.
        (high - low).min_element() > 1
            && from.distance_squared(to) > 0.25
            && self.is_even(from, middle, cost)
            && self.is_even(middle, to, cost)
    }
}

impl FlowField {
    /// By each cell's index. A cell with no way on aims at itself.
    pub(super) fn find_aims(&self) -> Vec<IVec2> {
        let grid = &self.grid;
        let evenness = Evenness::new(grid);
        let index = |cell: IVec2| (cell.y * grid.size.x + cell.x) as usize;
        let sees = |cell: IVec2, aim: IVec2| {
            let (from, to) = (cell.as_vec2() + 0.5, aim.as_vec2() + 0.5);
            let cost = grid.cost(cell);
            // A straight line over mud is no short cut when the way goes round by a road.
            let by_way = self.cost(cell).unwrap_or(0.0) - self.cost(aim).unwrap_or(0.0);
            from.distance(to) * f32::from(cost) <= by_way * 1.001
                && evenness.is_even(from, to, cost)
        };
        let mut aims = vec![UNKNOWN; grid.size.element_product() as usize];
        let mut waiting = Vec::new();
        for start in (0..grid.size.y).flat_map(|y| (0..grid.size.x).map(move |x| ivec2(x, y))) {
            // Each cell builds on the next one's aim, so a way is worked out from its far end.
            let mut cell = start;
            while aims[index(cell)] == UNKNOWN {
                let Some(next) = self.next(cell) else {
                    aims[index(cell)] = cell;
                    break;
                };
                waiting.push((cell, next));
                cell = next;
            }
            while let Some((cell, next)) = waiting.pop() {
                let aim = aims[index(next)];
                debug_assert!(aim != UNKNOWN, "the rest of the way is worked out first");
                let beyond = aims[index(aim)];
                let farthest = [self.goal, beyond, aim].into_iter().find(|aim| sees(cell, *aim));
                aims[index(cell)] = farthest.unwrap_or(next);
            }
        }
        aims
    }
}
