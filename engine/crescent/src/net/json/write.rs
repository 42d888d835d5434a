//! From a serde value to a tree.

use super::tree::{Entry, FLOAT, Json, MOST_DEPTH, SOME, too_deep};
use serde::ser::{self, Serialize};
use serde_json::{Error, Result};

pub fn tree_of<T: Serialize>(value: &T) -> Result<Json> {
    value.serialize(Writer { depth: 0 })
}

#[derive(Clone, Copy)]
struct Writer {
    depth: usize,
}

impl Writer {
    fn deeper(self) -> Result<Self> {
        if self.depth < MOST_DEPTH { Ok(Self { depth: self.depth + 1 }) } else { Err(too_deep()) }
    }

    fn open(self, variant: Option<&'static str>) -> Result<Parts> {
        Ok(Parts { writer: self.deeper()?, variant, items: Vec::new(), entries: Vec::new() })
    }
}

fn not_finite(value: f64) -> Json {
    Json::NotFinite(match value {
        f64::INFINITY => "inf",
        f64::NEG_INFINITY => "-inf",
        _ => "NaN",
    })
}

/// `Some` is written as its content, unless that would read as something else.
fn some(content: Json) -> Json {
    match content {
        Json::NotFinite(name) => Json::under(FLOAT, Json::Text(name.into())),
        Json::Null => Json::under(SOME, content),
        _ if matches!(content.only_entry(), Some((SOME, _))) => Json::under(SOME, content),
        _ => content,
    }
}

macro_rules! integers {
    ($($method:ident $type:ident)*) => {$(
        fn $method(self, value: $type) -> Result<Json> {
            Ok(Json::Number(value.to_string(), stringify!($type)))
        }
    )*};
}

macro_rules! floats {
    ($($method:ident $type:ident)*) => {$(
        fn $method(self, value: $type) -> Result<Json> {
            if !value.is_finite() {
                return Ok(not_finite(value.into()));
            }
            Ok(Json::Number(serde_json::to_string(&value)?, stringify!($type)))
        }
    )*};
}

impl ser::Serializer for Writer {
    type Ok = Json;
    type Error = Error;
    type SerializeSeq = Parts;
    type SerializeTuple = Parts;
    type SerializeTupleStruct = Parts;
    type SerializeTupleVariant = Parts;
    type SerializeMap = Parts;
    type SerializeStruct = Parts;
    type SerializeStructVariant = Parts;

    integers!(serialize_u8 u8 serialize_u16 u16 serialize_u32 u32 serialize_u64 u64 serialize_u128 u128);
    integers!(serialize_i8 i8 serialize_i16 i16 serialize_i32 i32 serialize_i64 i64 serialize_i128 i128);
    floats!(serialize_f32 f32 serialize_f64 f64);

    fn serialize_bool(self, value: bool) -> Result<Json> {
        Ok(Json::Bool(value))
    }

    fn serialize_char(self, value: char) -> Result<Json> {
        Ok(Json::Text(value.into()))
    }

    fn serialize_str(self, value: &str) -> Result<Json> {
        Ok(Json::Text(value.into()))
    }

    fn serialize_bytes(self, value: &[u8]) -> Result<Json> {
        self.collect_seq(value)
    }

    fn serialize_none(self) -> Result<Json> {
        Ok(Json::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Json> {
        value.serialize(self).map(some)
    }

    fn serialize_unit(self) -> Result<Json> {
        Ok(Json::Null)
    }

    fn serialize_unit_struct(self, _: &str) -> Result<Json> {
        Ok(Json::Null)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result<Json> {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result<Json> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Result<Json> {
        Ok(Json::under(variant, value.serialize(self.deeper()?)?))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Parts> {
        self.open(None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Parts> {
        self.open(None)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Parts> {
        self.open(None)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Parts> {
        self.deeper()?.open(Some(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Parts> {
        self.open(None)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Parts> {
        self.open(None)
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Parts> {
        self.deeper()?.open(Some(variant))
    }
}

/// A list or a map that is being written.
struct Parts {
    writer: Writer,
    variant: Option<&'static str>,
    items: Vec<Json>,
    entries: Vec<Entry>,
}

impl Parts {
    fn add_key(&mut self, key: Json) -> Result<()> {
        let (key, is_encoded) = match key {
            Json::Text(text) => (text, false),
            other => (other.text()?, true),
        };
        self.entries.push(Entry { key, is_encoded, value: Json::Null });
        Ok(())
    }

    fn add_value(&mut self, value: Json) {
        if let Some(entry) = self.entries.last_mut() {
            entry.value = value;
        }
    }

    fn close(self, is_list: bool) -> Result<Json> {
        let whole = if is_list { Json::List(self.items) } else { Json::Map(self.entries) };
        Ok(match self.variant {
            Some(variant) => Json::under(variant, whole),
            None => whole,
        })
    }
}

macro_rules! lists {
    ($($kind:ident $method:ident)*) => {$(
        impl ser::$kind for Parts {
            type Ok = Json;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
                self.items.push(item.serialize(self.writer)?);
                Ok(())
            }

            fn end(self) -> Result<Json> {
                self.close(true)
            }
        }
    )*};
}

macro_rules! structs {
    ($($kind:ident)*) => {$(
        impl ser::$kind for Parts {
            type Ok = Json;
            type Error = Error;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Result<()> {
                ser::SerializeMap::serialize_entry(self, name, value)
            }

            fn end(self) -> Result<Json> {
                self.close(false)
            }
        }
    )*};
}

lists!(SerializeSeq serialize_element SerializeTuple serialize_element);
lists!(SerializeTupleStruct serialize_field SerializeTupleVariant serialize_field);
structs!(SerializeStruct SerializeStructVariant);

impl ser::SerializeMap for Parts {
    type Ok = Json;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.add_key(key.serialize(self.writer)?)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.add_value(value.serialize(self.writer)?);
        Ok(())
    }

    fn end(self) -> Result<Json> {
        self.close(false)
    }
}
