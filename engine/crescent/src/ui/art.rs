//! The game's own pictures, in place of the kit's shapes.

use super::skin::LIP;
use crate::canvas::{Canvas, NineSlice, Sprite};
use crate::math::{Color, Rect, Vec2, vec2};

/// Nine-slices for the HUD to wear, for [`Theme::skin`](super::Theme::skin). A widget with none keeps the kit's own look.
/// A slice's `scale` says how many logical pixels each of its own takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HudSkin {
    pub(super) button: Option<Panel>,
    pub(super) secondary_button: Option<Panel>,
    pub(super) panel: Option<Panel>,
    pub(super) pill: Option<Panel>,
    pub(super) groove: Option<Panel>,
    pub(super) fill: Option<Panel>,
}

impl HudSkin {
    /// Buttons, those under the thumbs too. Their words suit the theme's `accent`, so make that the art's colour.
    #[must_use]
    pub fn button(self, slice: NineSlice) -> Self {
        Self { button: Some(Panel::new(slice)), ..self }
    }

    /// The quieter buttons, whose words suit the theme's `secondary`. With none, they look like the others.
    #[must_use]
    pub fn secondary_button(self, slice: NineSlice) -> Self {
        Self { secondary_button: Some(Panel::new(slice)), ..self }
    }

    /// Cards and dialogs.
    #[must_use]
    pub fn panel(self, slice: NineSlice) -> Self {
        Self { panel: Some(Panel::new(slice)), ..self }
    }

    /// Counters, toasts and text fields, whose words are light.
    #[must_use]
    pub fn pill(self, slice: NineSlice) -> Self {
        Self { pill: Some(Panel::new(slice)), ..self }
    }

    /// Progress bars, sliders and toggles: the groove, and what fills it. The fill is tinted with the bar's colour, so draw it white.
    #[must_use]
    pub fn bar(self, groove: NineSlice, fill: NineSlice) -> Self {
        Self { groove: Some(Panel::new(groove)), fill: Some(Panel::new(fill)), ..self }
    }
}

/// A picture with the code that draws it, so that a HUD with no art ships none of that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Art<T> {
    picture: T,
    paint: fn(&mut Canvas, &T, Rect, Color),
}

pub(super) type Panel = Art<NineSlice>;

impl<T: PartialEq> PartialEq for Art<T> {
    fn eq(&self, other: &Self) -> bool {
        self.picture == other.picture
    }
}

impl<T> Art<T> {
    pub fn draw(&self, canvas: &mut Canvas, rect: Rect, tint: Color) {
        (self.paint)(canvas, &self.picture, rect, tint);
    }
}

fn tinted(sprite: Sprite, by: Color) -> Sprite {
    let Color { r, g, b, a } = sprite.tint;
    sprite.tint(Color { r: r * by.r, g: g * by.g, b: b * by.b, a: a * by.a })
}

impl Art<NineSlice> {
    fn new(picture: NineSlice) -> Self {
        let paint = |canvas: &mut Canvas, slice: &NineSlice, rect: Rect, tint| {
            let mut slice = *slice;
            slice.sprite = tinted(slice.sprite, tint);
            canvas.nine_slice(&slice, rect);
        };
        Self { picture, paint }
    }

    /// Draws it as a button that sinks as `press` goes from 0 to 1. Gives the face.
    pub fn draw_pressed(&self, canvas: &mut Canvas, rect: Rect, press: f32, light: f32) -> Rect {
        let rect = Rect { min: rect.min + vec2(0.0, LIP / 2.0 * press.min(1.0)), ..rect };
        let light = light * (1.0 - 0.12 * press);
        self.draw(canvas, rect, Color::rgb(light, light, light));
        Rect { max: rect.max - vec2(0.0, LIP / 2.0), ..rect }
    }
}

impl Art<Sprite> {
    /// It is drawn as large as fits, in its own shape.
    pub fn new_icon(picture: Sprite) -> Self {
        let paint = |canvas: &mut Canvas, sprite: &Sprite, rect: Rect, tint| {
            // Clear edges that a packer has cut off would only make it smaller.
            let sprite = sprite.without_margins();
            let Some(size) = canvas.size_of(&sprite) else { return };
            let sprite = tinted(sprite, tint).scale(1.0).anchor(Vec2::splat(0.5));
            canvas.sprite(sprite.size(size * (rect.size() / size).min_element()), rect.center());
        };
        Self { picture, paint }
    }
}
