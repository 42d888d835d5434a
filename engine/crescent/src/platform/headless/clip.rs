//! Motion as pictures: a contact sheet for those who can only see stills, and an animation.

use super::Playtest;
use super::easel::{INK, paint};
use crate::canvas::TextStyle;
use crate::error::{Error, Result};
use crate::math::{UVec2, Vec2, uvec2, vec2};
use image::{RgbaImage, imageops};
use std::path::{Path, PathBuf};

/// Frames after the first. A software GPU takes a good part of a second for each.
const MOST_FRAMES: u32 = 44;
/// Frames on the sheet. More would be too small to read.
const MOST_STILLS: usize = 12;
/// In pixels.
const LONGEST_SIDE: f32 = 960.0;
const SHEET_WIDTH: u32 = 1600;
const GAP: u32 = 8;
const CAPTION: u32 = 26;

pub(super) struct Clip {
    steps: u32,
    /// Steps from one frame to the next.
    stride: u32,
    frames: Vec<Still>,
}

struct Still {
    /// Sixtieths of a second into the clip.
    time: u32,
    /// The game's own count.
    step: u64,
    image: RgbaImage,
}

impl Clip {
    pub fn new(steps: u32) -> Self {
        Self { steps, stride: steps.div_ceil(MOST_FRAMES), frames: Vec::new() }
    }

    /// Takes a frame if one is due at this time.
    pub fn watch(&mut self, game: &mut Playtest, time: u32) -> Result {
        if !(time.is_multiple_of(self.stride) || time == self.steps) {
            return Ok(());
        }
        let shot = game.shot()?;
        let size = match self.frames.first() {
            Some(first) => first.image.dimensions().into(),
            None => scaled(shot.size(), LONGEST_SIDE / shot.size().max_element() as f32),
        };
        self.frames.push(Still { time, step: game.steps(), image: resized(&shot.image, size) });
        Ok(())
    }

    /// Writes the sheet to `path` and the animation beside it, and gives both paths.
    pub fn save(&self, path: &Path) -> Result<[PathBuf; 2]> {
        self.save_sheet(path)?;
        let animation = path.with_extension("apng");
        self.save_animation(&animation).map_err(|error| {
            Error::new(format!("cannot write {}: {error}", animation.display()))
        })?;
        Ok([path.to_owned(), animation])
    }

    fn save_sheet(&self, path: &Path) -> Result {
        let (count, last) = (self.frames.len().min(MOST_STILLS), self.frames.len() - 1);
        debug_assert!(count >= 2, "a clip has its first and its last frame");
        let stills = (0..count).map(|index| &self.frames[index * last / (count - 1)]);
        let size = UVec2::from(self.frames[0].image.dimensions());
        let columns = (count as u32).min(if size.x < size.y { 6 } else { 3 });
        let tile = scaled(size, (SHEET_WIDTH / columns - GAP) as f32 / size.x as f32);
        let pitch = tile + uvec2(GAP, CAPTION);
        let corner =
            move |index: u32| uvec2(index % columns, index / columns) * pitch + uvec2(GAP, CAPTION);
        let paper = pitch * uvec2(columns, (count as u32).div_ceil(columns)) + GAP;
        let steps: Vec<u64> = stills.clone().map(|still| still.step).collect();
        let mut sheet = paint(paper.as_vec2(), move |canvas| {
            let style = TextStyle::default().size(16.0).color(INK);
            for (step, index) in steps.iter().zip(0..) {
                let at = corner(index).as_vec2() - vec2(0.0, 22.0);
                canvas.text(format_args!("step {step}"), at, &style);
            }
        })?;
        for (still, index) in stills.zip(0..) {
            let (image, at) = (resized(&still.image, tile), corner(index));
            imageops::replace(&mut sheet.image, &image, at.x.into(), at.y.into());
        }
        sheet.save(path)
    }

    fn save_animation(&self, path: &Path) -> Result {
        let (width, height) = self.frames[0].image.dimensions();
        let file = std::io::BufWriter::new(std::fs::File::create(path)?);
        let mut encoder = png::Encoder::new(file, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_animated(self.frames.len() as u32, 0)?;
        let mut writer = encoder.write_header()?;
        for (index, frame) in self.frames.iter().enumerate() {
            // The last frame stays for half a second, so that the loop's seam shows.
            let lasts = self.frames.get(index + 1).map_or(30, |next| next.time - frame.time);
            writer.set_frame_delay(lasts as u16, 60)?;
            writer.write_image_data(&image::DynamicImage::from(frame.image.clone()).into_rgb8())?;
        }
        Ok(writer.finish()?)
    }
}

/// Never larger.
fn scaled(size: UVec2, scale: f32) -> UVec2 {
    (size.as_vec2() * scale.min(1.0)).round().max(Vec2::ONE).as_uvec2()
}

fn resized(image: &RgbaImage, size: UVec2) -> RgbaImage {
    imageops::resize(image, size.x, size.y, imageops::FilterType::Triangle)
}
