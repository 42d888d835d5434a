//! What a game can name in a map, a sprite file or a JSON config.

use super::number;
use crescent_assets::atlas::Atlas;
use crescent_assets::config::Item;
use crescent_assets::import::{EditorFile, Folder, Imported, import_editor_file};
use crescent_assets::level::{self, Layer, Level, Levels, Object, Property};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

/// A map that is in no game yet often has its tilesets in a folder beside its own, so it may link that far.
pub fn import(folder: &Folder, name: &str, bytes: &[u8]) -> crescent_assets::Result<EditorFile> {
    import_editor_file(folder, name, bytes).or_else(|error| {
        let wider = folder.above(name);
        wider.and_then(|(folder, name)| import_editor_file(&folder, &name, bytes).ok()).ok_or(error)
    })
}

pub fn describe(file: &EditorFile) -> Value {
    let mut description = match &file.imported {
        Imported::Levels(all) => {
            let levels: Value = all.levels.iter().map(|level| describe_level(all, level)).collect();
            json!({ "kind": "level", "levels": levels })
        }
        Imported::Atlas(atlas) => describe_atlas(atlas),
        Imported::Config(items) => json!({ "kind": "config", "keys": top_keys(items) }),
    };
    description["needs"] = file.image_files.iter().chain(&file.parts).cloned().collect();
    description["warnings"] = json!(file.warnings);
    description
}

fn numbers<const N: usize>(values: [f32; N]) -> Value {
    values.into_iter().map(number).collect()
}

fn top_keys(items: &[Item]) -> Vec<&str> {
    let next = |&at: &usize| Some(at + 1 + items.get(at)?.holds as usize);
    let keys = std::iter::successors(Some(1), next).map_while(|at| items.get(at));
    keys.map(|item| item.key.as_str()).filter(|key| !key.is_empty()).collect()
}

fn describe_level(all: &Levels, level: &Level) -> Value {
    json!({
        "name": level.name,
        "min": numbers(level.bounds[0]),
        "max": numbers(level.bounds[1]),
        "properties": properties(&level.properties),
        "layers": level.layers.iter().map(|layer| describe_layer(all, layer)).collect::<Value>(),
    })
}

fn describe_layer(all: &Levels, layer: &Layer) -> Value {
    let cells = layer.grid.cells.iter().chain(layer.loose.iter().map(|(_, cell)| cell));
    let (mut count, mut shaped, mut classes) = (0, 0, BTreeMap::<&str, u32>::new());
    for tile in cells.filter_map(|cell| all.tiles.get(cell.tile()?)) {
        count += 1;
        shaped += u32::from(!tile.shapes.is_empty());
        *classes.entry(&tile.class).or_default() += 1;
    }
    classes.remove("");
    let mut description = json!({
        "name": layer.name,
        "groups": layer.groups,
        "visible": layer.visible,
        "parallax": numbers(layer.parallax),
        "properties": properties(&layer.properties),
        "tiles": count,
        "objects": layer.objects.iter().map(describe_object).collect::<Value>(),
    });
    if !layer.grid.cells.is_empty() {
        description["cells"] = json!(layer.grid.size);
        description["cell_size"] = numbers(layer.grid.cell_size);
        description["isometric"] = json!(layer.grid.isometric);
        description["tiles_with_shapes"] = json!(shaped);
        description["tile_classes"] = json!(classes);
    }
    description
}

fn describe_object(object: &Object) -> Value {
    json!({
        "id": object.id,
        "name": object.name,
        "class": object.class,
        "corner": numbers(object.corner),
        "size": numbers(object.size),
        "properties": properties(&object.properties),
    })
}

fn properties(list: &[Property]) -> Value {
    list.iter().map(|it| (it.name.clone(), value(&it.value))).collect::<Map<_, _>>().into()
}

fn value(given: &level::Value) -> Value {
    match given {
        level::Value::Flag(flag) => json!(flag),
        level::Value::Number(number) => json!(number),
        level::Value::Text(text) => json!(text),
        level::Value::Color(color) => json!(format!("#{:08x}", u32::from_be_bytes(*color))),
        level::Value::Point(point) => numbers(*point),
        level::Value::Group(list) if list.iter().all(|it| it.name.is_empty()) => {
            list.iter().map(|it| value(&it.value)).collect()
        }
        level::Value::Group(members) => properties(members),
    }
}

fn describe_atlas(atlas: &Atlas) -> Value {
    let clips = atlas.clips.iter().map(|clip| {
        let milliseconds = clip.frames.iter().map(|&frame| f64::from(atlas.frames[frame as usize].milliseconds));
        json!({ "name": clip.name, "frames": clip.frames, "seconds": milliseconds.sum::<f64>() / 1000.0, "loops": clip.loops })
    });
    let frames = atlas.frames.iter().map(|frame| json!({ "name": frame.name, "size": frame.whole, "milliseconds": frame.milliseconds }));
    let slices = atlas.slices.iter().map(|slice| {
        json!({ "name": slice.name, "frame": slice.first_frame, "area": numbers(slice.area), "borders": numbers(slice.borders) })
    });
    json!({
        "kind": "atlas",
        "clips": clips.collect::<Value>(),
        "frames": frames.collect::<Value>(),
        "slices": slices.collect::<Value>(),
    })
}
