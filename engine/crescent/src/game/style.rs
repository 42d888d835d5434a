use super::Context;
use crate::scene::{Look, MaterialShader, PostShader, Reading, SceneStyle};

impl Context {
    /// Sets the scene's style and its post effects together. A post shader of the game's own stays.
    /// The first call rebuilds every shader, so make it in `start`.
    pub fn set_look(&mut self, look: Look) {
        let own = self.post_effects();
        self.set_style(look.style());
        self.set_post_effects(look.post_effects().shader(own.shader).parameters(own.parameters));
    }

    /// Sets how the scene is shaded and inked. It is cheap to call in every step, but the first call
    /// rebuilds every shader, so make that one in `start`. A game that never calls this ships no styles.
    pub fn set_style(&mut self, style: SceneStyle) {
        let SceneStyle { toon, rim, outline, occlusion, occlusion_radius, .. } = style;
        let colors = [style.shadow_tint, style.rim_color, style.outline_color];
        let sum = colors.iter().map(|it| it.r + it.g + it.b + it.a).sum::<f32>();
        let sum = sum + toon + rim + outline + occlusion + occlusion_radius;
        if self.scene().accepts(sum.is_finite(), "set_style") {
            *self.piece(|_| SceneStyle::default()) = style;
            #[cfg(draws)]
            {
                self.scene().styling = Some(crate::render::scene::styling(&style));
            }
        }
    }

    /// How the scene is shaded and inked.
    pub fn style(&self) -> SceneStyle {
        self.pieces.get().copied().unwrap_or_default()
    }
}

const fn reading(color: bool) -> Option<Reading> {
    Some(Reading {
        color,
        #[cfg(draws)]
        create: crate::render::scene::new_backdrop,
    })
}

impl MaterialShader {
    /// For a shader that calls `scene_depth`, and perhaps `scene_color`.
    #[doc(hidden)]
    pub const fn reading(self, color: bool) -> Self {
        Self { reading: reading(color), ..self }
    }
}

impl PostShader {
    /// For a shader that calls `scene_depth`.
    #[doc(hidden)]
    pub const fn reading(self) -> Self {
        Self { reading: reading(false), ..self }
    }
}
