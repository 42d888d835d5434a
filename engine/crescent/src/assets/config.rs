//! Reads an imported TOML or JSON file into a game's own types, with errors that give file, line and field.

use super::{Asset, Assets};
use crate::error::{Error, Result};
use crate::math::Color;
use crescent_assets::config::{Item, Value, decode};
use crescent_assets::{Kind, nearest};
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Expected, Unexpected, Visitor};
use std::fmt::{self, Display};

impl Assets {
    /// A `.toml` or `.json` file, read into any type that derives serde's `Deserialize`. A key that the type
    /// lacks is an error. An [`Asset`] is written as a file's name, and a `Color` as `"#ff8800"`.
    pub fn config<T: DeserializeOwned>(&self, asset: Asset) -> Result<T> {
        let items = self.items(asset)?;
        let file = Cursor { assets: self, items: &items, at: 0, end: items.len(), field: None };
        T::deserialize(file).map_err(|fault| self.locate(asset, &items, fault))
    }

    /// The error for a value that breaks one of the game's own rules. With the field `"track.width"` and
    /// the rule `"must be above 0"` it reads `assets/game.toml:12: track.width is -2; it must be above 0`.
    /// A list's elements are written `waves[0].count`.
    pub fn config_error(&self, asset: Asset, field: &str, rule: &str) -> Error {
        let items = self.items(asset).unwrap_or_default();
        match (0..items.len()).find(|&at| path(&items, at) == field) {
            Some(at) => self.locate(
                asset,
                &items,
                Fault::at(at, format!("is {}; it {rule}", shown(&items[at]))),
            ),
            None => {
                // A field that was left out is blamed on the table that would hold it.
                let holds_it = |&at: &usize| {
                    let rest = field.strip_prefix(&path(&items, at));
                    rest.is_some_and(|rest| rest.starts_with(['.', '[']))
                };
                let line = (1..items.len()).rfind(holds_it).map_or(1, |at| items[at].line);
                Error::new(format!("assets/{}:{line}: {field} {rule}", self.name(asset)))
            }
        }
    }

    fn items(&self, asset: Asset) -> Result<Vec<Item>> {
        decode(&self.imported(asset, Kind::Config)?).map_err(|cause| self.fault(asset, cause))
    }

    fn locate(&self, asset: Asset, items: &[Item], fault: Fault) -> Error {
        let at = fault.0.item.unwrap_or(0);
        let field = if at == 0 { "the file".into() } else { path(items, at) };
        let message = fault.0.message.replacen(VALUE, &shown(&items[at]), 1);
        Error::new(format!("assets/{}:{}: {field} {message}", self.name(asset), items[at].line))
    }
}

/// Stands in a message for the value at fault, which serde's own errors would print with much code.
const VALUE: &str = "\0";

/// The newtype name by which an [`Asset`] asks for its file to be checked.
pub(super) const ASSET: &str = "crescent::Asset";

fn shown(item: &Item) -> String {
    match item.value {
        Value::List => "a list".into(),
        Value::Table => "a table".into(),
        Value::Text => format!("\"{}\"", item.text),
        _ => item.text.clone(),
    }
}

/// The place just past an item and all that it holds.
fn after(items: &[Item], at: usize) -> usize {
    (at + 1).saturating_add(items[at].holds as usize)
}

/// Such as `waves[2].count`.
fn path(items: &[Item], target: usize) -> String {
    let (mut path, mut parent) = (String::new(), 0);
    while parent < target {
        let (mut child, mut index) = (parent + 1, 0);
        while after(items, child) <= target {
            child = after(items, child);
            index += 1;
        }
        path += &match items[parent].value {
            Value::List => format!("[{index}]"),
            _ => format!("{}{}", if parent == 0 { "" } else { "." }, items[child].key),
        };
        parent = child;
    }
    path
}

/// It is one pointer wide, since serde's code for each type passes many of them on.
#[derive(Debug)]
struct Fault(Box<Complaint>);

#[derive(Debug)]
struct Complaint {
    item: Option<usize>,
    /// It follows the field's name.
    message: String,
}

impl Fault {
    fn at(item: usize, message: String) -> Self {
        Self(Box::new(Complaint { item: Some(item), message }))
    }

    #[cold]
    fn new(message: String) -> Self {
        Self(Box::new(Complaint { item: None, message }))
    }

    #[cold]
    fn too_many() -> Self {
        Self::new("has too many values; remove the last".into())
    }

    #[inline(never)]
    fn or_at(mut self, item: usize) -> Self {
        self.0.item.get_or_insert(item);
        self
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(format!("is {VALUE}: {message}"))
    }

    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        let expected = expected.to_string();
        let words = match expected.as_str() {
            "f32" | "f64" => "a number",
            "u8" => "a whole number from 0 to 255",
            "u16" => "a whole number from 0 to 65535",
            "u32" | "u64" | "usize" => "a whole number, 0 or more",
            "i8" | "i16" | "i32" | "i64" | "isize" => "a whole number in range",
            "a boolean" => "true or false",
            "a string" => "text in quotes",
            "a sequence" => "a list",
            other if other == "a map" || other.starts_with("struct ") => "a table",
            other => other,
        };
        Self::new(format!("is {VALUE}; it must be {words}"))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(length: usize, expected: &dyn Expected) -> Self {
        Self::new(format!("has {length} values; it must be {expected}"))
    }

    fn unknown_variant(given: &str, known: &'static [&'static str]) -> Self {
        Self::new(format!("is \"{given}\"; {}", name_advice(given, known)))
    }

    fn unknown_field(given: &str, known: &'static [&'static str]) -> Self {
        Self::new(format!("is not a known key; {}", name_advice(given, known)))
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new(format!("has no \"{field}\"; add it"))
    }
}

/// What to tell a maker who gave a name that is not among the `known`: `did you mean "width"?` when
/// one is close, and otherwise `use one of: ..`.
#[doc(hidden)]
pub fn name_advice(given: &str, known: &[&str]) -> String {
    match nearest(given, &mut known.iter().copied()) {
        Some(near) => format!("did you mean \"{near}\"?"),
        None => format!("use one of: {}", known.join(", ")),
    }
}

/// The item at `at`, among siblings that stop at `end`.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    assets: &'a Assets,
    items: &'a [Item],
    at: usize,
    end: usize,
    /// In a list that stands for a struct, the number of this item's field.
    field: Option<u32>,
}

impl<'a> Cursor<'a> {
    fn item(self) -> &'a Item {
        &self.items[self.at]
    }

    #[inline(never)]
    fn inside(self) -> Self {
        let end = after(self.items, self.at).min(self.end);
        Self { at: self.at + 1, end, field: None, ..self }
    }

    /// This item, leaving the cursor on the next.
    #[inline(never)]
    fn take(&mut self) -> Option<Self> {
        let taken = (self.at < self.end).then_some(*self)?;
        self.at = after(self.items, self.at);
        self.field = self.field.map(|field| field + 1);
        Some(taken)
    }

    /// The innermost item to see a fault is the one that it is about.
    fn blame<T>(self, result: Result<T, Fault>) -> Result<T, Fault> {
        result.map_err(|fault| fault.or_at(self.at))
    }

    /// A colour takes a list and spare keys from other formats. Here, `[255, 128, 0, 255]` is a mistake to point out.
    fn check_color(self, expected: &dyn Expected) -> Result<(), Fault> {
        let is_color = || expected.to_string() == Color::EXPECTED;
        match self.item().value {
            Value::List if is_color() => {
                self.blame(Err(de::Error::invalid_type(Unexpected::Seq, expected)))
            }
            Value::Table if is_color() => self.check_keys(&["r", "g", "b", "a"]),
            _ => Ok(()),
        }
    }

    /// A struct's fields, from a table, or in order from a list.
    #[inline(never)]
    fn fields(
        self,
        names: &'static [&'static str],
        expected: &dyn Expected,
    ) -> Result<Self, Fault> {
        self.check_keys(names)?;
        self.check_color(expected)?;
        let mut items = self.inside();
        let count = std::iter::from_fn(|| items.take()).count();
        self.blame(match self.item().value {
            Value::Table => Ok(self.inside()),
            Value::List if count > names.len() => Err(Fault::too_many()),
            Value::List => Ok(Self { field: Some(0), ..self.inside() }),
            _ => Err(de::Error::invalid_type(Unexpected::Unit, expected)),
        })
    }

    fn check_keys(self, known: &'static [&'static str]) -> Result<(), Fault> {
        let mut entries = self.inside();
        while let Some(entry) = entries.take().filter(|_| self.item().value == Value::Table) {
            let key = entry.item().key.as_str();
            if !known.contains(&key) {
                return entry.blame(Err(de::Error::unknown_field(key, known)));
            }
        }
        Ok(())
    }
}

impl<'de> de::Deserializer<'de> for Cursor<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.check_color(&visitor)?;
        let mut inside = self.inside();
        let value = match self.item().value {
            Value::Bool(value) => visitor.visit_bool(value),
            Value::Whole(value) => visitor.visit_i64(value),
            Value::Number(value) => visitor.visit_f64(value),
            Value::Text => visitor.visit_str(&self.item().text),
            Value::Null => visitor.visit_unit(),
            Value::List => visitor.visit_seq(&mut inside),
            Value::Table => visitor.visit_map(&mut inside),
        };
        self.blame(match inside.take() {
            Some(_) if value.is_ok() => Err(Fault::too_many()),
            _ => value,
        })
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.item().value {
            Value::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        if name == ASSET && self.item().value == Value::Text {
            let found = self.assets.find(&self.item().text);
            self.blame(found.map_err(|error| Fault::new(format!("names no file: {error}"))))?;
        }
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        // Small structs, such as a range, may have readers that know no field by its number.
        if fields.len() <= 2 {
            self.check_keys(fields)?;
            return self.deserialize_any(visitor);
        }
        // With a list read as a table too, a game carries one reader for each struct and not two.
        let mut fields = self.fields(fields, &visitor)?;
        self.blame(visitor.visit_map(&mut fields))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.blame(match self.item().value {
            Value::Text => visitor.visit_enum(StrDeserializer::new(&self.item().text)),
            Value::Table => visitor.visit_enum(self.inside()),
            _ => Err(de::Error::invalid_type(Unexpected::Unit, &"a name in quotes")),
        })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.field {
            Some(_) => Err(Fault::new("is one value too many; remove it".into())),
            None => visitor.visit_unit(),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map identifier
    }
}

impl<'de> de::SeqAccess<'de> for Cursor<'_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        self.take().map(|element| element.blame(seed.deserialize(element))).transpose()
    }
}

impl<'de> de::MapAccess<'de> for Cursor<'_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        let key = |entry: Self| entry.blame(seed.deserialize(Key(entry)));
        self.clone().take().map(key).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        de::SeqAccess::next_element_seed(self, seed)?
            .ok_or_else(|| Fault::new("has no value".into()))
    }
}

/// What an item is called: its key, or its field's number.
struct Key<'a>(Cursor<'a>);

impl<'de> de::Deserializer<'de> for Key<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_str(&self.0.item().key)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0.field {
            Some(field) => visitor.visit_u64(field.into()),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_enum(StrDeserializer::new(&self.0.item().key))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct newtype_struct seq tuple tuple_struct map struct ignored_any
    }
}

/// A table of one key, which names the variant.
impl<'de> de::EnumAccess<'de> for Cursor<'_> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(mut self, seed: S) -> Result<(S::Value, Self), Fault> {
        match (de::MapAccess::next_key_seed(&mut self, seed)?, self.take(), self.take()) {
            (Some(variant), Some(entry), None) => Ok((variant, entry)),
            _ => Err(Fault::new("must have just one key, which names its kind".into())),
        }
    }
}

impl<'de> de::VariantAccess<'de> for Cursor<'_> {
    type Error = Fault;

    fn unit_variant(self) -> Result<(), Fault> {
        self.check_keys(&[])
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        self.blame(seed.deserialize(self))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Fault> {
        de::Deserializer::deserialize_any(self, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        de::Deserializer::deserialize_struct(self, "", fields, visitor)
    }
}
