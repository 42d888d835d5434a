use super::paint::Coating;
use super::painter::Texture;
use super::quads::{Quad, TEXTURES_PER_BATCH, needs, style, texels};
use super::scope::quad;
use super::{Canvas, Source};
use crate::assets::Asset;
use crate::math::{Affine2, Color, Rect, Vec2, vec2};

options! {
    /// An image, or a part of one, and how to show it. An [`Asset`] converts to one.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Sprite {
        /// A PNG, JPEG or WebP file.
        image: Asset = const { Asset::named("") },
        /// The part to show, in whole pixels of the image. With none, it is all of it.
        source: Option<Rect> = None => into,
        /// Canvas units. With none, it is one unit for each pixel.
        size: Option<Vec2> = None => into,
        /// The point that lies at its position, and that it turns about: (0, 0) is its top left, (1, 1) its bottom right.
        anchor: Vec2 = Vec2::splat(0.5),
        /// Multiplies its size.
        scale: f32 = 1.0,
        /// Radians clockwise.
        rotation: f32 = 0.0,
        /// Multiplies its colours and opacity.
        tint: Color = Color::WHITE,
        /// Mirrors left and right about the anchor.
        flip_x: bool = false,
        /// Mirrors top and bottom about the anchor.
        flip_y: bool = false,
        /// Shows enlarged pixels as crisp squares, for pixel art.
        pixelated: bool = false,
        /// How `source` lies in a larger frame. A [`SpriteAtlas`](super::SpriteAtlas) sets it.
        trim: SpriteTrim = SpriteTrim::NONE,
    }
}

/// What a packer has done to a frame: cut off its clear edges, and perhaps turned it. A sprite's size, anchor
/// and flips are those of the whole frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SpriteTrim {
    /// Pixels from the frame's top left to that of what is left.
    pub(crate) offset: [u16; 2],
    /// The frame's size, or zeros where nothing was done.
    pub(crate) whole: [u16; 2],
    /// It is stored a quarter turn clockwise.
    pub(crate) turned: bool,
}

impl SpriteTrim {
    /// The source is the whole frame, upright.
    pub const NONE: Self = Self { offset: [0; 2], whole: [0; 2], turned: false };

    pub(crate) fn whole_size(self) -> Option<Vec2> {
        (self.whole[0] != 0).then(|| self.whole.map(f32::from).into())
    }

    /// The corner and the sides of a source of this size, from those of the whole frame.
    #[inline(never)]
    fn narrow(self, stored: Vec2, [corner, across, down]: [Vec2; 3]) -> [Vec2; 3] {
        let ([x, y], [width, height]) = (self.offset.map(f32::from), self.whole.map(f32::from));
        let (right, below) = (across / width, down / height);
        let corner = corner + right * x + below * y;
        match self.turned {
            true => [corner + below * stored.x, -below * stored.x, right * stored.y],
            false => [corner, right * stored.x, below * stored.y],
        }
    }
}

impl Sprite {
    /// A whole image at its own size, placed by its middle.
    #[inline(always)]
    pub fn new(image: Asset) -> Self {
        Self { image, ..Self::default() }
    }

    /// Only what is stored of a trimmed frame.
    pub(crate) fn without_margins(self) -> Self {
        let Some(stored) = self.source.filter(|_| self.trim != SpriteTrim::NONE) else {
            return self;
        };
        let [width, height] = stored.size().to_array().map(|length| length as u16);
        let whole = if self.trim.turned { [height, width] } else { [width, height] };
        self.trim(SpriteTrim { offset: [0; 2], whole, ..self.trim })
    }
}

impl From<Asset> for Sprite {
    #[inline(always)]
    fn from(image: Asset) -> Self {
        Self::new(image)
    }
}

/// An image that stretches to any size while its corners keep their shape, as a panel's does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NineSlice {
    /// The image. Its `source`, `tint` and `pixelated` count, and its `scale` sizes the borders.
    pub sprite: Sprite,
    /// The top, right, bottom and left borders, in pixels of the image.
    pub borders: [f32; 4],
}

impl NineSlice {
    /// A nine-slice with the same border, in pixels of the image, on every side.
    pub fn new(sprite: impl Into<Sprite>, border: f32) -> Self {
        Self { sprite: sprite.into(), borders: [border; 4] }
    }

    /// Sets the canvas units that each pixel of the borders takes.
    #[must_use]
    pub fn scale(self, scale: f32) -> Self {
        Self { sprite: self.sprite.scale(scale), ..self }
    }

    /// Sets the top, right, bottom and left borders.
    #[must_use]
    pub fn borders(self, borders: [f32; 4]) -> Self {
        Self { borders, ..self }
    }
}

impl Canvas<'_> {
    /// Draws an image or a [`Sprite`] with its anchor, by default its middle, at `position`.
    #[inline(always)]
    pub fn sprite(&mut self, sprite: impl Into<Sprite>, position: Vec2) {
        self.place_sprite(&sprite.into(), position);
    }

    fn place_sprite(&mut self, sprite: &Sprite, position: Vec2) {
        self.witness((sprite, position, sprite.pixelated));
        let Some(image) = self.open(sprite) else { return };
        let (mut style, mut needs) = (image.style, needs::IMAGE_PART);
        let mut detail = [0, image.texels, image.texels, 0];
        let mut stored = image.size;
        if sprite.source.is_some() || image.packed.is_some() || self.style & style::WHITE != 0 {
            let source = sprite.source.unwrap_or(Rect { min: Vec2::ZERO, max: stored });
            stored = source.size();
            [detail[0], detail[1]] = image.texels_of(source);
        } else if !sprite.pixelated {
            needs = needs::WHOLE_IMAGE;
        }
        let size = sprite.trim.whole_size().unwrap_or(stored);
        let sign = |flipped| if flipped { -sprite.scale } else { sprite.scale };
        let size = sprite.size.unwrap_or(size) * vec2(sign(sprite.flip_x), sign(sprite.flip_y));
        let (mut right, mut below) = (self.transform.matrix2.x_axis, self.transform.matrix2.y_axis);
        let at = right * position.x + below * position.y + self.transform.translation;
        if sprite.rotation != 0.0 {
            let (sin, cos) = quick_sin_cos(sprite.rotation);
            (right, below) = (right * cos + below * sin, below * cos - right * sin);
        }
        // Upright images keep hard edges, so that those which touch leave no seam.
        if right.y != 0.0 {
            style |= style::SMOOTH;
        }
        let (mut across, mut down) = (right * size.x, below * size.y);
        let lead = across * sprite.anchor.x + down * sprite.anchor.y;
        let mut corner = at - lead;
        if self.snap.x > 0.0 && sprite.pixelated {
            // Each by itself, so that what the camera follows stands still on the screen.
            corner = self.snapped(at) - self.snapped(lead);
        }
        if sprite.trim.whole[0] != 0 {
            [corner, across, down] = sprite.trim.narrow(stored, [corner, across, down]);
        }
        let color = self.pack(sprite.tint);
        self.push(Quad { corner, across, down, color, style, detail }, needs, image.texture);
    }

    /// Draws a sprite's shape in one colour. Over the sprite itself, with an alpha that fades, it is the flash of a hit.
    pub fn silhouette(&mut self, sprite: impl Into<Sprite>, position: Vec2, color: Color) {
        let mut canvas = self.scope();
        canvas.style |= style::WHITE;
        canvas.sprite(sprite.into().tint(color), position);
    }

    /// Stretches an image or a [`Sprite`] over a rectangle.
    pub fn image(&mut self, sprite: impl Into<Sprite>, rect: Rect) {
        let sprite = Sprite { size: Some(rect.size()), anchor: Vec2::splat(0.5), ..sprite.into() };
        self.sprite(sprite, rect.center());
    }

    /// Stretches a nine-slice over a rectangle. Borders that do not fit shrink.
    pub fn nine_slice(&mut self, slice: &NineSlice, rect: Rect) {
        self.witness((slice.sprite, slice.borders, rect));
        let Some(image) = self.open(&slice.sprite) else { return };
        let source = slice.sprite.source.unwrap_or(Rect { min: Vec2::ZERO, max: image.size });
        let [top, right, bottom, left] = slice.borders;
        let (before, after) = (vec2(left, top), vec2(right, bottom));
        let scale = (rect.size() / (before + after)).min_element().min(slice.sprite.scale);
        let cuts = |Rect { min, max }, scale| [min, min + before * scale, max - after * scale, max];
        let (from, to, transform) = (cuts(source, 1.0), cuts(rect, scale), self.transform);
        for (x, y) in (0..9).map(|part| (part % 3, part / 3)) {
            let part = |cuts: &[Vec2; 4]| Rect {
                min: vec2(cuts[x].x, cuts[y].y),
                max: vec2(cuts[x + 1].x, cuts[y + 1].y),
            };
            self.image_part(
                &image,
                part(&from),
                &transform,
                part(&to),
                self.tint(slice.sprite.tint),
            );
        }
    }

    #[inline(always)]
    pub(super) fn open(&mut self, sprite: &Sprite) -> Option<OpenImage> {
        let packed =
            if self.painter.loose.is_used() { self.open_packed(sprite.image) } else { None };
        let mut image = match packed {
            Some(image) => image,
            None => self.open_source(Source::Image(sprite.image))?,
        };
        image.style |= if sprite.pixelated { style::PIXELATED } else { 0 };
        Some(image)
    }

    #[inline(never)]
    fn open_packed(&mut self, image: Asset) -> Option<OpenImage> {
        let (page, area) = self.painter.loose.find(image, &self.painter.assets)?;
        Some(OpenImage {
            size: area.size(),
            packed: Some(area),
            ..self.open_source(Source::Loose(page))?
        })
    }

    #[inline(always)]
    pub(super) fn open_source(&mut self, source: Source) -> Option<OpenImage> {
        let (texture, &Texture { size, texels, .. }) = self.painter.texture(source)?;
        Some(OpenImage {
            texture,
            size,
            texels,
            packed: None,
            style: (texture % TEXTURES_PER_BATCH) << style::TEXTURE_SHIFT,
        })
    }

    /// Shows the texels `part` over `rect`, as `transform` places that on the screen.
    pub(super) fn image_part(
        &mut self,
        image: &OpenImage,
        part: Rect,
        transform: &Affine2,
        rect: Rect,
        tint: Coating,
    ) {
        let [corner, size] = image.texels_of(part);
        let detail = [corner, size, image.texels];
        let quad = quad(transform, rect, style::IMAGE | image.style, detail, tint);
        self.push(quad, needs::IMAGE_PART, image.texture);
    }
}

/// A texture that this frame draws from.
pub(super) struct OpenImage {
    pub texture: u32,
    /// The image's size in texels, and the texture's as a quad carries it.
    pub size: Vec2,
    pub texels: u32,
    /// Where the image lies, in a texture that it shares.
    pub packed: Option<Rect>,
    /// The bits that each quad of it has.
    pub style: u32,
}

impl OpenImage {
    /// The corner and the size in the texture of a part of the image, as a quad carries them.
    #[inline(always)]
    fn texels_of(&self, part: Rect) -> [u32; 2] {
        let part = self.packed.map_or(part, |area| part.translate(area.min).intersection(area));
        [texels(part.min), texels(part.size())]
    }
}

/// Within 0.00001, which no pixel shows, in a third of the time of the exact ones.
#[inline(always)]
fn quick_sin_cos(radians: f32) -> (f32, f32) {
    let turns = f64::from(radians) * (1.0 / std::f64::consts::TAU);
    let half = (turns - turns.round_ties_even()) as f32 * std::f32::consts::PI;
    let x = half * half;
    // Taylor's series, for half of the angle.
    let sin_tail = -1.0 / 5040.0 + x * (1.0 / 362_880.0 - x * (1.0 / 39_916_800.0));
    let cos_tail = -1.0 / 720.0 + x * (1.0 / 40_320.0 - x * (1.0 / 3_628_800.0));
    let sin = half * (1.0 + x * (-1.0 / 6.0 + x * (1.0 / 120.0 + x * sin_tail)));
    let cos = 1.0 + x * (-0.5 + x * (1.0 / 24.0 + x * cos_tail));
    (2.0 * sin * cos, 1.0 - 2.0 * sin * sin)
}

#[cfg(test)]
mod tests {
    use crate::math::{Random, sin_cos};

    #[test]
    fn a_sprite_turns_by_its_true_angle() {
        let mut random = Random::new(1);
        for reach in [0.01, 7.0, 1e6] {
            for _ in 0..2000 {
                let angle = random.range(-reach..reach);
                let (quick, exact) = (super::quick_sin_cos(angle), sin_cos(angle));
                assert!((quick.0 - exact.0).abs().max((quick.1 - exact.1).abs()) < 1e-5, "{angle}");
            }
        }
    }
}
