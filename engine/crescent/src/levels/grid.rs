use crate::math::{Affine2, IVec2, Rect, UVec2, Vec2, vec2};
use crescent_assets::level::{Cell, Grid};

/// Where a grid's cells lie.
pub(crate) trait Placement {
    /// From columns and rows to the level.
    fn to_level(&self) -> Affine2;
    /// The upright rectangle around a cell.
    fn cell_rect(&self, cell: IVec2) -> Rect;
    fn index(&self, cell: IVec2) -> Option<usize>;
    /// The cells that hold a tile and may touch an area, in the order in which they are drawn.
    fn visit(&self, area: Rect, visit: impl FnMut(IVec2, Cell));
}

impl Placement for Grid {
    fn to_level(&self) -> Affine2 {
        let [width, height] = self.cell_size;
        let (across, down) = match self.isometric {
            true => (vec2(width, height) / 2.0, vec2(-width, height) / 2.0),
            false => (vec2(width, 0.0), vec2(0.0, height)),
        };
        Affine2::from_cols(across, down, self.origin.into())
    }

    fn cell_rect(&self, cell: IVec2) -> Rect {
        Rect::centered(
            self.to_level().transform_point2(cell.as_vec2() + 0.5),
            self.cell_size.into(),
        )
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        // A cell before the first wraps round to a huge place, so one comparison checks both ends.
        let place = cell.wrapping_sub(self.first.into()).as_uvec2();
        let size = UVec2::from(self.size);
        place.cmplt(size).all().then(|| (place.y * size.x + place.x) as usize)
    }

    fn visit(&self, area: Rect, mut visit: impl FnMut(IVec2, Cell)) {
        if self.cells.is_empty() {
            return;
        }
        let to_cells = self.to_level().inverse();
        // The box of cells around the area, which on an isometric grid is a diamond.
        let middle = to_cells.transform_point2(area.center());
        let half = to_cells.matrix2.abs() * area.size() / 2.0;
        let cell_at = |point: Vec2| point.floor().as_ivec2();
        let first = cell_at(middle - half).max(self.first.into());
        let last = cell_at(middle + half)
            .min(IVec2::from(self.first) + UVec2::from(self.size).as_ivec2() - 1);
        if first.cmpgt(last).any() {
            return;
        }
        let mut visit = |at: IVec2| {
            if let Some(cell) =
                self.index(at).map(|index| self.cells[index]).filter(|cell| cell.tile().is_some())
            {
                visit(at, cell);
            }
        };
        if self.isometric {
            // A row on the screen is a diagonal of the grid.
            for sum in first.element_sum()..=last.element_sum() {
                for x in first.x.max(sum - last.y)..=last.x.min(sum - first.y) {
                    visit(IVec2::new(x, sum - x));
                }
            }
        } else {
            for y in first.y..=last.y {
                for x in first.x..=last.x {
                    let at = IVec2::new(x, y);
                    // Tiled's render order can reverse either axis, which decides how large tiles overlap.
                    visit(IVec2::select(self.backwards.into(), first + last - at, at));
                }
            }
        }
    }
}
