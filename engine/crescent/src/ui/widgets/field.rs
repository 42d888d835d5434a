use super::typing::Line;
use crate::canvas::{Canvas, Paint, Painter, Stroke};
use crate::host::{DeviceEvent, DeviceRequest, Event, Key, Service, Signal, TextEntry};
use crate::input::Devices;
use crate::math::{Color, Rect, Vec2, vec2};
use crate::ui::{Ambient, Hud, Out, Part, Tick, Touch, Widget, skin};

#[derive(Default)]
struct Field {
    editing: bool,
    line: Line,
    /// What an input method has yet to commit.
    composing: String,
    /// The line with `composing` at its caret.
    shown: String,
    /// No step has seen the last edit yet, so the game's text is behind.
    unseen: bool,
    /// Where a tap asks for the caret.
    tapped: Option<Vec2>,
    /// Logical pixels from the text's start to the selection's ends, and that the text is slid left by.
    marks: [f32; 2],
    slide: f32,
    /// Seconds since the caret moved.
    blink: f32,
}

impl Hud<'_> {
    /// A line of text to edit, which shows `label` while it is empty. Each edit sends the whole text,
    /// for [`Input::text`](crate::input::Input::text); Enter also presses `action`.
    pub fn text_field(self, label: &str, action: &str, text: &str) -> Self {
        self.add::<Field>(action).label(label).set_text(&text, false).fill().change(&|part| {
            part.style.padding = vec2(14.0, 12.0);
            part.style.min = vec2(skin::TARGET, 52.0);
            part.style.size = 20.0;
        })
    }
}

impl Field {
    fn tell_platform(&self, part: &Part, out: &Out) {
        out.outbox.connect_once("text", &Service::TEXT_ENTRY);
        out.ask(DeviceRequest::BeginText(TextEntry {
            label: part.label.clone(),
            text: self.line.text.clone(),
            caret: self.line.caret(),
            rect: part.rect,
        }));
    }

    fn tell_game(&mut self, part: &Part, out: &mut Out) {
        self.unseen = true;
        self.blink = 0.0;
        out.signals.push(Signal::Text { name: part.action.clone(), value: self.line.text.clone() });
    }

    fn end(&mut self, submitted: bool, part: &Part, out: &mut Out) {
        if submitted {
            self.line.limit(part.props.max_length);
            self.tell_game(part, out);
            out.send(&part.action, None);
        }
        self.release(part, out);
    }
}

impl Widget for Field {
    fn role(&self) -> &'static str {
        "textbox"
    }

    fn is_focusable(&self) -> bool {
        true
    }

    fn measure(&mut self, part: &Part, _room: f32, _painter: &mut Painter) -> (Vec2, f32) {
        (vec2(220.0, (part.style.size * 1.25).ceil()), 80.0)
    }

    fn touch(&mut self, part: &mut Part, touch: Touch, out: &mut Out) {
        if touch.is_tap() {
            self.tapped = self.editing.then_some(touch.event.position);
            self.activate(part, out);
        }
    }

    fn activate(&mut self, part: &mut Part, out: &mut Out) {
        if !std::mem::replace(&mut self.editing, true) {
            self.line.set(&part.text, [usize::MAX; 2]);
        }
        self.blink = 0.0;
        self.tell_platform(part, out);
    }

    fn editing(&self) -> Option<&str> {
        self.editing.then_some(self.line.text.as_str())
    }

    fn edit(&mut self, part: &mut Part, event: &Event, out: &mut Out) -> bool {
        let most = part.props.max_length;
        match event {
            Event::Device(DeviceEvent::TextEdited { text, selection, composing }) => {
                let changed = *text != self.line.text;
                self.line.set(text, *selection);
                // Changing the text under an input method would break its word off.
                let cut = self.line.limit(most);
                if cut && !composing {
                    self.tell_platform(part, out);
                }
                if changed {
                    self.tell_game(part, out);
                }
            }
            Event::Device(DeviceEvent::TextTyped(text)) => {
                self.composing.clear();
                self.line.insert(text);
                self.line.limit(most);
                self.tell_game(part, out);
            }
            Event::Device(DeviceEvent::TextComposing(text)) => self.composing.clone_from(text),
            Event::Device(DeviceEvent::TextEnded { submitted }) => self.end(*submitted, part, out),
            // These move the focus, and releases keep the rest of the HUD in step with the keyboard.
            Event::Key { key: Key::Tab | Key::ShiftLeft | Key::ShiftRight, .. }
            | Event::Key { down: false, .. } => return false,
            Event::Key { .. } if !self.composing.is_empty() => {}
            Event::Key { key: Key::Enter | Key::NumpadEnter, .. } => self.end(true, part, out),
            Event::Key { key: Key::Escape, .. } => self.end(false, part, out),
            Event::Key { key, .. } => {
                let length = self.line.text.len();
                if self.line.press(*key) && self.line.text.len() != length {
                    self.tell_game(part, out);
                }
                self.blink = 0.0;
            }
            _ => return false,
        }
        true
    }

    fn sense(&mut self, _part: &Part, signal: Option<&Signal>, _devices: &Devices, _out: &mut Out) {
        self.unseen &= signal.is_some();
    }

    fn release(&mut self, _part: &Part, out: &mut Out) {
        if std::mem::take(&mut self.editing) {
            self.composing.clear();
            out.ask(DeviceRequest::EndText);
        }
    }

    fn animate(&mut self, part: &mut Part, tick: &mut Tick) {
        if !self.editing {
            self.shown.clone_from(&part.text);
            return self.slide = 0.0;
        }
        let (style, inner) = (skin::text_style(part), part.inner());
        // The game has changed what was typed, or put something else in its place.
        if tick.text_changed && !self.unseen && part.text != self.line.text {
            self.line.set(&part.text, self.line.selection);
            self.tell_platform(part, tick.out);
        }
        if let Some(point) = self.tapped.take() {
            let within = vec2(point.x - inner.min.x + self.slide, style.size / 2.0);
            self.line.selection = [tick.painter.index_at(&self.line.text, &style, within); 2];
            self.tell_platform(part, tick.out);
        }
        let [anchor, caret] = self.line.selection;
        let (before, after) = self.line.text.split_at(caret);
        self.shown.clear();
        self.shown.extend([before, &self.composing, after]);
        let ends =
            [if self.composing.is_empty() { anchor } else { caret }, caret + self.composing.len()];
        self.marks = ends.map(|at| tick.painter.caret(&self.shown, &style, at).x);
        let most = (tick.painter.measure(&self.shown, &style).x + 2.0 - inner.width()).max(0.0);
        let caret = self.marks[1];
        self.slide = self.slide.min(caret).max(caret + 2.0 - inner.width()).min(most).max(0.0);
        self.blink = (self.blink + tick.ambient.dt).fract();
    }

    fn paint(&self, part: &Part, canvas: &mut Canvas, ambient: &Ambient) {
        let (theme, inner) = (&ambient.theme, part.inner());
        let rim = match self.editing {
            true => Stroke::new(2.5, theme.accent),
            false => {
                Stroke::new(2.0, Color::WHITE.with_alpha(if part.hovered { 0.45 } else { 0.24 }))
            }
        };
        if let Some(art) = &theme.skin.pill {
            art.draw(canvas, part.rect, Color::WHITE);
        }
        let floor = theme.shade().with_alpha(if theme.skin.pill.is_some() { 0.0 } else { 0.9 });
        let well = Paint::from(floor).stroke(rim);
        skin::rounded(canvas, part.rect.expand(-1.25), theme.radius - 2.0, well);

        let mut canvas = canvas.scope().clip(inner.expand(4.0));
        let start = vec2(inner.min.x - self.slide, inner.center().y);
        let span = |from: f32, to: f32| {
            let reach = part.style.size * 0.62;
            Rect { min: start + vec2(from.min(to), -reach), max: start + vec2(from.max(to), reach) }
        };
        let [anchor, caret] = self.marks;
        if self.editing && anchor != caret {
            canvas.rounded_rect(span(anchor, caret), 3.0, theme.secondary);
        }
        let style = skin::text_style(part).anchor(vec2(0.0, 0.5));
        if self.shown.is_empty() {
            canvas.text(
                part.label.as_str(),
                start,
                &style.color(theme.light_text().with_alpha(0.5)),
            );
        } else {
            canvas.text(
                self.shown.as_str(),
                start,
                &style.color(part.props.color.unwrap_or(theme.light_text())),
            );
        }
        if self.editing && (self.blink < 0.55 || ambient.reduced_motion) {
            canvas.rounded_rect(span(caret - 1.0, caret + 1.0), 1.0, theme.accent);
        }
    }
}
