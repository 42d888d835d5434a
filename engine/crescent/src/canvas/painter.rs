//! One frame's drawing, and what is kept from frame to frame to make it.

use super::loose::LooseImages;
use super::quads::{QuadList, texels};
use super::sorted::Waiting;
use super::{Canvas, cells::CutPaths, figures::Figures, flatten::Scratch};
use crate::assets::{Asset, Assets};
use crate::collections::Witness;
use crate::host::{Outbox, Screen};
use crate::math::{Color, Vec2};
use crate::text::{PAGE_SIZE, Typesetter};

/// The most in one frame.
pub(super) const MOST_RECORDS: usize = 2_000_000;
/// Pixels along an image's side: WebGPU's default limit.
const LARGEST_IMAGE: u32 = 8192;

/// Four numbers that the shader looks up by index. Index 0 means none.
pub(super) type Record = [f32; 4];

/// The layers of 2D drawing, from the back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Plane {
    Stage,
    Screen,
    Hud,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    Image(Asset),
    /// A page of the atlas of system text.
    Page(u32),
    /// A page of small images.
    Loose(u32),
}

/// What the game has drawn from. Its index in the list picks its group and its place there.
#[derive(Clone, Copy)]
pub(crate) struct Texture {
    pub source: Source,
    /// Texels, and the same as a quad carries them.
    pub(super) size: Vec2,
    pub(super) texels: u32,
    /// The frame in which it was last drawn.
    pub used: u64,
}

/// The view's piece that all 2D drawing goes to.
pub(crate) struct Painter {
    pub planes: [QuadList; 3],
    pub records: Vec<Record>,
    pub figures: Figures,
    pub textures: Vec<Texture>,
    pub loose: LooseImages,
    pub typesetter: Typesetter,
    /// What lies behind everything when there is no scene.
    pub background: Color,
    pub frame: u64,
    /// Seconds on the world's clock.
    pub time: f64,
    pub witness: Witness,
    pub(super) screen: Screen,
    pub(super) scratch: Scratch,
    pub(super) waiting: Waiting,
    pub(super) cut_paths: CutPaths,
    pub(super) outbox: Outbox,
    latest_texture: usize,
    pub(super) assets: Assets,
}

impl Painter {
    pub fn new(screen: Screen, assets: &Assets, outbox: &Outbox) -> Self {
        let mut painter = Self {
            planes: Default::default(),
            records: Vec::new(),
            figures: Figures::default(),
            textures: Vec::new(),
            loose: LooseImages::new(assets),
            typesetter: Typesetter::new(assets.share(), outbox.clone()),
            background: Color::BLACK,
            frame: 0,
            time: 0.0,
            waiting: Waiting::default(),
            witness: Witness::default(),
            screen,
            scratch: Scratch::default(),
            cut_paths: CutPaths::default(),
            outbox: outbox.clone(),
            latest_texture: 0,
            assets: assets.share(),
        };
        painter.begin_frame(screen);
        painter
    }

    pub fn begin_frame(&mut self, screen: Screen) {
        for list in &mut self.planes {
            list.clear();
        }
        self.records.clear();
        self.records.push([0.0; 4]);
        self.figures.begin_frame();
        self.typesetter.system.begin_frame();
        self.screen = screen;
        self.frame += 1;
    }

    /// A canvas in logical pixels.
    pub fn canvas(&mut self, plane: Plane) -> Canvas<'_> {
        Canvas::new(self, plane)
    }

    /// Adds records, and gives the index of the first.
    pub(super) fn record(&mut self, records: &[Record]) -> Option<u32> {
        if !records.as_flattened().iter().all(|number| number.is_finite()) {
            self.warn_not_finite();
            return None;
        }
        let index = self.records.len();
        if index + records.len() > MOST_RECORDS {
            self.warn_full();
            return None;
        }
        self.records.extend_from_slice(records);
        Some(index as u32)
    }

    /// A texture that is ready for this frame, and its index.
    #[inline(always)]
    pub(super) fn texture(&mut self, source: Source) -> Option<(u32, &Texture)> {
        let is_latest = |known: &Texture| known.source == source && known.used == self.frame;
        if !self.textures.get(self.latest_texture).is_some_and(is_latest) {
            self.latest_texture = self.find_texture(source)?;
        }
        Some((self.latest_texture as u32, self.textures.get(self.latest_texture)?))
    }

    #[inline(never)]
    fn find_texture(&mut self, source: Source) -> Option<usize> {
        let known = self.textures.iter().position(|texture| texture.source == source);
        let index = known.unwrap_or(self.textures.len());
        // An image is looked up again in each frame, since its load group may have gone.
        if self.textures.get(index).is_none_or(|texture| texture.used != self.frame) {
            let size = match source {
                Source::Image(asset) => self.image_size(asset)?,
                Source::Loose(page) => self.loose.ready_size(page, &self.assets)?,
                Source::Page(_) => Vec2::splat(PAGE_SIZE as f32),
            };
            let texture = Texture { source, size, texels: texels(size), used: self.frame };
            self.textures.resize(self.textures.len().max(index + 1), texture);
            self.textures[index] = texture;
        }
        Some(index)
    }

    fn image_size(&self, asset: Asset) -> Option<Vec2> {
        let size = self.assets.image_size(asset);
        let size = size.map_err(|error| self.outbox.warn(&error.to_string())).ok()?;
        if size.max_element() > LARGEST_IMAGE {
            let name = &self.assets.entry(asset).ok()?.name;
            self.outbox.warn(&format!("assets/{name} is over 8192 pixels a side; scale it down"));
            return None;
        }
        Some(size.as_vec2())
    }

    #[cold]
    pub(super) fn warn_not_finite(&self) {
        self.outbox
            .warn("a 2D position, size or angle is NaN or infinite, so its shape is not drawn");
    }

    #[cold]
    pub(super) fn warn_full(&self) {
        self.outbox.warn(
            "a frame has over 500,000 2D shapes or 2,000,000 edges, so the rest are left out",
        );
    }
}
