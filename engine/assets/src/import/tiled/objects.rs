//! Objects, and the templates that they come from.

use super::tilesets::Tilesets;
use super::{Importer, class_of, parse, properties};
use crate::import::json::{Keys, color_of};
use crate::import::level_parts::{convex_parts, pairs};
use crate::level::{Object, Property, Text};
use glam::{Vec2, vec2};
use serde_json::Value;
use std::f32::consts::TAU;
use std::rc::Rc;

/// An ellipse or a capsule collides as a polygon with this many corners.
const ROUND_CORNERS: u32 = 16;

pub(super) struct Template {
    object: Value,
    tilesets: Tilesets,
    properties: Vec<Property>,
}

fn rotation_of(object: &Value) -> f32 {
    object.number("rotation").to_radians()
}

/// The corners of a polygon or a line, from the object's position.
fn corners(object: &Value) -> Vec<Vec2> {
    let points = object.list("polygon").iter().chain(object.list("polyline"));
    points.map(|point| point.pair("x", "y")).collect()
}

fn box_outline(size: Vec2) -> Vec<Vec2> {
    vec![Vec2::ZERO, vec2(size.x, 0.0), size, vec2(0.0, size.y)]
}

/// The outline of an object's area, from its position and before it is turned. A line has none.
fn local_outline(object: &Value) -> Vec<Vec2> {
    let half = object.pair("width", "height") / 2.0;
    let radii = match (object.flag("ellipse", false), object.flag("capsule", false)) {
        _ if object.get("polyline").is_some() => return Vec::new(),
        _ if object.get("polygon").is_some() => return corners(object),
        (true, _) => half,
        (_, true) => Vec2::splat(half.min_element()),
        _ => return box_outline(half * 2.0),
    };
    let way = |index: u32| Vec2::from_angle((index as f32 + 0.5) * TAU / ROUND_CORNERS as f32);
    (0..ROUND_CORNERS)
        .map(way)
        .map(|way| half + way * radii + way.signum() * (half - radii))
        .collect()
}

/// The outline of a shape in a tile's collision editor.
pub(super) fn outline(object: &Value) -> Vec<Vec2> {
    let (position, turn) = (object.pair("x", "y"), Vec2::from_angle(rotation_of(object)));
    local_outline(object).into_iter().map(|point| position + turn.rotate(point)).collect()
}

fn text_of(text: &Value) -> Text {
    let share = |key| match text.text(key) {
        "center" => 0.5,
        "right" | "bottom" => 1.0,
        _ => 0.0,
    };
    Text {
        words: text.text("text").into(),
        size: text.number_or("pixelsize", 16.0),
        color: color_of(text.text("color")).unwrap_or([0, 0, 0, 255]),
        anchor: [share("halign"), share("valign")],
        wraps: text.flag("wrap", false),
    }
}

impl Importer<'_, '_> {
    fn template(&mut self, path: &str) -> Result<Rc<Template>, String> {
        if let Some(known) = self.templates.get(path) {
            return Ok(known.clone());
        }
        let (file, fields) = self.links.part(self.links.name, path, parse)?;
        let template = Rc::new(Template {
            tilesets: self
                .tilesets(&file, fields.get("tileset").map_or(&[], std::slice::from_ref))?,
            properties: properties::read(self.links, &file, &fields["object"]),
            object: fields["object"].clone(),
        });
        self.templates.insert(path.into(), template.clone());
        Ok(template)
    }

    /// An object of a layer that is moved by `offset`.
    pub(super) fn object(
        &mut self,
        own: &Value,
        tilesets: &Tilesets,
        offset: Vec2,
    ) -> Result<Object, String> {
        let path = own.text("template");
        let template = if path.is_empty() { None } else { Some(self.template(path)?) };
        let mut fields =
            template.as_ref().and_then(|it| it.object.as_object().cloned()).unwrap_or_default();
        fields.extend(own.as_object().cloned().unwrap_or_default());
        let fields = Value::Object(fields);
        let mut object = Object {
            id: own.count("id"),
            name: fields.text("name").into(),
            class: class_of(&fields).into(),
            visible: fields.flag("visible", true),
            rotation: rotation_of(&fields),
            text: fields.get("text").map(text_of),
            ..Object::default()
        };
        let position = self.project(fields.pair("x", "y")) + offset;
        if fields.count("gid") == 0 {
            self.place_shape(&mut object, &fields, position)?;
        } else {
            let inherited = template.as_ref().filter(|_| own.get("gid").is_none());
            self.place_tile(
                &mut object,
                &fields,
                inherited.map_or(tilesets, |it| &it.tilesets),
                position,
            )?;
        }
        if let Some(template) = template {
            properties::merge(&mut object.properties, template.properties.clone());
        }
        properties::merge(
            &mut object.properties,
            properties::read(self.links, self.links.name, own),
        );
        Ok(object)
    }

    fn place_shape(
        &self,
        object: &mut Object,
        fields: &Value,
        position: Vec2,
    ) -> Result<(), String> {
        let turn = Vec2::from_angle(object.rotation);
        let place = |points: Vec<Vec2>| -> Vec<Vec2> {
            let along = |point| self.project(point) - self.project(Vec2::ZERO);
            points.into_iter().map(|point| position + turn.rotate(along(point))).collect()
        };
        let (points, outline) = (place(corners(fields)), place(local_outline(fields)));
        object.points = pairs(&points);
        object.shapes = convex_parts(&outline)?;
        object.corner = position.into();
        object.size = fields.pair("width", "height").into();
        // What is no rectangle on screen is given the upright one around it.
        if !points.is_empty() || self.isometric && object.text.is_none() {
            let all = || points.iter().chain(&outline).copied();
            let min = all().reduce(Vec2::min).unwrap_or(position);
            object.corner = min.into();
            object.size = (all().fold(min, Vec2::max) - min).into();
            object.rotation = 0.0;
        }
        Ok(())
    }

    fn place_tile(
        &mut self,
        object: &mut Object,
        fields: &Value,
        tilesets: &Tilesets,
        position: Vec2,
    ) -> Result<(), String> {
        let (cell, tileset) = self.cell(tilesets, fields.count("gid"))?;
        let tile = &self.levels.tiles[cell.tile().expect("the cell was just made")];
        let (natural, given) =
            (vec2(tile.source[2], tile.source[3]), fields.pair("width", "height"));
        let frame = if given.min_element() > 0.0 { given } else { natural };
        let anchor = match tileset.fields.text("objectalignment") {
            "topleft" => vec2(0.0, 0.0),
            "top" => vec2(0.5, 0.0),
            "topright" => vec2(1.0, 0.0),
            "left" => vec2(0.0, 0.5),
            "center" => vec2(0.5, 0.5),
            "right" => vec2(1.0, 0.5),
            "bottomleft" => vec2(0.0, 1.0),
            "bottom" => vec2(0.5, 1.0),
            "bottomright" => vec2(1.0, 1.0),
            _ => vec2(if self.isometric { 0.5 } else { 0.0 }, 1.0),
        };
        let size = match tileset.fields.text("fillmode") {
            "preserve-aspect-fit" => natural * (frame / natural).min_element(),
            _ => frame,
        };
        let shift = tileset.fields["tileoffset"].pair("x", "y") * size / natural;
        let turn = Vec2::from_angle(object.rotation);
        let corner = position + turn.rotate(shift + (frame - size) / 2.0 - frame * anchor);
        let outlines = match tile.shapes.is_empty() {
            true => vec![box_outline(size)],
            false => {
                let place = |point: &[f32; 2]| {
                    (cell.flipped(Vec2::from(*point) / Vec2::from(tile.size) - 0.5) + 0.5) * size
                };
                tile.shapes.iter().map(|shape| shape.iter().map(place).collect()).collect()
            }
        };
        let place = |outline: Vec<Vec2>| {
            outline.into_iter().map(|point| (corner + turn.rotate(point)).into()).collect()
        };
        object.shapes = outlines.into_iter().map(place).collect();
        object.corner = corner.into();
        object.size = size.into();
        object.tile = cell;
        object.properties.clone_from(&tile.properties);
        if object.class.is_empty() {
            object.class.clone_from(&tile.class);
        }
        Ok(())
    }
}
