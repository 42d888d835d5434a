//! An `.aseprite` file: its frames are flattened, trimmed and packed, and equal ones are stored once.

use super::layers::Document;
use super::{Tag, slice};
use crate::Shelves;
use crate::atlas::{Atlas, Frame};
use crate::import::Picture;
use crate::import::editors::Links;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::tags::AnimationDirection::{
    PingPong, PingPongReverse, Reverse,
};
use glam::{UVec2, uvec2, vec2};
use image::{RgbaImage, imageops};
use std::collections::BTreeMap;

/// What every GPU can hold. A larger frame gets a larger page.
const PAGE_SIDE: u32 = 2048;

/// The picture that a map means when it takes such a file as a tileset.
pub(in crate::import) fn first_frame(bytes: &[u8]) -> Result<RgbaImage, String> {
    Document::read(bytes)?.flatten(0)
}

pub(in crate::import) fn import(links: &mut Links, bytes: &[u8]) -> Result<Atlas, String> {
    let document = Document::read(bytes)?;
    let mut atlas = Atlas { pixelated: true, ..Atlas::default() };
    add_tags_and_slices(&mut atlas, &document)?;
    // Each distinct picture by its height, width and pixels, with the frames that show it.
    let mut pictures: BTreeMap<(u32, u32, Vec<u8>), Vec<usize>> = BTreeMap::new();
    for (index, fields) in document.file.frames.iter().enumerate() {
        let whole = document.flatten(index)?;
        // A nine-slice is cut from the frame as it was drawn.
        let (offset, size) = if atlas.slices.is_empty() {
            painted_area(&whole)
        } else {
            (UVec2::ZERO, document.size)
        };
        let part = imageops::crop_imm(&whole, offset.x, offset.y, size.x, size.y).to_image();
        pictures.entry((size.y, size.x, part.into_raw())).or_default().push(index);
        atlas.frames.push(Frame {
            size: narrow(size),
            offset: narrow(offset),
            whole: narrow(document.size),
            pivot: [0.5; 2],
            milliseconds: fields.duration.into(),
            ..Frame::default()
        });
    }
    let mut shelves = Shelves::new(document.size.max_element().next_power_of_two().max(PAGE_SIDE));
    let places: Vec<_> = pictures
        .keys()
        .rev()
        .map(|&(height, width, _)| shelves.place(uvec2(width, height)))
        .collect();
    let mut pages: Vec<_> =
        shelves.pages.iter().map(|size| RgbaImage::new(size.x, size.y)).collect();
    for (((height, width, pixels), frames), (page, corner)) in
        pictures.into_iter().rev().zip(places)
    {
        let part =
            RgbaImage::from_raw(width, height, pixels).expect("it was an image of this size");
        imageops::replace(&mut pages[page], &part, corner.x.into(), corner.y.into());
        for index in frames {
            atlas.frames[index].image = page as u32;
            atlas.frames[index].corner = narrow(corner);
        }
    }
    for (index, page) in pages.into_iter().enumerate() {
        let name = format!("{}#{index}", links.name);
        links.made_images.insert(name.clone(), Picture::from_pixels(page.into()).bytes);
        atlas.images.push(name);
    }
    Ok(atlas)
}

fn narrow(pair: UVec2) -> [u16; 2] {
    pair.to_array().map(|length| length as u16)
}

/// The corner and size of what is not clear, with a clear pixel around it for a smooth edge.
fn painted_area(image: &RgbaImage) -> (UVec2, UVec2) {
    let painted = image
        .enumerate_pixels()
        .filter(|(_, _, pixel)| pixel[3] > 0)
        .map(|(x, y, _)| (uvec2(x, y), uvec2(x, y)));
    let Some((min, max)) = painted.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
        return (UVec2::ZERO, UVec2::ONE);
    };
    let corner = min.saturating_sub(UVec2::ONE);
    (corner, (max + 2).min(image.dimensions().into()) - corner)
}

fn add_tags_and_slices(atlas: &mut Atlas, document: &Document) -> Result<(), String> {
    let frame_count = document.file.frames.len();
    for chunk in document.file.frames.iter().flat_map(|frame| &frame.chunks) {
        match chunk {
            Chunk::Tags(chunk) => {
                for tag in &chunk.tags {
                    let tag = Tag {
                        name: tag.name,
                        frames: (*tag.frames.start()).into()..=(*tag.frames.end()).into(),
                        reversed: matches!(tag.animation_direction, Reverse | PingPongReverse),
                        bounces: matches!(tag.animation_direction, PingPong | PingPongReverse),
                        repeats: tag.animation_repeat.into(),
                    };
                    atlas.clips.push(tag.clip(frame_count)?);
                }
            }
            Chunk::Slice(chunk) => {
                for key in
                    chunk.slice_keys.iter().filter(|key| (key.frame_number as usize) < frame_count)
                {
                    let area = [key.x as f32, key.y as f32, key.width as f32, key.height as f32];
                    let middle = key
                        .nine_patch
                        .as_ref()
                        .map(|it| [it.x as f32, it.y as f32, it.width as f32, it.height as f32]);
                    let pivot =
                        key.pivot.as_ref().map(|pivot| vec2(pivot.x as f32, pivot.y as f32));
                    atlas.slices.push(slice(chunk.name, key.frame_number, area, middle, pivot));
                }
            }
            _ => {}
        }
    }
    Ok(())
}
