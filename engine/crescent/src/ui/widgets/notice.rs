//! What shows for a moment over everything else.

use super::text::Text;
use crate::canvas::{Canvas, Painter};
use crate::math::{Rect, Vec2, vec2};
use crate::ui::hud::Layer;
use crate::ui::{Ambient, Depth, Dock, Hud, Part, Place, Spring, Tick, Widget, skin};
use std::fmt::Display;

/// Seconds that the end of a countdown stays.
const GO: f32 = 0.8;

#[derive(Default)]
struct Toast {
    text: Text,
    /// Its top, which follows the layout when a toast above it goes.
    top: Option<Spring>,
}

impl Hud<'_> {
    /// A message under the top bar, for as long as it is declared. [`Context::toast`](crate::Context::toast)
    /// shows one that goes by itself.
    pub fn toast(self, message: impl Display) -> Self {
        let toasts = self.notices(Layer::Toasts, Dock::Top).gap(6.0).keyed_by(self.key);
        let toast = toasts.add::<Toast>("").say(&message).max_width(420.0).rise().leave();
        Self {
            container: self.container,
            ..toast.change(&|part| part.style.padding = vec2(18.0, 10.0))
        }
    }

    /// Shows 3, 2, 1 as `seconds_left` runs down to 0, then `Go!` until it reaches −0.8.
    pub fn countdown(self, seconds_left: f32) -> Self {
        let middle = self.notices(Layer::Countdown, Dock::Center);
        let (number, accent) = (seconds_left.ceil() as u32, self.tree().ambient.theme.accent);
        let go = self.tree().words.go;
        let shown = match number {
            0 if seconds_left > -GO => middle.plain_text(&go).color(accent),
            0 => return Self { container: self.container, ..middle },
            _ => middle.keyed(number).plain_text(&number),
        };
        Self { container: self.container, ..shown.heavy(112.0).land().leave() }
    }

    fn notices(self, layer: Layer, dock: Dock) -> Self {
        self.shared_layer(layer as u64, &|part| {
            part.props.place = Place::Dock(dock);
            part.props.depth = Depth::Notices;
        })
    }
}

impl Widget for Toast {
    fn role(&self) -> &'static str {
        "status"
    }

    fn measure(&mut self, part: &Part, room: f32, painter: &mut Painter) -> (Vec2, f32) {
        self.text.measure(part, room, painter)
    }

    fn animate(&mut self, part: &mut Part, tick: &mut Tick) {
        let top = self.top.get_or_insert(Spring::at(part.rect.min.y));
        top.glide(part.rect.min.y, tick.ambient);
        part.rect = Rect::new(part.rect.min.x, top.value, part.rect.width(), part.rect.height());
    }

    fn paint(&self, part: &Part, canvas: &mut Canvas, ambient: &Ambient) {
        // Twice, since it may lie over other words.
        (0..2).for_each(|_| skin::glass(canvas, part.rect, 22.0, &ambient.theme));
        self.text.paint_in(part, canvas, &ambient.theme.text(ambient.theme.light_text()), true);
    }
}
