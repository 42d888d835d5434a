use super::{Controls, Sent};
use crate::canvas::{Canvas, DropShadow, Paint, Stroke};
use crate::host::{PointerPhase, Signal};
use crate::input::{AxisBinding, Devices};
use crate::math::{Color, Rect, Vec2, vec2};
use crate::ui::internals::{Ambient, Depth, Out, Part, Place, Spring, Tick, Touch, Widget};
use crate::ui::{Hud, skin};

/// The share of the base's width that the knob moves for a full tilt.
const TRAVEL: f32 = 0.36;
/// The share of a full tilt that a resting thumb is forgiven.
const DEAD_ZONE: f32 = 0.12;

options! {
    /// A stick in a bottom corner.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Joystick {
        /// The axis that it tilts. [`Input::stick`](crate::input::Input::stick) reads `move`.
        axis: &'static str = "move",
        /// Its name, for screen readers and play scripts.
        label: &'static str = "Move",
        /// Whether it comes to the thumb, anywhere low in its half of the screen, or stays put.
        floating: bool = true,
        /// Whether it lies under the right thumb.
        right: bool = false,
        /// Whether it moves only from side to side.
        horizontal: bool = false,
        /// The width of its base in logical pixels, on a phone of usual size.
        size: f32 = 132.0,
        /// The keys and pad sticks that also tilt it.
        bindings: &'static [AxisBinding] = &[
            AxisBinding::Wasd,
            AxisBinding::Arrows,
            AxisBinding::LeftStick,
            AxisBinding::DirectionPad,
        ],
    }
}

impl Joystick {
    /// The second stick of a twin-stick game: the axis `aim`, under the right thumb, on I, J, K and L and
    /// a pad's right stick.
    pub fn aim() -> Self {
        use crate::host::Key::{KeyI, KeyJ, KeyK, KeyL};
        let bindings = &[AxisBinding::Keys([KeyI, KeyJ, KeyK, KeyL]), AxisBinding::RightStick];
        Self::default().axis("aim").label("Aim").right(true).bindings(bindings)
    }

    /// How far a finger moves from the middle of a base to give this tilt.
    #[cfg(desktop)]
    pub(crate) fn pull(tilt: Vec2, base: Rect) -> Vec2 {
        // A little over the whole way, so that rounding leaves a full tilt full.
        let reach =
            if tilt.length() > 0.999 { 1.1 } else { DEAD_ZONE + tilt.length() * (1.0 - DEAD_ZONE) };
        tilt.normalize_or_zero() * vec2(1.0, -1.0) * reach * base.width() * TRAVEL
    }

    pub(super) fn declare_in(self, hud: Hud, place: Place) -> Hud {
        let stick = hud.add_layer::<Stick>(self.axis, place, Depth::Sticks);
        let stick = stick.change(&|part| part.props.only_for_touch = !self.bindings.is_empty());
        stick.with(|stick: &mut Stick| stick.options = self)
    }
}

impl Controls for Joystick {
    fn declare(self, hud: Hud) {
        let side = if self.size > skin::TARGET { self.size.min(400.0) } else { skin::TARGET };
        let rect = hud.thumb_place(self.right, Vec2::splat(side / 2.0), side);
        self.declare_in(hud, Place::Fixed(rect)).label(self.label);
        if self.right {
            // Buttons go above it, where the second arc begins.
            let mut tree = hud.tree();
            tree.control_slots = tree.control_slots.max(4);
        }
    }
}

#[derive(Default)]
struct Stick {
    options: Joystick,
    /// Where a floating stick can be picked up.
    zone: Rect,
    /// The middle of the base while a finger is down, and the knob's tilt with Y up.
    origin: Vec2,
    by_finger: Vec2,
    tilt: Vec2,
    /// A tilt that came and went between two steps.
    missed: Vec2,
    sent: Sent,
    /// The base's offset from its resting place, and the knob's tilt, as drawn.
    shown: [Spring; 4],
}

impl Stick {
    fn freedom(&self) -> Vec2 {
        if self.options.horizontal { Vec2::X } else { Vec2::ONE }
    }

    fn combine(&mut self, devices: Option<&Devices>) {
        let bindings = self.options.bindings.iter();
        let bound =
            devices.map_or(Vec2::ZERO, |devices| bindings.map(|&each| devices.axis(each)).sum());
        let bound = bound * self.freedom();
        let reach = (self.by_finger.length() - DEAD_ZONE).max(0.0) / (1.0 - DEAD_ZONE);
        self.tilt = (self.by_finger.normalize_or_zero() * reach + bound).clamp_length_max(1.0);
        if self.tilt != Vec2::ZERO && self.sent.0 == Vec2::ZERO {
            self.missed = self.tilt;
        }
    }
}

impl Widget for Stick {
    fn role(&self) -> &'static str {
        "joystick"
    }

    fn hides(&self, part: &Part, point: Vec2) -> bool {
        part.rect.contains(point)
    }

    fn takes(&self, part: &Part, point: Vec2) -> bool {
        let near = point.distance(part.rect.center()) < part.rect.width() * 0.7;
        let has_base = part.rect.width() > 0.0;
        has_base && !part.held && (near || (self.options.floating && self.zone.contains(point)))
    }

    fn touch(&mut self, part: &mut Part, touch: Touch, _out: &mut Out) {
        let position = touch.event.position;
        if touch.event.phase == PointerPhase::Down {
            self.origin = if self.options.floating { position } else { part.rect.center() };
        }
        let pull = (position - self.origin) * vec2(1.0, -1.0) / (part.rect.width() * TRAVEL);
        let held = touch.is_down() && pull.is_finite();
        self.by_finger =
            if held { (pull * self.freedom()).clamp_length_max(1.0) } else { Vec2::ZERO };
        self.combine(None);
        if touch.event.phase == PointerPhase::Cancel {
            self.missed = Vec2::ZERO;
        }
    }

    fn sense(&mut self, _part: &Part, signal: Option<&Signal>, devices: &Devices, out: &mut Out) {
        self.combine(Some(devices));
        if signal.is_none() {
            let missed = std::mem::take(&mut self.missed);
            let value = if self.tilt == Vec2::ZERO { missed } else { self.tilt };
            self.sent.update(self.options.axis, value, out);
        }
    }

    fn release(&mut self, _part: &Part, out: &mut Out) {
        self.tilt = Vec2::ZERO;
        self.missed = Vec2::ZERO;
        self.sent.update(self.options.axis, Vec2::ZERO, out);
    }

    fn animate(&mut self, part: &mut Part, Tick { ambient, .. }: &mut Tick) {
        let size = ambient.screen.size;
        let left = if self.options.right { size.x / 2.0 } else { 0.0 };
        self.zone = Rect::new(left, size.y * 0.35, size.x / 2.0, size.y * 0.65);
        let (base, knob) = match part.held {
            true => (self.origin - part.rect.center(), self.by_finger),
            false => (Vec2::ZERO, self.tilt),
        };
        for (index, target) in [base.x, base.y, knob.x, knob.y].into_iter().enumerate() {
            match &mut self.shown[index] {
                spring if part.held => *spring = Spring::at(target),
                spring if index < 2 => spring.glide(target, ambient),
                spring => spring.bounce(target, ambient),
            }
        }
        part.press.bounce(f32::from(part.held), ambient);
    }

    fn paint(&self, part: &Part, canvas: &mut Canvas, ambient: &Ambient) {
        let [x, y, across, up] = self.shown.map(|spring| spring.value);
        let (center, side) = (part.rect.center() + vec2(x, y), part.rect.width());
        if side == 0.0 || part.is_put_away(ambient) {
            return;
        }
        let (theme, press) = (&ambient.theme, part.press.value);
        let shade = theme.shade();
        let rim = Stroke::new(2.5, Color::WHITE.with_alpha(0.5 + 0.25 * press));
        skin::disc(canvas, center, side / 2.0, shade.with_alpha(0.38).into(), theme);
        skin::disc(
            canvas,
            center,
            side / 2.0 - 3.0,
            Paint::from(Color::TRANSPARENT).stroke(rim),
            theme,
        );
        let ways = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y];
        for way in ways.into_iter().take(if self.options.horizontal { 2 } else { 4 }) {
            let lit = way.dot(vec2(across, -up)).clamp(0.0, 1.0);
            let color = Color::hex(0xdfe3f5).lerp(ambient.theme.accent, lit);
            let tip = center + way * side * 0.395;
            for wing in [way.perp(), -way.perp()] {
                canvas.line(tip, tip + (wing - way) * side * 0.045, Stroke::new(3.0, color));
            }
        }
        let knob = center + vec2(across, -up) * side * TRAVEL;
        let radius = side * (0.215 + 0.015 * press);
        let shadow = DropShadow::new(vec2(0.0, 3.0), 7.0, Color::BLACK.with_alpha(0.35));
        let face =
            skin::sheen(Rect::centered(knob, Vec2::splat(radius * 1.6)), Color::hex(0xc3cae8), 1.0);
        skin::disc(
            canvas,
            knob,
            radius,
            Paint::from(face).stroke(Stroke::new(skin::EDGE, shade)).shadow(shadow),
            theme,
        );
        let dimple = Rect { min: knob + radius * 0.6, max: knob - radius * 0.6 };
        skin::disc(
            canvas,
            knob,
            radius * 0.62,
            skin::sheen(dimple, Color::hex(0xd3d9f0), 0.85).into(),
            theme,
        );
    }
}
