//! The methods that change what was added last.

use super::art::Art;
use super::motion::Entrance;
use super::{Flex, Hud};
use crate::canvas::{Icon, Sprite};
use crate::input::Binding;
use crate::math::{Color, Vec2};
use std::ops::RangeInclusive;

/// Logical pixels: longer than any screen.
const LONGEST: f32 = 100_000.0;

/// Takes an icon's room for a sprite.
pub(super) const STAND_IN: Icon = Icon::new("sprite", "");

impl Hud<'_> {
    /// Sets the colour of text, a button's face, a counter's icon, a bar or a card.
    pub fn color(self, color: Color) -> Self {
        self.change(&|part| part.props.color = Some(color))
    }

    /// Sets the height of text, or the side of an icon, image or gauge, in logical pixels.
    pub fn size(self, size: f32) -> Self {
        let size = self.length("size", size);
        self.change(&|part| part.style.size = size)
    }

    /// Puts an icon before the words of a button, a toast or text.
    pub fn with_icon(self, icon: Icon) -> Self {
        self.change(&|part| part.style.icon = Some(icon))
    }

    /// Puts the game's own picture in the place of an icon, on a counter, a button, a toast or text.
    pub fn with_sprite(self, sprite: impl Into<Sprite>) -> Self {
        let art = Art::new_icon(sprite.into());
        self.with_icon(STAND_IN).change(&|part| part.props.sprite = Some(art))
    }

    /// Names it for screen readers and play scripts. A counter labelled `Score` reads `Score: 12`.
    pub fn label(self, label: &str) -> Self {
        let language = self.language();
        self.change(&|part| language.text(label).clone_into(&mut part.label))
    }

    /// Gives a button the theme's quieter colour.
    pub fn secondary(self) -> Self {
        self.change(&|part| part.props.secondary = true)
    }

    /// Greys a widget out and ignores it when `enabled` is false.
    pub fn enabled(self, enabled: bool) -> Self {
        self.change(&|part| part.props.disabled = !enabled)
    }

    /// Makes a button send this number with its action, for [`Input::number`](crate::input::Input::number).
    pub fn value(self, value: f32) -> Self {
        self.tree().witness.see(|digest| digest.floats(&[value]));
        self.change(&|part| part.props.value = Some(value))
    }

    /// Sets the ends of a slider or a progress bar. The default is `0.0..=1.0`.
    pub fn range(self, range: RangeInclusive<f32>) -> Self {
        self.change(&|part| part.props.range = [*range.start(), *range.end()])
    }

    /// Makes a slider move in steps of this much.
    pub fn step(self, step: f32) -> Self {
        self.change(&|part| part.props.step = Some(step).filter(|step| step.is_normal()))
    }

    /// Limits a text field to this many characters, as a reader counts them. The default is 200.
    pub fn max_length(self, characters: usize) -> Self {
        self.change(&|part| part.props.max_length = characters)
    }

    /// Makes a key or pad button press this widget. It can have four.
    pub fn shortcut(self, binding: impl Into<Binding>) -> Self {
        let binding = binding.into();
        self.change(&|part| {
            let [a, b, c, _] = part.props.shortcuts;
            part.props.shortcuts = [Some(binding), a, b, c];
        })
    }

    /// Lets the arrows, Enter and a gamepad work this container at once, as they do a dialog.
    pub fn menu(self) -> Self {
        self.change(&|part| part.props.menu = true)
    }

    /// Sets the logical pixels between a container's children.
    pub fn gap(self, gap: f32) -> Self {
        let gap = self.length("gap", gap);
        self.change(&|part| part.style.gap = gap)
    }

    /// Sets the logical pixels between its edge and what it holds.
    pub fn padding(self, padding: f32) -> Self {
        let padding = self.length("padding", padding);
        self.change(&|part| part.style.padding = Vec2::splat(padding))
    }

    /// Places a container's children across its direction, or the lines of text.
    pub fn align(self, align: Flex) -> Self {
        self.change(&|part| part.style.align = align)
    }

    /// Places a container's children along its direction.
    pub fn justify(self, justify: Flex) -> Self {
        self.change(&|part| part.style.justify = justify)
    }

    /// Lets a row run on to more lines.
    pub fn wrap(self) -> Self {
        self.change(&|part| part.style.wrap = true)
    }

    /// Takes an equal share of its container's free space, along it.
    pub fn grow(self) -> Self {
        self.change(&|part| part.style.grow = 1.0)
    }

    /// Stretches across its container.
    pub fn fill(self) -> Self {
        self.change(&|part| part.style.fill = true)
    }

    /// Sets the width in logical pixels. It still shrinks to fit a narrower container.
    pub fn width(self, width: f32) -> Self {
        let width = self.length("width", width);
        self.change(&|part| part.style.width = Some(width))
    }

    /// Sets the height in logical pixels.
    pub fn height(self, height: f32) -> Self {
        let height = self.length("height", height);
        self.change(&|part| part.style.height = Some(height))
    }

    /// Limits the width, in logical pixels.
    pub fn max_width(self, width: f32) -> Self {
        let width = self.length("max_width", width);
        self.change(&|part| part.style.max.x = width)
    }

    /// Limits the height, in logical pixels.
    pub fn max_height(self, height: f32) -> Self {
        let height = self.length("max_height", height);
        self.change(&|part| part.style.max.y = height)
    }

    /// Makes it float up into place when it appears.
    pub fn rise(self) -> Self {
        self.change(&|part| part.props.entrance = Some(Entrance::Rise))
    }

    /// Makes it drop onto the screen with a bounce when it appears.
    pub fn land(self) -> Self {
        self.change(&|part| part.props.entrance = Some(Entrance::Land))
    }

    /// Holds back its `rise` or `land` for this many seconds.
    pub fn delay(self, seconds: f32) -> Self {
        let seconds = self.length("delay", seconds);
        self.change(&|part| part.props.delay = seconds)
    }

    /// Makes it shrink and fade once it is no longer declared. It takes no touches while it does.
    pub fn leave(self) -> Self {
        self.change(&|part| part.props.leaves = true)
    }

    fn length(self, name: &str, value: f32) -> f32 {
        if value >= 0.0 {
            return value.min(LONGEST);
        }
        let warning = ["the HUD's ", name, " is negative or NaN, so 0 is used; give it 0 or more"];
        self.tree().out.outbox.warn(&warning.concat());
        0.0
    }
}
