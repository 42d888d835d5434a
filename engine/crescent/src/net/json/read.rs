//! From a tree to a serde value.

use super::tree::{Entry, FLOAT, Json, SOME};
use super::{fault, within};
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Unexpected, Visitor};
use serde_json::{Error, Result};
use std::cell::RefCell;

/// What a type passed over as it read.
#[derive(Default)]
pub struct Notes {
    pub is_partial: bool,
    /// Fields passed over by a struct that found all that it asks for, as with `skip_deserializing`.
    pub unread: Vec<String>,
}

pub fn value_of<T: DeserializeOwned>(json: &Json) -> Result<(T, Notes)> {
    let read = |decodes_keys| {
        let notes = RefCell::default();
        let value = T::deserialize(Reader { json, notes: &notes, decodes_keys })?;
        Ok((value, notes.into_inner()))
    };
    read(false).or_else(|error: Error| read(true).map_err(|_: Error| error))
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    json: &'a Json,
    notes: &'a RefCell<Notes>,
    /// Whether a key of unknown type is taken for JSON when it can be. Inside a tagged enum or a
    /// flattened struct, serde asks for keys before it knows whether `"7"` is a name or a number.
    decodes_keys: bool,
}

impl<'a> Reader<'a> {
    fn at(self, json: &'a Json) -> Self {
        Self { json, ..self }
    }

    /// The error for a value of the wrong kind.
    #[cold]
    fn mismatch(self, expected: &dyn de::Expected) -> Error {
        let found = match self.json {
            Json::Null => Unexpected::Unit,
            Json::Bool(on) => Unexpected::Bool(*on),
            Json::Number(..) | Json::NotFinite(_) => Unexpected::Other("number"),
            Json::Text(text) => Unexpected::Str(text),
            Json::List(_) => Unexpected::Seq,
            Json::Map(_) => Unexpected::Map,
        };
        de::Error::invalid_type(found, expected)
    }

    fn not_finite(self) -> Option<f32> {
        let (FLOAT, Json::Text(name)) = self.json.only_entry()? else { return None };
        match name.as_str() {
            "NaN" => Some(f32::NAN),
            "inf" => Some(f32::INFINITY),
            "-inf" => Some(f32::NEG_INFINITY),
            _ => None,
        }
    }

    fn number<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Json::Number(digits, _) = self.json else { return Err(self.mismatch(&visitor)) };
        if let Ok(whole) = digits.parse() {
            visitor.visit_u64(whole)
        } else if let Ok(whole) = digits.parse() {
            visitor.visit_i64(whole)
        } else {
            visitor.visit_f64(serde_json::from_str(digits)?)
        }
    }

    fn note_unread(self, entries: &[Entry], fields: &[&str]) {
        let has = |field: &&str| entries.iter().any(|entry| entry.key == *field);
        if entries.len() > fields.len() && fields.iter().all(has) {
            // More than a struct could have are not its own, and would be slow to look through.
            const MOST: usize = 256;
            let unread = &mut self.notes.borrow_mut().unread;
            for Entry { key, .. } in entries {
                if unread.len() < MOST && !fields.contains(&key.as_str()) && !unread.contains(key) {
                    unread.push(key.clone());
                }
            }
        }
    }
}

/// Each method does what another does, with the arguments that it has no use for.
macro_rules! same_as {
    ($target:ident: $($method:ident($($unused:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $unused,)* visitor: V) -> Result<V::Value> {
            self.$target(visitor)
        }
    )*};
}

/// Numbers that would lose digits on the way through 64 bits, or be rounded twice.
macro_rules! exact_numbers {
    ($($method:ident $visit:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            match (self.json, self.not_finite()) {
                (Json::Number(digits, _), _) => visitor.$visit(serde_json::from_str(digits)?),
                (_, Some(value)) => visitor.visit_f32(value),
                _ => Err(self.mismatch(&visitor)),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    same_as!(number: deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64());
    same_as!(number: deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64());
    exact_numbers!(deserialize_u128 visit_u128 deserialize_i128 visit_i128);
    exact_numbers!(deserialize_f32 visit_f32 deserialize_f64 visit_f64);
    same_as!(deserialize_str: deserialize_char() deserialize_string() deserialize_identifier());
    same_as!(deserialize_seq: deserialize_tuple(usize) deserialize_tuple_struct(&str, usize));
    same_as!(deserialize_unit: deserialize_unit_struct(&str));
    same_as!(deserialize_any: deserialize_bytes() deserialize_byte_buf());

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if let Some(value) = self.not_finite() {
            return visitor.visit_f32(value);
        }
        match self.json {
            Json::Null => visitor.visit_unit(),
            Json::Bool(on) => visitor.visit_bool(*on),
            Json::Number(..) | Json::NotFinite(_) => self.number(visitor),
            Json::Text(text) => visitor.visit_str(text),
            Json::List(_) => self.deserialize_seq(visitor),
            Json::Map(_) => match self.json.only_entry() {
                Some((SOME, content)) => visitor.visit_some(self.at(content)),
                _ => self.deserialize_map(visitor),
            },
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Json::Bool(on) = self.json else { return Err(self.mismatch(&visitor)) };
        visitor.visit_bool(*on)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Json::Text(text) = self.json else { return Err(self.mismatch(&visitor)) };
        visitor.visit_str(text)
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Json::Null = self.json else { return Err(self.mismatch(&visitor)) };
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let content = match (self.json, self.json.only_entry()) {
            (Json::Null, _) => return visitor.visit_none(),
            (_, Some((SOME, content))) | (content, _) => content,
        };
        visitor.visit_some(self.at(content))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Json::List(items) = self.json else { return Err(self.mismatch(&visitor)) };
        let mut items = Items { reader: self, rest: items.iter() };
        let value = visitor.visit_seq(&mut items)?;
        match items.rest.next() {
            Some(_) => Err(fault(&["a list has more items than its type"])),
            None => Ok(value),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Json::Map(entries) = self.json else { return Err(self.mismatch(&visitor)) };
        visitor.visit_map(Entries { reader: self, rest: entries, decodes_keys: self.decodes_keys })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        let Json::Map(entries) = self.json else { return self.deserialize_seq(visitor) };
        self.note_unread(entries, fields);
        // A number would be taken for a field's position.
        visitor.visit_map(Entries { reader: self, rest: entries, decodes_keys: false })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        let (name, content) = match (self.json, self.json.only_entry()) {
            (Json::Text(name), _) => (name.as_str(), &Json::Null),
            (_, Some(entry)) => entry,
            _ => return Err(self.mismatch(&visitor)),
        };
        visitor.visit_enum(Variant { name, content: self.at(content) })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.notes.borrow_mut().is_partial = true;
        visitor.visit_unit()
    }
}

struct Items<'a> {
    reader: Reader<'a>,
    rest: std::slice::Iter<'a, Json>,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.rest.next().map(|item| seed.deserialize(self.reader.at(item))).transpose()
    }
}

struct Entries<'a> {
    reader: Reader<'a>,
    rest: &'a [Entry],
    decodes_keys: bool,
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(entry) = self.rest.first() else { return Ok(None) };
        let key = Key { text: &entry.key, notes: self.reader.notes, decodes: self.decodes_keys };
        seed.deserialize(key).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let (entry, rest) =
            self.rest.split_first().ok_or_else(|| fault(&["a value is missing"]))?;
        self.rest = rest;
        seed.deserialize(self.reader.at(&entry.value)).map_err(|error| within(&entry.key, error))
    }
}

struct Variant<'a> {
    name: &'a str,
    content: Reader<'a>,
}

impl<'de, 'a> de::EnumAccess<'de> for Variant<'a> {
    type Error = Error;
    type Variant = Reader<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Reader<'a>)> {
        Ok((seed.deserialize(StrDeserializer::<Error>::new(self.name))?, self.content))
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        de::Deserialize::deserialize(self)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_struct("", fields, visitor)
    }
}

/// A map's key: a string, or the JSON of something else, by what the type asks for.
#[derive(Clone, Copy)]
struct Key<'a> {
    text: &'a str,
    notes: &'a RefCell<Notes>,
    decodes: bool,
}

impl<'a> Key<'a> {
    fn reader(self, json: &'a Json) -> Reader<'a> {
        Reader { json, notes: self.notes, decodes_keys: false }
    }

    /// The value that the key spells, or else the key as a string.
    fn decoded(self) -> Json {
        match Json::parse(self.text) {
            Ok(Json::Text(_)) | Err(_) => Json::Text(self.text.into()),
            Ok(json) => json,
        }
    }
}

macro_rules! decoded {
    ($($method:ident($($name:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($name: $type,)* visitor: V) -> Result<V::Value> {
            self.reader(&self.decoded()).$method($($name,)* visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Key<'_> {
    type Error = Error;

    decoded! {
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_f32() deserialize_f64() deserialize_bool() deserialize_unit()
        deserialize_bytes() deserialize_byte_buf() deserialize_seq() deserialize_map()
        deserialize_unit_struct(name: &'static str) deserialize_tuple(length: usize)
        deserialize_tuple_struct(name: &'static str, length: usize)
        deserialize_struct(name: &'static str, fields: &'static [&'static str])
    }
    same_as!(deserialize_str: deserialize_char() deserialize_string() deserialize_ignored_any());
    same_as!(deserialize_any: deserialize_identifier());

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.decodes {
            self.reader(&self.decoded()).deserialize_any(visitor)
        } else {
            visitor.visit_str(self.text)
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(self.text)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.text == "null" { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let has_content = self.text.starts_with('{');
        let json = if has_content { self.decoded() } else { Json::Text(self.text.into()) };
        self.reader(&json).deserialize_enum(name, variants, visitor)
    }
}
