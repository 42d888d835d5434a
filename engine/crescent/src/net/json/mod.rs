//! A game's values as JSON, for saves and rooms. Nothing is written that would not read back the same.
//!
//! The text is what `serde_json` writes, with three more forms for what that would refuse or change:
//!
//! | Value | Form |
//! |---|---|
//! | A map's key that is not a string | Its JSON, as a string: `"[4,-2]"` |
//! | `Some` of what is written as `null` | `{"$some":null}` |
//! | `Some` of a NaN or an infinity | `{"$float":"NaN"}`, `"inf"` or `"-inf"` |

mod compare;
mod read;
mod tree;
mod write;

use compare::Comparison;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Error, Result};
use tree::Json;

/// A value that was read.
pub(super) struct Reading<T> {
    pub value: T,
    /// Whether the text has fields that `T` has not.
    pub is_partial: bool,
}

/// The text of `value`, or why it would not read back as it is.
pub(super) fn encode<T: Serialize + DeserializeOwned>(value: &T) -> Result<String> {
    let written = write::tree_of(value)?;
    let text = written.text()?;
    let (again, notes) = read::value_of::<T>(&Json::parse(&text)?)
        .map_err(|error| fault(&["its type cannot read what it writes: ", &error.to_string()]))?;
    let comparison = Comparison { is_exact: true, unread: &notes.unread };
    match comparison.first_loss(&written, &write::tree_of(&again)?) {
        Some(place) => Err(fault(&[&place, " would read back as another value"])),
        None => Ok(text),
    }
}

pub(super) fn decode<T: DeserializeOwned>(text: &str) -> Result<Reading<T>> {
    let (value, notes) = read::value_of(&Json::parse(text)?)?;
    Ok(Reading { value, is_partial: notes.is_partial })
}

/// Fails, with the place, unless a `T` holds all that `text` does. Reading alone cannot tell, since
/// serde drops unknown fields unseen inside a tagged enum or a flattened struct.
pub(super) fn check_fits<T: Serialize + DeserializeOwned>(text: &str) -> Result<()> {
    let stored = Json::parse(text)?;
    let (value, notes) = read::value_of::<T>(&stored)?;
    let comparison = Comparison { is_exact: false, unread: &notes.unread };
    match comparison.first_loss(&stored, &write::tree_of(&value)?) {
        Some(place) => Err(fault(&["its type now has no place for ", &place])),
        None => Ok(()),
    }
}

#[cold]
fn fault(words: &[&str]) -> Error {
    serde::de::Error::custom(words.concat())
}

/// Adds to an error the field or key that it came from.
#[cold]
fn within(key: &str, error: Error) -> Error {
    const MOST_BYTES: usize = 300;
    let message = error.to_string();
    if message.len() > MOST_BYTES { error } else { fault(&[&message, ", in `", key, "`"]) }
}
