use super::{Asset, Assets};
use crescent_assets::Kind;

/// What a file in `assets/` is taken for, by its ending and its folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AssetKind {
    /// A `.glb` or `.gltf` file.
    Model,
    /// A PNG, JPEG or WebP file.
    Image,
    /// An image under `pixels/`, which rules read.
    Pixels,
    /// An `.hdr` panorama.
    Environment,
    /// A WAV, MP3, Ogg Vorbis, Opus or FLAC file.
    Sound,
    /// A sound under `music/`, which streams.
    Music,
    /// A TTF or OTF file.
    Font,
    /// A TOML or JSON file.
    Config,
    /// A PO file under `languages/`.
    Language,
    /// Any other file.
    Bytes,
    /// A Tiled map or an LDtk project.
    Level,
    /// An Aseprite file or a JSON sprite sheet.
    Atlas,
}

impl Assets {
    /// What the asset is, for checking one that a config names. `None` when it is no file of this game.
    pub fn kind(&self, asset: Asset) -> Option<AssetKind> {
        Some(match self.entry(asset).ok()?.kind {
            Kind::Model => AssetKind::Model,
            Kind::Image => AssetKind::Image,
            Kind::Pixels => AssetKind::Pixels,
            Kind::Environment => AssetKind::Environment,
            Kind::Sound => AssetKind::Sound,
            Kind::Music => AssetKind::Music,
            Kind::Font => AssetKind::Font,
            Kind::Config => AssetKind::Config,
            Kind::Language => AssetKind::Language,
            Kind::Level => AssetKind::Level,
            Kind::Atlas => AssetKind::Atlas,
            Kind::Bytes => AssetKind::Bytes,
        })
    }
}
