//! The JSON that Aseprite and TexturePacker write beside an image, as a hash or as an array.

use super::{Tag, slice};
use crate::atlas::{Atlas, Clip, Frame};
use crate::import::editors::Links;
use crate::import::json::Keys;
use crate::import::json_config;
use glam::{UVec2, Vec2, uvec2};
use serde_json::Value;
use std::collections::BTreeMap;

/// A frame's time where the sheet gives none, as in Aseprite.
const USUAL_MILLISECONDS: f32 = 100.0;

pub(in crate::import) fn import(
    links: &mut Links,
    sheet: &Value,
    text: &str,
) -> Result<Atlas, String> {
    let meta = &sheet["meta"];
    let pixelated = ["aseprite", "libresprite", "piskel"]
        .iter()
        .any(|app| meta.text("app").to_lowercase().contains(app));
    let mut atlas = Atlas { pixelated, ..Atlas::default() };
    let mut pages: Vec<_> =
        sheet.list("textures").iter().map(|page| (page.text("image"), &page["frames"])).collect();
    if pages.is_empty() {
        pages.push((meta.text("image"), &sheet["frames"]));
    }
    for (path, frames) in pages {
        // Aseprite may write the whole path of the image that it put beside the sheet.
        let beside =
            path.rsplit(['/', '\\']).next().filter(|_| path.starts_with('/') || path.contains(':'));
        let image = links.image(links.name, beside.unwrap_or(path), None)?;
        let listed = match frames {
            Value::Array(list) => {
                list.iter().map(|frame| (frame.text("filename").to_owned(), frame)).collect()
            }
            _ => frame_names(text)
                .into_iter()
                .map(|name| (name.clone(), &frames[name]))
                .collect::<Vec<_>>(),
        };
        for (name, fields) in listed {
            atlas.frames.push(Frame {
                image: atlas.images.len() as u32,
                ..frame(name, fields, image.size)?
            });
        }
        atlas.images.push(image.name);
    }
    if atlas.frames.is_empty() {
        return Err("it has no frames; export the sheet again".into());
    }
    add_clips(&mut atlas, sheet)?;
    for fields in meta.list("slices") {
        for key in fields
            .list("keys")
            .iter()
            .filter(|key| (key.count("frame") as usize) < atlas.frames.len())
        {
            let area = |area: &Value| ["x", "y", "w", "h"].map(|key| area.number(key));
            let pivot = key.get("pivot").map(|pivot| pivot.pair("x", "y"));
            atlas.slices.push(slice(
                fields.text("name"),
                key.count("frame"),
                area(&key["bounds"]),
                key.get("center").map(area),
                pivot,
            ));
        }
    }
    Ok(atlas)
}

/// The keys of `frames` in the file's order, which tags count by and a parsed object forgets.
fn frame_names(text: &str) -> Vec<String> {
    let items = json_config::import(text);
    let children = |parent: usize| {
        let (items, end) = (&items, parent + 1 + items[parent].holds as usize);
        let next = move |&at: &usize| items.get(at).map(|item| at + 1 + item.holds as usize);
        std::iter::successors(Some(parent + 1), next).take_while(move |&at| at < end)
    };
    let frames = children(0).find(|&at| items[at].key == "frames");
    frames.into_iter().flat_map(children).map(|at| items[at].key.clone()).collect()
}

fn frame(name: String, fields: &Value, image_size: UVec2) -> Result<Frame, String> {
    let pair = |key: &str, x, y| {
        uvec2(fields[key].count(x), fields[key].count(y)).min(UVec2::splat(65535))
    };
    let (corner, size, turned) =
        (pair("frame", "x", "y"), pair("frame", "w", "h"), fields.flag("rotated", false));
    let stored = if turned { uvec2(size.y, size.x) } else { size };
    if !fields["frame"].is_object() || (corner + stored).cmpgt(image_size).any() {
        return Err(format!(
            "the frame \"{name}\" lies outside its image of {} by {}; export the sheet and the image together",
            image_size.x, image_size.y
        ));
    }
    let pivot = fields
        .get("pivot")
        .or(fields.get("anchor"))
        .map_or(Vec2::splat(0.5), |it| it.pair("x", "y"));
    let narrow = |pair: UVec2| pair.to_array().map(|length| length as u16);
    Ok(Frame {
        name,
        image: 0,
        corner: narrow(corner),
        size: narrow(size),
        turned,
        offset: narrow(pair("spriteSourceSize", "x", "y")),
        whole: narrow(pair("sourceSize", "w", "h").max(size)),
        pivot: pivot.into(),
        milliseconds: fields.number_or("duration", USUAL_MILLISECONDS).min(3.6e6) as u32,
    })
}

fn add_clips(atlas: &mut Atlas, sheet: &Value) -> Result<(), String> {
    for tag in sheet["meta"].list("frameTags") {
        let direction = tag.text("direction");
        let tag = Tag {
            name: tag.text("name"),
            frames: tag.count("from")..=tag.count("to"),
            reversed: direction.ends_with("reverse"),
            bounces: direction.starts_with("pingpong"),
            repeats: tag.count("repeat"),
        };
        atlas.clips.push(tag.clip(atlas.frames.len())?);
    }
    let places: BTreeMap<&str, u32> =
        atlas.frames.iter().map(|frame| frame.name.as_str()).zip(0..).collect();
    for (name, frames) in sheet["animations"].as_object().into_iter().flatten() {
        let place = |frame: &Value| places.get(frame.as_str()?).copied();
        let frames: Option<Vec<u32>> = frames.as_array().into_iter().flatten().map(place).collect();
        let frames = frames.filter(|frames| !frames.is_empty());
        let frames = frames.ok_or_else(|| {
            format!(
                "the animation \"{name}\" names a frame that is missing; export the sheet again"
            )
        })?;
        atlas.clips.push(Clip { name: name.clone(), frames, loops: true });
    }
    if atlas.clips.is_empty() {
        atlas.clips = numbered_clips(&atlas.frames);
    }
    Ok(())
}

/// `run_1.png`, `run_2.png` and so on make the clip `run`.
fn numbered_clips(frames: &[Frame]) -> Vec<Clip> {
    let mut runs: BTreeMap<&str, Vec<(u64, u32)>> = BTreeMap::new();
    for (frame, place) in frames.iter().zip(0..) {
        let stem = frame
            .name
            .rsplit_once('.')
            .map_or(frame.name.as_str(), |(stem, _)| stem)
            .trim_end_matches(')');
        let name = stem.trim_end_matches(|c: char| c.is_ascii_digit());
        if let Ok(number) = stem[name.len()..].parse() {
            runs.entry(name.trim_end_matches([' ', '_', '-', '/', '.', '(']))
                .or_default()
                .push((number, place));
        }
    }
    let clip = |(name, mut run): (&str, Vec<(u64, u32)>)| {
        run.sort_unstable();
        Clip {
            name: name.into(),
            frames: run.into_iter().map(|(_, place)| place).collect(),
            loops: true,
        }
    };
    runs.into_iter().map(clip).collect()
}
