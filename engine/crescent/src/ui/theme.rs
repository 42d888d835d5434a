use super::HudSkin;
use crate::math::Color;
use crate::text::Font;

options! {
    /// The look of the whole HUD. Set it with [`Hud::theme`](super::Hud::theme).
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Theme {
        /// Main buttons, stars and the icons of counters.
        accent: Color = Color::hex(0xffc22e),
        /// The other buttons.
        secondary: Color = Color::hex(0x3f74f5),
        /// Progress bars, sliders and toggles that are on.
        positive: Color = Color::hex(0x4fdc7c),
        /// Cards and dialogs. A darker shade of it outlines everything.
        panel: Color = Color::hex(0x2b3184),
        /// Text on panels and over the scene.
        text: Color = Color::WHITE,
        /// The face of plain text.
        font: Font = Font::BOLD,
        /// The face of headings, buttons and counters. The default is Nunito Black.
        heading_font: Option<Font> = None => into,
        /// The radius of a button's corners, in logical pixels. Cards have half as much again. Under 4, bars, counters,
        /// knobs and controls take it too, so 0 makes every corner square.
        radius: f32 = 16.0,
        /// Logical pixels between the safe area's edge and the HUD.
        margin: f32 = 12.0,
        /// From 0 to 1: how much of the game a dialog hides. A title screen hides a fifth as much.
        dim: f32 = 0.55,
        /// The game's own art for buttons, panels and bars.
        skin: HudSkin = HudSkin::default(),
    }
}

impl Theme {
    /// Sets the face of all text, headings too.
    #[must_use]
    pub fn typeface(self, font: Font) -> Self {
        self.font(font).heading_font(font)
    }

    /// The radius of what is `usual`ly rounder than a button.
    pub(crate) fn rounder(&self, usual: f32) -> f32 {
        if self.radius < 4.0 { self.radius } else { usual }
    }

    /// Text below this brightness cannot be read on [`Theme::shade`].
    pub(crate) const DARK: f32 = 0.4;

    /// Text on dark glass and in wells, where the dark text of a light theme would vanish.
    pub(crate) fn light_text(&self) -> Color {
        if super::skin::brightness(self.text) < Self::DARK { Color::WHITE } else { self.text }
    }

    /// Outlines and wells: dark enough to set anything off from any scene.
    pub(crate) fn shade(&self) -> Color {
        self.panel.with_alpha(1.0).lerp(Color::BLACK, 0.56)
    }

    /// Black ships only in games that reach this.
    pub(crate) fn heavy_font(&self) -> Font {
        self.heading_font.unwrap_or(Font::BLACK)
    }
}

options! {
    /// What the ready-made parts say. Set it with [`Hud::words`](super::Hud::words) to translate them.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct HudWords {
        /// The title screen's button.
        play: &'static str = "Play",
        /// The pause button's label.
        pause: &'static str = "Pause",
        /// The pause screen's heading.
        paused: &'static str = "Paused",
        /// The pause screen's button.
        resume: &'static str = "Resume",
        /// The result screen's button.
        play_again: &'static str = "Play again",
        /// The exit button's label.
        exit: &'static str = "Exit",
        /// The end of a countdown.
        go: &'static str = "Go!",
    }
}
