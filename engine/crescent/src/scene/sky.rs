//! The sky, the sun and the air.

use super::Scene;
use crate::math::{Color, Vec3, vec3};

options! {
    /// What lies behind everything, and the light that comes from it. The default is [`Sky::day`].
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Sky {
        /// The colour straight up.
        zenith: Color = Color::hex(0x3d8ef0),
        /// The colour all round, which [`Fog`] takes too.
        horizon: Color = Color::hex(0xc4e6ff),
        /// The colour straight down.
        nadir: Color = Color::hex(0x7dbcf0),
        /// How much of it is cloud, from 0 to 1.
        clouds: f32 = 0.4,
        /// How bright its stars are, from 0 to 1.
        stars: f32 = 0.0,
        /// A plain colour to show in its place, exactly as given. The sky still gives its light.
        background: Option<Color> = None => into,
        /// The light that reaches what the sun does not.
        ambient: Ambient = Ambient::Sky(1.0),
        /// Its sun, or moon.
        sun: Sun = Sun::default(),
    }
}

/// The light that comes from all round.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Ambient {
    /// The sky's own light and reflections, times this.
    Sky(f32),
    /// The same from every side: a colour, and lux as for the [`Sun`].
    Flat(Color, f32),
}

options! {
    /// The light that casts shadows.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Sun {
        /// The way to it from the scene; any length will do.
        direction: Vec3 = vec3(0.55, 0.8, 0.4),
        /// Its colour.
        color: Color = Color::hex(0xfff3de),
        /// Lux, on a scale where π shows a surface that faces it in its own colour. 0 turns it off.
        intensity: f32 = 2.6,
    }
}

options! {
    /// Haze that hides what is far away.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Fog {
        /// Metres from the camera at which it begins.
        start: f32 = 30.0,
        /// Metres at which nothing shows through it.
        end: f32 = 150.0,
        /// Its colour. With none, things fade into the sky behind them.
        color: Option<Color> = None => into,
    }
}

impl Sun {
    const SETTING: Self =
        Self { direction: vec3(0.85, 0.33, -0.3), color: Color::hex(0xffbd80), intensity: 3.4 };
    const MOON: Self =
        Self { direction: vec3(-0.5, 0.7, 0.35), color: Color::hex(0xa9c2ff), intensity: 0.8 };

    fn is_finite(&self) -> bool {
        (self.direction * self.intensity).is_finite()
    }
}

impl Sky {
    /// A bright blue day with a few clouds.
    pub fn day() -> Self {
        Self::default()
    }

    /// A low orange sun under a violet sky.
    pub fn sunset() -> Self {
        Self {
            zenith: Color::hex(0x5560b8),
            horizon: Color::hex(0xffb489),
            nadir: Color::hex(0x8a6480),
            ambient: Ambient::Sky(1.25),
            sun: Sun::SETTING,
            ..Self::default()
        }
    }

    /// Stars, and enough blue moonlight to play by.
    pub fn night() -> Self {
        Self {
            zenith: Color::hex(0x0a1030),
            horizon: Color::hex(0x2b3f78),
            nadir: Color::hex(0x141c38),
            clouds: 0.2,
            stars: 1.0,
            ambient: Ambient::Sky(4.0),
            sun: Sun::MOON,
            ..Self::default()
        }
    }

    /// A plain background, with the light of day.
    pub fn color(background: Color) -> Self {
        Self::default().background(background)
    }

    /// This sky at `t` = 0 and `other` at `t` = 1, for a day that turns to night.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let mix = |from, to| crate::math::lerp(from, to, t);
        let nearer = if t < 0.5 { self } else { other };
        let [from, to] = [self, other].map(|sky| sky.sun.direction.normalize_or(Vec3::Y));
        Self {
            zenith: self.zenith.lerp(other.zenith, t),
            horizon: self.horizon.lerp(other.horizon, t),
            nadir: self.nadir.lerp(other.nadir, t),
            clouds: mix(self.clouds, other.clouds),
            stars: mix(self.stars, other.stars),
            background: match (self.background, other.background) {
                (Some(from), Some(to)) => Some(from.lerp(to, t)),
                _ => nearer.background,
            },
            ambient: match (self.ambient, other.ambient) {
                (Ambient::Sky(from), Ambient::Sky(to)) => Ambient::Sky(mix(from, to)),
                (Ambient::Flat(a, from), Ambient::Flat(b, to)) => {
                    Ambient::Flat(a.lerp(b, t), mix(from, to))
                }
                _ => nearer.ambient,
            },
            sun: Sun {
                direction: from.lerp(to, t),
                color: self.sun.color.lerp(other.sun.color, t),
                intensity: mix(self.sun.intensity, other.sun.intensity),
            },
        }
    }
}

impl Scene {
    /// The sky and its sun.
    pub fn sky(&self) -> Sky {
        self.sky
    }

    /// Changes the sky. Its sun comes with it, unless that is only a preset's and [`Scene::set_sun`] has
    /// chosen another.
    pub fn set_sky(&mut self, mut sky: Sky) {
        if !self.accepts(sky.sun.is_finite(), "set_sky") {
            return;
        }
        let is_preset = [Sun::default(), Sun::SETTING, Sun::MOON].contains(&sky.sun);
        self.sun_is_chosen &= is_preset || sky.sun == self.sky.sun;
        if self.sun_is_chosen {
            sky.sun = self.sky.sun;
        }
        self.sky = sky;
    }

    /// Changes only the sun, before or after [`Scene::set_sky`]. It stays under every preset sky.
    pub fn set_sun(&mut self, sun: Sun) {
        if self.accepts(sun.is_finite(), "set_sun") {
            self.sky.sun = sun;
            self.sun_is_chosen = true;
        }
    }

    /// The fog, if there is any.
    pub fn fog(&self) -> Option<Fog> {
        self.fog
    }

    /// Adds fog, or takes it away.
    pub fn set_fog(&mut self, fog: impl Into<Option<Fog>>) {
        let fog = fog.into();
        if self.accepts(fog.is_none_or(|fog| (fog.end - fog.start).is_finite()), "set_fog") {
            self.fog = fog;
        }
    }
}
