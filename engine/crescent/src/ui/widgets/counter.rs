//! Numbers and bars that the player only reads.

use crate::canvas::{Canvas, Icon, Painter, Sprite};
use crate::math::{Rect, Vec2, vec2};
use crate::ui::modifiers::STAND_IN;
use crate::ui::{Ambient, Hud, Part, Spring, Tick, Widget, scale_about, skin};
use std::fmt::Display;

#[derive(Default)]
struct Counter {
    /// Seconds since the value changed.
    still: f32,
    pop: Spring,
}

#[derive(Default)]
struct Progress {
    shown: Option<Spring>,
}

impl Hud<'_> {
    /// An icon and a value on a pill, which pops when the value changes.
    pub fn counter(self, icon: Icon, value: impl Display) -> Self {
        self.add::<Counter>("").say(&value).with_icon(icon).heavy(22.0).change(&|part| {
            part.style.padding = vec2(12.0, 7.0);
            part.style.min = vec2(0.0, 44.0);
        })
    }

    /// A [`Hud::counter`] with the game's own picture.
    pub fn sprite_counter(self, sprite: impl Into<Sprite>, value: impl Display) -> Self {
        self.counter(STAND_IN, value).with_sprite(sprite)
    }

    /// A bar that is filled to `value`, from 0 to 1 unless [`Hud::range`] says otherwise. `label` is not
    /// drawn: it names the bar for screen readers and play scripts.
    pub fn progress(self, label: &str, value: f32) -> Self {
        self.add::<Progress>("").label(label).value(value).change(&|part| part.style.size = 20.0)
    }
}

impl Widget for Counter {
    fn role(&self) -> &'static str {
        "text"
    }

    fn measure(&mut self, part: &Part, _room: f32, painter: &mut Painter) -> (Vec2, f32) {
        // Nunito's figures are all one width, so a running number does not jiggle the bar.
        let size = skin::measure_caption(part, painter);
        (size, size.x)
    }

    fn animate(&mut self, _part: &mut Part, tick: &mut Tick) {
        // A value that runs all the time would never stop popping.
        if tick.text_changed && std::mem::take(&mut self.still) > 0.15 {
            self.pop = Spring::at(1.0);
        }
        self.still += tick.ambient.dt;
        self.pop.bounce(0.0, tick.ambient);
    }

    fn paint(&self, part: &Part, canvas: &mut Canvas, Ambient { theme, .. }: &Ambient) {
        let pop = scale_about(part.rect.center(), 1.0 + 0.2 * self.pop.value);
        let mut canvas = canvas.scope().transform(pop);
        skin::glass(&mut canvas, part.rect, f32::MAX, theme);
        // An icon has a margin of its own, so the pair looks centred a little to the left.
        let room = Rect::centered(
            part.mirror().transform_point2(part.rect.center() - Vec2::X * 2.0),
            part.rect.size() - 16.0,
        );
        skin::caption(
            &mut canvas,
            part,
            room,
            [part.props.color.unwrap_or(theme.accent), theme.light_text()],
        );
    }
}

impl Widget for Progress {
    fn role(&self) -> &'static str {
        "progressbar"
    }

    fn measure(&mut self, part: &Part, _room: f32, _painter: &mut Painter) -> (Vec2, f32) {
        (vec2(160.0, part.style.size), 48.0)
    }

    fn animate(&mut self, part: &mut Part, tick: &mut Tick) {
        let share = part.props.share();
        self.shown.get_or_insert(Spring::at(share)).glide(share, tick.ambient);
    }

    fn paint(&self, part: &Part, canvas: &mut Canvas, Ambient { theme, .. }: &Ambient) {
        let share = self.shown.unwrap_or_default().value;
        let canvas = &mut canvas.scope().transform(part.mirror());
        skin::bar(canvas, part.inner(), share, part.props.color.unwrap_or(theme.positive), theme);
    }
}
