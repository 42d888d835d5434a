//! Aseprite's own files, and JSON sprite sheets. Errors here are a cause and a fix, for the caller to put after a name.

mod aseprite;
mod blending;
mod layers;
mod sheet;

pub(super) use aseprite::{first_frame, import as import_aseprite};
pub(super) use sheet::import as import_sheet;

use crate::atlas::{Clip, Slice};
use glam::Vec2;
use std::ops::RangeInclusive;

/// The most frames that a clip's repeats are written out to.
const LONGEST_CLIP: usize = 1 << 16;

/// One of Aseprite's tags.
struct Tag<'a> {
    name: &'a str,
    frames: RangeInclusive<u32>,
    reversed: bool,
    bounces: bool,
    /// Passes in either direction. 0 is for ever.
    repeats: u32,
}

impl Tag<'_> {
    fn clip(self, frame_count: usize) -> Result<Clip, String> {
        if self.frames.is_empty() || *self.frames.end() as usize >= frame_count {
            return Err(format!(
                "the tag \"{}\" runs past the last of the {frame_count} frames; save or export it again with every frame",
                self.name
            ));
        }
        let mut pass: Vec<u32> = self.frames.collect();
        if self.reversed {
            pass.reverse();
        }
        let (mut frames, loops) = (pass.clone(), self.repeats == 0);
        let passes = if loops { 1 + u32::from(self.bounces) } else { self.repeats };
        for _ in 1..(passes as usize).min((LONGEST_CLIP / pass.len()).max(2)) {
            if self.bounces {
                pass.reverse();
            }
            // The frame at a turn shows once.
            frames.extend(&pass[usize::from(self.bounces)..]);
        }
        if loops && self.bounces && frames.len() > 1 {
            frames.pop();
        }
        Ok(Clip { name: self.name.into(), frames, loops })
    }
}

/// A key of one of Aseprite's slices, whose `middle` and `pivot` are measured from its own corner.
fn slice(
    name: &str,
    first_frame: u32,
    area: [f32; 4],
    middle: Option<[f32; 4]>,
    pivot: Option<Vec2>,
) -> Slice {
    let size = Vec2::new(area[2], area[3]);
    let borders = middle
        .map_or([0.0; 4], |[x, y, width, height]| [y, size.x - x - width, size.y - y - height, x]);
    let pivot = pivot.map_or(Vec2::splat(0.5), |pivot| pivot / size.max(Vec2::ONE));
    Slice { name: name.into(), first_frame, area, borders, pivot: pivot.into() }
}
