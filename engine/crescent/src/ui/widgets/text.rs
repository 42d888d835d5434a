use crate::canvas::{Canvas, Painter};
use crate::math::{Rect, Vec2, vec2};
use crate::text::TextAlign;
use crate::ui::{Ambient, Flex, Hud, Part, Theme, Widget, scale_about, skin};
use std::fmt::Display;

/// A word shrinks this far to stay whole. One that is longer still is broken.
const SMALLEST_FIT: f32 = 0.5;
/// A run with no spaces that is longer than this many letters' height is a sentence, not a word.
const LONGEST_WORD: f32 = 9.0;

#[derive(Default)]
pub(super) struct Text {
    longest_word: f32,
}

impl Hud<'_> {
    /// Words that wrap to fit. `format_args!` gives it numbers without building a string.
    pub fn text(self, text: impl Display) -> Self {
        self.plain_text(&text)
    }

    /// Words that are never translated, such as a player's name.
    pub fn verbatim(self, text: impl Display) -> Self {
        self.add_text().set_text(&text, false)
    }

    /// Large, heavy words.
    pub fn heading(self, text: impl Display) -> Self {
        self.plain_text(&text).heavy(30.0)
    }

    /// A row with a name at the left and its value at the right.
    pub fn stat(self, name: impl Display, value: impl Display) -> Self {
        let accent = self.tree().ambient.theme.accent;
        let row = self.row().fill();
        row.plain_text(&name).grow().plain_text(&value).heavy(22.0).color(accent);
        Self { last: row.container, ..self }.keyed(0)
    }

    pub(super) fn plain_text(self, text: &dyn Display) -> Self {
        self.add_text().say(text)
    }

    fn add_text(self) -> Self {
        let added = self.add::<Text>("");
        let around = {
            let tree = added.tree();
            tree.nodes[tree.nodes[added.last].parent].part.style
        };
        added.align(if around.row { Flex::Start } else { around.align })
    }
}

impl Text {
    /// How much the words are shrunk by in this much room.
    fn fit(&self, room: f32) -> f32 {
        if self.longest_word > room { (room / self.longest_word).max(SMALLEST_FIT) } else { 1.0 }
    }

    pub fn paint_in(&self, part: &Part, canvas: &mut Canvas, theme: &Theme, backed: bool) {
        let inner = part.inner();
        let (side, lead) = skin::icon_room(part);
        let (mirror, share) = (
            part.mirror(),
            if part.style.align == Flex::Stretch { 0.5 } else { part.style.align.share() },
        );
        let (anchor, align) = match (part.style.align, part.mirrored) {
            (Flex::Start, false) | (Flex::End, true) => (0.0, TextAlign::Left),
            (Flex::End, false) | (Flex::Start, true) => (1.0, TextAlign::Right),
            _ => (0.5, TextAlign::Center),
        };
        let color = part.props.color.unwrap_or(theme.text);
        if let Some(icon) = part.style.icon {
            let left = inner.min.x + (inner.width() - part.content.x).max(0.0) * share;
            let middle = mirror.transform_point2(vec2(left + side / 2.0, inner.center().y));
            let rect = Rect::centered(middle, Vec2::splat(side));
            if part.props.sprite.is_none() {
                skin::icon(canvas, part, icon, rect.translate(Vec2::Y * 1.5), theme.shade());
            }
            skin::icon(canvas, part, icon, rect, part.props.color.unwrap_or(theme.accent));
        }
        let room = inner.width() - lead;
        let at = mirror.transform_point2(vec2(inner.min.x + lead + room * share, inner.center().y));
        let fit = self.fit(room);
        let mut style = skin::text_style(part).color(color).align(align).anchor(vec2(anchor, 0.5));
        style.wrap = Some(room / fit + 0.5);
        let style = if backed { style } else { skin::outlined(style, color, theme) };
        canvas.scope().transform(scale_about(at, fit)).text(part.text.as_str(), at, &style);
    }
}

impl Widget for Text {
    fn role(&self) -> &'static str {
        "text"
    }

    fn measure(&mut self, part: &Part, room: f32, painter: &mut Painter) -> (Vec2, f32) {
        let (side, lead) = skin::icon_room(part);
        let mut style = skin::text_style(part);
        let words = part.text.split([' ', '\n']).map(|word| painter.measure(word, &style).x);
        let longest = words.fold(0.0, f32::max).ceil();
        self.longest_word = if longest < LONGEST_WORD * style.size { longest } else { 0.0 };
        let fit = self.fit(room - lead);
        style.wrap = Some((room - lead) / fit + 0.5);
        let text =
            if part.text.is_empty() { Vec2::ZERO } else { painter.measure(&part.text, &style) };
        let size = (text * fit + Vec2::X * lead).ceil().max(Vec2::Y * side);
        (size, (lead + longest.min(LONGEST_WORD * style.size)).min(size.x))
    }

    fn paint(&self, part: &Part, canvas: &mut Canvas, ambient: &Ambient) {
        self.paint_in(part, canvas, &ambient.theme, part.props.backed && part.style.size < 26.0);
    }
}
