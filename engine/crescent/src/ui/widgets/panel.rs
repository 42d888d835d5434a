use crate::canvas::{Canvas, DropShadow, Paint};
use crate::math::{Color, Rect, Vec2, vec2};
use crate::ui::{Ambient, Flex, Hud, Out, Part, Spring, Tick, Touch, Widget, skin};

/// A row or column, which only arranges.
#[derive(Default)]
pub(crate) struct Group;

impl Widget for Group {}

#[derive(Default)]
struct Card;

#[derive(Default)]
struct CardButton {
    /// A finger is down and has not strayed off it.
    pushed: bool,
}

impl Hud<'_> {
    /// A raised panel that holds a column. Touches on it go no further.
    pub fn card(self) -> Self {
        self.add::<Card>("").into_card()
    }

    /// A [`Hud::card`] that sends `action` when it is tapped, as a level or an item in a shop does. `label` names it for
    /// screen readers and play scripts.
    pub fn card_button(self, label: &str, action: &str) -> Self {
        self.add::<CardButton>(action).label(label).into_card()
    }

    fn into_card(self) -> Self {
        let card = self.change(&|part| {
            part.style.padding = Vec2::splat(18.0);
            part.style.align = Flex::Stretch;
            part.props.backed = true;
        });
        card.enter()
    }
}

impl Widget for CardButton {
    fn role(&self) -> &'static str {
        "button"
    }

    fn is_focusable(&self) -> bool {
        true
    }

    fn animate(&mut self, part: &mut Part, tick: &mut Tick) {
        part.press.bounce(f32::from(self.pushed), tick.ambient);
    }

    fn touch(&mut self, part: &mut Part, touch: Touch, out: &mut Out) {
        self.pushed = touch.is_down() && touch.inside;
        if touch.is_tap() {
            self.activate(part, out);
        }
    }

    fn activate(&mut self, part: &mut Part, out: &mut Out) {
        part.press = Spring::at(1.0);
        out.send(&part.action, part.props.value);
    }

    fn paint(&self, part: &Part, canvas: &mut Canvas, ambient: &Ambient) {
        Card.paint(part, canvas, ambient);
        let glow = 0.07 * f32::from(part.hovered) + 0.16 * part.press.value.max(0.0);
        let veil = if part.props.disabled {
            Color::BLACK.with_alpha(0.4)
        } else {
            Color::WHITE.with_alpha(glow)
        };
        skin::rounded(
            canvas,
            part.rect.expand(-skin::EDGE),
            ambient.theme.radius * 1.5 - skin::EDGE,
            veil.into(),
        );
    }
}

impl Widget for Card {
    fn takes(&self, part: &Part, point: Vec2) -> bool {
        part.rect.contains(point)
    }

    fn paint(&self, part: &Part, canvas: &mut Canvas, Ambient { theme, .. }: &Ambient) {
        if let Some(art) = &theme.skin.panel {
            return art.draw(canvas, part.rect, part.props.color.unwrap_or(Color::WHITE));
        }
        let (color, radius) = (part.props.color.unwrap_or(theme.panel), theme.radius * 1.5);
        let shadow = DropShadow::new(vec2(0.0, 6.0), 16.0, Color::BLACK.with_alpha(0.35));
        let edge = theme.shade().with_alpha(color.a);
        skin::rounded(canvas, part.rect, radius, Paint::from(edge).shadow(shadow));
        let body = part.rect.expand(-skin::EDGE);
        skin::rounded(canvas, body, radius - skin::EDGE, skin::darker(color, 0.25).into());
        let face = Rect { max: body.max - vec2(0.0, 4.0), ..body };
        skin::rounded(canvas, face, radius - skin::EDGE, skin::lighter(color, 0.28).into());
        let lit = Rect { min: face.min + vec2(0.0, 2.0), ..face };
        skin::rounded(canvas, lit, radius - skin::EDGE, skin::sheen(lit, color, 0.09).into());
    }
}
