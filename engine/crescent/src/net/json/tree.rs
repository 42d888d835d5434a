//! JSON in memory. Unlike `serde_json::Value`, it keeps the order of keys and every digit of a number.

use super::{fault, within};
use serde::de::IgnoredAny;
use serde_json::{Error, Result};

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
            Self::Text(text) => out.push_str(&serde_json::to_string(text)?),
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
                    out.push_str(&serde_json::to_string(key)?);
                    out.push(':');
                    value.print(out).map_err(|error| within(key, error))?;
                }
                out.push('}');
            }
        }
        Ok(())
    }

    pub fn parse(text: &str) -> Result<Self> {
        serde_json::from_str::<IgnoredAny>(text)?;
        Tokens(text).value(0)
    }
}

/// The rest of a text that is known to be valid JSON, so that its separators say nothing new.
struct Tokens<'a>(&'a str);

impl<'a> Tokens<'a> {
    fn value(&mut self, depth: usize) -> Result<Json> {
        Ok(match self.take() {
            "[" | "{" if depth >= MOST_DEPTH => return Err(too_deep()),
            "[" => {
                let mut items = Vec::new();
                while !self.take_end() {
                    items.push(self.value(depth + 1)?);
                }
                Json::List(items)
            }
            "{" => {
                let mut entries = Vec::new();
                while !self.take_end() {
                    let key = serde_json::from_str(self.take())?;
                    entries.push(Entry { key, is_encoded: false, value: self.value(depth + 1)? });
                }
                Json::Map(entries)
            }
            "null" => Json::Null,
            "true" => Json::Bool(true),
            "false" => Json::Bool(false),
            text if text.starts_with('"') => Json::Text(serde_json::from_str(text)?),
            digits => Json::Number(digits.into(), ""),
        })
    }

    fn take_end(&mut self) -> bool {
        self.skip_separators();
        let is_end = matches!(self.0.as_bytes(), [b']' | b'}', ..]);
        if is_end {
            self.0 = &self.0[1..];
        }
        is_end
    }

    fn take(&mut self) -> &'a str {
        self.skip_separators();
        let bytes = self.0.as_bytes();
        let length = match bytes[0] {
            b'[' | b'{' => 1,
            b'"' => {
                let mut end = 1;
                while bytes[end] != b'"' {
                    end += if bytes[end] == b'\\' { 2 } else { 1 };
                }
                end + 1
            }
            _ => bytes.iter().take_while(|byte| !b",]} \t\r\n".contains(byte)).count(),
        };
        let (token, rest) = self.0.split_at(length);
        self.0 = rest;
        token
    }

    fn skip_separators(&mut self) {
        let length = self.0.bytes().take_while(|byte| b",: \t\r\n".contains(byte)).count();
        self.0 = &self.0[length..];
    }
}
