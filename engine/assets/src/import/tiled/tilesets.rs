//! Tilesets, and the tiles of them that a map uses.

use super::{Importer, class_of, objects, parse, properties};
use crate::import::editors::LinkedImage;
use crate::import::json::{Keys, color_of};
use crate::import::level_parts::{convex_parts, image_place};
use crate::level::{Cell, Tile};
use glam::{Vec2, uvec2, vec2};
use serde_json::Value;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A global id's top four bits are flips; the lowest of them is for hexagonal maps.
const ID_BITS: u32 = (1 << 28) - 1;

pub(super) struct Tileset {
    /// The file that its links start from.
    file: String,
    /// Tells it from the others of this import.
    number: usize,
    pub fields: Value,
    /// A collection of images has none.
    sheet: Option<LinkedImage>,
    /// The place in `fields["tiles"]` of each tile that has an entry.
    entries: BTreeMap<u32, usize>,
}

/// The tilesets of a map or a template, each with its first global id.
pub(super) type Tilesets = Vec<(u32, Rc<Tileset>)>;

impl Tileset {
    fn entry(&self, id: u32) -> &Value {
        self.entries.get(&id).map_or(&Value::Null, |&place| &self.fields["tiles"][place])
    }

    /// X, Y, width and height of a tile on the sheet. Tiled too goes by the image as it is now.
    fn place_on_sheet(&self, sheet: &LinkedImage, id: u32) -> Result<[f32; 4], String> {
        let size = self.fields.pair("tilewidth", "tileheight").max(Vec2::ONE);
        let (margin, spacing) =
            (self.fields.count("margin") as f32, self.fields.count("spacing") as f32);
        let fit = ((sheet.size.as_vec2() - margin + spacing) / (size + spacing)).as_uvec2();
        if id >= fit.x * fit.y {
            return Err(format!(
                "tile {id} is past the end of the tileset \"{}\", whose image holds {}; repaint it in Tiled, or restore the image",
                self.fields.text("name"),
                fit.x * fit.y
            ));
        }
        let corner = uvec2(id % fit.x, id / fit.x).as_vec2() * (size + spacing) + margin;
        Ok([corner.x, corner.y, size.x, size.y])
    }
}

impl Importer<'_, '_> {
    /// Reads the tilesets that the file `from` lists.
    pub(super) fn tilesets(&mut self, from: &str, listed: &[Value]) -> Result<Tilesets, String> {
        let mut tilesets = Tilesets::new();
        for reference in listed {
            let name = [reference.text("source"), reference.text("name")]
                .into_iter()
                .find(|name| !name.is_empty());
            let tileset = self.tileset(from, reference);
            let tileset = tileset.map_err(|cause| {
                format!("the tileset \"{}\": {cause}", name.unwrap_or_default())
            })?;
            tilesets.push((reference.count("firstgid"), tileset));
        }
        tilesets.sort_by_key(|(first, _)| *first);
        Ok(tilesets)
    }

    fn tileset(&mut self, from: &str, reference: &Value) -> Result<Rc<Tileset>, String> {
        let (file, fields) = match reference.text("source") {
            "" => (from.to_owned(), reference.clone()),
            // Tiled's own tiles for automapping rules, which no game draws.
            source if source.starts_with(":/") => (from.to_owned(), Value::Null),
            source => self.links.part(from, source, parse)?,
        };
        let sheet = match fields.text("image") {
            "" => None,
            path => {
                Some(self.links.image(&file, path, color_of(fields.text("transparentcolor")))?)
            }
        };
        let entries =
            fields.list("tiles").iter().zip(0..).map(|(tile, place)| (tile.count("id"), place));
        let entries = entries.collect();
        self.tileset_count += 1;
        Ok(Rc::new(Tileset { file, number: self.tileset_count, fields, sheet, entries }))
    }

    /// The cell for a global id that is not 0, and the tileset that it comes from.
    pub(super) fn cell<'a>(
        &mut self,
        tilesets: &'a Tilesets,
        global_id: u32,
    ) -> Result<(Cell, &'a Tileset), String> {
        let id = global_id & ID_BITS;
        let (first, tileset) = tilesets.iter().rfind(|(first, _)| *first <= id).ok_or_else(|| {
            format!("tile {id} is in none of the map's tilesets; add its tileset in Tiled, or repaint it")
        })?;
        Ok((Cell::new(self.tile(tileset, id - first, true)?, global_id >> 29), tileset))
    }

    /// A tile's place among those exported. The frames of an animation are added as still pictures.
    fn tile(&mut self, tileset: &Tileset, id: u32, is_whole: bool) -> Result<usize, String> {
        let key = (tileset.number, id, is_whole);
        if let Some(&known) = self.tiles.get(&key) {
            return Ok(known);
        }
        let (mut tile, entry) = (self.picture(tileset, id)?, tileset.entry(id));
        if is_whole {
            tile.class = class_of(entry).into();
            tile.properties = properties::read(self.links, &tileset.file, entry);
            for frame in entry.list("animation") {
                let shown = self.tile(tileset, frame.count("tileid"), false)?;
                tile.frames.push((shown as u32, frame.count("duration").min(3_600_000)));
            }
            let scale = Vec2::from(tile.size) / vec2(tile.source[2], tile.source[3]);
            for shape in entry["objectgroup"].list("objects") {
                let outline: Vec<Vec2> =
                    objects::outline(shape).iter().map(|point| point * scale).collect();
                tile.shapes.extend(convex_parts(&outline)?);
            }
        }
        self.levels.tiles.push(tile);
        self.tiles.insert(key, self.levels.tiles.len() - 1);
        Ok(self.levels.tiles.len() - 1)
    }

    fn picture(&mut self, tileset: &Tileset, id: u32) -> Result<Tile, String> {
        let (entry, fields) = (tileset.entry(id), &tileset.fields);
        let (image, source) = match (&tileset.sheet, entry.text("image")) {
            (Some(sheet), _) => (sheet.clone(), tileset.place_on_sheet(sheet, id)?),
            (None, "") => {
                let name = fields.text("name");
                return Err(format!(
                    "the tileset \"{name}\" has no tile {id}; repaint it in Tiled"
                ));
            }
            (None, path) => {
                let image = self.links.image(&tileset.file, path, None)?;
                let (corner, whole) = (entry.pair("x", "y"), image.size.as_vec2());
                let size =
                    vec2(entry.number_or("width", whole.x), entry.number_or("height", whole.y))
                        .max(Vec2::ONE);
                (image, [corner.x, corner.y, size.x, size.y])
            }
        };
        let (mut size, mut offset) =
            (vec2(source[2], source[3]), fields["tileoffset"].pair("x", "y"));
        if fields.text("tilerendersize") == "grid" {
            let mut scale = self.cell_size / size;
            if fields.text("fillmode") == "preserve-aspect-fit" {
                scale = Vec2::splat(scale.min_element());
            }
            size *= scale;
            offset = offset * scale + (self.cell_size - size) * vec2(0.5, -0.5);
        }
        let image = Some(image_place(&mut self.levels, &image.name));
        Ok(Tile {
            id,
            image,
            source,
            color: [255; 4],
            size: size.into(),
            offset: offset.into(),
            ..Tile::default()
        })
    }
}
