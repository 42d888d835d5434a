//! A game's files, named by [`asset!`](crate::asset) and loaded before it starts.
//!
//! ```
//! use crescent::prelude::*;
//!
//! #[derive(serde::Deserialize)]
//! struct Level {
//!     model: Asset,
//!     start: Vec3,
//! }
//!
//! fn enter(cx: &mut Context, config: Asset) -> Result<NodeId> {
//!     let level: Level = cx.assets().config(config)?;
//!     cx.scene().spawn_model(level.model, level.start)
//! }
//! ```

mod config;
mod kind;
mod language;
mod pixels;
mod store;

pub use config::name_advice;
pub use kind::AssetKind;
pub use language::Language;
pub use pixels::ImagePixels;
pub use store::{Assets, GroupState};

use serde::de::{Deserialize, Deserializer, Visitor};

/// One of the game's files. Get it from [`asset!`](crate::asset), or by name from [`Assets::find`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Asset(u64);

impl Asset {
    /// The FNV-1a hash of the name, so that an asset is a plain constant.
    #[doc(hidden)]
    pub const fn named(name: &str) -> Self {
        Self(0xcbf2_9ce4_8422_2325).followed_by(name)
    }

    /// The asset whose name is this one's and then `ending`.
    const fn followed_by(self, ending: &str) -> Self {
        let (bytes, mut hash, mut index) = (ending.as_bytes(), self.0, 0);
        while index < bytes.len() {
            hash = (hash ^ bytes[index] as u64).wrapping_mul(0x0100_0000_01b3);
            index += 1;
        }
        Self(hash)
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u64 {
        self.0
    }
}

/// In a config, an asset is written as its file's name.
impl<'de> Deserialize<'de> for Asset {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Name;

        impl<'de> Visitor<'de> for Name {
            type Value = Asset;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a file's name in quotes")
            }

            fn visit_str<E>(self, name: &str) -> Result<Asset, E> {
                Ok(Asset::named(name))
            }

            fn visit_newtype_struct<D: Deserializer<'de>>(
                self,
                inner: D,
            ) -> Result<Asset, D::Error> {
                inner.deserialize_str(self)
            }
        }

        deserializer.deserialize_newtype_struct(config::ASSET, Name)
    }
}

/// Names a file in the game's `assets/` folder, as a constant [`Asset`]. A missing file, or one whose
/// name differs in letter case, fails the build.
#[macro_export]
macro_rules! asset {
    ($name:literal) => {
        const { $crate::assets::Asset::named($crate::__macros::asset_name!($name)) }
    };
}
