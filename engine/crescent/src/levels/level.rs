use super::properties::color_of;
use super::{LevelProperties, Placement};
use crate::assets::{Asset, Assets, name_advice};
use crate::canvas::Sprite;
use crate::error::{Error, Result};
use crate::host::Outbox;
use crate::math::{Color, IVec2, Rect, Vec2};
use crescent_assets::Kind;
use crescent_assets::level::{Cell, Grid, Layer, Level, Levels, Object, Pair, Property, Tile};
use std::rc::Rc;

/// A Tiled map, or one level of an LDtk project; see [`Assets::level`]. A pixel of it is a stage unit.
///
/// Wherever a layer is named, the name of a group stands for all the layers in it.
#[derive(Clone)]
pub struct TileLevel {
    pub(super) file: Rc<File>,
    pub(super) level: Level,
    /// For each layer, how far its tiles reach past their cells.
    pub(super) overhangs: Vec<f32>,
    pub(super) pixelated: bool,
}

/// What the levels of one file share.
pub(super) struct File {
    pub name: String,
    pub images: Vec<Asset>,
    pub tiles: Vec<Tile>,
    pub outbox: Outbox,
}

/// A tile of a level, or a value of an LDtk integer grid.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LevelTile<'a> {
    /// Its number in its tileset, or its value.
    pub id: u32,
    /// Its class in Tiled. In LDtk, its value's name or its first enum tag.
    pub class: &'a str,
    /// Its custom properties. LDtk's custom data is the text `data`.
    pub properties: LevelProperties<'a>,
}

/// A Tiled object or an LDtk entity.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LevelObject<'a> {
    /// What references to it hold.
    pub id: u32,
    /// Its name in Tiled. An entity has none.
    pub name: &'a str,
    /// Its class, or else its tile's; in LDtk, its entity's identifier.
    pub class: &'a str,
    /// The name of its layer.
    pub layer: &'a str,
    /// Its area before it is turned, whichever corner the editor places it by. A point's has no size.
    pub rect: Rect,
    /// Radians clockwise about the top left corner of `rect`.
    pub rotation: f32,
    /// The tile that it shows, at its size and placed by its middle.
    pub sprite: Option<Sprite>,
    /// Its custom properties, over those of its template and its tile.
    pub properties: LevelProperties<'a>,
    points: &'a [Pair],
}

impl LevelObject<'_> {
    /// The corners of a polygon or a line, in the level.
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        self.points.iter().copied().map(Vec2::from)
    }
}

impl Assets {
    /// A Tiled map (`.tmx`, `.tmj` or `.json`), or the first level of an `.ldtk` project.
    pub fn level(&self, asset: Asset) -> Result<TileLevel> {
        Ok(self.levels(asset)?.swap_remove(0))
    }

    /// All the levels of an `.ldtk` project, in its order. A Tiled map is one.
    pub fn levels(&self, asset: Asset) -> Result<Vec<TileLevel>> {
        let stored = Levels::decode(&self.imported(asset, Kind::Level)?);
        let Levels { images, tiles, levels } = stored.map_err(|cause| self.fault(asset, cause))?;
        let images = images.iter().map(|name| Asset::named(name)).collect();
        let file = Rc::new(File {
            name: self.name(asset).into(),
            images,
            tiles,
            outbox: self.outbox().clone(),
        });
        let open = |level: Level| {
            let overhang = |Layer { grid, .. }: &Layer| {
                grid.cells.iter().map(|&cell| file.overhang(grid, cell)).fold(0.0, f32::max)
            };
            let overhangs = level.layers.iter().map(overhang).collect();
            TileLevel { file: file.clone(), level, overhangs, pixelated: true }
        };
        Ok(levels.into_iter().map(open).collect())
    }
}

impl File {
    pub fn tile(&self, cell: Cell) -> Option<&Tile> {
        self.tiles.get(cell.tile()?)
    }

    /// The most stage units by which a tile can reach past its cell, however it is flipped.
    fn overhang(&self, grid: &Grid, cell: Cell) -> f32 {
        self.tile(cell).map_or(0.0, |tile| {
            let excess =
                Vec2::from(tile.size).max_element() - Vec2::from(grid.cell_size).min_element();
            excess.max(0.0) + Vec2::from(tile.offset).abs().max_element()
        })
    }
}

fn is_named(layer: &Layer, name: &str) -> bool {
    layer.name == name || layer.groups.iter().any(|group| group == name)
}

impl TileLevel {
    /// Shows enlarged pixels as crisp squares, as a level does at first. Turn it off for painted art.
    #[must_use]
    pub fn pixelated(self, pixelated: bool) -> Self {
        Self { pixelated, ..self }
    }

    /// Its identifier in LDtk, or a map's file name.
    pub fn name(&self) -> &str {
        &self.level.name
    }

    /// The area that it covers. That of an infinite map is what is painted.
    pub fn bounds(&self) -> Rect {
        Rect { min: self.level.bounds[0].into(), max: self.level.bounds[1].into() }
    }

    /// Where its origin lies in an LDtk world that is free or a grid.
    pub fn world_position(&self) -> Vec2 {
        self.level.world_position.into()
    }

    /// The colour that the editor has behind it, for [`Stage::set_background`](crate::canvas::Stage::set_background).
    pub fn background(&self) -> Option<Color> {
        self.level.background.map(color_of)
    }

    /// The map's custom properties, or the level's fields.
    pub fn properties(&self) -> LevelProperties<'_> {
        self.properties_of("level", &self.level.name, &self.level.properties)
    }

    /// A layer's custom properties, over those of its groups.
    pub fn layer_properties(&self, layer: &str) -> Result<LevelProperties<'_>> {
        let layer = &self.level.layers[self.first_named(layer)?];
        Ok(self.properties_of("layer", &layer.name, &layer.properties))
    }

    /// Shows or hides a layer. Hide the one whose objects the game draws by itself.
    pub fn set_visible(&mut self, layer: &str, visible: bool) -> Result {
        self.first_named(layer)?;
        for layer in self.level.layers.iter_mut().filter(|it| is_named(it, layer)) {
            layer.visible = visible;
        }
        Ok(())
    }

    /// The objects of all its layers, hidden ones too, from the back.
    pub fn objects(&self) -> impl Iterator<Item = LevelObject<'_>> {
        let layers = self.level.layers.iter();
        layers.flat_map(move |layer| {
            layer.objects.iter().map(move |object| self.describe(layer, object))
        })
    }

    /// The first object with this name, or else with this class.
    pub fn object(&self, name: &str) -> Result<LevelObject<'_>> {
        let found = self
            .objects()
            .find(|it| it.name == name)
            .or_else(|| self.objects().find(|it| it.class == name));
        found.ok_or_else(|| {
            self.lacks("object", name, &mut self.objects().flat_map(|it| [it.name, it.class]))
        })
    }

    /// The column and row that a point lies in, on a layer of tiles.
    pub fn cell_at(&self, layer: &str, point: Vec2) -> Result<IVec2> {
        Ok(self.grid(layer)?.to_level().inverse().transform_point2(point).floor().as_ivec2())
    }

    /// The area of a cell, or the upright rectangle around an isometric one.
    pub fn cell_rect(&self, layer: &str, cell: IVec2) -> Result<Rect> {
        Ok(self.grid(layer)?.cell_rect(cell))
    }

    /// What lies at a point on a layer, such as spikes or water. An unknown layer warns.
    pub fn tile_at(&self, layer: &str, point: Vec2) -> Option<LevelTile<'_>> {
        self.or_warn(self.first_named(layer))?;
        let found = self.rule_layers(layer).filter_map(|Layer { grid, .. }| {
            self.describe_tile(grid.cells[index_at(grid, point)?])
        });
        // In a group, the frontmost layer's tile is the one that shows.
        found.last()
    }

    /// Empties the cell at a point on a layer, as when a block breaks. Bodies need
    /// [`Bodies2d::set_surface`](crate::bodies::Bodies2d::set_surface) too.
    pub fn remove_tile(&mut self, layer: &str, point: Vec2) -> Result {
        self.change_cells(layer, point, |_| Cell::default())
    }

    /// Gives the cell at `to` the tile that lies at `from` on the same layer, such as a spare one out of sight.
    pub fn copy_tile(&mut self, layer: &str, from: Vec2, to: Vec2) -> Result {
        self.change_cells(layer, to, |grid| {
            index_at(grid, from).map_or_else(Cell::default, |index| grid.cells[index])
        })
    }

    fn change_cells(&mut self, name: &str, point: Vec2, new: impl Fn(&Grid) -> Cell) -> Result {
        self.grid(name)?;
        for layer in self.level.layers.iter_mut().filter(|layer| is_named(layer, name)) {
            let Some(index) = index_at(&layer.grid, point) else { continue };
            layer.grid.cells[index] = new(&layer.grid);
            // LDtk's rules stack more tiles on a cell.
            let grid = &layer.grid;
            let middle = |corner: Pair| {
                Vec2::from(corner) + Vec2::from(grid.cell_size) * Vec2::new(0.5, -0.5)
            };
            layer.loose.retain(|&(corner, _)| index_at(grid, middle(corner)) != Some(index));
        }
        Ok(())
    }

    /// The layers of this name, each with its overhang.
    pub(super) fn layers_named(&self, name: &str) -> impl Iterator<Item = (&Layer, f32)> {
        self.level
            .layers
            .iter()
            .zip(self.overhangs.iter().copied())
            .filter(move |(layer, _)| is_named(layer, name))
    }

    /// The layers of this name, less those that are only the art of an integer grid.
    pub(crate) fn rule_layers(&self, name: &str) -> impl Iterator<Item = &Layer> {
        let is_art = |place: usize| place > 0 && self.level.layers[place - 1].drawn_by_next;
        let layers = self.level.layers.iter().enumerate();
        layers
            .filter(move |&(place, layer)| is_named(layer, name) && !is_art(place))
            .map(|(_, layer)| layer)
    }

    pub(crate) fn first_named(&self, name: &str) -> Result<usize> {
        let layers = &self.level.layers;
        layers.iter().position(|layer| is_named(layer, name)).ok_or_else(|| {
            let names = layers.iter().flat_map(|layer| layer.groups.iter().chain([&layer.name]));
            self.lacks("layer", name, &mut names.map(String::as_str))
        })
    }

    pub(super) fn grid(&self, name: &str) -> Result<&Grid> {
        self.first_named(name)?;
        let grid =
            self.rule_layers(name).map(|layer| &layer.grid).find(|grid| !grid.cells.is_empty());
        grid.ok_or_else(|| self.fault(name, "has no tiles; name a layer of tiles"))
    }

    pub(crate) fn stored_tile(&self, cell: Cell) -> Option<&Tile> {
        self.file.tile(cell)
    }

    pub(crate) fn describe_tile(&self, cell: Cell) -> Option<LevelTile<'_>> {
        let Tile { id, class, properties, .. } = self.file.tile(cell)?;
        Some(LevelTile {
            id: *id,
            class,
            properties: self.properties_of("tile", class, properties),
        })
    }

    /// An object, as what decides whether it is solid sees it.
    pub(crate) fn object_as_tile<'a>(&'a self, object: &'a Object) -> LevelTile<'a> {
        let name = if object.name.is_empty() { &object.class } else { &object.name };
        LevelTile {
            id: object.id,
            class: &object.class,
            properties: self.properties_of("object", name, &object.properties),
        }
    }

    fn describe<'a>(&'a self, layer: &'a Layer, object: &'a Object) -> LevelObject<'a> {
        let LevelTile { id, class, properties } = self.object_as_tile(object);
        let min = Vec2::from(object.corner);
        let size = Vec2::from(object.size);
        LevelObject {
            id,
            name: &object.name,
            class,
            layer: &layer.name,
            rect: Rect { min, max: min + size },
            rotation: object.rotation,
            sprite: self.sprite(object.tile, 0).map(|sprite| sprite.size(size)),
            properties,
            points: &object.points,
        }
    }

    fn properties_of<'a>(
        &'a self,
        kind: &'a str,
        owner: &'a str,
        list: &'a [Property],
    ) -> LevelProperties<'a> {
        LevelProperties { list, owner: [&self.file.name, kind, owner] }
    }

    pub(super) fn or_warn<T>(&self, result: Result<T>) -> Option<T> {
        if let Err(error) = &result {
            self.file.outbox.warn(&error.to_string());
        }
        result.ok()
    }

    pub(crate) fn fault(&self, layer: &str, cause: &str) -> Error {
        Error::new(format!("assets/{}: the layer \"{layer}\" {cause}", self.file.name))
    }

    fn lacks(&self, what: &str, name: &str, names: &mut dyn Iterator<Item = &str>) -> Error {
        let mut known = Vec::new();
        for name in names.filter(|name| !name.is_empty()) {
            if !known.contains(&name) {
                known.push(name);
            }
        }
        let advice = if known.is_empty() {
            "add it in the editor".into()
        } else {
            name_advice(name, &known)
        };
        Error::new(format!("assets/{} has no {what} \"{name}\"; {advice}", self.file.name))
    }
}

fn index_at(grid: &Grid, point: Vec2) -> Option<usize> {
    grid.index(grid.to_level().inverse().transform_point2(point).floor().as_ivec2())
}
