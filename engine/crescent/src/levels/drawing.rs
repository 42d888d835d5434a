use super::properties::color_of;
use super::{Placement, TileLevel};
use crate::canvas::{Canvas, Parallax, SortedSprites, Sprite, SpriteTrim, TextStyle};
use crate::math::{Color, Rect, Vec2, Vec2Swizzles, vec2};
use crate::text::TextAlign;
use crescent_assets::level::{Cell, Layer, Object, Text};

fn tinted(color: Color, layer: &Layer) -> Color {
    let [r, g, b, a] = layer.tint;
    Color { r: color.r * r, g: color.g * g, b: color.b * b, a: color.a * a }
}

impl TileLevel {
    /// A tile as it looks at a time, at its size in a cell and placed by its middle.
    pub(super) fn sprite(&self, cell: Cell, milliseconds: u64) -> Option<Sprite> {
        let mut tile = self.file.tile(cell)?;
        let length: u64 = tile.frames.iter().map(|&(_, length)| u64::from(length)).sum();
        let mut left = milliseconds % length.max(1);
        for &(shown, length) in &tile.frames {
            tile = self.file.tiles.get(shown as usize)?;
            let Some(rest) = left.checked_sub(length.into()) else { break };
            left = rest;
        }
        let [x, y, width, height] = tile.source;
        let size = Vec2::from(tile.size);
        let sprite = Sprite::new(*self.file.images.get(tile.image? as usize)?)
            .source(Rect::new(x, y, width, height))
            .tint(color_of(tile.color))
            .flip_x(cell.has(Cell::HORIZONTAL))
            .pixelated(self.pixelated);
        Some(match cell.has(Cell::DIAGONAL) {
            // Swapping X and Y is a quarter turn and a flip.
            true => {
                let trim = SpriteTrim {
                    offset: [0; 2],
                    whole: [height as u16, width as u16],
                    turned: true,
                };
                sprite.size(size.yx()).trim(trim).flip_y(!cell.has(Cell::VERTICAL))
            }
            false => sprite.size(size).flip_y(cell.has(Cell::VERTICAL)),
        })
    }

    /// Gives `draw` each tile of a layer that may lie in `view`, with the bottom left corner of its cell.
    fn visit_tiles(
        &self,
        layer: &Layer,
        view: Rect,
        overhang: f32,
        draw: &mut dyn FnMut(Cell, Vec2),
    ) {
        layer.grid.visit(view.expand(overhang), |at, cell| {
            let Rect { min, max } = layer.grid.cell_rect(at);
            draw(cell, vec2(min.x, max.y));
        });
        for &(corner, cell) in &layer.loose {
            let size = self.file.tile(cell).map_or(Vec2::ZERO, |tile| tile.size.into());
            if Rect::new(corner[0], corner[1] - size.y, size.x, size.y).overlaps(view) {
                draw(cell, corner.into());
            }
        }
    }

    /// A tile's sprite and its middle.
    fn placed_tile(
        &self,
        layer: &Layer,
        cell: Cell,
        corner: Vec2,
        canvas: &Canvas,
    ) -> Option<(Sprite, Vec2)> {
        let sprite = self.sprite(cell, (canvas.time() * 1000.0) as u64)?;
        let size = sprite.size?;
        let offset = Vec2::from(self.file.tile(cell)?.offset);
        // A grid's tiles overlap by a hair, so that no seam shows between them.
        let hair = if layer.grid.cells.is_empty() { 0.0 } else { canvas.hair() };
        let sprite = sprite.size(size + hair).tint(tinted(sprite.tint, layer));
        Some((sprite, corner + offset + size * vec2(0.5, -0.5)))
    }

    /// A tile object's sprite and its middle.
    fn placed_object(
        &self,
        layer: &Layer,
        object: &Object,
        canvas: &Canvas,
    ) -> Option<(Sprite, Vec2)> {
        let sprite = self.sprite(object.tile, (canvas.time() * 1000.0) as u64)?;
        let size = Vec2::from(object.size);
        let middle =
            Vec2::from(object.corner) + Vec2::from_angle(object.rotation).rotate(size / 2.0);
        Some((sprite.size(size).rotation(object.rotation).tint(tinted(sprite.tint, layer)), middle))
    }

    fn draw_layer(&self, canvas: &mut Canvas, layer: &Layer, overhang: f32) {
        let lag = (canvas.visible().center() - Vec2::from(self.level.parallax_origin))
            * (1.0 - Vec2::from(layer.parallax));
        let canvas = canvas.scope().translate(lag).snap_once();
        let mut canvas = if layer.additive { canvas.additive() } else { canvas };
        // An image layer is stored as one loose tile.
        if let (&[(corner, cell)], [repeat_x, repeat_y]) = (&layer.loose[..], layer.repeats)
            && (repeat_x || repeat_y)
            && let Some(sprite @ Sprite { size: Some(size), .. }) = self.sprite(cell, 0)
        {
            let copies = Parallax::from(1.0).repeat_x(repeat_x).repeat_y(repeat_y);
            return canvas.parallax(
                sprite.tint(tinted(sprite.tint, layer)),
                vec2(corner[0], corner[1] - size.y),
                copies,
            );
        }
        self.visit_tiles(layer, canvas.visible(), overhang, &mut |cell, corner| {
            if let Some((sprite, middle)) = self.placed_tile(layer, cell, corner, &canvas) {
                canvas.sprite(sprite, middle);
            } else if let Some(tile) = self.file.tile(cell) {
                // A tile with no picture, such as a value of an integer grid, shows as its colour.
                let [width, height] = tile.size;
                canvas.rect(
                    Rect::new(corner.x, corner.y - height, width, height),
                    tinted(color_of(tile.color), layer),
                );
            }
        });
        for object in layer.objects.iter().filter(|object| object.visible) {
            if let Some((sprite, middle)) = self.placed_object(layer, object, &canvas) {
                canvas.sprite(sprite, middle);
            } else if let Some(text) = &object.text {
                let canvas = canvas.scope().translate(object.corner.into()).rotate(object.rotation);
                draw_text(canvas, text, object.size.into(), tinted(color_of(text.color), layer));
            }
        }
    }
}

fn draw_text(mut canvas: Canvas, text: &Text, room: Vec2, color: Color) {
    let anchor = Vec2::from(text.anchor);
    let align =
        [TextAlign::Left, TextAlign::Center, TextAlign::Right][((anchor.x * 2.0) as usize).min(2)];
    let style = TextStyle::default().size(text.size).color(color).align(align).anchor(anchor);
    canvas.text(&text.words, room * anchor, &style.wrap(text.wraps.then_some(room.x)));
}

impl Canvas<'_> {
    /// Draws what can be seen of a level's visible layers, as its editor does: tiles, animated and flipped, images,
    /// tile objects and text, with their tints and parallax.
    pub fn level(&mut self, level: &TileLevel) {
        debug_assert_eq!(level.level.layers.len(), level.overhangs.len());
        for (layer, &overhang) in level.level.layers.iter().zip(&level.overhangs) {
            if layer.visible && !layer.drawn_by_next {
                level.draw_layer(self, layer, overhang);
            }
        }
    }

    /// Draws one layer or group, even a hidden one. Hide a foreground, and draw it with this after the characters.
    pub fn level_layer(&mut self, level: &TileLevel, layer: &str) {
        level.or_warn(level.first_named(layer));
        for (layer, overhang) in level.layers_named(layer).filter(|(layer, _)| !layer.drawn_by_next)
        {
            level.draw_layer(self, layer, overhang);
        }
    }
}

impl SortedSprites<'_> {
    /// Adds the tiles and tile objects of a layer, even a hidden one, such as trees to walk behind. An object's depth
    /// is its bottom edge; a tile's is its cell's, or the middle of an isometric cell.
    pub fn level_layer(&mut self, level: &TileLevel, layer: &str) {
        level.or_warn(level.first_named(layer));
        for (layer, overhang) in level.layers_named(layer) {
            let lift = if layer.grid.isometric { layer.grid.cell_size[1] / 2.0 } else { 0.0 };
            level.visit_tiles(layer, self.canvas.visible(), overhang, &mut |cell, corner| {
                if let Some((sprite, middle)) = level.placed_tile(layer, cell, corner, &self.canvas)
                {
                    self.sprite_at_depth(sprite, middle, corner.y - lift);
                }
            });
            for object in layer.objects.iter().filter(|object| object.visible) {
                if let Some((sprite, middle)) = level.placed_object(layer, object, &self.canvas) {
                    self.sprite_at_depth(sprite, middle, middle.y + object.size[1] / 2.0);
                }
            }
        }
    }
}
