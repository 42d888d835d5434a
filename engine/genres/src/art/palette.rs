//! Sets of colours that go together.

use crescent::assets::name_advice;
use crescent::prelude::*;
use serde::de::{Deserialize, Deserializer, Error};

options! {
    /// The colours of a landscape. A config names one of the constants, in lower case. The default is `MEADOW`.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Palette {
        /// Grass, sand or snow.
        ground: Color = Self::MEADOW.ground,
        /// Paths, cliffs and bare earth.
        soil: Color = Self::MEADOW.soil,
        /// Round trees and bushes.
        leaves: Color = Self::MEADOW.leaves,
        /// Firs, palms and cacti.
        needles: Color = Self::MEADOW.needles,
        /// Trunks, beams and fences.
        wood: Color = Self::MEADOW.wood,
        /// Rocks and masonry.
        stone: Color = Self::MEADOW.stone,
        /// Lakes and the sea.
        water: Color = Self::MEADOW.water,
        /// Plastered walls.
        wall: Color = Self::MEADOW.wall,
        /// Roofs.
        roof: Color = Self::MEADOW.roof,
        /// Flowers, flags and whatever should catch the eye.
        accent: Color = Self::MEADOW.accent,
        /// The sky straight up.
        zenith: Color = Self::MEADOW.zenith,
        /// The sky all round.
        horizon: Color = Self::MEADOW.horizon,
    }
}

impl Palette {
    /// Green fields under a blue sky.
    pub const MEADOW: Self = Self::from_hex([
        0x74c94a, 0xd9ad6c, 0x4cb944, 0x22995a, 0x8f5c36, 0xa9b1c4, 0x27b3e6, 0xfff3dc, 0xe8533f,
        0xffcf33, 0x3d8ef0, 0xc4e6ff,
    ]);
    /// Golden grass and red trees.
    pub const AUTUMN: Self = Self::from_hex([
        0xbfb84a, 0xb9814e, 0xf07a2c, 0x3f8a55, 0x70452c, 0xa8a3b0, 0x3a9fc4, 0xfbe9cc, 0x5b6cb0,
        0xe8413a, 0x5590dc, 0xffe3bd,
    ]);
    /// Sand, red rock and cacti.
    pub const DESERT: Self = Self::from_hex([
        0xf0c577, 0xd4854a, 0x9db84a, 0x48a35f, 0x94603a, 0xcf7550, 0x25c4c9, 0xfcebd0, 0x1fa5a8,
        0xff5d73, 0x3f95e8, 0xffe7c2,
    ]);
    /// Snow and dark firs.
    pub const WINTER: Self = Self::from_hex([
        0xe9f2fb, 0x9fb0cc, 0xbfdcef, 0x2a7f6b, 0x6e4a38, 0x8793ad, 0x58b6e8, 0xf2dfc4, 0xd1453f,
        0xff8a3d, 0x5b9be6, 0xe1efff,
    ]);
    /// Pinks and mints.
    pub const CANDY: Self = Self::from_hex([
        0x8fe3c0, 0xf7c9a0, 0xff93c0, 0xa98bf0, 0xa5664f, 0xd9c9f2, 0x7cc8ff, 0xfff6ee, 0xff5f9e,
        0xffe25c, 0x8c9bff, 0xffdcef,
    ]);
    /// Ash, dark rock and lava.
    pub const VOLCANO: Self = Self::from_hex([
        0x9a8490, 0xb0694e, 0xe2583a, 0xb8404e, 0x43303a, 0x6b6488, 0xff7a24, 0xd9c3b8, 0x3d3654,
        0xffb52e, 0x4a3a80, 0xff9d6b,
    ]);

    /// Bright colours that are easy to tell apart, for players, teams and pieces.
    pub const TEAMS: [Color; 8] = [
        Color::hex(0xf0483e),
        Color::hex(0x2f8cff),
        Color::hex(0xffc928),
        Color::hex(0x35c759),
        Color::hex(0xa65cf2),
        Color::hex(0xff8a24),
        Color::hex(0x22d3d0),
        Color::hex(0xff6fb5),
    ];

    /// A daytime sky to match.
    pub fn sky(&self) -> Sky {
        // Greyer below than the open sky, since that light comes back from land of any colour.
        Sky::day().zenith(self.zenith).horizon(self.horizon).nadir(Color::hex(0x9db4c4))
    }

    /// In the order of the fields.
    const fn from_hex(hex: [u32; 12]) -> Self {
        Self {
            ground: Color::hex(hex[0]),
            soil: Color::hex(hex[1]),
            leaves: Color::hex(hex[2]),
            needles: Color::hex(hex[3]),
            wood: Color::hex(hex[4]),
            stone: Color::hex(hex[5]),
            water: Color::hex(hex[6]),
            wall: Color::hex(hex[7]),
            roof: Color::hex(hex[8]),
            accent: Color::hex(hex[9]),
            zenith: Color::hex(hex[10]),
            horizon: Color::hex(hex[11]),
        }
    }
}

const NAMED: [(&str, Palette); 6] = [
    ("meadow", Palette::MEADOW),
    ("autumn", Palette::AUTUMN),
    ("desert", Palette::DESERT),
    ("winter", Palette::WINTER),
    ("candy", Palette::CANDY),
    ("volcano", Palette::VOLCANO),
];

impl<'de> Deserialize<'de> for Palette {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let given = String::deserialize(deserializer)?;
        let found = NAMED.iter().find(|(name, _)| *name == given).map(|(_, palette)| *palette);
        found.ok_or_else(|| D::Error::custom(name_advice(&given, &NAMED.map(|(name, _)| name))))
    }
}
