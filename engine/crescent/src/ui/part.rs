//! What every widget has: its declared style, its words, and where it has come to lie.

use super::art::Art;
use super::motion::Entrance;
use super::{Ambient, InputDevice, Spring, skin};
use crate::canvas::{Icon, Sprite};
use crate::host::Name;
use crate::input::Binding;
use crate::math::{Affine2, Color, Rect, Vec2};
use crate::text::Font;

/// Where a container puts what it holds, as in CSS flexbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flex {
    /// At the left or top.
    Start,
    /// In the middle.
    Center,
    /// At the right or bottom.
    End,
    /// From edge to edge: `align` makes things wider or taller, and `justify` spreads them out.
    Stretch,
}

impl Flex {
    /// The share of the free space that goes before.
    pub(super) fn share(self) -> f32 {
        match self {
            Self::Start | Self::Stretch => 0.0,
            Self::Center => 0.5,
            Self::End => 1.0,
        }
    }
}

/// A place in the safe area, between the top bar and the bottom bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dock {
    /// The top left corner.
    TopLeft,
    /// The middle of the top edge.
    Top,
    /// The top right corner.
    TopRight,
    /// The middle of the left edge.
    Left,
    /// The middle.
    Center,
    /// The middle of the right edge.
    Right,
    /// The bottom left corner.
    BottomLeft,
    /// The middle of the bottom edge.
    Bottom,
    /// The bottom right corner.
    BottomRight,
    /// All of it.
    Fill,
}

impl Dock {
    /// Across and down.
    pub(super) fn sides(self) -> [Flex; 2] {
        let third = |index: usize| [Flex::Start, Flex::Center, Flex::End][index % 3];
        match self {
            Self::Fill => [Flex::Stretch; 2],
            _ => [third(self as usize), third(self as usize / 3)],
        }
    }
}

/// Where a part lies. All but `Flow` are for layers, whose parent is the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Place {
    Flow,
    TopBar,
    BottomBar,
    Dock(Dock),
    /// The safe area, bars included. It hides what lies under it from fingers, keys and readers.
    Modal,
    /// Centred above a point.
    Pin(Vec2),
    Fixed(Rect),
    Hidden,
}

/// The order in which layers are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    Backdrop,
    Scene,
    Sticks,
    Controls,
    Panels,
    Modal,
    Notices,
}

/// All that layout depends on, besides the text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub row: bool,
    pub wrap: bool,
    pub scrolls: bool,
    pub gap: f32,
    pub padding: Vec2,
    pub align: Flex,
    pub justify: Flex,
    pub grow: f32,
    /// Stretches across its container, whatever that one's `align`.
    pub fill: bool,
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub min: Vec2,
    pub max: Vec2,
    /// Of the text, or of the whole of a picture or dial.
    pub size: f32,
    pub font: Font,
    pub icon: Option<Icon>,
}

impl Style {
    pub fn new(font: Font) -> Self {
        Self {
            row: false,
            wrap: false,
            scrolls: false,
            gap: 10.0,
            padding: Vec2::ZERO,
            align: Flex::Center,
            justify: Flex::Start,
            grow: 0.0,
            fill: false,
            width: None,
            height: None,
            min: Vec2::ZERO,
            max: Vec2::INFINITY,
            size: 18.0,
            font,
            icon: None,
        }
    }
}

/// The rest of what is declared each frame.
#[derive(Clone, Copy)]
pub(crate) struct Props {
    pub place: Place,
    pub depth: Depth,
    pub color: Option<Color>,
    /// Drawn in the place of its icon.
    pub sprite: Option<Art<Sprite>>,
    /// It stands in for keys, so it shows and takes pointers only while the player uses fingers.
    pub only_for_touch: bool,
    pub secondary: bool,
    pub disabled: bool,
    /// Arrows and pads move the focus as soon as it is on screen.
    pub menu: bool,
    /// A panel lies behind it, so its text needs no outline.
    pub backed: bool,
    pub value: Option<f32>,
    pub range: [f32; 2],
    pub step: Option<f32>,
    pub max_length: usize,
    pub shortcuts: [Option<Binding>; 4],
    pub entrance: Option<Entrance>,
    pub delay: f32,
    pub leaves: bool,
}

impl Props {
    pub const DEFAULT: Self = Self {
        place: Place::Flow,
        depth: Depth::Panels,
        color: None,
        sprite: None,
        only_for_touch: false,
        secondary: false,
        disabled: false,
        menu: false,
        backed: false,
        value: None,
        range: [0.0, 1.0],
        step: None,
        max_length: 200,
        shortcuts: [None; 4],
        entrance: None,
        delay: 0.0,
        leaves: false,
    };

    /// How far `value` lies along `range`, from 0 to 1. NaN is 0.
    pub fn share(&self) -> f32 {
        let [low, high] = self.range;
        let share = (self.value.unwrap_or(low) - low) / (high - low);
        if share > 0.0 { share.min(1.0) } else { 0.0 }
    }
}

pub(crate) struct Part {
    pub style: Style,
    pub props: Props,
    pub action: Name,
    /// What it shows.
    pub text: String,
    /// What it is called, where `text` does not say.
    pub label: String,
    /// On screen, with no motion applied.
    pub rect: Rect,
    pub clip: Rect,
    /// The size of what it holds, without padding.
    pub content: Vec2,
    /// Logical pixels that its children are moved up by.
    pub scroll: f32,
    /// Seconds on screen.
    pub age: f32,
    /// A finger is on it.
    pub held: bool,
    pub hovered: bool,
    /// From 0 at rest to 1 pushed in; it overshoots both.
    pub press: Spring,
    /// It is laid out from right to left.
    pub mirrored: bool,
}

impl Part {
    pub fn new(action: &str, style: Style) -> Self {
        Self {
            style,
            props: Props::DEFAULT,
            action: action.to_owned().into(),
            text: String::new(),
            label: String::new(),
            rect: Rect::default(),
            clip: Rect::default(),
            content: Vec2::ZERO,
            scroll: 0.0,
            age: 0.0,
            held: false,
            hovered: false,
            press: Spring::default(),
            mirrored: false,
        }
    }

    /// Whether it is a touch control that the player has no use for.
    pub fn is_put_away(&self, ambient: &Ambient) -> bool {
        self.props.only_for_touch && !self.held && ambient.device() != InputDevice::Touch
    }

    /// The rectangle inside the padding.
    pub fn inner(&self) -> Rect {
        Rect { min: self.rect.min + self.style.padding, max: self.rect.max - self.style.padding }
    }

    /// Takes a place in it, as it would be from left to right, to where it is.
    pub fn mirror(&self) -> Affine2 {
        match self.mirrored {
            true => skin::flip_about(self.rect.center()),
            false => Affine2::IDENTITY,
        }
    }

    /// How far it can scroll.
    pub fn overflow(&self) -> f32 {
        let hidden = self.content.y - self.inner().height();
        if self.style.scrolls && hidden > 0.5 { hidden } else { 0.0 }
    }

    pub fn scroll_by(&mut self, distance: f32) {
        self.scroll = self.within(self.scroll + distance);
    }

    /// The nearest scroll that is not past an end. `clamp` would link float formatting for its panic.
    pub fn within(&self, scroll: f32) -> f32 {
        scroll.min(self.overflow()).max(0.0)
    }
}
