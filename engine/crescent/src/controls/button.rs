use super::Controls;
use crate::canvas::{Canvas, Icon, Painter};
use crate::host::{Key, Name, PadButton, Signal};
use crate::input::{Binding, Devices};
use crate::math::{Color, Rect, Vec2, vec2};
use crate::ui::internals::{Ambient, Depth, Out, Part, Place, Tick, Touch, Widget, scale_about};
use crate::ui::{Hud, skin};

/// From the corner to the middle of each round button, and its side: the main one, then two arcs.
const SLOTS: [(Vec2, f32); 7] = [
    (vec2(44.0, 44.0), 88.0),
    (vec2(136.0, 36.0), 64.0),
    (vec2(36.0, 136.0), 64.0),
    (vec2(110.0, 110.0), 64.0),
    (vec2(36.0, 210.0), 64.0),
    (vec2(110.0, 186.0), 64.0),
    (vec2(180.0, 152.0), 64.0),
];

options! {
    /// A round button that holds its action down for as long as a finger, key or pad button is.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct ControlButton {
        /// Its name, which is drawn when it has no icon.
        label: &'static str = "",
        /// What it holds down.
        action: &'static str = "",
        /// Drawn in place of the label.
        icon: Option<Icon> = None => into,
        /// The default is the theme's accent for the first button, and its secondary colour for the rest.
        color: Option<Color> = None => into,
        /// The key that presses it.
        key: Option<Key> = None => into,
        /// Another key that presses it.
        second_key: Option<Key> = None => into,
        /// The pad button that presses it.
        pad: Option<PadButton> = None => into,
    }
}

impl ControlButton {
    /// A button with no icon and no keys.
    pub fn new(label: &'static str, action: &'static str) -> Self {
        Self::default().label(label).action(action)
    }

    pub(super) fn declare_at(self, hud: Hud, rect: Rect, main: bool) {
        let button = hud.add_layer::<Round>(self.action, Place::Fixed(rect), Depth::Controls);
        let (words, size) = if self.icon.is_some() { ("", 0.42) } else { (self.label, 0.26) };
        button.label(self.label).say(&words).heavy((rect.width() * size).round()).change(&|part| {
            part.style.icon = self.icon;
            part.props.only_for_touch = self.key.or(self.second_key).is_some();
            part.props.color = self.color;
            part.props.secondary = !main;
        });
        let [key, second_key] = [self.key, self.second_key].map(|key| key.map(Binding::Key));
        button.with(|round: &mut Round| {
            round.action = self.action.into();
            round.bindings = [key, second_key, self.pad.map(Binding::Pad)];
        });
    }
}

impl Controls for ControlButton {
    fn declare(self, hud: Hud) {
        let slot = hud.tree().control_slots as usize;
        hud.tree().control_slots += 1;
        match SLOTS.get(slot) {
            Some(&(at, side)) => self.declare_at(hud, hud.thumb_place(true, at, side), slot == 0),
            None => hud.tree().out.outbox.warn(
                "a thumb has room for 7 control buttons, so the rest are left out; put them in a bar",
            ),
        }
    }
}

#[derive(Default)]
struct Round {
    /// The part's own is a copy on the heap, and this is sent often.
    action: Name,
    bindings: [Option<Binding>; 3],
    by_finger: bool,
    by_device: bool,
}

impl Round {
    fn is_down(&self) -> bool {
        self.by_finger || self.by_device
    }

    fn set(&mut self, by_finger: bool, by_device: bool, out: &mut Out) {
        let was_down = self.is_down();
        self.by_finger = by_finger;
        self.by_device = by_device;
        if self.is_down() != was_down {
            out.hold(&self.action, !was_down);
        }
    }
}

impl Widget for Round {
    fn role(&self) -> &'static str {
        "button"
    }

    fn is_pad(&self) -> bool {
        true
    }

    fn takes(&self, part: &Part, point: Vec2) -> bool {
        // Thumbs are not looked at, so a near miss counts.
        point.distance(part.rect.center()) < part.rect.width() / 2.0 + 8.0
    }

    fn measure(&mut self, part: &Part, _room: f32, painter: &mut Painter) -> (Vec2, f32) {
        (skin::measure_caption(part, painter), 0.0)
    }

    fn touch(&mut self, _part: &mut Part, touch: Touch, out: &mut Out) {
        self.set(touch.is_down(), self.by_device, out);
    }

    fn activate(&mut self, _part: &mut Part, out: &mut Out) {
        out.send(&self.action, None);
    }

    fn sense(&mut self, _part: &Part, _signal: Option<&Signal>, devices: &Devices, out: &mut Out) {
        let held = self.bindings.iter().flatten().any(|&binding| devices.holds(binding));
        self.set(self.by_finger, held, out);
    }

    fn release(&mut self, _part: &Part, out: &mut Out) {
        self.set(false, false, out);
    }

    fn animate(&mut self, part: &mut Part, tick: &mut Tick) {
        part.press.bounce(f32::from(self.is_down()), tick.ambient);
    }

    fn paint(&self, part: &Part, canvas: &mut Canvas, ambient: &Ambient) {
        if part.is_put_away(ambient) {
            return;
        }
        let (theme, press) = (&ambient.theme, part.press.value);
        let stock = if part.props.secondary { theme.secondary } else { theme.accent };
        let color = part.props.color.unwrap_or(stock);
        let pose = scale_about(part.rect.center(), 1.0 - 0.08 * press);
        let mut canvas = canvas.scope().transform(pose);
        let (face, ink) =
            skin::button(&mut canvas, part, theme.rounder(part.rect.width()), color, theme);
        skin::caption(&mut canvas, part, face.expand(-6.0), [ink; 2]);
    }
}
