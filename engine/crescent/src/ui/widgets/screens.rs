//! Dialogs, and the screens that most games need.

use super::Group;
use crate::canvas::Canvas;
use crate::canvas::Icon;
use crate::collections::Digest;
use crate::math::{Rect, Vec2, vec2};
use crate::ui::hud::Layer;
use crate::ui::{Ambient, Depth, Entrance, Flex, Hud, Part, Place, Widget, skin};
use std::fmt::{self, Display, Write};

/// On a screen with less height than this, in logical pixels, buttons stand side by side.
const SHORT: f32 = 460.0;

/// Tells one dialog from the next by its title. Figures are left out, since they may be counting.
struct DialogName(Digest);

impl Write for DialogName {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes()
            .filter(|byte| !byte.is_ascii_digit())
            .for_each(|byte| self.0.word(byte.into()));
        Ok(())
    }
}

/// Dims the game, and takes every touch that misses what it holds.
#[derive(Default)]
struct Scrim {
    /// Of the theme's `dim`.
    share: f32,
}

impl Hud<'_> {
    /// A card in the middle of the screen that takes all input. What is added scrolls if it must;
    /// buttons go at the foot, where they always show. Give Cancel `.shortcut(Key::Escape)`.
    pub fn dialog(self, title: impl Display) -> Self {
        let mut name = DialogName(Digest::new());
        name.0.word(self.key);
        let _ = write!(name, "{title}");
        self.scrim(name.0.finish() | 1 << 63, 1.0, false).card_screen(&title)
    }

    /// The game's name over the scene, and a Play button that sends `play`.
    pub fn title_screen(self, title: impl Display) -> Self {
        let (short, words) = (self.is_short(), self.tree().words);
        let accent = self.tree().ambient.theme.accent;
        let column = self.scrim(Layer::Title as u64, 0.22, true).column().gap(if short {
            14.0
        } else {
            26.0
        });
        let size = if short { 56.0 } else { (self.tree().area().width() * 0.165).min(84.0) };
        column.plain_text(&title).heavy(size).color(accent).land();
        let (body, footer) = column.body_and_footer(short);
        footer.width(if short { 500.0 } else { 240.0 }).rise().delay(0.15);
        body.button(words.play, "play").with_icon(Icon::PlayArrow).size(24.0).max_width(240.0);
        body.rise().delay(0.1)
    }

    /// A dialog whose Resume button sends `resume`, as do Escape, P and a pad's Start button.
    pub fn pause_screen(self) -> Self {
        let words = self.tree().words;
        let screen = self.scrim(Layer::Pause as u64, 1.0, true).card_screen(&words.paused);
        screen.button(words.resume, "resume").with_icon(Icon::PlayArrow).pause_keys();
        screen
    }

    /// A dialog for the end of a round, whose Play again button sends `restart`. Add
    /// [`stars`](Hud::stars) and [`stat`](Hud::stat)s to it.
    pub fn result_screen(self, title: impl Display) -> Self {
        let words = self.tree().words;
        let screen = self.scrim(Layer::Result as u64, 1.0, true).card_screen(&title);
        screen.button(words.play_again, "restart").with_icon(Icon::Replay);
        screen
    }

    /// A row among a dialog's buttons, for small ones that share a line.
    pub fn button_row(self) -> Self {
        let footer = self.tree().nodes[self.container].footer;
        Self { container: footer.unwrap_or(self.container), ..self }
            .row()
            .justify(Flex::Center)
            .align(Flex::Stretch)
    }

    /// Whether the screen is so low and wide that a dialog must spread sideways, as on a phone that lies on its side.
    pub fn is_short_and_wide(self) -> bool {
        let area = self.tree().area();
        self.is_short() && area.width() > area.height()
    }

    fn is_short(self) -> bool {
        self.tree().area().height() < SHORT
    }

    fn card_screen(self, title: &dyn Display) -> Self {
        let short = self.is_short();
        let card = self.card().rise().gap(if short { 10.0 } else { 16.0 });
        let padding = if short { vec2(22.0, 16.0) } else { Vec2::splat(22.0) };
        card.width(if short { 460.0 } else { 336.0 }).change(&|part| part.style.padding = padding);
        card.plain_text(title).heavy(if short { 28.0 } else { 34.0 });
        Self { last: card.container, ..card.body_and_footer(short).0 }
    }

    /// Adds the list that a screen's content goes in, and after it the place for its buttons.
    fn body_and_footer(self, short: bool) -> (Self, Self) {
        let body = self.list();
        let footer = self.add::<Group>("").justify(Flex::Center).align(Flex::Stretch);
        footer.change(&|part| (part.style.row, part.style.wrap) = (short, true));
        self.tree().nodes[body.container].footer = Some(footer.last);
        (body, footer)
    }

    fn scrim(self, key: u64, share: f32, with_exit: bool) -> Self {
        let area = self.tree().area();
        let exits = self.can_exit && with_exit;
        // Room for the exit button, on both sides so that the rest stays centred.
        let beside = if area.width() > area.height() { Vec2::X } else { Vec2::Y };
        let scrim = self.keyed_by(key).add_layer::<Scrim>("", Place::Modal, Depth::Modal);
        scrim.with(|scrim: &mut Scrim| scrim.share = share).menu().leave().change(&|part| {
            part.style.justify = Flex::Center;
            part.props.entrance = Some(Entrance::Fade);
            part.style.padding = beside * f32::from(exits) * (skin::TARGET + 4.0);
        });
        if exits {
            let left = if self.language().is_right_to_left() {
                area.max.x - skin::TARGET
            } else {
                area.min.x
            };
            let corner = Place::Fixed(Rect::new(left, area.min.y, skin::TARGET, skin::TARGET));
            self.keyed_by(key).add_layer::<Group>("", corner, Depth::Modal).enter().exit_button();
        }
        scrim.enter()
    }
}

impl Widget for Scrim {
    fn takes(&self, _part: &Part, _point: Vec2) -> bool {
        true
    }

    fn paint(&self, _part: &Part, canvas: &mut Canvas, Ambient { theme, screen, .. }: &Ambient) {
        let dusk = theme.shade().with_alpha((self.share * theme.dim).clamp(0.0, 1.0));
        canvas.rect(Rect { min: Vec2::ZERO, max: screen.size }.expand(1.0), dusk);
    }
}
