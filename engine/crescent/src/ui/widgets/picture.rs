use crate::assets::Asset;
use crate::canvas::{Canvas, Icon, Paint, Painter, Sprite, Stroke};
use crate::math::{Color, Rect, Vec2};
use crate::ui::{Ambient, Flex, Hud, Part, Widget, skin};
use std::fmt::Write;

/// A row of more stars than this is a mistake.
const MOST_STARS: u32 = 10;

#[derive(Default)]
struct Picture {
    image: Option<Asset>,
}

#[derive(Default)]
struct Symbol;

#[derive(Default)]
struct Stars;

impl Hud<'_> {
    /// An icon on its own.
    pub fn icon(self, icon: Icon) -> Self {
        self.add::<Symbol>("").with_icon(icon).size(32.0)
    }

    /// A sprite on its own, as large as fits in 64 logical pixels a side, or in its [`Hud::size`].
    pub fn sprite(self, sprite: impl Into<Sprite>) -> Self {
        self.add::<Symbol>("").with_sprite(sprite).size(64.0)
    }

    /// An image, 64 logical pixels a side unless [`Hud::size`], or [`Hud::width`] and [`Hud::height`],
    /// say otherwise.
    pub fn image(self, image: Asset) -> Self {
        self.add::<Picture>("").size(64.0).with(|picture: &mut Picture| picture.image = Some(image))
    }

    /// A rating: `earned` gold stars that land one by one, out of at most ten.
    pub fn stars(self, earned: u32, of: u32) -> Self {
        let (theme, of) = (self.tree().ambient.theme, of.min(MOST_STARS));
        let row = self.add::<Stars>("").gap(0.0).justify(Flex::Center).change(&|part| {
            part.style.row = true;
            let _ = write!(part.label, "{}/{of} \u{2605}", earned.min(of));
        });
        for index in 0..of {
            let middle = 2 * index + 1 == of;
            let star = row.enter().icon(Icon::Star).size(if middle { 72.0 } else { 58.0 });
            if index < earned {
                star.land().delay(0.25 + 0.18 * index as f32);
            } else {
                star.color(skin::darker(theme.panel, 0.3));
            }
        }
        row
    }
}

fn measure_square(part: &Part, room: f32) -> (Vec2, f32) {
    let side = part.style.size.min(room);
    (Vec2::splat(side), side)
}

fn square(part: &Part) -> Rect {
    Rect::centered(part.rect.center(), Vec2::splat(part.inner().size().min_element()))
}

impl Widget for Symbol {
    fn role(&self) -> &'static str {
        "img"
    }

    fn measure(&mut self, part: &Part, room: f32, _painter: &mut Painter) -> (Vec2, f32) {
        measure_square(part, room)
    }

    fn paint(&self, part: &Part, canvas: &mut Canvas, Ambient { theme, .. }: &Ambient) {
        let (Some(icon), rect) = (part.style.icon, square(part)) else { return };
        if let Some(art) = &part.props.sprite {
            return art.draw(canvas, part.inner(), Color::WHITE);
        }
        let edge = Paint::from(theme.shade()).stroke(Stroke::new(2.0 * skin::EDGE, theme.shade()));
        canvas.icon(icon, rect.translate(Vec2::Y * rect.height() * 0.04), edge);
        canvas.icon(icon, rect, edge);
        canvas.icon(icon, rect, skin::sheen(rect, part.props.color.unwrap_or(theme.accent), 0.3));
    }
}

impl Widget for Picture {
    fn role(&self) -> &'static str {
        "img"
    }

    fn measure(&mut self, part: &Part, room: f32, _painter: &mut Painter) -> (Vec2, f32) {
        measure_square(part, room)
    }

    fn paint(&self, part: &Part, canvas: &mut Canvas, _ambient: &Ambient) {
        let sized = part.style.width.or(part.style.height).is_some();
        if let Some(image) = self.image {
            canvas.image(image, if sized { part.inner() } else { square(part) });
        }
    }
}

impl Widget for Stars {
    fn role(&self) -> &'static str {
        "img"
    }
}
