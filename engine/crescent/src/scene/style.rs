//! How the whole scene is shaded and inked.

use super::PostEffects;
use crate::math::Color;

options! {
    /// How the whole scene is shaded and inked. Set it with [`Context::set_style`](crate::Context::set_style),
    /// or take a [`Look`]. The default changes nothing.
    #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub struct SceneStyle {
        /// From 0 for smooth sunlight to 1 for flat bands with crisp edges, as in a cartoon.
        toon: f32 = 0.0,
        /// Multiplies what the sun does not reach.
        shadow_tint: Color = Color::WHITE,
        /// How brightly the edges of things catch the light; 0.5 is a good start.
        rim: f32 = 0.0,
        /// The colour of that light.
        rim_color: Color = Color::WHITE,
        /// The width of the line around things, in logical pixels, up to 8. Far lines are thinner.
        outline: f32 = 0.0,
        /// Its colour. With alpha below 1, each line is a darker shade of what it lies on.
        outline_color: Color = Color::hex(0x1c1430).with_alpha(0.85),
        /// How dark creases and the ground under things are, from 0 to 1: ambient occlusion.
        occlusion: f32 = 0.0,
        /// Metres that this darkness spreads.
        occlusion_radius: f32 = 0.7,
    }
}

/// A [`SceneStyle`] and [`PostEffects`] that suit each other, for
/// [`Context::set_look`](crate::Context::set_look). A config names one in lower case.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Look {
    /// No style and no effects.
    #[default]
    Plain,
    /// Flat bands of light, violet shadows and dark outlines.
    Cartoon,
    /// Soft and bright, with cool shadows and shaded creases, and no lines.
    Soft,
    /// A model on a table: strong colours, deep creases, and blur above and below the middle.
    Miniature,
    /// Warm colours and brown ink, fading to paper at the corners.
    Storybook,
    /// Cold shadows, bright edges and a strong glow, for nights and arcades.
    Neon,
}

impl Look {
    /// Every look.
    pub const ALL: &[Self] =
        &[Self::Plain, Self::Cartoon, Self::Soft, Self::Miniature, Self::Storybook, Self::Neon];

    /// Its shading and ink, to use alone or to change.
    pub fn style(self) -> SceneStyle {
        let (toon, shadow_tint, rim, rim_color, outline, occlusion) = match self {
            Self::Plain => return SceneStyle::default(),
            Self::Cartoon => (1.0, 0xe0d8ff, 0.35, 0xffffff, 2.5, 0.0),
            Self::Soft => (0.3, 0xe8e8ff, 0.3, 0xfff4e0, 0.0, 0.6),
            Self::Miniature => (0.0, 0xe4eaff, 0.15, 0xffffff, 0.0, 0.85),
            Self::Storybook => (0.7, 0xf8e0e8, 0.2, 0xffe8c0, 2.0, 0.4),
            Self::Neon => (0.5, 0xd4ccff, 1.1, 0x70e0ff, 0.0, 0.5),
        };
        let [shadow_tint, rim_color] = [shadow_tint, rim_color].map(Color::hex);
        let mut style = SceneStyle {
            toon,
            shadow_tint,
            rim,
            rim_color,
            outline,
            occlusion,
            ..Default::default()
        };
        if self == Self::Storybook {
            style.outline_color = Color::hex(0x4a2a18).with_alpha(0.7);
        }
        style
    }

    /// What it does to the finished picture, to use alone or to change.
    pub fn post_effects(self) -> PostEffects {
        let (bloom, vignette, saturation, contrast, warmth, tilt_shift) = match self {
            Self::Plain => return PostEffects::default(),
            Self::Cartoon => (0.0, 0.0, 1.08, 1.04, 0.0, 0.0),
            Self::Soft => (0.5, 0.06, 1.06, 1.03, 0.0, 0.0),
            Self::Miniature => (0.3, 0.12, 1.08, 1.08, 0.0, 1.0),
            Self::Storybook => (0.4, 0.3, 1.0, 1.0, 0.2, 0.0),
            Self::Neon => (1.5, 0.35, 1.25, 1.1, -0.2, 0.0),
        };
        let mut plain = PostEffects::default();
        if self == Self::Storybook {
            plain.vignette_color = Color::hex(0xfff0d0);
        }
        PostEffects { bloom, vignette, saturation, contrast, warmth, tilt_shift, ..plain }
    }
}

/// What the renderer needs of a style. The shaders come with it, so a game with no style holds none.
#[cfg(draws)]
#[derive(Clone, Copy)]
pub(crate) struct Styling {
    /// `cr_style` in `prelude.wgsl`.
    pub numbers: [crate::math::Vec4; 4],
    /// Defines `cr_styled`.
    pub shading: &'static str,
    /// Draws outlines and occlusion.
    pub ink: [&'static str; 2],
    pub reading: super::Reading,
}

#[cfg(draws)]
impl super::Scene {
    /// The style's numbers, within the player's limit.
    pub(crate) fn style_numbers(&self) -> [crate::math::Vec4; 4] {
        let mut numbers = self.styling.map(|styling| styling.numbers).unwrap_or_default();
        if self.quality == super::GraphicsQuality::Low {
            numbers[0].y = 0.0;
        }
        numbers
    }

    /// The style, if it has outlines or occlusion to draw.
    pub(crate) fn inking(&self) -> Option<Styling> {
        let [amounts, ..] = self.style_numbers();
        self.styling.filter(|_| amounts.x + amounts.y > 0.0)
    }
}
