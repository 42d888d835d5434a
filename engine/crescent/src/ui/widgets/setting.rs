//! Sliders and toggles. The game keeps the value: they show it, and send a new one.

use crate::canvas::{Canvas, DropShadow, Paint, Painter};
use crate::host::PointerPhase;
use crate::math::{Color, Rect, Vec2, lerp, vec2};
use crate::ui::{Ambient, Hud, Out, Part, Spring, Theme, Tick, Touch, Widget, skin};
use std::fmt::Display;

/// The radius of what a finger moves.
const KNOB: f32 = 14.0;
const SWITCH: Vec2 = vec2(58.0, 34.0);

#[derive(Default)]
struct Slider {
    shown: Option<Spring>,
    dragging: bool,
}

#[derive(Default)]
struct Toggle {
    shown: Option<Spring>,
}

impl Hud<'_> {
    /// A labelled slider at `value`, from 0 to 1 unless [`Hud::range`] says otherwise. As it moves it
    /// sends `action` with the new value, for [`Input::number`](crate::input::Input::number).
    pub fn slider(self, label: impl Display, action: &str, value: f32) -> Self {
        self.add::<Slider>(action).say(&label).value(value).setting()
    }

    /// A labelled switch. A tap sends `action`, with 1 to turn it on or 0 to turn it off.
    pub fn toggle(self, label: impl Display, action: &str, on: bool) -> Self {
        self.add::<Toggle>(action).say(&label).value(f32::from(on)).setting()
    }

    fn setting(self) -> Self {
        self.change(&|part| (part.style.min, part.style.fill) = (Vec2::splat(skin::TARGET), true))
    }
}

impl Slider {
    /// The same share of every slider's width, so that those in a column line up.
    fn track(part: &Part) -> Rect {
        let inner = part.inner();
        let label = if part.text.is_empty() { 0.0 } else { inner.width() * 0.38 };
        Rect::new(inner.min.x + label, inner.center().y - 8.0, inner.width() - label, 16.0)
    }

    fn slide(part: &mut Part, share: f32, out: &mut Out) {
        let ([low, high], share) = (part.props.range, share.clamp(0.0, 1.0));
        let value = match part.props.step {
            Some(step) if share < 1.0 => low + ((high - low) * share / step).round() * step,
            _ => lerp(low, high, share),
        };
        let value = value.min(low.max(high)).max(low.min(high));
        if value.is_finite() && part.props.value.replace(value) != Some(value) {
            out.send(&part.action, Some(value));
        }
    }
}

impl Widget for Slider {
    fn role(&self) -> &'static str {
        "slider"
    }

    fn is_focusable(&self) -> bool {
        true
    }

    fn measure(&mut self, part: &Part, _room: f32, painter: &mut Painter) -> (Vec2, f32) {
        let label = skin::measure_caption(part, painter);
        (vec2(240.0, label.y), 160.0)
    }

    fn animate(&mut self, part: &mut Part, tick: &mut Tick) {
        let share = part.props.share();
        let shown = self.shown.get_or_insert(Spring::at(share));
        if self.dragging {
            *shown = Spring::at(share);
        }
        shown.glide(share, tick.ambient);
        part.press.bounce(f32::from(part.held), tick.ambient);
    }

    fn touch(&mut self, part: &mut Part, touch: Touch, out: &mut Out) {
        let (track, travel) = (Self::track(part), (touch.event.position - touch.start).abs());
        // Until the finger moves along it, it may yet be scrolling the list around.
        let along =
            touch.event.phase == PointerPhase::Move && travel.x > 3.0 && travel.x > travel.y;
        let across = |place| part.mirror().transform_point2(place).x;
        let (on_track, x) =
            (across(touch.start) > track.min.x - KNOB, across(touch.event.position));
        self.dragging = touch.is_down() && on_track && (self.dragging || along);
        if self.dragging || (touch.is_tap() && on_track) {
            let share = (x - track.min.x - KNOB) / (track.width() - 2.0 * KNOB);
            Self::slide(part, share, out);
        }
    }

    fn adjust(&mut self, part: &mut Part, direction: f32, out: &mut Out) -> bool {
        let [low, high] = part.props.range;
        let stride = part.props.step.map_or(0.1, |step| (step / (high - low)).abs());
        let direction = if part.mirrored { -direction } else { direction };
        Self::slide(part, part.props.share() + direction * stride, out);
        true
    }

    fn paint(&self, part: &Part, canvas: &mut Canvas, Ambient { theme, .. }: &Ambient) {
        let (track, share) = (Self::track(part), self.shown.unwrap_or_default().value);
        label(canvas, part, track.min.x, theme);
        let canvas = &mut canvas.scope().transform(part.mirror());
        let x = lerp(track.min.x + KNOB, track.max.x - KNOB, share);
        let color = part.props.color.unwrap_or(theme.positive);
        skin::bar(canvas, track, (x - track.min.x) / track.width(), color, theme);
        knob(canvas, vec2(x, track.center().y), KNOB * (1.0 + 0.15 * part.press.value), theme);
    }
}

impl Widget for Toggle {
    fn role(&self) -> &'static str {
        "switch"
    }

    fn is_focusable(&self) -> bool {
        true
    }

    fn measure(&mut self, part: &Part, _room: f32, painter: &mut Painter) -> (Vec2, f32) {
        let label = skin::measure_caption(part, painter);
        (vec2(label.x + 16.0 + SWITCH.x, label.y), 120.0)
    }

    fn animate(&mut self, part: &mut Part, tick: &mut Tick) {
        let on = part.props.share();
        self.shown.get_or_insert(Spring::at(on)).bounce(on, tick.ambient);
    }

    fn activate(&mut self, part: &mut Part, out: &mut Out) {
        out.send(&part.action, Some(1.0 - part.props.share()));
    }

    fn paint(&self, part: &Part, canvas: &mut Canvas, Ambient { theme, .. }: &Ambient) {
        let (inner, on) = (part.inner(), self.shown.unwrap_or_default().value);
        let track = Rect::centered(vec2(inner.max.x - SWITCH.x / 2.0, inner.center().y), SWITCH);
        label(canvas, part, track.min.x, theme);
        let canvas = &mut canvas.scope().transform(part.mirror());
        let color = part.props.color.unwrap_or(theme.positive).with_alpha(on.clamp(0.0, 1.0));
        skin::bar(canvas, track, 1.0, color, theme);
        let x = track.min.x
            + SWITCH.y / 2.0
            + (SWITCH.x - SWITCH.y) * lerp(on, on.clamp(0.0, 1.0), 0.6);
        knob(canvas, vec2(x, track.center().y), KNOB, theme);
    }
}

/// The words at the start, on two smaller lines when they do not fit before `right`.
fn label(canvas: &mut Canvas, part: &Part, right: f32, theme: &Theme) {
    let inner = part.inner();
    let mut style =
        skin::text_style(part).color(theme.text).anchor(vec2(f32::from(part.mirrored), 0.5));
    let room = right - inner.min.x - 8.0;
    if canvas.measure_text(part.text.as_str(), &style).x > room {
        style.size *= 0.82;
        style.wrap = Some(room);
        style.max_lines = Some(2);
    }
    let style = if part.props.backed { style } else { skin::outlined(style, theme.text, theme) };
    canvas.text(
        part.text.as_str(),
        part.mirror().transform_point2(vec2(inner.min.x, inner.center().y)),
        &style,
    );
}

fn knob(canvas: &mut Canvas, center: Vec2, radius: f32, theme: &Theme) {
    let shadow = DropShadow::new(vec2(0.0, 2.0), 4.0, Color::BLACK.with_alpha(0.3));
    skin::disc(canvas, center, radius + 1.0, Paint::from(theme.shade()).shadow(shadow), theme);
    let face = Rect::centered(center, Vec2::splat(radius));
    skin::disc(
        canvas,
        center,
        radius - 1.0,
        skin::sheen(face, Color::hex(0xd5daf0), 1.0).into(),
        theme,
    );
}
