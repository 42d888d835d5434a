use super::Scene;

options! {
    /// How finely the scene is drawn. The defaults look good and suit a phone.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Graphics {
        /// Whether edges are smoothed, with four samples a pixel.
        antialias: bool = true,
        /// How light that is brighter than the screen is shown.
        tone_mapping: ToneMapping = ToneMapping::Neutral,
        /// Multiplies all light first.
        exposure: f32 = 1.0,
        /// The sun's shadows.
        shadows: Option<Shadows> = Some(Shadows::default()) => into,
        /// Whether the scene is drawn with fewer pixels while frames run long. 2D and the HUD stay sharp.
        adaptive_resolution: bool = true,
        /// The most scene pixels across each logical pixel, however fine the screen is.
        max_pixel_ratio: f32 = 2.0,
    }
}

options! {
    /// The maps that the sun's shadows are drawn into.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Shadows {
        /// Pixels along a side of each map, from 64 to 4,096.
        size: u32 = 1024,
        /// How many maps share the distance, from 1 to 4. Nearer ones are finer.
        cascades: u32 = 3,
        /// Metres of depth that have shadows. Less gives sharper ones.
        distance: f32 = 60.0,
    }
}

/// How light that is brighter than the screen is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ToneMapping {
    /// It is clipped.
    Off,
    /// Colours stay as given, and only highlights are eased toward white.
    Neutral,
    /// More contrast, as on film.
    Filmic,
}

/// How much of a game's [`Graphics`] the player wants. It never adds to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphicsQuality {
    /// One scene pixel to a logical pixel, one shadow map over half the distance, and no ambient occlusion.
    Low,
    /// At most 1.5 scene pixels to a logical pixel, and two shadow maps.
    Medium,
    /// All that the game has set.
    #[default]
    High,
}

impl Scene {
    /// The player's limit on the graphics.
    pub fn quality(&self) -> GraphicsQuality {
        self.quality
    }

    /// Sets the player's limit on the graphics, as a [`SettingsScreen`](crate::kit::SettingsScreen) does. No shader is rebuilt.
    pub fn set_quality(&mut self, quality: GraphicsQuality) {
        self.quality = quality;
    }

    /// The game's graphics within the player's limit.
    #[cfg(draws)]
    pub(crate) fn shown_graphics(&self) -> Graphics {
        let (pixel_ratio, cascades, reach) = match self.quality {
            GraphicsQuality::Low => (1.0, 1, 0.5),
            GraphicsQuality::Medium => (1.5, 2, 1.0),
            GraphicsQuality::High => return self.graphics,
        };
        let mut graphics = self.graphics;
        graphics.max_pixel_ratio = graphics.max_pixel_ratio.min(pixel_ratio);
        if let Some(shadows) = &mut graphics.shadows {
            shadows.cascades = shadows.cascades.min(cascades);
            shadows.distance *= reach;
        }
        graphics
    }

    /// How finely the scene is drawn.
    pub fn graphics(&self) -> Graphics {
        self.graphics
    }

    /// Changes how finely the scene is drawn. A change to `antialias` rebuilds every shader, so make it in a menu.
    pub fn set_graphics(&mut self, graphics: Graphics) {
        let distance = graphics.shadows.map_or(0.0, |shadows| shadows.distance);
        let finite = (graphics.exposure + distance).is_finite();
        if self.accepts(finite && !graphics.max_pixel_ratio.is_nan(), "set_graphics") {
            self.graphics = graphics;
        }
    }
}
