use super::{Canvas, Hitbox, SpriteSheet, SweepHit};
use crate::error::{Error, Result};
use crate::math::{IVec2, Rect, Vec2, ivec2};

const MOST_CELLS: u64 = 1 << 24;

/// A grid of frames of a [`SpriteSheet`], with its top left corner at the origin. Only the tiles on
/// screen cost anything to draw.
#[derive(Clone, Debug, PartialEq)]
pub struct TileMap {
    sheet: SpriteSheet,
    tile_size: Vec2,
    size: IVec2,
    tiles: Vec<Option<u16>>,
}

impl TileMap {
    /// An empty map of `columns` by `rows` cells, each `tile_size` canvas units. It takes up to 2²⁴ cells.
    pub fn new(sheet: SpriteSheet, tile_size: Vec2, columns: u32, rows: u32) -> Result<Self> {
        if u64::from(columns.max(1)) * u64::from(rows.max(1)) > MOST_CELLS {
            return Err(Error::new(format!(
                "a tile map of {columns} by {rows} is over the limit of 16,777,216 cells; split it"
            )));
        }
        if !(tile_size.is_finite() && tile_size.min_element() > 0.0) {
            return Err(Error::new("a tile map's tile size must be above 0"));
        }
        let tiles = vec![None; (columns * rows) as usize];
        Ok(Self { sheet, tile_size, size: ivec2(columns as i32, rows as i32), tiles })
    }

    /// A map drawn in text, a line for each row. A character's place in `legend` is its frame, and a space
    /// or a dot is an empty cell.
    pub fn from_text(
        sheet: SpriteSheet,
        tile_size: Vec2,
        legend: &str,
        text: &str,
    ) -> Result<Self> {
        let rows = text.trim_start_matches('\u{feff}').trim_end().lines().map(str::trim_end);
        let columns = rows.clone().map(|row| row.chars().count()).max().unwrap_or(0);
        let mut map = Self::new(sheet, tile_size, columns as u32, rows.clone().count() as u32)?;
        for (row, y) in rows.zip(0..) {
            for (character, x) in row.chars().zip(0..) {
                let frame = legend.chars().position(|known| known == character);
                if frame.is_none() && !matches!(character, ' ' | '.') {
                    return Err(Error::new(format!(
                        "line {} of a tile map has '{character}', which is not in its legend \"{legend}\"",
                        y + 1
                    )));
                }
                map.set(ivec2(x, y), frame.map(|frame| frame as u16));
            }
        }
        Ok(map)
    }

    /// Columns and rows.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    pub(crate) fn tile_size(&self) -> Vec2 {
        self.tile_size
    }

    /// The area that it covers.
    pub fn bounds(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.size.as_vec2() * self.tile_size }
    }

    /// The frame in a cell. Cells outside the map are empty.
    pub fn get(&self, cell: IVec2) -> Option<u16> {
        self.tiles[self.index(cell)?]
    }

    /// Fills or empties a cell. One outside the map is left alone.
    pub fn set(&mut self, cell: IVec2, frame: impl Into<Option<u16>>) {
        if let Some(index) = self.index(cell) {
            self.tiles[index] = frame.into();
        }
    }

    /// The cell that a point lies in.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        (point / self.tile_size).floor().as_ivec2()
    }

    /// The area of a cell.
    pub fn cell_rect(&self, cell: IVec2) -> Rect {
        let corner = cell.as_vec2();
        Rect { min: corner * self.tile_size, max: (corner + 1.0) * self.tile_size }
    }

    /// The cell and frame of each tile that touches an area, row by row.
    pub fn tiles_in(&self, area: Rect) -> impl Iterator<Item = (IVec2, u16)> {
        let first = self.cell_at(area.min).max(IVec2::ZERO);
        let last = self.cell_at(area.max).min(self.size - 1);
        let cells =
            (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)));
        cells.filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    /// The first tile that a circle or a box meets as it moves by `motion`, among those whose frames are `solid`.
    pub fn sweep(
        &self,
        hitbox: impl Into<Hitbox>,
        motion: Vec2,
        solid: impl Fn(u16) -> bool,
    ) -> Option<(IVec2, SweepHit)> {
        let hitbox = hitbox.into();
        let Rect { min, max } = hitbox.bounds();
        let area = Rect { min: min.min(min + motion), max: max.max(max + motion) };
        let is_solid = |cell| self.get(cell).is_some_and(&solid);
        let hits = self.tiles_in(area.expand(1e-3)).filter(|&(_, frame)| solid(frame));
        hits.filter_map(|(cell, _)| Some((cell, hitbox.sweep(motion, self.cell_rect(cell))?)))
            // A side that another tile covers is no wall, or a box would trip on the seams of a floor.
            .filter(|&(cell, hit)| {
                !is_solid(cell + hit.normal.as_ivec2()) || hit.normal.abs().max_element() < 1.0
            })
            .min_by(|a, b| a.1.fraction.total_cmp(&b.1.fraction))
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        let inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        inside.then(|| (cell.y * self.size.x + cell.x) as usize)
    }
}

impl Canvas<'_> {
    /// Draws the part of a tile map that can be seen.
    pub fn tile_map(&mut self, map: &TileMap) {
        let Some(image) = self.open(&map.sheet.sprite) else { return };
        let (transform, tint) = (self.transform, self.tint(map.sheet.sprite.tint));
        for (cell, frame) in map.tiles_in(self.visible()) {
            let source = map.sheet.frame(frame.into()).source.unwrap_or_default();
            // A hair of overlap, so that rounding opens no crack between tiles.
            let rect = map.cell_rect(cell).expand(map.tile_size.x * 1e-3);
            self.witness((&map.sheet.sprite, source, rect));
            self.image_part(&image, source, &transform, rect, tint);
        }
    }
}
