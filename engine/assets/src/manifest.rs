use crate::{Error, Orientation, Result};
use serde::Deserialize;
use std::{collections::BTreeMap, path::Path};

/// A game's `crescent.toml`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// Keeps saves apart, and is the app's id on phones.
    pub id: String,
    /// What players call the game.
    pub title: String,
    /// One or two sentences for pages and stores.
    #[serde(default)]
    pub description: String,
    /// Which way a phone is held.
    #[serde(default)]
    pub orientation: Orientation,
    /// The language of the game's own text, as a BCP 47 tag.
    #[serde(default = "english")]
    pub language: String,
    /// The path of a square PNG, from the game's folder.
    pub icon: Option<String>,
    /// The game's own backend. With none, everything stays on the device.
    pub backend_url: Option<String>,
    /// The phone app's version, as players see it.
    pub version: Option<String>,
    /// The phone app's build number, which must rise with each upload to a store.
    pub build: Option<u32>,
    /// The https address that opens the phone app, and that it shares.
    pub app_link: Option<String>,
    /// Files and folders under `assets/` that ship though nothing else names them.
    #[serde(default)]
    pub include: Vec<String>,
    /// Each load group's files and folders under `assets/`.
    #[serde(default)]
    pub groups: BTreeMap<String, Vec<String>>,
    /// Whether a browser with no WebGPU plays the game through WebGL2.
    #[serde(default = "yes")]
    pub webgl: bool,
    /// Pixels along a side, to which models' textures are scaled down.
    #[serde(default = "usual_texture_size")]
    pub max_texture_size: u32,
}

/// With its mipmaps, a texture of this size takes 22 MB of a GPU's memory.
fn usual_texture_size() -> u32 {
    2048
}

fn english() -> String {
    "en".into()
}

pub(crate) fn is_language_tag(tag: &str) -> bool {
    let mut parts = tag.split('-');
    let is_language =
        |part: &str| (2..=3).contains(&part.len()) && part.chars().all(|c| c.is_ascii_alphabetic());
    parts.next().is_some_and(is_language)
        && parts.all(|part| {
            (2..=8).contains(&part.len()) && part.chars().all(|c| c.is_ascii_alphanumeric())
        })
}

/// What both stores take.
fn is_version(version: &str) -> bool {
    let is_number = |part: &str| {
        (1..=6).contains(&part.len()) && part.chars().all(|digit| digit.is_ascii_digit())
    };
    version.split('.').count() <= 3 && version.split('.').all(is_number)
}

/// A domain and a path that need no escaping in either phone's files.
fn is_app_link(link: &str) -> bool {
    let Some(rest) = link.strip_prefix("https://") else { return false };
    let (domain, path) = rest.split_once('/').unwrap_or((rest, ""));
    let is_label = |label: &str| {
        !label.is_empty()
            && label.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-')
    };
    domain.contains('.')
        && domain.split('.').all(is_label)
        && path.chars().all(|c| c.is_ascii_alphanumeric() || "/-._~".contains(c))
}

fn yes() -> bool {
    true
}

impl Manifest {
    /// The manifest's name in a game's folder.
    pub const FILE: &str = "crescent.toml";

    /// Reads and checks the manifest of the game in `folder`.
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(Self::FILE);
        let text = std::fs::read_to_string(&path).map_err(|error| {
            let fix = match error.kind() {
                std::io::ErrorKind::InvalidData => "save it as UTF-8",
                _ => "name a game's folder, or make one with `crescent new`",
            };
            Error(format!("cannot read {}: {error}; {fix}", path.display()))
        })?;
        Self::parse(&text)
    }

    /// Checks a manifest's text.
    pub fn parse(text: &str) -> Result<Self> {
        let at = |offset: usize, message: &str| {
            let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
            Error(format!("{}:{line}: {message}", Self::FILE))
        };
        let manifest: Self = toml::from_str(text)
            .map_err(|error| at(error.span().unwrap_or(0..0).start, error.message()))?;
        let Some((key, rule)) = manifest.broken_rule() else { return Ok(manifest) };
        let places: BTreeMap<String, toml::Spanned<toml::Value>> =
            toml::from_str(text).unwrap_or_default();
        Err(at(places.get(key).map_or(0, |value| value.span().start), &format!("{key} {rule}")))
    }

    fn broken_rule(&self) -> Option<(&'static str, &'static str)> {
        // The id names a folder of saves, so it may not be a path.
        let id_is_plain = self.id.starts_with(|c: char| c.is_ascii_alphabetic())
            && self.id.len() <= 100
            && self.id.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
        let is_web_address =
            |url: &String| url.starts_with("https://") || url.starts_with("http://");
        if !id_is_plain {
            Some((
                "id",
                "must start with a letter and hold at most 100 letters, digits, dots, dashes and underscores, like \"com.example.coins\"",
            ))
        } else if self.title.trim().is_empty() {
            Some(("title", "is empty; give the game a name"))
        } else if !self.backend_url.as_ref().is_none_or(is_web_address) {
            Some((
                "backend_url",
                "must start with https:// or http://; remove the line to keep everything on the device",
            ))
        } else if !self.version.as_deref().is_none_or(is_version) {
            Some(("version", "must be one to three numbers between dots, like \"1.2.0\""))
        } else if self.build.is_some_and(|build| !(1..=2_100_000_000).contains(&build)) {
            Some(("build", "must be from 1 to 2100000000"))
        } else if !self.app_link.as_deref().is_none_or(is_app_link) {
            Some((
                "app_link",
                "must be https://, a domain in lower case and perhaps a plain path, like \"https://example.com/coins\"",
            ))
        } else if !is_language_tag(&self.language) {
            Some(("language", "must be a language's tag, like \"en\" or \"pt-BR\""))
        } else if !(64..=8192).contains(&self.max_texture_size) {
            Some(("max_texture_size", "must be from 64 to 8192 pixels"))
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: &str = "id = \"coins\"\ntitle = \"Pièces\"\n";

    #[test]
    fn windows_line_ends_and_a_byte_order_mark_change_nothing() {
        let saved = format!("\u{feff}{}", PLAIN.replace('\n', "\r\n"));
        assert_eq!(Manifest::parse(&saved).unwrap(), Manifest::parse(PLAIN).unwrap());
    }

    #[test]
    fn errors_give_the_line_and_what_is_allowed() {
        let error = |extra: &str| Manifest::parse(&format!("{PLAIN}{extra}")).unwrap_err().0;
        assert!(
            error("orientation = \"up\"")
                .starts_with("crescent.toml:3: unknown variant `up`, expected one of")
        );
        assert!(error("\ntitel = 1").starts_with("crescent.toml:4: unknown field `titel`"));
        assert!(
            error("backend_url = \"example\"")
                .starts_with("crescent.toml:3: backend_url must start with")
        );
        assert!(
            Manifest::parse("title = \"a\"\nid = \"../b\"")
                .unwrap_err()
                .0
                .starts_with("crescent.toml:2: id must")
        );
    }
}
