//! JSON in memory. Unlike `serde_json::Value`, it keeps the order of keys and every digit of a number.

use super::{Error, Result, fault, within};

/// Lists and maps inside one another. Reading takes stack for each.
pub const MOST_DEPTH: usize = 256;
pub const SOME: &str = "$some";
pub const FLOAT: &str = "$float";

pub enum Json {
    Null,
    Bool(bool),
    /// Its digits, and the Rust type that wrote them, which is empty after parsing.
    Number(String, &'static str),
    /// `NaN`, `inf` or `-inf`, which has no text outside an `Option`.
    NotFinite(&'static str),
    Text(String),
    List(Vec<Json>),
    Map(Vec<Entry>),
}

pub struct Entry {
    pub key: String,
    /// Whether `key` is the JSON of something other than a string. It is false after parsing.
    pub is_encoded: bool,
    pub value: Json,
}

#[cold]
pub fn too_deep() -> Error {
    fault(&["it has over 256 levels inside one another; keep the parts in a list, by index"])
}

impl Json {
    /// A map with one entry.
    pub fn under(key: &str, value: Self) -> Self {
        Self::Map(vec![Entry { key: key.into(), is_encoded: false, value }])
    }

    /// The entry of a map that has only one.
    pub fn only_entry(&self) -> Option<(&str, &Self)> {
        match self {
            Self::Map(entries) if entries.len() == 1 => Some((&entries[0].key, &entries[0].value)),
            _ => None,
        }
    }

    pub fn text(&self) -> Result<String> {
        let mut text = String::new();
        self.print(&mut text)?;
        Ok(text)
    }

    fn print(&self, out: &mut String) -> Result<()> {
        match self {
            Self::Null => out.push_str("null"),
            Self::Bool(on) => out.push_str(if *on { "true" } else { "false" }),
            Self::Number(digits, _) => out.push_str(digits),
            Self::NotFinite(_) => return Err(fault(&["JSON cannot hold a NaN or an infinity"])),
            Self::Text(text) => quote(text, out),
            Self::List(items) => {
                out.push('[');
                for (index, item) in items.iter().enumerate() {
                    out.push_str(if index > 0 { "," } else { "" });
                    item.print(out)?;
                }
                out.push(']');
            }
            Self::Map(entries) => {
                out.push('{');
                for (index, Entry { key, value, .. }) in entries.iter().enumerate() {
                    out.push_str(if index > 0 { "," } else { "" });
                    quote(key, out);
                    out.push(':');
                    value.print(out).map_err(|error| within(key, error))?;
                }
                out.push('}');
            }
        }
        Ok(())
    }
}

/// Adds `text` as a JSON string.
pub fn quote(text: &str, out: &mut String) {
    out.push('"');
    for character in text.chars() {
        match b"\"\\\x08\x0c\n\r\t".iter().position(|&known| char::from(known) == character) {
            Some(index) => out.extend(['\\', b"\"\\bfnrt"[index].into()]),
            None if character < ' ' => out.push_str(&format!("\\u{:04x}", u32::from(character))),
            None => out.push(character),
        }
    }
    out.push('"');
}
