//! The exported form of a TOML or JSON file: its values in reading order, each with its line.

use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// A value, followed in its list by all that it holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    /// From 1.
    pub line: u32,
    /// Empty in a list, and for the whole file.
    pub key: String,
    /// The value.
    pub value: Value,
    /// A string's contents, or a number as it was written.
    pub text: String,
    /// How many of the next items are inside it, at any depth.
    pub holds: u32,
}

/// What an [`Item`] is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A number with no point.
    Whole(i64),
    /// Any other number.
    Number(f64),
    /// A string or a date.
    Text,
    /// An array.
    List,
    /// A table.
    Table,
    /// JSON's `null`.
    Null,
}

/// The bytes that an export carries.
pub fn encode(items: &[Item]) -> Vec<u8> {
    postcard::to_allocvec(items).expect("plain data always encodes")
}

/// Reads what [`encode`] wrote. The first item is the whole file.
pub fn decode(bytes: &[u8]) -> Result<Vec<Item>> {
    let items = postcard::from_bytes::<Vec<Item>>(bytes).ok();
    items.filter(|items| !items.is_empty()).ok_or_else(Error::damaged)
}
