use super::PostShader;
use crate::math::{Color, Vec4};

options! {
    /// What is done to the scene's picture before 2D and the HUD go over it. Set it with
    /// [`Context::set_post_effects`](crate::Context::set_post_effects). The default does nothing.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct PostEffects {
        /// How strongly bright things glow; 1 is a good start.
        bloom: f32 = 0.0,
        /// The light at which glow begins. A sunlit white surface has about 1.
        bloom_threshold: f32 = 1.2,
        /// How far the corners fade to `vignette_color`, from 0 to 1.
        vignette: f32 = 0.0,
        /// What the corners fade to.
        vignette_color: Color = Color::BLACK,
        /// 0 is grey; above 1 is more colourful.
        saturation: f32 = 1.0,
        /// Above 1 spreads light and dark apart.
        contrast: f32 = 1.0,
        /// From −1 for cold blue to 1 for warm orange.
        warmth: f32 = 0.0,
        /// Multiplies every colour.
        tint: Color = Color::WHITE,
        /// How much the top and the bottom of the picture blur, which makes the scene look tiny; 1 is a good start.
        tilt_shift: f32 = 0.0,
        /// A pass of the game's own, which runs last.
        shader: Option<PostShader> = None => into,
        /// Numbers that the shader reads as `effects.parameters`.
        parameters: [Vec4; 4] = [Vec4::ZERO; 4],
    }
}
