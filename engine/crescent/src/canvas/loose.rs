//! Small images that share textures, so that a game with hundreds of them is still a few draws.

use super::quads::TEXTURES_PER_BATCH;
use crate::assets::{Asset, Assets};
use crate::collections::Lookup;
use crate::math::{Rect, UVec2, Vec2};
use crescent_assets::{Kind, Shelves};

/// Pixels along the longer side of an image that is packed.
const LARGEST: u32 = 256;
/// What every GPU can hold. A page is only as tall as its images need.
const PAGE_SIDE: u32 = 2048;
/// Stands in `places` for an image that has a texture of its own.
const ALONE: u32 = u32::MAX;

/// Images of one load group, so that they come and go together.
pub(crate) struct Page {
    pub size: UVec2,
    /// At least one, each with its corner.
    pub images: Vec<(Asset, UVec2)>,
}

#[derive(Default)]
pub(crate) struct LooseImages {
    /// Images that one draw can mix anyway are cheaper to read from textures of their own.
    is_used: bool,
    pub pages: Vec<Page>,
    /// The page and the area of each image that is packed.
    areas: Vec<(u32, Rect)>,
    /// Places in `areas`, by asset.
    places: Lookup,
}

impl LooseImages {
    pub fn new(assets: &Assets) -> Self {
        let images = assets.catalog().entries.iter().filter(|entry| entry.kind == Kind::Image);
        Self { is_used: images.count() > TEXTURES_PER_BATCH as usize, ..Self::default() }
    }

    #[inline(always)]
    pub fn is_used(&self) -> bool {
        self.is_used
    }

    /// The page and the area of an image that shares a texture.
    pub fn find(&mut self, image: Asset, assets: &Assets) -> Option<(u32, Rect)> {
        if self.places.get(image.bits()).is_none() {
            assets.image_size(image).ok()?;
            self.pack(&assets.entry(image).ok()?.group, assets);
        }
        self.areas.get(self.places.get(image.bits())? as usize).copied()
    }

    /// A page's texels, unless its load group has gone.
    pub fn ready_size(&self, page: u32, assets: &Assets) -> Option<Vec2> {
        let page = &self.pages[page as usize];
        assets.is_ready(page.images[0].0).then(|| page.size.as_vec2())
    }

    /// Packs a whole load group at once, so that no page changes once it is on the GPU.
    fn pack(&mut self, group: &Option<String>, assets: &Assets) {
        let mut small = Vec::new();
        for entry in assets
            .catalog()
            .entries
            .iter()
            .filter(|it| it.kind == Kind::Image && it.group == *group)
        {
            let image = Asset::named(&entry.name);
            match assets.image_size(image) {
                Ok(size) if size.max_element() <= LARGEST => small.push((image, size)),
                _ => self.places.insert(image.bits(), ALONE),
            }
        }
        let (mut shelves, first_page) = (Shelves::new(PAGE_SIDE), self.pages.len());
        // The tallest first. A pass for each height ships less code than a sort.
        for height in (0..=LARGEST).rev() {
            for &(image, size) in small.iter().filter(|(_, size)| size.y == height) {
                let (own_page, corner) = shelves.place(size);
                let page = first_page + own_page;
                if page == self.pages.len() {
                    self.pages.push(Page { size, images: Vec::new() });
                }
                // Sides that halve evenly keep each image in its place in the mipmaps.
                self.pages[page].size =
                    shelves.pages[own_page].map(|side| side.next_multiple_of(64));
                self.pages[page].images.push((image, corner));
                self.places.insert(image.bits(), self.areas.len() as u32);
                self.areas.push((
                    page as u32,
                    Rect { min: corner.as_vec2(), max: (corner + size).as_vec2() },
                ));
            }
        }
    }
}
