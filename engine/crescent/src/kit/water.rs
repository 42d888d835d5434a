//! Seas, lakes and rivers.

use crate::math::{Color, TAU, Vec2, Vec3, Vec3Swizzles, sin, vec4};
use crate::scene::{Material, MaterialShader};

const SHADER: MaterialShader = crescent_macros::checked_wgsl!(crate, false, "src/kit/water.wgsl");

options! {
    /// A material for a level surface of water. It deepens in colour over what lies beneath, foams
    /// along every shore, bends what is under it and mirrors what is over it.
    ///
    /// ```
    /// # use crescent::prelude::*;
    /// # fn example(scene: &mut Scene) {
    /// let mesh = scene.add_mesh(Mesh::grid(Vec2::splat(120.0), math::UVec2::splat(96)));
    /// let water = scene.add_material(Water::default().wave_height(0.3));
    /// scene.spawn(mesh, water, Vec3::ZERO);
    /// # }
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub struct Water {
        /// Its colour near the shore.
        shallow: Color = Color::hex(0x3fe0d0),
        /// Its colour where nothing shows through.
        deep: Color = Color::hex(0x1272d0),
        /// Metres of depth at which the bed is all but lost.
        clarity: f32 = 2.0,
        /// Metres of depth within which there is foam. 0 is none.
        foam: f32 = 0.3,
        /// The foam's colour.
        foam_color: Color = Color::WHITE,
        /// Metres from the deepest trough to the highest crest. Only a mesh with a few vertices to each wave rises and falls.
        wave_height: f32 = 0.15,
        /// Metres from one of the longest waves to the next. Ripples are in proportion.
        wave_length: f32 = 7.0,
        /// How fast waves and ripples move; 0 is still.
        wave_speed: f32 = 1.0,
        /// How much ripples bend what lies beneath; 0 is not at all.
        refraction: f32 = 1.0,
        /// How much it mirrors, from 0 to 1. With 0 it costs less.
        reflection: f32 = 0.7,
    }
}

impl Water {
    /// Metres that the waves lift the surface at a place, to float something on. `time` is
    /// [`Context::wave_time`](crate::Context::wave_time).
    pub fn height_at(&self, place: Vec3, time: f32) -> f32 {
        let height = |wave: f32| {
            let way = Vec2::from_angle(wave * 2.2 + 0.4) * (1.0 + wave * 0.6) * TAU / self.length();
            // In tenths, so that nothing jumps when the shaders' clock starts again.
            let rate = (self.wave_speed * (10.0 + wave * 3.0) + 0.5).floor() / 10.0;
            sin(place.xz().dot(way) + time * rate) * (0.25 - wave / 12.0)
        };
        (height(0.0) + height(1.0) + height(2.0)) * self.wave_height
    }

    fn length(&self) -> f32 {
        self.wave_length.max(0.01)
    }
}

impl From<Water> for Material {
    fn from(water: Water) -> Self {
        let parameters = [
            water.shallow.to_linear().with_w(water.clarity.max(0.001)),
            water.deep.to_linear().with_w(water.reflection.clamp(0.0, 1.0)),
            water.foam_color.to_linear().with_w(water.foam),
            vec4(water.wave_height, water.length(), water.wave_speed, water.refraction),
        ];
        // It lights itself, since what shows through it has been lit already.
        Self::default()
            .shader(SHADER)
            .parameters(parameters)
            .unlit(true)
            .reach(water.wave_height.abs())
    }
}
