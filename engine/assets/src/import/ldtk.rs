//! LDtk's projects. Errors here are a cause and a fix, for the caller to put after a name.

use super::editors::Links;
use super::json::{self, Keys, color_of, number_of};
use super::level_parts::{CellCount, image_place, loose_picture, pairs};
use crate::level::{Cell, Grid, Layer, Level, Levels, Object, Property, Tile, Value};
use glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use serde_json::Value as Json;
use std::collections::BTreeMap;

struct Importer<'a, 'b> {
    links: &'a mut Links<'b>,
    definitions: &'a Json,
    levels: Levels,
    cell_count: CellCount,
    /// Places in `levels.tiles`, by tileset, area and opacity.
    tiles: BTreeMap<(u32, [u32; 4], u8), usize>,
    /// Small numbers for the long ids of entities.
    ids: BTreeMap<String, u32>,
}

pub(super) fn import(links: &mut Links, project: &Json) -> Result<Levels, String> {
    let mut importer = Importer {
        links,
        definitions: &project["defs"],
        levels: Levels::default(),
        cell_count: CellCount::default(),
        tiles: BTreeMap::new(),
        ids: BTreeMap::new(),
    };
    let worlds = project.list("worlds").iter().flat_map(|world| world.list("levels"));
    for listed in project.list("levels").iter().chain(worlds) {
        let level = importer.level(listed);
        let level = level
            .map_err(|cause| format!("the level \"{}\": {cause}", listed.text("identifier")))?;
        importer.levels.levels.push(level);
    }
    if importer.levels.levels.is_empty() {
        return Err("it has no levels; name an LDtk project's .ldtk file".into());
    }
    Ok(importer.levels)
}

fn point_of(list: &Json) -> Vec2 {
    Vec2::from([0, 1].map(|axis| number_of(&list[axis]).unwrap_or(0.0) as f32))
}

fn cells_of(layer: &Json) -> UVec2 {
    uvec2(layer.count("__cWid"), layer.count("__cHei"))
}

fn offset_of(layer: &Json) -> Vec2 {
    layer.pair("__pxTotalOffsetX", "__pxTotalOffsetY")
}

impl<'a> Importer<'a, '_> {
    fn definition(&self, kind: &str, uid: &Json) -> &'a Json {
        self.definitions.list(kind).iter().find(|it| it["uid"] == *uid).unwrap_or(&Json::Null)
    }

    fn id(&mut self, long: &str) -> u32 {
        let next = self.ids.len() as u32 + 1;
        *self.ids.entry(long.into()).or_insert(next)
    }

    fn level(&mut self, listed: &Json) -> Result<Level, String> {
        let fields = match listed.text("externalRelPath") {
            path if path.is_empty() || listed["layerInstances"].is_array() => listed,
            path => &self.links.part(self.links.name, path, json::parse)?.1,
        };
        let size = fields.pair("pxWid", "pxHei");
        let mut layers = Vec::from_iter(self.backdrop(fields)?);
        // LDtk lists them from the front.
        for layer in fields.list("layerInstances").iter().rev() {
            self.add_layer(&mut layers, layer).map_err(|cause| {
                format!("the layer \"{}\": {cause}", layer.text("__identifier"))
            })?;
        }
        // Levels in a row or a column have no place of their own, and give -1.
        let position = fields.pair("worldX", "worldY");
        Ok(Level {
            name: fields.text("identifier").into(),
            world_position: if position == Vec2::NEG_ONE { [0.0; 2] } else { position.into() },
            bounds: [[0.0; 2], size.into()],
            background: color_of(fields.text("__bgColor")),
            parallax_origin: (size / 2.0).into(),
            properties: self.fields(fields, &Json::Null),
            layers,
        })
    }

    fn backdrop(&mut self, level: &Json) -> Result<Option<Layer>, String> {
        let (path, place) = (level.text("bgRelPath"), &level["__bgPos"]);
        if path.is_empty() || place.is_null() {
            return Ok(None);
        }
        let linked = self.links.image(self.links.name, path, None)?;
        let source = [0, 1, 2, 3].map(|at| number_of(&place["cropRect"][at]).unwrap_or(0.0) as f32);
        let size = vec2(source[2], source[3]) * point_of(&place["scale"]);
        let top_left = point_of(&place["topLeftPx"]);
        let loose = vec![loose_picture(&mut self.levels, &linked.name, source, top_left, size)];
        let name = "Background image".into();
        Ok(Some(Layer {
            name,
            visible: true,
            tint: [1.0; 4],
            parallax: [1.0; 2],
            loose,
            ..Layer::default()
        }))
    }

    /// An integer grid with rules becomes two layers of one name: its values, which are not drawn, and its tiles.
    fn add_layer(&mut self, layers: &mut Vec<Layer>, fields: &Json) -> Result<(), String> {
        let definition = self.definition("layers", &fields["layerDefUid"]);
        let (name, lag) =
            (fields.text("__identifier"), definition.pair("parallaxFactorX", "parallaxFactorY"));
        if lag != Vec2::ZERO && definition.flag("parallaxScaling", false) {
            self.links.warn(&format!("the layer \"{name}\" is drawn at its full size; turn off its parallax scaling to see the same in LDtk"));
        }
        let mut layer = Layer {
            name: name.into(),
            visible: fields.flag("visible", true),
            tint: [1.0, 1.0, 1.0, fields.number_or("__opacity", 1.0)],
            parallax: (1.0 - lag).into(),
            ..Layer::default()
        };
        let has_tiles = !fields["__tilesetDefUid"].is_null();
        if fields.text("__type") == "IntGrid" {
            let grid = self.values(fields, definition)?;
            layers.push(Layer { drawn_by_next: has_tiles, grid, ..layer.clone() });
            if !has_tiles {
                return Ok(());
            }
        }
        if has_tiles {
            self.fill_tiles(&mut layer, fields, definition)?;
        }
        for entity in fields.list("entityInstances") {
            layer.objects.push(self.entity(entity, fields)?);
        }
        layers.push(layer);
        Ok(())
    }

    fn empty_grid(&mut self, layer: &Json) -> Result<Grid, String> {
        Ok(Grid {
            origin: offset_of(layer).into(),
            cell_size: [layer.number("__gridSize").max(1.0); 2],
            size: cells_of(layer).into(),
            cells: self.cell_count.empty_cells(cells_of(layer))?,
            ..Grid::default()
        })
    }

    fn values(&mut self, layer: &Json, definition: &Json) -> Result<Grid, String> {
        let (mut grid, values) = (self.empty_grid(layer)?, layer.list("intGridCsv"));
        if values.len() != grid.cells.len() {
            let (found, needed) = (values.len(), grid.cells.len());
            return Err(format!(
                "it holds {found} values where its size takes {needed}; save it again from LDtk 1.0 or later"
            ));
        }
        let mut made = BTreeMap::from([(0, Cell::default())]);
        for (cell, value) in grid.cells.iter_mut().zip(values) {
            let id = number_of(value).unwrap_or(0.0) as u32;
            *cell = *made.entry(id).or_insert_with(|| {
                let mut known = definition.list("intGridValues").iter();
                let known = known.find(|it| it.count("value") == id).unwrap_or(&Json::Null);
                let (class, color) = (
                    known.text("identifier").into(),
                    color_of(known.text("color")).unwrap_or([255; 4]),
                );
                self.levels.tiles.push(Tile {
                    id,
                    class,
                    color,
                    size: grid.cell_size,
                    ..Tile::default()
                });
                Cell::new(self.levels.tiles.len() - 1, 0)
            });
        }
        Ok(grid)
    }

    /// Rules stack tiles and nudge them. Cells are drawn first, so a tile takes one only if nothing lies there yet.
    fn fill_tiles(
        &mut self,
        layer: &mut Layer,
        fields: &Json,
        definition: &Json,
    ) -> Result<(), String> {
        layer.grid = self.empty_grid(fields)?;
        let tileset = self.definition("tilesets", &fields["__tilesetDefUid"]);
        let (side, cell_side, cells) =
            (tileset.number("tileGridSize"), layer.grid.cell_size[0], cells_of(fields).as_ivec2());
        let shift = definition.pair("tilePivotX", "tilePivotY") * (cell_side - side);
        let mut covered = vec![false; layer.grid.cells.len()];
        for placed in fields.list("autoLayerTiles").iter().chain(fields.list("gridTiles")) {
            let (from, flips) = (point_of(&placed["src"]), placed.count("f"));
            let Some(tile) =
                self.tile(tileset, [from.x, from.y, side, side], placed.number_or("a", 1.0))?
            else {
                continue;
            };
            let cell = Cell::new(
                tile,
                ((flips & 1) * Cell::HORIZONTAL) | ((flips >> 1 & 1) * Cell::VERTICAL),
            );
            let corner = point_of(&placed["px"]) + shift;
            let first = (corner / cell_side).floor().as_ivec2().max(IVec2::ZERO);
            let end = ((corner + side) / cell_side).ceil().as_ivec2().min(cells);
            let mut fits =
                side == cell_side && first.as_vec2() * side == corner && first.cmplt(cells).all();
            let place = |at: IVec2| (at.y * cells.x + at.x) as usize;
            for at in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| ivec2(x, y))) {
                fits &= !std::mem::replace(&mut covered[place(at)], true);
            }
            if fits {
                layer.grid.cells[place(first)] = cell;
            } else {
                layer.loose.push(((offset_of(fields) + corner + vec2(0.0, side)).into(), cell));
            }
        }
        Ok(())
    }

    /// A part of a tileset, by its place among those exported. LDtk's own icons are in no file, and give none.
    fn tile(
        &mut self,
        tileset: &Json,
        source: [f32; 4],
        opacity: f32,
    ) -> Result<Option<usize>, String> {
        let (name, alpha) = (tileset.text("identifier"), (opacity * 255.0).round() as u8);
        let key = (tileset.count("uid"), source.map(f32::to_bits), alpha);
        if tileset.text("relPath").is_empty() || self.tiles.contains_key(&key) {
            return Ok(self.tiles.get(&key).copied());
        }
        let linked = self.links.image(self.links.name, tileset.text("relPath"), None);
        let linked = linked.map_err(|cause| format!("the tileset \"{name}\": {cause}"))?;
        let corner = vec2(source[0], source[1]);
        if corner.min_element() < 0.0 || corner.cmpge(linked.size.as_vec2()).any() {
            return Err(format!(
                "a tile at {}, {} is outside the image of the tileset \"{name}\"; restore the image, or open the project in LDtk and save it",
                corner.x, corner.y
            ));
        }
        let place = ((corner - tileset.number("padding"))
            / (tileset.number("tileGridSize") + tileset.number("spacing")))
        .floor();
        let id = (place.y * tileset.number("__cWid") + place.x) as u32;
        let mut tags = tileset.list("enumTags").iter();
        let tag = tags.find(|tag| tag.list("tileIds").iter().any(|tagged| *tagged == id));
        let data = tileset.list("customData").iter().filter(|data| data["tileId"] == id);
        let tile = Tile {
            id,
            class: tag.map_or("", |tag| tag.text("enumValueId")).into(),
            image: Some(image_place(&mut self.levels, &linked.name)),
            source,
            color: [255, 255, 255, alpha],
            size: [source[2], source[3]],
            properties: data
                .map(|data| Property {
                    name: "data".into(),
                    value: Value::Text(data.text("data").into()),
                })
                .collect(),
            ..Tile::default()
        };
        self.tiles.insert(key, self.levels.tiles.len());
        self.levels.tiles.push(tile);
        Ok(Some(self.levels.tiles.len() - 1))
    }

    fn entity(&mut self, entity: &Json, layer: &Json) -> Result<Object, String> {
        let (size, shown) = (entity.pair("width", "height"), &entity["__tile"]);
        let corner =
            offset_of(layer) + point_of(&entity["px"]) - point_of(&entity["__pivot"]) * size;
        let tileset = self.definition("tilesets", &shown["tilesetUid"]);
        let tile = self.tile(tileset, ["x", "y", "w", "h"].map(|key| shown.number(key)), 1.0)?;
        let outline = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|share| corner + share * size);
        Ok(Object {
            id: self.id(entity.text("iid")),
            class: entity.text("__identifier").into(),
            visible: true,
            corner: corner.into(),
            size: size.into(),
            shapes: vec![pairs(&outline)],
            tile: tile.map_or_else(Cell::default, |tile| Cell::new(tile, 0)),
            properties: self.fields(entity, layer),
            ..Object::default()
        })
    }

    /// The fields that are set. Their points are cells of `layer`.
    fn fields(&mut self, owner: &Json, layer: &Json) -> Vec<Property> {
        let property = |field: &Json| {
            let kind = field.text("__type").trim_start_matches("Array<").trim_end_matches('>');
            Some(Property {
                name: field.text("__identifier").into(),
                value: self.value(kind, &field["__value"], layer)?,
            })
        };
        owner.list("fieldInstances").iter().filter_map(property).collect()
    }

    fn value(&mut self, kind: &str, value: &Json, layer: &Json) -> Option<Value> {
        Some(match (kind, value) {
            (_, Json::Null) => return None,
            (_, Json::Bool(flag)) => Value::Flag(*flag),
            (_, Json::Number(number)) => Value::Number(number.as_f64()?),
            (_, Json::Array(list)) => {
                let values = list.iter().filter_map(|value| self.value(kind, value, layer));
                Value::Group(values.map(|value| Property { name: String::new(), value }).collect())
            }
            ("Color", Json::String(text)) => Value::Color(color_of(text)?),
            ("FilePath", Json::String(path)) => {
                Value::Text(self.links.name_file(self.links.name, path))
            }
            (_, Json::String(text)) => Value::Text(text.clone()),
            ("Point", _) => {
                let middle = (value.pair("cx", "cy") + 0.5) * layer.number_or("__gridSize", 1.0);
                Value::Point((offset_of(layer) + middle).into())
            }
            ("EntityRef", _) => Value::Number(self.id(value.text("entityIid")).into()),
            (_, Json::Object(members)) => {
                let member = |(name, value): (&String, _)| {
                    Some(Property { name: name.clone(), value: self.value("", value, layer)? })
                };
                Value::Group(members.iter().filter_map(member).collect())
            }
        })
    }
}
