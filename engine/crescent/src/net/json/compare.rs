//! Finds what a value lost by being read and written again.

use super::tree::{Entry, Json};
use crate::collections::Map;
use crate::net::link::fingerprint;

/// A type that stores degrees and holds radians may come back this share off, and has lost nothing.
const ROUNDING: f64 = 1e-6;

pub struct Comparison<'a> {
    /// Whether the two must be alike. Otherwise the second may have more fields, or other names for them.
    pub is_exact: bool,
    /// Fields that the type writes and chooses not to read.
    pub unread: &'a [String],
}

impl Comparison<'_> {
    /// Names the first part of `before` that `after` lacks.
    pub fn first_loss(&self, before: &Json, after: &Json) -> Option<String> {
        let path = self.loss(before, after)?;
        Some(if path.is_empty() { "the value".into() } else { ["`", &path[1..], "`"].concat() })
    }

    /// The path has a dot before each key.
    fn loss(&self, before: &Json, after: &Json) -> Option<String> {
        let is_same = match (before, after) {
            (Json::Null, Json::Null) => true,
            (Json::Bool(old), Json::Bool(new)) => old == new,
            (Json::Text(old), Json::Text(new)) => old == new,
            (Json::Number(old, old_type), Json::Number(new, new_type)) => {
                (old_type == new_type || !self.is_exact) && is_same_number(old, new)
            }
            (Json::List(old), Json::List(new)) if old.len() == new.len() => {
                let path = old.iter().zip(new).find_map(|(old, new)| self.loss(old, new))?;
                // A hashed set comes back in another order.
                return (self.digest(before) != self.digest(after)).then_some(path);
            }
            (Json::Map(old), Json::Map(new)) => return self.loss_in_map(old, new),
            _ => false,
        };
        (!is_same).then(String::new)
    }

    fn loss_in_map(&self, before: &[Entry], after: &[Entry]) -> Option<String> {
        let place = |entry: &Entry, path: &str| [".", &entry.key, path].concat();
        // One that is matched is taken from its key, since removing the key would ship much more of a map's code.
        let mut added = Map::new();
        for entry in after {
            added.insert(entry.key.as_str(), Some(entry));
        }
        let mut missing = Vec::new();
        for old in before {
            let new = added.get_mut(old.key.as_str()).and_then(Option::take);
            match new.filter(|new| new.is_encoded == old.is_encoded || !self.is_exact) {
                Some(new) => match self.loss(&old.value, &new.value) {
                    Some(path) if !self.unread.contains(&old.key) => {
                        return Some(place(old, &path));
                    }
                    _ => {}
                },
                None => missing.push(old),
            }
        }
        if self.is_exact {
            let mut odd = missing.into_iter().chain(added.into_values().flatten());
            return odd.find(|entry| !self.unread.contains(&entry.key)).map(|odd| place(odd, ""));
        }
        // A field with an `alias` is there under its new name.
        for old in missing {
            let is_heir = |new: &Entry| self.loss(&old.value, &new.value).is_none();
            match added.values_mut().find(|new| new.is_some_and(is_heir)) {
                Some(heir) => *heir = None,
                None => return Some(place(old, "")),
            }
        }
        None
    }

    /// A hash that does not depend on the order of items or entries.
    fn digest(&self, json: &Json) -> u64 {
        let mix = |hash: u64| fingerprint(&(hash ^ (hash >> 32)).to_le_bytes());
        let of_entry =
            |entry: &Entry| mix(fingerprint(entry.key.as_bytes()) ^ self.digest(&entry.value));
        match json {
            Json::Null => 0,
            Json::Bool(on) => 1 + u64::from(*on),
            Json::Number(digits, kind) => {
                let kind = if self.is_exact { *kind } else { "" };
                mix(fingerprint(digits.as_bytes())) ^ fingerprint(kind.as_bytes())
            }
            Json::NotFinite(text) => fingerprint(text.as_bytes()),
            Json::Text(text) => fingerprint(text.as_bytes()),
            Json::List(items) => {
                items.iter().map(|item| mix(self.digest(item))).fold(3, u64::wrapping_add)
            }
            Json::Map(entries) => entries.iter().map(of_entry).fold(4, u64::wrapping_add),
        }
    }
}

fn is_same_number(old: &str, new: &str) -> bool {
    // A float has a point or an exponent, and holds any whole number of up to 15 digits.
    let is_float = |digits: &str| digits.bytes().any(|byte| byte == b'.' || byte == b'e');
    let value = |digits| serde_json::from_str::<f64>(digits).unwrap_or(f64::NAN);
    if old == new {
        true
    } else if is_float(old) {
        (value(old) - value(new)).abs() <= value(old).abs() * ROUNDING
    } else {
        old.len() <= 15 && value(old) == value(new)
    }
}
