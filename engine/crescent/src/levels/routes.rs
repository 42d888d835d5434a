use super::{LevelTile, Placement, TileLevel};
use crate::canvas::TileMap;
use crate::error::Result;
use crate::math::{Affine2, IVec2, Vec2, ivec2};
use crate::paths::NavGrid;

/// Ways across a layer of tiles, in stage units; see [`TileLevel::routes`] and [`TileMap::routes`].
#[derive(Clone, Debug, PartialEq)]
pub struct StageRoutes {
    grid: NavGrid,
    /// From the grid's columns and rows.
    to_stage: Affine2,
}

impl TileLevel {
    /// Ways around the tiles of a layer.
    pub fn routes(&self, layer: &str) -> Result<StageRoutes> {
        self.routes_with(layer, |tile| u8::from(tile.is_none()))
    }

    /// Ways across a layer, where `cost` says what entering each cell counts as: 1 for a road, more for mud, and 0 for a wall.
    pub fn routes_with(
        &self,
        layer: &str,
        cost: impl Fn(Option<LevelTile>) -> u8,
    ) -> Result<StageRoutes> {
        let cells = self.grid(layer)?;
        let to_stage =
            cells.to_level() * Affine2::from_translation(IVec2::from(cells.first).as_vec2());
        StageRoutes::new(cells.size, to_stage, |cell| {
            cost(self.tile_at(layer, to_stage.transform_point2(cell.as_vec2() + 0.5)))
        })
    }
}

impl TileMap {
    /// Ways across it, where `cost` says what entering a cell with each frame, or none, counts as. 0 is a wall.
    pub fn routes(&self, cost: impl Fn(Option<u16>) -> u8) -> Result<StageRoutes> {
        StageRoutes::new(
            self.size().as_uvec2().into(),
            Affine2::from_scale(self.tile_size()),
            |cell| cost(self.get(cell)),
        )
    }
}

impl StageRoutes {
    fn new(
        [columns, rows]: [u32; 2],
        to_stage: Affine2,
        cost: impl Fn(IVec2) -> u8,
    ) -> Result<Self> {
        let mut grid = NavGrid::new(columns, rows)?;
        for y in 0..rows as i32 {
            for x in 0..columns as i32 {
                let cell = ivec2(x, y);
                grid.set_cost(cell, cost(cell));
            }
        }
        Ok(Self { grid, to_stage })
    }

    /// The middles of the cells on the cheapest way, after the one that `from` is in. It cuts no wall's corner.
    /// `None` when `to` is a wall, or cut off.
    pub fn route(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        let cells = self.grid.find_path(self.cell_at(from), self.cell_at(to))?;
        Some(cells.iter().skip(1).map(|&cell| self.center_of(cell)).collect())
    }

    /// The grid's cell that holds a point.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.to_stage.inverse().transform_point2(point).floor().as_ivec2()
    }

    /// The middle of one of the grid's cells.
    pub fn center_of(&self, cell: IVec2) -> Vec2 {
        self.to_stage.transform_point2(cell.as_vec2() + 0.5)
    }

    /// The cells themselves: to open a door, or for a flow field that a crowd shares.
    pub fn grid(&mut self) -> &mut NavGrid {
        &mut self.grid
    }
}
