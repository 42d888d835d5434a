//! A map of what can be walked on.

use super::Spline;
use crate::error::{Error, Result};
use crate::math::{IVec2, Vec2, Vec3, Vec3Swizzles, ivec2, vec3};

/// A search allocates 9 bytes for each cell, and the running sums in `sight.rs` count on this limit.
const MOST_CELLS: u64 = 1 << 20;

/// Square cells that are open, slow or blocked, to find ways across. Everything outside it is blocked.
///
/// A 2D game can work in cells alone. In 3D, a cell's X and Y lie along the world's X and Z.
#[derive(Clone, Debug, PartialEq)]
pub struct NavGrid {
    pub(super) size: IVec2,
    /// 0 is blocked.
    costs: Vec<u8>,
    pub(super) diagonals: bool,
    pub(super) corner: Vec3,
    pub(super) cell_size: f32,
}

impl NavGrid {
    /// An open grid of at most 1,048,576 cells, each a metre wide, with its lowest corner at the origin.
    pub fn new(columns: u32, rows: u32) -> Result<Self> {
        let cells = u64::from(columns) * u64::from(rows);
        if !(1..=MOST_CELLS).contains(&cells) {
            return Err(Error::new(format!(
                "a NavGrid of {columns} by {rows} must have from 1 to {MOST_CELLS} cells"
            )));
        }
        let size = ivec2(columns as i32, rows as i32);
        Ok(Self {
            size,
            costs: vec![1; cells as usize],
            diagonals: true,
            corner: Vec3::ZERO,
            cell_size: 1.0,
        })
    }

    /// The same grid with its lowest corner here in the world, and cells this many metres wide.
    #[must_use]
    pub fn placed(self, corner: Vec3, cell_size: f32) -> Self {
        Self { corner, cell_size: cell_size.max(1e-6), ..self }
    }

    /// Whether ways may go diagonally, as they may at first. They never cut a blocked cell's corner.
    #[must_use]
    pub fn diagonals(self, diagonals: bool) -> Self {
        Self { diagonals, ..self }
    }

    /// Columns and rows.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Blocks a cell, or opens it at a cost of 1.
    pub fn set_blocked(&mut self, cell: IVec2, blocked: bool) {
        self.set_cost(cell, u8::from(!blocked));
    }

    /// Whether a cell cannot be entered.
    pub fn is_blocked(&self, cell: IVec2) -> bool {
        self.cost(cell) == 0
    }

    /// Makes a cell count as this many to enter: 1 for a road, more for mud, and 0 to block it.
    pub fn set_cost(&mut self, cell: IVec2, cost: u8) {
        if let Some(index) = self.index(cell) {
            self.costs[index] = cost;
        }
    }

    /// What a cell counts as.
    pub fn cost(&self, cell: IVec2) -> u8 {
        self.index(cell).map_or(0, |index| self.costs[index])
    }

    /// The cell that holds a point in the world. It may lie outside the grid.
    pub fn cell_at(&self, point: Vec3) -> IVec2 {
        super::neighbours::floor(self.in_cells(point))
    }

    /// The middle of a cell, in the world.
    pub fn center_of(&self, cell: IVec2) -> Vec3 {
        self.corner + vec3(cell.x as f32 + 0.5, 0.0, cell.y as f32 + 0.5) * self.cell_size
    }

    /// The cheapest way between two points in the world, pulled straight wherever that is no dearer. If
    /// `to` is blocked, as a building is, it ends in the nearest cell that can be reached. `None` if
    /// `to` is open but cut off, or `from` is off the grid.
    pub fn route(&self, from: Vec3, to: Vec3) -> Option<Spline> {
        let (start, goal) = (self.cell_at(from), self.cell_at(to));
        let blocked = self.is_blocked(goal);
        let cells =
            if blocked { self.find_path_toward(start, goal) } else { self.find_path(start, goal) }?;
        let mut points = vec![from];
        points.extend(cells.iter().map(|&cell| self.center_of(cell)));
        if !blocked {
            points.push(to);
        }
        Spline::straight(self.straightened(points)).ok()
    }

    pub(super) fn in_cells(&self, point: Vec3) -> Vec2 {
        (point - self.corner).xz() / self.cell_size
    }

    pub(super) fn index(&self, cell: IVec2) -> Option<usize> {
        (cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all())
            .then(|| (cell.y * self.size.x + cell.x) as usize)
    }
}
