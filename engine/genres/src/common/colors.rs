use crescent::prelude::*;

table! {
    /// A config's `[hud]` table. A colour that is left out is the genre's own.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct HudColors {
        /// The title, main buttons and stars.
        accent: Option<Color> = None => into,
        /// The other buttons.
        secondary: Option<Color> = None => into,
        /// Cards and dialogs.
        panel: Option<Color> = None => into,
    }
}

#[cfg(feature = "any-genre")]
impl HudColors {
    pub(crate) fn over(self, theme: Theme) -> Theme {
        theme
            .accent(self.accent.unwrap_or(theme.accent))
            .secondary(self.secondary.unwrap_or(theme.secondary))
            .panel(self.panel.unwrap_or(theme.panel))
    }
}
