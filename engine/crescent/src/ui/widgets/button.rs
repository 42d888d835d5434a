use crate::canvas::Icon;
use crate::canvas::{Canvas, Painter};
use crate::host::{Key, Offer, PadButton, Signal};
use crate::math::{Color, Rect, Vec2, vec2};
use crate::ui::{Ambient, Hud, Out, Part, Spring, Tick, Touch, Widget, scale_about, skin};
use std::fmt::Display;

#[derive(Default)]
struct Button {
    /// A finger is down and has not strayed off it.
    pushed: bool,
    exits: bool,
}

impl Hud<'_> {
    /// A button that sends `action` when it is tapped. In a dialog, the first is the main one.
    pub fn button(self, label: impl Display, action: &str) -> Self {
        let footer = self.tree().nodes[self.container].footer;
        let button =
            Self { container: footer.unwrap_or(self.container), ..self }.add::<Button>(action);
        let (follows, in_row) = footer.map_or((false, false), |footer| {
            let footer = &self.tree().nodes[footer];
            (footer.declared > 1, footer.part.style.row)
        });
        let button = button.say(&label).heavy(20.0).change(&|part| {
            part.style.padding = vec2(20.0, 13.0);
            part.style.min = vec2(skin::TARGET, 54.0);
            part.props.secondary = follows;
            part.style.grow = f32::from(in_row);
        });
        Self { container: self.container, ..button }
    }

    /// A square button that shows an icon. `label` names it for screen readers and play scripts.
    pub fn icon_button(self, icon: Icon, label: &str, action: &str) -> Self {
        self.add::<Button>(action).with_icon(icon).label(label).secondary().change(&|part| {
            part.style.size = 21.0;
            part.style.min = Vec2::splat(skin::TARGET);
            part.style.padding = Vec2::splat(8.0);
        })
    }

    /// Sends `pause`, as do Escape, P and a pad's Start button.
    pub fn pause_button(self) -> Self {
        let label = self.tree().words.pause;
        self.icon_button(Icon::Pause, label, "pause").pause_keys()
    }

    /// Leaves the game for its shell. Where that leads nowhere, nothing is shown.
    pub fn exit_button(self) -> Self {
        if !self.can_exit {
            return self.nothing();
        }
        let label = self.tree().words.exit;
        self.icon_button(Icon::Close, label, "exit").with(|button: &mut Button| button.exits = true)
    }

    /// Sends `share`, for [`Host::share`](crate::shell::Host::share). Where the host offers no sharing, nothing is shown.
    pub fn share_button(self) -> Self {
        match self.host_offers(Offer::Sharing) {
            true => self.button("Share", "share").with_icon(Icon::Share).secondary(),
            false => self.nothing(),
        }
    }

    /// A button with the sign of an ad, for [`Host::show_reward`](crate::shell::Host::show_reward). Where the host offers
    /// no rewards, nothing is shown.
    pub fn reward_button(self, label: impl Display, action: &str) -> Self {
        const VIDEO: Icon = Icon::new(
            "video",
            "M160-160q-80 0-80-80v-480q0-80 80-80h640q80 0 80 80v480q0 80-80 80H160Zm220-160 270-160-270-160v320Z",
        );
        match self.host_offers(Offer::Rewards) {
            true => self.button(label, action).with_icon(VIDEO).secondary(),
            false => self.nothing(),
        }
    }

    /// Modifiers that follow must not fall on the widget before.
    fn nothing(self) -> Self {
        self.add::<super::Group>("")
    }

    pub(super) fn pause_keys(self) -> Self {
        self.shortcut(Key::Escape).shortcut(Key::KeyP).shortcut(PadButton::Start)
    }
}

impl Widget for Button {
    fn role(&self) -> &'static str {
        "button"
    }

    fn is_focusable(&self) -> bool {
        true
    }

    fn measure(&mut self, part: &Part, _room: f32, painter: &mut Painter) -> (Vec2, f32) {
        let size = skin::measure_caption(part, painter);
        (size, size.x)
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
        // However short the tap, the button is seen to go all the way down.
        part.press = Spring::at(1.0);
        if self.exits {
            out.signals.push(Signal::Exit);
        } else {
            out.send(&part.action, part.props.value);
        }
    }

    fn paint(&self, part: &Part, canvas: &mut Canvas, ambient: &Ambient) {
        let (theme, press) = (&ambient.theme, part.press.value);
        let stock = if part.props.secondary { theme.secondary } else { theme.accent };
        let color = match part.props.color.unwrap_or(stock) {
            _ if part.props.disabled => Color::hex(0x7d84a0),
            color if part.hovered => skin::lighter(color, 0.14),
            color => color,
        };
        // Wide buttons shrink by as many pixels as narrow ones.
        let scale = 1.0 - press * 5.0 / part.rect.width().max(80.0);
        let mut canvas = canvas.scope().transform(scale_about(part.rect.center(), scale));
        let (face, ink) = skin::button(&mut canvas, part, theme.radius, color, theme);
        let room = Rect::centered(face.center(), face.size() - vec2(12.0, 0.0));
        skin::caption(&mut canvas, part, room, [ink; 2]);
    }
}
