use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// All that a running game knows of its manifest and its files. It ships with the code that reads
/// it, so its encoding needs no version.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Catalog {
    /// Keeps this game's saves and recordings apart from other games'.
    pub id: String,
    /// What players call the game.
    pub title: String,
    /// Which way a phone is held.
    pub orientation: Orientation,
    /// The language of the game's own text, as a BCP 47 tag.
    pub language: String,
    /// The game's own backend, if it has one.
    pub backend_url: Option<String>,
    /// The names of the load groups.
    pub groups: Vec<String>,
    /// The files, in order of name.
    pub entries: Vec<Entry>,
}

/// One imported file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Its path under `assets/`, with `/` between folders.
    pub name: String,
    /// How its bytes are read.
    pub kind: Kind,
    /// Its load group. With none, it is loaded before the game starts.
    pub group: Option<String>,
    /// The content-hashed name under which it is exported.
    pub file: String,
    /// Bytes.
    pub size: u32,
    /// The length of a sound or of music; 0 for other kinds, and for a file that cannot be played.
    pub seconds: f32,
}

/// What an imported file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// The maker's bytes, untouched.
    Bytes,
    /// A PNG, JPEG or WebP file, which the platform decodes.
    Image,
    /// An imported glTF model.
    Model,
    /// A prefiltered `.hdr` environment.
    Environment,
    /// A WAV or MP3 file, in one or two channels.
    Sound,
    /// A sound under `assets/music/`, which streams.
    Music,
    /// A TTF or OTF face.
    Font,
    /// An imported TOML or JSON file.
    Config,
    /// An image under `assets/pixels/`, decoded at import for rules to read.
    Pixels,
    /// A table of translations, from a PO file under `assets/languages/`.
    Language,
    /// An imported Tiled map or LDtk project.
    Level,
    /// The frames of an Aseprite file or of a JSON sprite sheet.
    Atlas,
}

/// Where a game may read an editor's file as bytes, those keep the file's name, and the imported form has
/// this after it. If that is of [`Kind::Bytes`] too, it holds the words of the import's error.
pub const IMPORTED: &str = "#imported";

impl Kind {
    /// Words for a message, such as "an image".
    pub fn noun(self) -> &'static str {
        match self {
            Self::Bytes => "a raw file",
            Self::Image => "an image",
            Self::Model => "a model",
            Self::Environment => "an environment",
            Self::Sound => "a sound",
            Self::Music => "music",
            Self::Font => "a font",
            Self::Config => "a config",
            Self::Pixels => "an image under assets/pixels/",
            Self::Language => "a table of translations",
            Self::Level => "a level",
            Self::Atlas => "a sprite atlas",
        }
    }
}

/// Which way a phone is held for a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Orientation {
    /// Either way.
    #[default]
    Any,
    /// Upright.
    Portrait,
    /// Sideways.
    Landscape,
}

impl Catalog {
    /// The bytes that an export carries.
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("plain data always encodes")
    }

    /// Reads what [`Catalog::encode`] wrote.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        postcard::from_bytes(bytes).map_err(|_| {
            Error("the list of the game's files is damaged; export the game again".into())
        })
    }
}
