//! Finds the rectangles near an area, in time that does not grow with their number.

use crate::math::{IVec2, Rect, Vec2, ivec2};

/// A rectangle over more cells than this is looked at by every search.
const MOST_CELLS: i64 = 64;
/// The side of a usual rectangle, in cells. Most rectangles then lie in one or two.
const USUAL_SIDE: f32 = 0.4;

/// A grid without edges, whose cells share a table of lists. It is filled again whenever things have moved.
#[derive(Default)]
pub(super) struct Index {
    /// Each rectangle, in the order in which they were given.
    rects: Vec<Rect>,
    /// Cells in a stage unit.
    scale: f32,
    /// Where each list begins in `entries`, and where the last ends. There is a power of two of lists.
    starts: Vec<u32>,
    /// A cell and a place in `rects`.
    entries: Vec<(IVec2, u32)>,
    /// The places in `rects` of those over more than [`MOST_CELLS`], which are in no list.
    large: Vec<u32>,
}

fn cell_count([first, last]: [IVec2; 2]) -> i64 {
    (i64::from(last.x - first.x) + 1) * (i64::from(last.y - first.y) + 1)
}

fn touch(a: Rect, b: Rect) -> bool {
    (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) & (b.min.y <= a.max.y)
}

impl Index {
    pub fn fill(&mut self, rects: impl Iterator<Item = Rect>) {
        self.rects.clear();
        self.rects.extend(rects);
        // A mean of the logarithms, which a floor among a thousand balls hardly moves. A float's bits are near enough to one.
        let bits: u64 = self
            .rects
            .iter()
            .map(|rect| u64::from(rect.size().max_element().max(1e-3).to_bits()))
            .sum();
        let usual_size = f32::from_bits((bits / self.rects.len().max(1) as u64) as u32);
        self.scale = USUAL_SIDE / usual_size.max(1e-3);
        self.starts.clear();
        self.starts.resize((self.rects.len() * 2).next_power_of_two() + 1, 0);
        self.large.clear();
        // Counts each list, then fills it from its end.
        self.visit_cells(|index, list, _| index.starts[list] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(total as usize, (IVec2::ZERO, 0));
        // The second visit finds the large ones again.
        self.large.clear();
        self.visit_cells(|index, list, entry| {
            index.starts[list] -= 1;
            index.entries[index.starts[list] as usize] = entry;
        });
        debug_assert_eq!(self.starts[0], 0, "both visits must find the same cells");
    }

    #[inline]
    fn visit_cells(&mut self, mut visit: impl FnMut(&mut Self, usize, (IVec2, u32))) {
        for place in 0..self.rects.len() as u32 {
            let [first, last] = self.span(self.rects[place as usize]);
            if cell_count([first, last]) > MOST_CELLS {
                self.large.push(place);
                continue;
            }
            for y in first.y..last.y + 1 {
                for x in first.x..last.x + 1 {
                    let list = self.list_of(ivec2(x, y));
                    visit(self, list, (ivec2(x, y), place));
                }
            }
        }
    }

    #[inline]
    fn cell_at(&self, point: Vec2) -> IVec2 {
        // Within a billion cells, so that the difference of two fits an `i32`.
        (point * self.scale).floor().max(Vec2::splat(-1e9)).min(Vec2::splat(1e9)).as_ivec2()
    }

    #[inline]
    fn span(&self, rect: Rect) -> [IVec2; 2] {
        [self.cell_at(rect.min), self.cell_at(rect.max)]
    }

    /// Neighbours in a row get lists side by side, which memory likes.
    #[inline]
    fn list_of(&self, cell: IVec2) -> usize {
        debug_assert!((self.starts.len() - 1).is_power_of_two(), "the mask below needs that");
        let row = (cell.y as u32).wrapping_mul(0x9e37_79b9) >> 8;
        row.wrapping_add(cell.x as u32) as usize & (self.starts.len() - 2)
    }

    /// Gives `visit` the place of each rectangle that touches an area, once.
    #[inline]
    pub fn search(&self, area: Rect, mut visit: impl FnMut(usize)) {
        if self.rects.is_empty() {
            return;
        }
        let [first, last] = self.span(area);
        // With more cells to look in than there are rectangles, it is quicker to try each rectangle.
        if cell_count([first, last]) > self.rects.len() as i64 {
            for (place, &rect) in self.rects.iter().enumerate() {
                if touch(rect, area) {
                    visit(place);
                }
            }
            return;
        }
        for y in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                let list = self.list_of(ivec2(x, y));
                for &(cell, place) in
                    &self.entries[self.starts[list] as usize..self.starts[list + 1] as usize]
                {
                    let rect = self.rects[place as usize];
                    // Of the cells that the two share, only the first counts.
                    if cell == ivec2(x, y)
                        && touch(rect, area)
                        && self.cell_at(rect.min).max(first) == cell
                    {
                        visit(place as usize);
                    }
                }
            }
        }
        for &place in &self.large {
            if touch(self.rects[place as usize], area) {
                visit(place as usize);
            }
        }
    }
}
