//! Tiled's maps, as TMX or JSON. Errors here are a cause and a fix, for the caller to put after a name.

mod cells;
mod objects;
mod properties;
mod tilesets;
mod xml;

use super::editors::Links;
use super::json::{self, Keys, color_of};
use super::level_parts::{CellCount, loose_picture};
use crate::level::{Cell, Grid, Layer, Level, Levels};
use glam::{IVec2, UVec2, Vec2, Vec4, uvec2, vec2};
use objects::Template;
use serde_json::Value;
use std::collections::BTreeMap;
use std::rc::Rc;
use tilesets::Tilesets;

/// Any of Tiled's files, in the shape of its JSON.
pub(super) fn parse(bytes: &[u8]) -> Result<Value, String> {
    let text = json::text_of(bytes)?.trim_start();
    if text.starts_with('{') { json::parse(bytes) } else { xml::parse(text) }
}

/// Tiled 1.9 wrote `class` where the versions before and after it write `type`.
fn class_of(fields: &Value) -> &str {
    match fields.text("class") {
        "" => fields.text("type"),
        class => class,
    }
}

struct Importer<'a, 'b> {
    links: &'a mut Links<'b>,
    levels: Levels,
    layers: Vec<Layer>,
    cell_size: Vec2,
    isometric: bool,
    /// Where the grid's first corner lies.
    origin: Vec2,
    backwards: [bool; 2],
    cell_count: CellCount,
    tileset_count: usize,
    /// Places in `levels.tiles`, by tileset, id and whether it has more than its picture.
    tiles: BTreeMap<(usize, u32, bool), usize>,
    templates: BTreeMap<String, Rc<Template>>,
    /// The corners of the cells of an infinite map that are painted.
    painted: Option<[IVec2; 2]>,
}

pub(super) fn import(links: &mut Links, map: &Value) -> Result<Levels, String> {
    let isometric = match map.text("orientation") {
        "orthogonal" => false,
        "isometric" => true,
        "" => {
            return Err(
                "it is not a Tiled map; name the map's file, not a tileset or a template".into()
            );
        }
        other => {
            return Err(format!(
                "the map is {other}, and Crescent draws orthogonal and isometric ones; change its orientation in the map's properties"
            ));
        }
    };
    let (cell_size, size) = (map.pair("tilewidth", "tileheight"), map.pair("width", "height"));
    if cell_size.min_element() < 1.0 {
        return Err(
            "its tiles have no size; set their width and height in the map's properties".into()
        );
    }
    let (name, order) = (links.name, map.text("renderorder"));
    let mut importer = Importer {
        links,
        levels: Levels::default(),
        layers: Vec::new(),
        cell_size,
        isometric,
        origin: vec2(if isometric { size.y * cell_size.x / 2.0 } else { 0.0 }, 0.0),
        backwards: [order.starts_with("left"), order.ends_with("up")],
        cell_count: CellCount::default(),
        tileset_count: 0,
        tiles: BTreeMap::new(),
        templates: BTreeMap::new(),
        painted: None,
    };
    let tilesets = importer.tilesets(name, map.list("tilesets"))?;
    let root = Layer { visible: true, tint: [1.0; 4], parallax: [1.0; 2], ..Layer::default() };
    importer.add_layers(map, &tilesets, &root, Vec2::ZERO)?;
    let [first, end] =
        importer.painted.map_or([Vec2::ZERO, size], |corners| corners.map(|it| it.as_vec2()));
    let corners = [first, vec2(first.x, end.y), vec2(end.x, first.y), end]
        .map(|cell| importer.corner_of(cell));
    let level = Level {
        name: name.into(),
        world_position: [0.0; 2],
        bounds: [Vec2::min, Vec2::max]
            .map(|pick| corners.into_iter().fold(corners[0], pick).into()),
        background: color_of(map.text("backgroundcolor")),
        parallax_origin: map.pair("parallaxoriginx", "parallaxoriginy").into(),
        properties: properties::read(importer.links, name, map),
        layers: importer.layers,
    };
    Ok(Levels { levels: vec![level], ..importer.levels })
}

impl Importer<'_, '_> {
    fn corner_of(&self, cell: Vec2) -> Vec2 {
        match self.isometric {
            true => self.origin + vec2(cell.x - cell.y, cell.x + cell.y) * self.cell_size / 2.0,
            false => cell * self.cell_size,
        }
    }

    /// Where an object's X and Y lie. On an isometric map they run along the grid, a cell for each tile's height.
    fn project(&self, point: Vec2) -> Vec2 {
        if self.isometric { self.corner_of(point / self.cell_size.y) } else { point }
    }

    /// Adds the layers of a map or a group, which `group` and `offset` sum up with all the groups around it.
    fn add_layers(
        &mut self,
        holder: &Value,
        tilesets: &Tilesets,
        group: &Layer,
        offset: Vec2,
    ) -> Result<(), String> {
        for fields in holder.list("layers") {
            let offset = offset + fields.pair("offsetx", "offsety");
            let mut layer = self.bare_layer(fields, group);
            let filled = match fields.text("type") {
                "group" => {
                    layer.groups.push(layer.name.clone());
                    self.add_layers(fields, tilesets, &layer, offset)?;
                    self.check_mode(fields);
                    continue;
                }
                "tilelayer" => self.fill_grid(&mut layer.grid, fields, tilesets, offset),
                "objectgroup" => self.fill_objects(&mut layer, fields, tilesets, offset),
                "imagelayer" => self.fill_image(&mut layer, fields, offset),
                other => {
                    Err(format!("its type \"{other}\" is unknown; save the map again from Tiled"))
                }
            };
            filled.map_err(|cause| format!("the layer \"{}\": {cause}", layer.name))?;
            let cells =
                layer.grid.cells.iter().chain(layer.objects.iter().map(|object| &object.tile));
            if cells.copied().any(|cell| cell != Cell::default()) || !layer.loose.is_empty() {
                self.check_mode(fields);
            }
            self.layers.push(layer);
        }
        Ok(())
    }

    fn check_mode(&mut self, layer: &Value) {
        let (name, mode) = (layer.text("name"), layer.text("mode"));
        if !matches!(mode, "" | "normal" | "add") {
            self.links.warn(&format!("the layer \"{name}\" blends by \"{mode}\", and is drawn as a normal one; use Normal or Add"));
        }
    }

    fn bare_layer(&mut self, fields: &Value, group: &Layer) -> Layer {
        let (name, mode) = (fields.text("name"), fields.text("mode"));
        let color =
            fields.text("tintcolor").strip_prefix('#').and_then(color_of).unwrap_or([255; 4]);
        let mut tint = Vec4::from(color.map(f32::from)) / 255.0 * Vec4::from(group.tint);
        tint.w *= fields.number_or("opacity", 1.0);
        let parallax = vec2(fields.number_or("parallaxx", 1.0), fields.number_or("parallaxy", 1.0));
        let mut properties = group.properties.clone();
        properties::merge(&mut properties, properties::read(self.links, self.links.name, fields));
        Layer {
            name: name.into(),
            groups: group.groups.clone(),
            visible: group.visible && fields.flag("visible", true),
            additive: group.additive || mode == "add",
            tint: tint.into(),
            parallax: (parallax * Vec2::from(group.parallax)).into(),
            properties,
            ..Layer::default()
        }
    }

    fn fill_grid(
        &mut self,
        grid: &mut Grid,
        layer: &Value,
        tilesets: &Tilesets,
        offset: Vec2,
    ) -> Result<(), String> {
        let is_infinite = layer.get("chunks").is_some()
            || layer.text("data").trim().is_empty() && layer.list("data").is_empty();
        let chunks = if is_infinite { layer.list("chunks") } else { std::slice::from_ref(layer) };
        let area = |chunk: &Value| {
            let first = if is_infinite {
                chunk.pair("x", "y").clamp(Vec2::splat(-1e8), Vec2::splat(1e8)).as_ivec2()
            } else {
                IVec2::ZERO
            };
            (first, uvec2(chunk.count("width"), chunk.count("height")).min(UVec2::splat(1 << 30)))
        };
        let first = chunks.iter().map(|chunk| area(chunk).0).reduce(IVec2::min).unwrap_or_default();
        let end = chunks
            .iter()
            .map(area)
            .map(|(corner, size)| corner + size.as_ivec2())
            .fold(first, IVec2::max);
        let size = (end - first).as_uvec2();
        *grid = Grid {
            origin: (self.origin + offset).into(),
            cell_size: self.cell_size.into(),
            isometric: self.isometric,
            backwards: self.backwards,
            first: first.into(),
            size: size.into(),
            cells: self.cell_count.empty_cells(size)?,
        };
        // Neighbours are often alike.
        let mut last = (0, Cell::default());
        for chunk in chunks {
            let (corner, extent) = area(chunk);
            let ids = cells::global_ids(layer, &chunk["data"], extent.element_product() as usize)?;
            for (id, index) in ids.into_iter().zip(0..).filter(|(id, _)| id << 4 != 0) {
                let at = corner + uvec2(index % extent.x, index / extent.x).as_ivec2();
                if last.0 != id {
                    let cell = self
                        .cell(tilesets, id)
                        .map_err(|cause| format!("at column {}, row {}, {cause}", at.x, at.y))?;
                    last = (id, cell.0);
                }
                let place = (at - first).as_uvec2();
                grid.cells[(place.y * size.x + place.x) as usize] = last.1;
                if is_infinite {
                    let [min, max] = self.painted.unwrap_or([at, at]);
                    self.painted = Some([min.min(at), max.max(at + 1)]);
                }
            }
        }
        Ok(())
    }

    fn fill_objects(
        &mut self,
        layer: &mut Layer,
        fields: &Value,
        tilesets: &Tilesets,
        offset: Vec2,
    ) -> Result<(), String> {
        let mut listed: Vec<&Value> = fields.list("objects").iter().collect();
        if fields.text("draworder") != "index" {
            let depth = |object: &Value| self.project(object.pair("x", "y")).y;
            listed.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
        }
        for object in listed {
            let made = self.object(object, tilesets, offset);
            layer
                .objects
                .push(made.map_err(|cause| format!("object {}: {cause}", object.count("id")))?);
        }
        Ok(())
    }

    fn fill_image(
        &mut self,
        layer: &mut Layer,
        fields: &Value,
        offset: Vec2,
    ) -> Result<(), String> {
        if fields.text("image").is_empty() {
            return Ok(());
        }
        let clear = color_of(fields.text("transparentcolor"));
        let linked = self.links.image(self.links.name, fields.text("image"), clear)?;
        let (top_left, size) = (offset + fields.pair("x", "y"), linked.size.as_vec2());
        let whole = [0.0, 0.0, size.x, size.y];
        layer.loose.push(loose_picture(&mut self.levels, &linked.name, whole, top_left, size));
        layer.repeats = [fields.flag("repeatx", false), fields.flag("repeaty", false)];
        Ok(())
    }
}
