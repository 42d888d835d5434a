//! The few shapes that give the kit its look.

use super::part::Style;
use super::{Part, Theme, scale_about};
use crate::canvas::{Canvas, DropShadow, Gradient, Paint, Painter, Stroke};
use crate::canvas::{Icon, TextStyle};
use crate::math::{Affine2, Color, Rect, Vec2, vec2};

/// Logical pixels of a button's side that show under its face.
pub const LIP: f32 = 5.0;
/// The width of the dark line round everything.
pub const EDGE: f32 = 2.0;
/// The least side of anything that can be pressed.
pub const TARGET: f32 = 48.0;
/// An icon's side, and the gap after it, for each pixel of text size.
const ICON: Vec2 = vec2(1.3, 0.3);

pub fn lighter(color: Color, amount: f32) -> Color {
    color.lerp(Color::WHITE.with_alpha(color.a), amount)
}

/// Blue fades first, so that yellow darkens to amber and not to olive.
pub fn darker(color: Color, amount: f32) -> Color {
    let warm = (color.r - color.b).max(0.0) * amount * 0.55;
    let keep = 1.0 - amount;
    Color {
        r: color.r * (keep + warm * 0.8),
        g: color.g * (keep - warm * 0.2),
        b: color.b * keep,
        ..color
    }
}

pub fn brightness(color: Color) -> f32 {
    0.3 * color.r + 0.59 * color.g + 0.11 * color.b
}

/// The colour of words on this face.
pub fn ink(face: Color) -> Color {
    if brightness(face) > 0.6 {
        Color::rgb(face.r * 0.32, face.g * 0.2, face.b * 0.25)
    } else {
        Color::WHITE
    }
}

/// From lit at the top to `color` at the bottom.
pub fn sheen(rect: Rect, color: Color, light: f32) -> Gradient {
    Gradient::linear(rect.min, vec2(rect.min.x, rect.max.y), lighter(color, light), color)
}

pub fn rounded(canvas: &mut Canvas, rect: Rect, radius: f32, paint: Paint) {
    canvas.rounded_rect(rect, radius.min(rect.size().min_element() / 2.0).max(0.0), paint);
}

/// What is round unless the theme's corners are square.
pub fn disc(canvas: &mut Canvas, center: Vec2, radius: f32, paint: Paint, theme: &Theme) {
    rounded(
        canvas,
        Rect::centered(center, Vec2::splat(radius * 2.0)),
        theme.rounder(f32::MAX),
        paint,
    );
}

/// A button's block, in the game's art where the theme has some. Gives the face and the colour of words on it.
pub fn button(
    canvas: &mut Canvas,
    part: &Part,
    radius: f32,
    color: Color,
    theme: &Theme,
) -> (Rect, Color) {
    let (press, skin) = (part.press.value, &theme.skin);
    let quiet = skin.secondary_button.as_ref().filter(|_| part.props.secondary);
    let Some(art) = quiet.or(skin.button.as_ref()) else {
        return (slab(canvas, part.rect, radius, color, press, theme), ink(color));
    };
    let light = if part.props.disabled {
        0.55
    } else if part.hovered {
        0.92
    } else {
        1.0
    };
    (
        art.draw_pressed(canvas, part.rect, press, light),
        ink(if quiet.is_some() { theme.secondary } else { theme.accent }),
    )
}

/// A raised block whose face sinks as `press` goes from 0 to 1. Gives the face.
fn slab(
    canvas: &mut Canvas,
    rect: Rect,
    radius: f32,
    color: Color,
    press: f32,
    theme: &Theme,
) -> Rect {
    let sunk = vec2(0.0, (LIP - 1.0) * press.min(1.0));
    let body = Rect { min: rect.min + sunk, ..rect };
    let shadow = DropShadow::new(vec2(0.0, 3.0) - sunk / 2.0, 7.0, Color::BLACK.with_alpha(0.28));
    rounded(canvas, body, radius, Paint::from(theme.shade()).shadow(shadow));
    let body = body.expand(-EDGE);
    rounded(canvas, body, radius - EDGE, darker(color, 0.3).into());
    let face = Rect { max: body.max - vec2(0.0, LIP) + sunk, ..body };
    rounded(canvas, face, radius - EDGE, lighter(color, 0.5).into());
    let lit = Rect { min: face.min + vec2(0.0, 2.0), ..face };
    rounded(canvas, lit, radius - EDGE, sheen(lit, color, 0.18).into());
    face
}

/// Dark glass, which white reads on over any scene.
pub fn glass(canvas: &mut Canvas, rect: Rect, radius: f32, theme: &Theme) {
    if let Some(art) = &theme.skin.pill {
        return art.draw(canvas, rect, Color::WHITE);
    }
    let rim = Stroke::new(1.5, Color::WHITE.with_alpha(0.2));
    rounded(
        canvas,
        rect.expand(-0.75),
        theme.rounder(radius),
        Paint::from(theme.shade().with_alpha(0.78)).stroke(rim),
    );
}

/// A groove that is filled with `color` for `share` of its length.
pub fn bar(canvas: &mut Canvas, rect: Rect, share: f32, color: Color, theme: &Theme) {
    let (radius, skin) = (theme.rounder(f32::MAX), &theme.skin);
    match &skin.groove {
        Some(art) => art.draw(canvas, rect, Color::WHITE),
        None => {
            let rim = Stroke::new(1.5, Color::WHITE.with_alpha(0.16));
            rounded(canvas, rect, radius, Paint::from(theme.shade().with_alpha(0.9)).stroke(rim));
        }
    }
    // A thin bar gives up its margin before its fill.
    let room = rect.expand(-(rect.height() / 2.0 - 2.0).clamp(0.0, 3.0));
    if share > 0.002 {
        let width = room.height() + (room.width() - room.height()) * share.min(1.0);
        let full = Rect::new(room.min.x, room.min.y, width, room.height());
        match &skin.fill {
            Some(art) => art.draw(canvas, full, color),
            None => rounded(canvas, full, radius, sheen(full, darker(color, 0.08), 0.4).into()),
        }
    }
}

pub fn focus_ring(canvas: &mut Canvas, rect: Rect, theme: &Theme) {
    for (width, color) in [(5.5, theme.shade()), (3.0, Color::WHITE)] {
        let ring = Paint::from(Color::TRANSPARENT).stroke(Stroke::new(width, color));
        rounded(canvas, rect.expand(3.0), theme.rounder(theme.radius + 3.0), ring);
    }
}

pub fn text_style(part: &Part) -> TextStyle {
    let Style { size, font, .. } = part.style;
    // Large lines look far apart at the spacing that suits small ones.
    TextStyle::default().size(size).font(font).line_height(if size < 28.0 { 1.25 } else { 1.1 })
}

/// An outline and a shadow, for words with only the scene behind them.
pub fn outlined(style: TextStyle, color: Color, theme: &Theme) -> TextStyle {
    let edge = if brightness(color) < Theme::DARK { Color::WHITE } else { theme.shade() };
    let mut style = style.outline((1.4 + style.size * 0.05).min(7.0), edge);
    let drop = vec2(0.0, (style.size * 0.07).max(1.5));
    style.shadow = Some(DropShadow::new(drop, 0.0, edge));
    style
}

/// The side of the part's icon, and that with the gap after it. Both are 0 with no icon.
pub fn icon_room(part: &Part) -> (f32, f32) {
    let icon = if part.style.icon.is_some() { ICON * part.style.size } else { Vec2::ZERO };
    (icon.x, icon.x + if part.text.is_empty() { 0.0 } else { icon.y })
}

/// The size of the part's icon and its text on one line.
pub fn measure_caption(part: &Part, painter: &mut Painter) -> Vec2 {
    let (side, lead) = icon_room(part);
    let text = if part.text.is_empty() {
        Vec2::ZERO
    } else {
        painter.measure(&part.text, &text_style(part))
    };
    vec2((lead + text.x).ceil(), text.y.max(side).ceil())
}

pub fn flip_about(point: Vec2) -> Affine2 {
    Affine2::from_cols(Vec2::NEG_X, Vec2::Y, Vec2::X * 2.0 * point.x)
}

/// An icon that points back or onward turns round with the layout.
pub fn icon(canvas: &mut Canvas, part: &Part, icon: Icon, rect: Rect, color: Color) {
    const POINTERS: [&str; 4] = ["chevron_left", "chevron_right", "arrow_back", "arrow_forward"];
    if let Some(art) = &part.props.sprite {
        art.draw(canvas, rect, Color::WHITE);
    } else if part.mirrored && POINTERS.contains(&icon.name()) {
        canvas.scope().transform(flip_about(rect.center())).icon(icon, rect, color);
    } else {
        canvas.icon(icon, rect, color);
    }
}

/// Draws the icon and text in the middle of `room`, smaller if they would not fit.
pub fn caption(canvas: &mut Canvas, part: &Part, room: Rect, [icon_color, text_color]: [Color; 2]) {
    let fit = (room.width() / part.content.x).min(1.0);
    let mut canvas = canvas.scope().transform(scale_about(room.center(), fit));
    let (side, lead) = icon_room(part);
    let onward = if part.mirrored { Vec2::NEG_X } else { Vec2::X };
    let start = room.center() - onward * part.content.x / 2.0;
    if let Some(shape) = part.style.icon {
        icon(
            &mut canvas,
            part,
            shape,
            Rect::centered(start + onward * side / 2.0, Vec2::splat(side)),
            icon_color,
        );
    }
    let style = text_style(part).color(text_color).anchor(vec2(f32::from(part.mirrored), 0.5));
    canvas.text(part.text.as_str(), start + onward * lead, &style);
}
