//! Flattens the visible layers of an Aseprite frame, as the editor's own export does.

use super::blending::blend;
use crate::import::picture::MOST_SIDE;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::palette::{Palette, create_palette};
use aseprite_loader::binary::raw_file::{RawFile, parse_raw_file};
use glam::{IVec2, UVec2, ivec2, uvec2};
use image::{Rgba, RgbaImage};
use std::io::Read;

const DAMAGED: &str = "it is cut short or damaged; save it again from Aseprite";
/// In all of a file's frames, and in any one cel.
const MOST_PIXELS: u64 = 1 << 27;

/// Bits of a layer's flags.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
/// Bits of the header's flags, which say whose opacity counts.
const LAYER_OPACITY: u32 = 1;
const GROUP_OPACITY: u32 = 2;

pub(super) struct Document<'a> {
    pub file: RawFile<'a>,
    pub size: UVec2,
    palette: Option<Palette>,
}

/// A layer, and the opacity that it shows with.
type Shown<'a> = (&'a LayerChunk<'a>, f32);

impl<'a> Document<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, String> {
        let file = parse_raw_file(bytes).map_err(|_| DAMAGED)?;
        let (size, count) =
            (uvec2(file.header.width.into(), file.header.height.into()), file.frames.len());
        if count != usize::from(file.header.frames) || size.min_element() == 0 {
            return Err(DAMAGED.into());
        }
        if size.max_element() > MOST_SIDE || u64::from(size.x * size.y) * count as u64 > MOST_PIXELS
        {
            return Err(format!(
                "it has {count} frames of {} by {}, and the limits are {MOST_SIDE} a side and 134 million pixels in all; make it smaller, or split it",
                size.x, size.y
            ));
        }
        let palette = match file.header.color_depth {
            ColorDepth::Indexed => {
                Some(create_palette(&file.header, &file.frames).map_err(|_| DAMAGED)?)
            }
            _ => None,
        };
        Ok(Self { file, size, palette })
    }

    fn layers(&self) -> Vec<Shown<'_>> {
        // The opacity of the group that is open at each depth.
        let (mut groups, mut layers) = (Vec::<f32>::new(), Vec::new());
        for chunk in &self.file.frames[0].chunks {
            let Chunk::Layer(layer) = chunk else { continue };
            groups.truncate(layer.child_level.into());
            let counts =
                if layer.layer_type == LayerType::Group { GROUP_OPACITY } else { LAYER_OPACITY };
            let own = match self.file.header.flags & counts {
                _ if layer.flags.bits() & (VISIBLE | REFERENCE) != VISIBLE => 0.0,
                0 => 1.0,
                _ => f32::from(layer.opacity) / 255.0,
            };
            let opacity = own * groups.last().unwrap_or(&1.0);
            groups.push(opacity);
            layers.push((layer, opacity));
        }
        layers
    }

    pub fn flatten(&self, frame: usize) -> Result<RgbaImage, String> {
        let (layers, mut image) = (self.layers(), RgbaImage::new(self.size.x, self.size.y));
        let mut cels: Vec<&CelChunk> = self.file.frames[frame].cels().collect();
        cels.sort_by_key(|cel| (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index));
        for mut cel in cels {
            if let CelContent::LinkedCel { frame_position } = cel.content {
                let linked = self.file.frames.get(usize::from(frame_position)).ok_or(DAMAGED)?;
                cel = linked
                    .cels()
                    .find(|other| other.layer_index == cel.layer_index)
                    .ok_or(DAMAGED)?;
            }
            let &(layer, opacity) = layers.get(usize::from(cel.layer_index)).ok_or(DAMAGED)?;
            if opacity == 0.0 {
                continue;
            }
            let (corner, opacity) =
                (ivec2(cel.x.into(), cel.y.into()), opacity * f32::from(cel.opacity) / 255.0);
            let pixels = self
                .pixels_of(cel, layer)
                .map_err(|cause| format!("the layer \"{}\": {cause}", layer.name))?;
            for (x, y, pixel) in pixels.enumerate_pixels() {
                let at = (corner + uvec2(x, y).as_ivec2()).as_uvec2();
                if let Some(under) = image.get_pixel_mut_checked(at.x, at.y) {
                    under.0 = blend(layer.blend_mode, under.0, pixel.0, opacity);
                }
            }
        }
        Ok(image)
    }

    fn pixels_of(&self, cel: &CelChunk, layer: &LayerChunk) -> Result<RgbaImage, &'static str> {
        match cel.content {
            CelContent::Image(ref image) => self.decode(
                uvec2(image.width.into(), image.height.into()),
                image.data,
                image.compressed,
                layer,
            ),
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                bitmask_tile_id,
                bitmask_x_flip,
                bitmask_y_flip,
                bitmask_diagonal_flip,
                data,
            } => {
                let cells = uvec2(width.into(), height.into());
                let (tiles, tile_size) = self.tileset(layer)?;
                let size = cells * tile_size;
                area(size)?;
                let ids = inflate(data, area(cells)? * 4)?;
                let ids = ids.as_chunks::<4>().0;
                Ok(RgbaImage::from_fn(size.x, size.y, |x, y| {
                    let (cell, mut at) =
                        (uvec2(x, y) / tile_size, (uvec2(x, y) % tile_size).as_ivec2());
                    let id = u32::from_le_bytes(ids[(cell.y * cells.x + cell.x) as usize]);
                    let flips = [bitmask_x_flip, bitmask_y_flip].map(|mask| id & mask != 0);
                    at = IVec2::select(flips.into(), tile_size.as_ivec2() - 1 - at, at);
                    if id & bitmask_diagonal_flip != 0 {
                        at = ivec2(at.y, at.x);
                    }
                    let row = (id & bitmask_tile_id)
                        .saturating_mul(tile_size.y)
                        .saturating_add(at.y as u32);
                    tiles.get_pixel_checked(at.x as u32, row).copied().unwrap_or(Rgba([0; 4]))
                }))
            }
            _ => Err(DAMAGED),
        }
    }

    /// A tile-map layer's tiles in one column, and the size of each.
    fn tileset(&self, layer: &LayerChunk) -> Result<(RgbaImage, UVec2), &'static str> {
        let mut chunks = self.file.frames[0].chunks.iter();
        let tileset = chunks.find_map(|chunk| match chunk {
            Chunk::Tileset(tileset) if Some(tileset.id) == layer.tileset_index => Some(tileset),
            _ => None,
        });
        let tileset = tileset.filter(|it| it.width > 0 && it.height > 0).ok_or(DAMAGED)?;
        let tiles =
            tileset.tiles.as_ref().ok_or("its tileset is in another file; put it in this one")?;
        let size = uvec2(tileset.width.into(), tileset.height.into());
        let column = uvec2(size.x, size.y.saturating_mul(tileset.number_of_tiles));
        Ok((self.decode(column, tiles.data, true, layer)?, size))
    }

    fn decode(
        &self,
        size: UVec2,
        data: &[u8],
        compressed: bool,
        layer: &LayerChunk,
    ) -> Result<RgbaImage, &'static str> {
        let depth = self.file.header.color_depth.pixel_size().ok_or(DAMAGED)?;
        let length = area(size)? * depth;
        let bytes =
            if compressed { &inflate(data, length)? } else { data.get(..length).ok_or(DAMAGED)? };
        let is_background = layer.flags.bits() & BACKGROUND != 0;
        let color = |pixel: &[u8]| match (pixel, &self.palette) {
            (&[r, g, b, a], _) => [r, g, b, a],
            (&[grey, a], _) => [grey, grey, grey, a],
            (&[index], Some(palette)) => {
                let color = &palette.colors[usize::from(index)];
                [color.red, color.green, color.blue, if is_background { 255 } else { color.alpha }]
            }
            _ => [0; 4],
        };
        RgbaImage::from_raw(size.x, size.y, bytes.chunks(depth).flat_map(color).collect())
            .ok_or(DAMAGED)
    }
}

fn area(size: UVec2) -> Result<usize, &'static str> {
    let area = u64::from(size.x) * u64::from(size.y);
    if area > MOST_PIXELS { Err(DAMAGED) } else { Ok(area as usize) }
}

fn inflate(data: &[u8], length: usize) -> Result<Vec<u8>, &'static str> {
    let mut bytes = Vec::new();
    match flate2::read::ZlibDecoder::new(data).take(length as u64).read_to_end(&mut bytes) {
        Ok(read) if read == length => Ok(bytes),
        _ => Err(DAMAGED),
    }
}
