use super::{Canvas, Sprite};
use crate::math::Vec2;

/// The sprites of a [`SortedSprites`], in lists that frames share.
#[derive(Default)]
pub(crate) struct Waiting {
    sprites: Vec<(Sprite, Vec2)>,
    /// Each one's depth, as a whole number that sorts alike, and its place in `sprites`.
    order: Vec<(i32, u32)>,
}

/// Sprites that are drawn from the top of the stage down, so that what stands lower is in front; see [`Canvas::sorted`].
pub struct SortedSprites<'a> {
    pub(crate) canvas: Canvas<'a>,
}

impl Canvas<'_> {
    /// Takes sprites in any order, and draws them by depth when it is dropped.
    pub fn sorted(&mut self) -> SortedSprites<'_> {
        SortedSprites { canvas: self.scope() }
    }
}

impl SortedSprites<'_> {
    /// Adds a sprite whose depth is the Y of its position. Anchor it at its feet.
    pub fn sprite(&mut self, sprite: impl Into<Sprite>, position: Vec2) {
        self.sprite_at_depth(sprite, position, position.y);
    }

    /// Adds a sprite with the Y of the ground that it stands on or flies over. Among equals, later ones lie on top.
    pub fn sprite_at_depth(&mut self, sprite: impl Into<Sprite>, position: Vec2, depth: f32) {
        let waiting = &mut self.canvas.painter.waiting;
        let bits = (depth + 0.0).to_bits().cast_signed();
        waiting
            .order
            .push((if bits < 0 { bits ^ i32::MAX } else { bits }, waiting.sprites.len() as u32));
        waiting.sprites.push((sprite.into(), position));
    }
}

impl Drop for SortedSprites<'_> {
    fn drop(&mut self) {
        let mut waiting = std::mem::take(&mut self.canvas.painter.waiting);
        waiting.order.sort_unstable();
        for (_, place) in waiting.order.drain(..) {
            let (sprite, position) = waiting.sprites[place as usize];
            self.canvas.sprite(sprite, position);
        }
        waiting.sprites.clear();
        self.canvas.painter.waiting = waiting;
    }
}
