//! Finds what a config's types cannot: numbers out of range, and names that name nothing.

pub use super::rules::{Checked, Fault};
use crescent::assets::{AssetKind, Assets, name_advice};
use crescent::prelude::*;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

/// The most characters in a title or a name.
const LONGEST_NAME: usize = 40;

/// `rule` follows the words "FIELD is VALUE; it".
pub fn fault(field: impl Display, rule: impl Display) -> Fault {
    Fault { field: field.to_string(), rule: rule.to_string() }
}

pub fn require(holds: bool, field: impl Display, rule: impl Display) -> Checked {
    if holds { Ok(()) } else { Err(fault(field, rule)) }
}

/// It refuses a NaN too. The bounds are written to two decimals.
pub fn within<T: Into<f64> + PartialOrd + Copy>(
    field: impl Display,
    value: T,
    range: RangeInclusive<T>,
) -> Checked {
    let (low, high) = (Bound((*range.start()).into()), Bound((*range.end()).into()));
    require(range.contains(&value), field, format_args!("must be from {low} to {high}"))
}

/// Several of one table's numbers, each with its key and its range.
#[cfg(any(feature = "race", feature = "shooter"))]
pub fn numbers(table: &str, fields: &[(&str, f32, RangeInclusive<f32>)]) -> Checked {
    fields.iter().try_for_each(|(key, value, range)| {
        within(format_args!("{table}.{key}"), *value, range.clone())
    })
}

/// The length of a list or a table.
pub fn count(field: impl Display, length: usize, range: RangeInclusive<usize>) -> Checked {
    let rule = format_args!("must have from {} to {} entries", range.start(), range.end());
    require(range.contains(&length), field, rule)
}

/// Words that players see, in any script.
pub fn name(field: impl Display, name: &str) -> Checked {
    let fits = !name.trim().is_empty() && name.chars().count() <= LONGEST_NAME;
    require(fits, field, format_args!("must have from 1 to {LONGEST_NAME} characters"))
}

/// The names of the entries of `list`, which other fields refer to, so that no two may be the same.
pub fn names(list: &str, names: &[&str]) -> Checked {
    names.iter().enumerate().try_for_each(|(index, given)| {
        let field = format_args!("{list}[{index}].name");
        name(field, given)?;
        require(!names[..index].contains(given), field, "is taken; give each its own name")
    })
}

/// The place of `given` among the `known` names of some `noun`, such as "enemy".
pub fn find(field: impl Display, given: &str, noun: &str, known: &[&str]) -> Result<usize, Fault> {
    let unknown = || fault(field, format_args!("names no {noun}; {}", name_advice(given, known)));
    known.iter().position(|name| *name == given).ok_or_else(unknown)
}

#[cfg(feature = "any-3d-genre")]
pub fn model(field: impl Display, assets: &Assets, file: Asset) -> Checked {
    require(assets.kind(file) == Some(AssetKind::Model), field, "must be a .glb or .gltf file")
}

#[cfg(feature = "puzzle")]
pub fn image(field: impl Display, assets: &Assets, file: Asset) -> Checked {
    require(assets.kind(file) == Some(AssetKind::Image), field, "must be a PNG, JPEG or WebP file")
}

pub fn sound(field: impl Display, assets: &Assets, file: Asset) -> Checked {
    let is_sound = matches!(assets.kind(file), Some(AssetKind::Sound | AssetKind::Music));
    require(is_sound, field, "must be a WAV, Ogg, FLAC or MP3 file")
}

/// Written by whole numbers, so that no game carries the formatting of floats for it.
struct Bound(f64);

impl Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let hundredths = (self.0.abs() * 100.0).round() as u64;
        write!(f, "{}{}", if self.0 < 0.0 { "-" } else { "" }, hundredths / 100)?;
        match hundredths % 100 {
            0 => Ok(()),
            rest if rest.is_multiple_of(10) => write!(f, ".{}", rest / 10),
            rest => write!(f, ".{rest:02}"),
        }
    }
}

/// Looks up a name that a maker's rules gave.
#[cfg(any(feature = "shooter", feature = "kingdom"))]
pub fn position_of(name: &str, noun: &str, known: &[&str]) -> Result<usize> {
    let unknown =
        || Error::new(format!("\"{name}\" names no {noun}; {}", name_advice(name, known)));
    known.iter().position(|each| *each == name).ok_or_else(unknown)
}

/// Moves a fault in a part that was checked as if it stood at the top to where it stands, such as `cup[1]`.
#[cfg(feature = "any-3d-genre")]
pub fn inside(table: impl Display, own_keys: &[&str], found: Fault) -> Fault {
    match own_keys.iter().any(|key| found.field.starts_with(key)) {
        true => fault(format_args!("{table}.{}", found.field), found.rule),
        false => fault(table, format_args!("does not suit {}, which {}", found.field, found.rule)),
    }
}
