//! The runs that the platform draws: their widths, and their places in an atlas.

use crate::collections::Digest;
use crate::host::{Outbox, SystemFonts};
use crate::math::{Rect, UVec2, Vec2, uvec2, vec2};
use std::rc::Rc;

/// Pixels along each side of an atlas page.
pub(crate) const PAGE_SIZE: u32 = 1024;
/// The atlas is emptied between frames once it has begun this page, so the rest is room for one frame.
const CROWDED_PAGE: u32 = 4;
const MOST_PAGES: u32 = 8;
const MOST_MEASURED: usize = 8192;
/// Where the pen starts in a run's picture, in font sizes. The margin holds overhangs and outlines.
const PEN: Vec2 = vec2(0.4, 1.35);
const HEIGHT: f32 = 2.0;

#[derive(Clone, Copy)]
pub(crate) struct Measured {
    /// A share of the font's size.
    pub advance: f32,
    /// Whether it brings its own colours, as an emoji does.
    pub colored: bool,
}

/// A run's place in the atlas. It keeps the text and not the pixels, which are drawn for each device.
pub(crate) struct Placed {
    #[cfg(draws)]
    run: String,
    font_size: f32,
    pub page: u32,
    pub corner: UVec2,
    pub size: UVec2,
}

impl Placed {
    /// The picture's bounds around the pen, in font sizes.
    pub fn bounds(&self) -> Rect {
        let min = -self.pen() / self.font_size;
        Rect { min, max: min + self.size.as_vec2() / self.font_size }
    }

    fn pen(&self) -> Vec2 {
        (PEN * self.font_size).floor()
    }
}

pub(crate) struct SystemRuns {
    pub fonts: Option<Rc<dyn SystemFonts>>,
    /// In the order placed, so that the GPU takes only the new ones.
    pub placed: Vec<Placed>,
    /// Counts the times that the atlas was emptied.
    pub generation: u32,
    /// In order of key.
    places: Vec<(u64, usize)>,
    measured: Vec<(u64, Measured)>,
    page: u32,
    cursor: UVec2,
    shelf_bottom: u32,
    outbox: Outbox,
}

impl SystemRuns {
    pub fn new(outbox: Outbox) -> Self {
        Self {
            fonts: None,
            placed: Vec::new(),
            generation: 0,
            places: Vec::new(),
            measured: Vec::new(),
            page: 0,
            cursor: UVec2::ZERO,
            shelf_bottom: 0,
            outbox,
        }
    }

    pub fn begin_frame(&mut self) {
        if self.page >= CROWDED_PAGE {
            self.placed.clear();
            self.places.clear();
            self.page = 0;
            self.cursor = UVec2::ZERO;
            self.shelf_bottom = 0;
            self.generation += 1;
        }
    }

    pub fn measure(&mut self, run: &str) -> Measured {
        let Some(fonts) = &self.fonts else { return Measured { advance: 1.0, colored: false } };
        if self.measured.len() >= MOST_MEASURED {
            self.measured.clear();
        }
        let key = key(run, 0.0);
        let index = self.measured.binary_search_by_key(&key, |it| it.0).unwrap_or_else(|index| {
            let probe = fonts.draw(run, 16.0, vec2(0.0, 16.0), uvec2(20, 20));
            let colored = probe.chunks(4).any(|pixel| pixel[..3] != [0; 3]);
            self.measured.insert(index, (key, Measured { advance: fonts.advance(run), colored }));
            index
        });
        self.measured[index].1
    }

    /// Finds or makes room for a run that is shown this many pixels high.
    pub fn place(&mut self, run: &str, pixels: f32) -> Option<&Placed> {
        self.fonts.as_ref()?;
        let width = self.measure(run).advance.max(0.0) + 2.0 * PEN.x;
        let pixels = if pixels > 4.0 { pixels.min(256.0) } else { 4.0 };
        // Rounded up to one of eight sizes in each doubling, so that text that grows is seldom redrawn.
        let stepped = f32::from_bits((pixels.to_bits() + 0xf_ffff) & !0xf_ffff);
        let font_size = stepped.min((PAGE_SIZE - 1) as f32 / width);
        let key = key(run, font_size);
        let index = match self.places.binary_search_by_key(&key, |it| it.0) {
            Ok(index) => index,
            Err(index) => {
                let size = (vec2(width, HEIGHT) * font_size).as_uvec2() + 1;
                let corner = self.make_room(size)?;
                self.places.insert(index, (key, self.placed.len()));
                self.placed.push(Placed {
                    #[cfg(draws)]
                    run: run.into(),
                    font_size,
                    page: self.page,
                    corner,
                    size,
                });
                index
            }
        };
        self.placed.get(self.places[index].1)
    }

    /// A placed run's RGBA rows, alpha multiplied in.
    #[cfg(draws)]
    pub fn pixels(&self, placed: &Placed) -> Vec<u8> {
        let Placed { run, font_size, size, .. } = placed;
        let drawn = self.fonts.as_ref().map(|it| it.draw(run, *font_size, placed.pen(), *size));
        let mut pixels = drawn.unwrap_or_default();
        pixels.resize((size.x * size.y * 4) as usize, 0);
        for [colour @ .., alpha] in pixels.as_chunks_mut::<4>().0 {
            *colour = colour.map(|channel| (u32::from(channel) * u32::from(*alpha) / 255) as u8);
        }
        pixels
    }

    fn make_room(&mut self, size: UVec2) -> Option<UVec2> {
        if self.cursor.x + size.x > PAGE_SIZE {
            self.cursor = uvec2(0, self.shelf_bottom);
        }
        if self.cursor.y + size.y > PAGE_SIZE {
            if self.page + 1 == MOST_PAGES {
                self.outbox.warn("one frame shows more emoji and system text than its atlas holds, so some is left out; draw less of it, or smaller");
                return None;
            }
            self.page += 1;
            self.cursor = UVec2::ZERO;
            self.shelf_bottom = 0;
        }
        let corner = self.cursor;
        self.cursor.x += size.x;
        self.shelf_bottom = self.shelf_bottom.max(corner.y + size.y);
        Some(corner)
    }
}

fn key(run: &str, font_size: f32) -> u64 {
    let mut digest = Digest::new();
    digest.bytes(run.as_bytes());
    digest.word(font_size.to_bits().into());
    digest.finish()
}
