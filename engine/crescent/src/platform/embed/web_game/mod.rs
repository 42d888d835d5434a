//! A game's web export, in a phone's web view. The view shows `page.js`, which frames the game and is its shell,
//! and the app holds the saves. What the two phones' views share lies here.

mod saves;

use super::Failure;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

/// Bytes in the name of a game's saves, which a path must have room for twice over.
const LONGEST_NAME: usize = 300;

#[derive(Clone)]
pub(crate) struct WebGame {
    url: String,
    /// As a browser writes it.
    origin: String,
    /// Names the saves. It never comes from the page, which so can name no other's.
    name: String,
}

/// What a host has set. The page is sent all of it at each change.
#[derive(Clone, serde::Serialize)]
pub(crate) struct WebSettings {
    pub active: bool,
    pub can_exit: bool,
    pub launch: Option<String>,
    pub share: Option<String>,
    pub language: String,
    /// CSS pixels, from the top and round.
    pub insets: [f32; 4],
}

impl WebSettings {
    pub fn script(&self) -> String {
        tell(&json!({ "type": "settings", "settings": self }))
    }
}

/// The script that ends the game's run. The page posts `closed` once the last save has been sent.
pub(crate) const CLOSE_SCRIPT: &str = r#"crescentTell({"type":"closed"})"#;

fn tell(message: &Value) -> String {
    format!("crescentTell({message})")
}

/// An address's origin and the rest of it, unless a browser might read it in another way.
fn split(url: &str) -> Option<(String, &str)> {
    let (scheme, rest) = url.split_once("://")?;
    let (host, rest) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    let (scheme, host) = (scheme.to_ascii_lowercase(), host.to_ascii_lowercase());
    let (name, port) = host.split_once(':').unwrap_or((&host, ""));
    let usual_port = match (scheme.as_str(), name) {
        ("https", _) => 443,
        ("http", "localhost" | "127.0.0.1") => 80,
        _ => return None,
    };
    let is_plain = !name.is_empty()
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-.".contains(letter))
        && !rest.contains(|letter: char| letter.is_control() || letter == '\\');
    let port: u16 = if port.is_empty() { usual_port } else { port.parse().ok()? };
    let port = if port == usual_port { String::new() } else { format!(":{port}") };
    is_plain.then(|| (format!("{scheme}://{name}{port}"), rest))
}

impl WebGame {
    /// With no `id`, the saves go by the address, less its query.
    pub fn new(url: &str, id: Option<&str>) -> Result<Self, Failure> {
        let (origin, rest) = split(url).ok_or_else(|| {
            Failure::argument(format!(
                "{url:?} is no address of a game; give one like https://games.example.com/coins/, or http://localhost while testing"
            ))
        })?;
        let path = rest.split(['?', '#']).next().unwrap_or_default();
        let folder = path.strip_suffix("/index.html").or(path.strip_suffix('/')).unwrap_or(path);
        let name = id.map_or_else(|| format!("{origin}{folder}"), str::to_owned);
        if !(1..=LONGEST_NAME).contains(&name.len()) {
            return Err(Failure::argument(format!(
                "a game's saves go by its id, or else its address; give an id of 1 to {LONGEST_NAME} bytes"
            )));
        }
        Ok(Self { url: format!("{origin}{rest}"), origin, name })
    }

    /// The address that the page is shown under; nothing is fetched from it. It must count as secure for the game
    /// to get WebGPU, and each game has its own, since WebKit keeps a frame's storage apart by the site above it.
    pub fn base(&self) -> String {
        if self.origin.starts_with("http:") {
            return "http://localhost/".into();
        }
        let mix = |sum: u64, byte: u8| sum.wrapping_mul(257).wrapping_add(byte.into());
        format!("https://game-{:x}.invalid/", self.name.bytes().fold(0, mix))
    }

    /// The page gives `secret` with each message, since Android lets every frame call the app.
    pub fn page(&self, secret: &str) -> String {
        let game = json!({ "url": self.url, "secret": secret }).to_string().replace('<', "\\u003c");
        let (markup, script) = (include_str!("page.html"), include_str!("page.js"));
        format!(
            "{markup}<script id=\"game\" type=\"application/json\">{game}</script><script type=\"module\">{script}</script>"
        )
    }

    /// Whether a frame may go to this address. The page's own policy also holds it to the game's path.
    pub fn allows(&self, url: &str) -> bool {
        split(url).is_some_and(|(origin, _)| origin == self.origin)
    }

    /// Answers the page's `open` with a script. This waits for the disk, as `store` does.
    pub fn open(&self, storage: &Path) -> String {
        let entries = saves::read(&self.file(storage));
        tell(&json!({ "type": "storage", "entries": entries }))
    }

    /// Answers the page's `store`.
    pub fn store(&self, storage: &Path, changes: &str) -> String {
        let ok = saves::change(&self.file(storage), changes).is_some();
        tell(&json!({ "type": "stored", "ok": ok }))
    }

    /// The name is spelt out and not hashed, so that no address can be made to share another's file.
    fn file(&self, storage: &Path) -> PathBuf {
        // No built-in game's id starts with an underscore.
        let mut path = storage.join("_web");
        for part in self.name.as_bytes().chunks(100) {
            path.push(part.iter().map(|byte| format!("{byte:02x}")).collect::<String>());
        }
        path.join("saves.json")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(url: &str) -> WebGame {
        WebGame::new(url, None).unwrap()
    }

    #[test]
    fn only_a_plain_secure_address_is_taken() {
        for url in [
            "",
            "coins",
            "file:///saves.json",
            "javascript://a/%0aalert(1)",
            "http://example.com/",
            "http://localhost.example.com/",
            "https://",
            "https://example.com@example.org/",
            "https://example.com\\@example.org/",
            "https://example.com:99999/",
            "https://example.com/\n",
        ] {
            let refusal = WebGame::new(url, None).err().unwrap_or_else(|| panic!("{url}"));
            assert!(refusal.1.contains("give one like https://"));
        }
        assert!(WebGame::new("https://example.com/", Some("")).is_err());
        assert!(WebGame::new(&format!("https://example.com/{}", "a".repeat(300)), None).is_err());
        let coins = game("HTTPS://Example.com:443/coins/");
        assert!(coins.allows("https://example.com/coins/?launch=a"));
        assert!(!coins.allows("https://example.com.example.org/") && !coins.allows("tel:1"));
        assert_ne!(coins.base(), game("https://example.com/gems/").base());
    }

    #[test]
    fn an_address_and_links_stay_text() {
        let page = game("https://example.com/</script><!--").page("s");
        assert_eq!(page.matches("</script>").count(), 2);
        let settings = WebSettings {
            active: true,
            can_exit: false,
            launch: Some("a\");b(\"".into()),
            share: None,
            language: String::new(),
            insets: [0.0; 4],
        };
        for script in [settings.script(), CLOSE_SCRIPT.into()] {
            let inside = script.strip_prefix("crescentTell(").unwrap().strip_suffix(')').unwrap();
            assert!(serde_json::from_str::<Value>(inside).unwrap().is_object());
        }
    }

    #[test]
    fn saves_go_by_the_folder_and_are_kept_whole() {
        let storage = tempfile::tempdir().unwrap();
        let (storage, coins) = (storage.path(), game("https://example.com/coins/"));
        assert!(coins.store(storage, r#"{"a":"1","b":"2"}"#).contains("true"));
        assert!(coins.store(storage, r#"{"b":""}"#).contains("true"));
        let too_much = json!({ "a": "9", "c": "x".repeat(5_000_000) }).to_string();
        for refused in ["[]", r#"{"a":1}"#, &too_much] {
            assert!(coins.store(storage, refused).contains("false"));
        }
        for same in ["coins", "coins/index.html?v=2"] {
            let held = game(&format!("https://example.com/{same}")).open(storage);
            assert!(held.contains(r#""entries":{"a":"1"}"#), "{held}");
        }
        for other in ["Coins/", "coins/2/", "gems/../coins/"] {
            let held = game(&format!("https://example.com/{other}")).open(storage);
            assert!(held.contains(r#""entries":{}"#), "{held}");
        }

        std::fs::write(coins.file(storage), "damaged").unwrap();
        assert!(coins.open(storage).contains(r#""entries":null"#));
        assert!(coins.store(storage, r#"{"a":"2"}"#).contains("false"));
        assert_eq!(std::fs::read(coins.file(storage)).unwrap(), b"damaged");
    }
}
