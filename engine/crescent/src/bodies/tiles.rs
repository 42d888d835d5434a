//! Grids of solid tiles, and how levels and tile maps become them.

use super::solids::Obstacle;
use super::sweep::{Form, Polygon, Solid};
use super::{Bodies2d, Body2d, Surface2d};
use crate::canvas::TileMap;
use crate::error::Result;
use crate::levels::{LevelTile, Placement, TileLevel};
use crate::math::{IVec2, Rect, UVec2, Vec2, Vec2Swizzles, ivec2, vec2};
use crescent_assets::level::{Cell, Grid, Pair};

/// The first kinds of every grid, which fill their cells, in the order of the enum.
const PLAIN: [Surface2d; 4] =
    [Surface2d::Open, Surface2d::Solid, Surface2d::OneWay, Surface2d::Ladder];

struct Kind {
    surface: Surface2d,
    /// Around the cell's middle. With none, it fills the cell.
    outlines: Vec<Polygon>,
}

pub(super) struct Tiles {
    origin: Vec2,
    pub cell_size: Vec2,
    size: IVec2,
    /// Places in `kinds`, row by row.
    cells: Vec<u32>,
    kinds: Vec<Kind>,
    /// How far outlines reach past their cells.
    overhang: f32,
}

impl Tiles {
    fn new(origin: Vec2, cell_size: Vec2, size: IVec2) -> Self {
        let kinds =
            PLAIN.into_iter().map(|surface| Kind { surface, outlines: Vec::new() }).collect();
        Self { origin, cell_size, size, cells: Vec::new(), kinds, overhang: 0.0 }
    }

    pub fn bounds(&self) -> Rect {
        Rect { min: self.origin, max: self.origin + self.size.as_vec2() * self.cell_size }
            .expand(self.overhang)
    }

    #[inline]
    fn cell_at(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) / self.cell_size).floor().as_ivec2()
    }

    /// Gives `visit` the middle, the shape and the surface of what may touch an area. A ladder is one-way at its top.
    #[inline]
    pub fn search(&self, area: Rect, mut visit: impl FnMut(Vec2, Solid, Surface2d)) {
        let first = self.cell_at(area.min - self.overhang).max(IVec2::ZERO);
        let last = self.cell_at(area.max + self.overhang).min(self.size - 1);
        for y in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                let index = (y * self.size.x + x) as usize;
                if self.cells[index] == 0 {
                    continue;
                }
                let Kind { surface, outlines } = &self.kinds[self.cells[index] as usize];
                let middle = self.origin + (ivec2(x, y).as_vec2() + 0.5) * self.cell_size;
                let whole = Solid::Plain(Form { half: self.cell_size / 2.0, round: false });
                if *surface == Surface2d::Ladder {
                    visit(middle, whole, Surface2d::Ladder);
                    let above = index.checked_sub(self.size.x as usize);
                    if above.is_none_or(|above| {
                        self.kinds[self.cells[above] as usize].surface != Surface2d::Ladder
                    }) {
                        visit(middle, whole, Surface2d::OneWay);
                    }
                } else if outlines.is_empty() {
                    visit(middle, whole, *surface);
                } else {
                    for outline in outlines {
                        visit(middle, Solid::Polygon(outline), *surface);
                    }
                }
            }
        }
    }

    fn from_layer(
        level: &TileLevel,
        grid: &Grid,
        surface: &dyn Fn(LevelTile) -> Surface2d,
    ) -> Self {
        let corner = grid.cell_rect(grid.first.into()).min;
        let size = UVec2::from(grid.size).as_ivec2();
        let mut tiles = Self::new(corner, grid.cell_size.into(), size);
        // The kind of each tile in each of its flips.
        let mut known: Vec<Option<u32>> = Vec::new();
        for &cell in &grid.cells {
            let Some(tile) = level.describe_tile(cell) else {
                tiles.cells.push(0);
                continue;
            };
            known.resize(known.len().max(cell.0 as usize + 1), None);
            let kind = *known[cell.0 as usize]
                .get_or_insert_with(|| tiles.add_kind(level, cell, surface(tile)));
            tiles.cells.push(kind);
        }
        tiles
    }

    fn add_kind(&mut self, level: &TileLevel, cell: Cell, surface: Surface2d) -> u32 {
        debug_assert_eq!(PLAIN[surface as usize], surface, "a plain kind's place is its surface");
        let tile = level
            .stored_tile(cell)
            .filter(|tile| !tile.shapes.is_empty() && surface != Surface2d::Open);
        let Some(tile) = tile else { return surface as u32 };
        let size = Vec2::from(tile.size);
        let shown = if cell.has(Cell::DIAGONAL) { size.yx() } else { size };
        // A tile of another size than its cell stands on the cell's bottom left corner.
        let middle = Vec2::from(tile.offset) + (shown - self.cell_size) * vec2(0.5, -0.5);
        let outline = |shape: &Vec<Pair>| {
            Polygon::new(
                shape
                    .iter()
                    .map(|&point| middle + cell.flipped(Vec2::from(point) - size / 2.0))
                    .collect(),
            )
        };
        let outlines: Vec<Polygon> = tile.shapes.iter().map(outline).collect();
        for Polygon { bounds, .. } in &outlines {
            self.overhang = self
                .overhang
                .max((bounds.max.max(-bounds.min) - self.cell_size / 2.0).max_element());
        }
        self.kinds.push(Kind { surface, outlines });
        self.kinds.len() as u32 - 1
    }
}

impl Surface2d {
    /// What [`Bodies2d::add_level`] takes a tile or an object for. One whose class is `ladder` or `one_way`, or that has a
    /// true property of that name, is that; one whose property `solid` is false is open; the rest are solid.
    pub fn of(tile: LevelTile) -> Self {
        let flag =
            |name| tile.properties.has(name).then(|| tile.properties.flag(name).ok()).flatten();
        // So that `OneWay`, `one-way` and `one_way` are one class.
        let letters = |name: &'_ str| -> Vec<u8> {
            name.bytes()
                .filter(u8::is_ascii_alphabetic)
                .map(|letter| letter.to_ascii_lowercase())
                .collect()
        };
        let is = |name| letters(tile.class) == letters(name) || flag(name) == Some(true);
        if is("ladder") {
            Self::Ladder
        } else if is("one_way") {
            Self::OneWay
        } else if flag("solid") == Some(false) {
            Self::Open
        } else {
            Self::Solid
        }
    }
}

impl Bodies2d {
    /// Makes the tiles and objects of a level's layer solid, as [`Surface2d::of`] says. A tile takes its collision
    /// shapes, or with none its whole cell.
    pub fn add_level(&mut self, level: &TileLevel, layer: &str) -> Result {
        self.add_level_with(level, layer, Surface2d::of)
    }

    /// As [`Bodies2d::add_level`], with the game's own say on each tile or object.
    pub fn add_level_with(
        &mut self,
        level: &TileLevel,
        layer: &str,
        surface: impl Fn(LevelTile) -> Surface2d,
    ) -> Result {
        level.first_named(layer)?;
        if level.rule_layers(layer).any(|layer| layer.grid.isometric) {
            return Err(level.fault(layer, "is isometric, so its tiles cannot be solid; outline the walls on an object layer, and name that"));
        }
        for layer in level.rule_layers(layer) {
            if !layer.grid.cells.is_empty() {
                self.solids.tiles.push(Tiles::from_layer(level, &layer.grid, &surface));
            }
            for object in &layer.objects {
                let corner = Vec2::from(object.corner);
                let surface = surface(level.object_as_tile(object));
                for shape in &object.shapes {
                    let outline = Polygon::new(
                        shape.iter().map(|&point| Vec2::from(point) - corner).collect(),
                    );
                    self.solids.add_outline(Obstacle::outline(
                        Body2d::default().position(corner).surface(surface),
                        outline,
                    ));
                }
            }
        }
        self.changed();
        Ok(())
    }

    /// Makes a tile map solid, with a surface for each frame.
    pub fn add_tile_map(&mut self, map: &TileMap, surface: impl Fn(u16) -> Surface2d) {
        let mut tiles = Tiles::new(Vec2::ZERO, map.tile_size(), map.size());
        let cells = (0..map.size().y).flat_map(|y| (0..map.size().x).map(move |x| ivec2(x, y)));
        tiles.cells =
            cells.map(|cell| map.get(cell).map_or(0, |frame| surface(frame) as u32)).collect();
        self.solids.tiles.push(tiles);
    }

    /// Makes the whole cell at a point this surface, in every grid that was added, as when a block breaks.
    pub fn set_surface(&mut self, point: Vec2, surface: Surface2d) {
        // NaN would be taken for the first cell.
        if !point.is_finite() {
            return;
        }
        for tiles in &mut self.solids.tiles {
            let cell = tiles.cell_at(point);
            if cell.cmpge(IVec2::ZERO).all() && cell.cmplt(tiles.size).all() {
                tiles.cells[(cell.y * tiles.size.x + cell.x) as usize] = surface as u32;
            }
        }
    }
}
