use super::paint::Coating;
use super::quads::{Quad, Run, needs, style, whole};
use super::{Painter, Plane};
use crate::math::{Affine2, Color, Mat2, Rect, Vec2, sin_cos, vec2};

/// Logical pixels. Past this, a GPU's numbers are too coarse to draw with.
const LARGEST_QUAD: f32 = 1e8;

/// What a game draws its 2D on; see [`Frame::canvas`](crate::Frame::canvas). Later draws lie on top,
/// and all are batched.
///
/// A canvas carries its own transform, opacity, blending and clip. To change them for a few draws,
/// take a [`scope`](Canvas::scope): `canvas.scope().translate(at).rotate(angle).rect(..)`.
pub struct Canvas<'a> {
    pub(super) painter: &'a mut Painter,
    /// To logical pixels.
    pub(super) transform: Affine2,
    pub(super) opacity: f32,
    /// The blending and clip bits of each quad.
    pub(super) style: u32,
    /// Nothing shows outside these logical pixels.
    pub(super) bounds: Rect,
    /// The clips cut nothing inside these, so a quad there need not ask them.
    unclipped: Rect,
    pub(super) plane: Plane,
    /// Physical pixels in a logical one, each way, where pixel art keeps to whole ones; otherwise 0.
    pub(super) snap: Vec2,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(painter: &'a mut Painter, plane: Plane) -> Self {
        let bounds = Rect { min: Vec2::ZERO, max: painter.screen.size };
        let transform = Affine2::IDENTITY;
        let unclipped = Rect { min: Vec2::MIN, max: Vec2::MAX };
        Self {
            painter,
            transform,
            opacity: 1.0,
            style: 0,
            bounds,
            unclipped,
            plane,
            snap: Vec2::ZERO,
        }
    }

    /// A canvas like this one, whose changes end when it is dropped.
    #[must_use]
    pub fn scope(&mut self) -> Canvas<'_> {
        Canvas { painter: self.painter, ..*self }
    }

    /// Moves the origin.
    #[must_use]
    pub fn translate(self, offset: Vec2) -> Self {
        self.transform(Affine2::from_translation(offset))
    }

    /// Turns about the origin, in radians clockwise.
    #[must_use]
    pub fn rotate(self, angle: f32) -> Self {
        self.transform(Affine2::from_mat2(rotation(angle)))
    }

    /// Grows or shrinks about the origin.
    #[must_use]
    pub fn scale(self, factor: f32) -> Self {
        self.stretch(Vec2::splat(factor))
    }

    /// Scales each axis by itself. A negative factor mirrors.
    #[must_use]
    pub fn stretch(self, factors: Vec2) -> Self {
        self.transform(Affine2::from_scale(factors))
    }

    /// Applies any transform to what is drawn.
    #[must_use]
    pub fn transform(self, transform: Affine2) -> Self {
        Self { transform: self.transform * transform, ..self }
    }

    /// Fades each draw by itself, by a factor from 0 to 1.
    #[must_use]
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity: self.opacity * opacity.clamp(0.0, 1.0), ..self }
    }

    /// Adds light to what lies behind, for glows and sparks.
    #[must_use]
    pub fn additive(self) -> Self {
        Self { style: self.style | style::ADDITIVE, ..self }
    }

    /// Shows only what lies inside a rectangle, and inside every earlier clip.
    #[must_use]
    pub fn clip(self, rect: Rect) -> Self {
        self.clip_rounded(rect, 0.0)
    }

    /// Clips to a rectangle with round corners, which with a large enough radius is a circle.
    #[must_use]
    pub fn clip_rounded(self, rect: Rect, radius: f32) -> Self {
        let half = rect.size() / 2.0;
        let to_local = (self.transform * Affine2::from_translation(rect.center())).inverse();
        let shape = [half.x, half.y, radius.min(half.min_element()).max(0.0), 1.0 / self.zoom()];
        let bounds = bounds_of(self.transform, rect);
        let Mat2 { x_axis, y_axis } = self.transform.matrix2;
        let unclipped = match x_axis.y == 0.0 && y_axis.x == 0.0 {
            // A round corner's middle lies under 0.3 of its radius from each side.
            true => bounds.expand(-0.3 * shape[2] * x_axis.x.abs().max(y_axis.y.abs())),
            false => Rect::default(),
        };
        self.push_clip(bounds, unclipped, to_local, 0, shape)
    }

    /// Shows only these logical pixels of the whole plane, which costs its quads nothing.
    pub(super) fn window(mut self, rect: Rect) -> Self {
        self.bounds = self.bounds.intersection(rect);
        self.painter.planes[self.plane as usize].window = Some(self.bounds);
        if !(self.bounds.width() > 0.0 && self.bounds.height() > 0.0) {
            self.opacity = 0.0;
        }
        self
    }

    /// The part of the canvas that can be seen, in its own coordinates.
    pub fn visible(&self) -> Rect {
        bounds_of(self.transform.inverse(), self.bounds)
    }

    /// Where a point of the canvas lies on the screen, in logical pixels.
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        self.transform.transform_point2(point)
    }

    /// The nearest corner of a physical pixel, where pixel art keeps to those.
    pub(super) fn snapped(&self, point: Vec2) -> Vec2 {
        if self.snap.x > 0.0 { (point * self.snap + 0.5).floor() / self.snap } else { point }
    }

    /// Snaps the origin and nothing after it, so that tiles of any size still meet.
    pub(crate) fn snap_once(mut self) -> Self {
        self.transform.translation = self.snapped(self.transform.translation);
        Self { snap: Vec2::ZERO, ..self }
    }

    /// Seconds on the world's clock.
    pub(crate) fn time(&self) -> f64 {
        self.painter.time
    }

    /// Logical pixels for each unit of the canvas.
    pub(crate) fn zoom(&self) -> f32 {
        self.transform.matrix2.determinant().abs().sqrt()
    }

    /// A clip is a path's figure, or else a box, in the coordinates that `to_local` gives.
    pub(super) fn push_clip(
        mut self,
        bounds: Rect,
        unclipped: Rect,
        to_local: Affine2,
        figure: u32,
        shape: [f32; 4],
    ) -> Self {
        let (parent, Vec2 { x, y }) = (self.style >> style::CLIP_SHIFT, to_local.translation);
        let records =
            [to_local.matrix2.to_cols_array(), [x, y, parent as f32, figure as f32], shape];
        self.bounds = self.bounds.intersection(bounds);
        self.unclipped = self.unclipped.intersection(unclipped);
        let is_open = self.bounds.size().min_element() > 0.0;
        match is_open.then(|| self.painter.record(&records)).flatten() {
            Some(clip) => self.style += (clip - parent) << style::CLIP_SHIFT,
            None => self.opacity = 0.0,
        }
        self
    }

    /// Adds a quad that covers `rect` as `transform` places it on the screen, and reads no image.
    pub(super) fn cover(
        &mut self,
        transform: &Affine2,
        rect: Rect,
        style: u32,
        detail: [u32; 3],
        coating: Coating,
    ) {
        self.push(quad(transform, rect, style, detail, coating), coating.needs, Run::NO_TEXTURE);
    }

    #[inline(always)]
    pub(super) fn pack(&self, Color { r, g, b, a }: Color) -> u32 {
        // A hair over 255, so that halves round up as they do in `Color::to_bytes`.
        let byte = |channel: f32| whole(channel * 255.0001, 255.0);
        byte(r) | byte(g) << 8 | byte(b) << 16 | byte(a * self.opacity) << 24
    }

    /// Adds a quad, unless it cannot be seen.
    #[inline(always)]
    pub(super) fn push(&mut self, mut quad: Quad, mut needs: u32, texture: u32) {
        let Quad { corner, across, down, .. } = quad;
        let (middle, extent) = (corner + (across + down) * 0.5, across.abs() + down.abs());
        let reach = extent * 0.5 + 1.0;
        let (low, high, Rect { min, max }) = (middle - reach, middle + reach, self.bounds);
        let is_seen = high.x > min.x && high.y > min.y && low.x < max.x && low.y < max.y;
        if !(is_seen && extent.x + extent.y < LARGEST_QUAD) {
            if !(corner + extent).is_finite() {
                self.painter.warn_not_finite();
            }
            return;
        }
        if quad.color >> 24 == 0 {
            return;
        }
        quad.style |= self.style;
        if self.style >> style::CLIP_SHIFT != 0 {
            if self.unclipped.contains(low) && self.unclipped.contains(high) {
                quad.style &= (1 << style::CLIP_SHIFT) - 1;
            } else {
                needs |= needs::LOOPS;
            }
        }
        let list = &mut self.painter.planes[self.plane as usize];
        if !list.add(quad, needs, texture, extent.x * extent.y) {
            self.painter.warn_full();
        }
    }
}

/// The quad that covers `rect` as `transform` places it on the screen.
#[inline(always)]
pub(super) fn quad(
    transform: &Affine2,
    rect: Rect,
    style: u32,
    [first, second, third]: [u32; 3],
    coating: Coating,
) -> Quad {
    let Mat2 { x_axis, y_axis } = transform.matrix2;
    Quad {
        corner: transform.transform_point2(rect.min),
        across: x_axis * rect.width(),
        down: y_axis * rect.height(),
        color: coating.color,
        style,
        detail: [first, second, third, coating.gradient],
    }
}

pub(super) fn rotation(angle: f32) -> Mat2 {
    let (sin, cos) = sin_cos(angle);
    Mat2::from_cols(vec2(cos, sin), vec2(-sin, cos))
}

/// The upright rectangle around a transformed one.
pub(super) fn bounds_of(transform: Affine2, rect: Rect) -> Rect {
    Rect::centered(transform.transform_point2(rect.center()), transform.matrix2.abs() * rect.size())
}
