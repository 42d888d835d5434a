use super::{Canvas, Sprite};
use crate::math::{Vec2, vec2};

/// Copies along each axis, past which the rest are left out.
const MOST_COPIES: f32 = 256.0;

options! {
    /// How a backdrop lags behind the camera, and repeats. A number converts to its `factor` on both axes.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Parallax {
        /// How far it moves as the world does: 0 stays on the screen like the sky, and 1 is part of the world.
        factor: Vec2 = Vec2::splat(0.5),
        /// With the middle of the view here, it lies just where it is drawn.
        origin: Vec2 = Vec2::ZERO,
        /// Whether it repeats to the left and the right.
        repeat_x: bool = true,
        /// Whether it repeats above and below.
        repeat_y: bool = false,
    }
}

impl From<f32> for Parallax {
    fn from(factor: f32) -> Self {
        Self::default().factor(Vec2::splat(factor))
    }
}

impl Canvas<'_> {
    /// Draws a backdrop with its top left corner at `corner`, and as many copies as fill the view.
    pub fn parallax(
        &mut self,
        sprite: impl Into<Sprite>,
        corner: Vec2,
        parallax: impl Into<Parallax>,
    ) {
        let (sprite, Parallax { factor, origin, repeat_x, repeat_y }) =
            (sprite.into(), parallax.into());
        let Some(size) = self.size_of(&sprite) else { return };
        let corner = corner + (self.visible().center() - origin) * (1.0 - factor);
        let mut canvas = self.scope().translate(corner).snap_once();
        let view = canvas.visible();
        let copies = |repeats: bool, axis: usize| {
            let first = (view.min[axis] / size[axis]).floor();
            let last = (view.max[axis] / size[axis]).floor().min(first + MOST_COPIES);
            if repeats && size[axis] > 0.0 { first as i32..=last as i32 } else { 0..=0 }
        };
        let sprite = sprite.size(size + canvas.hair()).scale(1.0).anchor(Vec2::splat(0.5));
        for y in copies(repeat_y, 1) {
            for x in copies(repeat_x, 0) {
                canvas.sprite(sprite, (vec2(x as f32, y as f32) + 0.5) * size);
            }
        }
    }

    /// A sprite's size in canvas units, before it is turned.
    pub(crate) fn size_of(&mut self, sprite: &Sprite) -> Option<Vec2> {
        let known =
            sprite.size.or(sprite.trim.whole_size()).or(sprite.source.map(|source| source.size()));
        Some(known.or_else(|| Some(self.open(sprite)?.size))? * sprite.scale)
    }

    /// Canvas units by which tiles overlap, so that rounding opens no crack between them.
    pub(crate) fn hair(&self) -> f32 {
        0.004 / self.zoom()
    }
}
