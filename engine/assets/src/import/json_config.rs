//! A JSON file, in the form of an imported TOML one.

use crate::config::{Item, Value};
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::cell::Cell;
use std::{fmt, io};

/// Imports text that is known to be valid JSON.
pub(super) fn import(text: &str) -> Vec<Item> {
    let (line, mut items) = (Cell::new(1), Vec::new());
    let reader = Lines { rest: text.as_bytes(), passed: 1, last: &line };
    let file = Next { key: String::new(), line: &line, items: &mut items };
    file.deserialize(&mut serde_json::Deserializer::from_reader(reader)).expect("it is valid");
    items
}

/// Hands out a byte at a time, and notes the line of the last that is no space: the parser tells no lines.
struct Lines<'a> {
    rest: &'a [u8],
    passed: u32,
    last: &'a Cell<u32>,
}

impl io::Read for Lines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (Some(&byte), Some(place)) = (self.rest.first(), buffer.first_mut()) else {
            return Ok(0);
        };
        *place = byte;
        self.rest = &self.rest[1..];
        self.passed += u32::from(byte == b'\n');
        if !byte.is_ascii_whitespace() {
            self.last.set(self.passed);
        }
        Ok(1)
    }
}

/// Adds the next value, and all that it holds.
struct Next<'a> {
    key: String,
    line: &'a Cell<u32>,
    items: &'a mut Vec<Item>,
}

impl Next<'_> {
    fn push(&mut self, value: Value, text: impl ToString) -> usize {
        let (key, text) = (std::mem::take(&mut self.key), text.to_string());
        self.items.push(Item { line: self.line.get(), key, value, text, holds: 0 });
        self.items.len() - 1
    }

    fn add<E>(mut self, value: Value, text: impl ToString) -> Result<(), E> {
        self.push(value, text);
        Ok(())
    }

    fn inner(&mut self, key: String) -> Next<'_> {
        Next { key, line: self.line, items: self.items }
    }

    fn close(self, place: usize) {
        self.items[place].holds = (self.items.len() - place - 1) as u32;
    }
}

impl<'de> DeserializeSeed<'de> for Next<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Next<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.add(Value::Null, "null")
    }

    fn visit_bool<E>(self, flag: bool) -> Result<(), E> {
        self.add(Value::Bool(flag), flag)
    }

    fn visit_i64<E>(self, whole: i64) -> Result<(), E> {
        self.add(Value::Whole(whole), whole)
    }

    fn visit_u64<E>(self, whole: u64) -> Result<(), E> {
        self.add(whole.try_into().map_or(Value::Number(whole as f64), Value::Whole), whole)
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        self.add(Value::Number(number), format_args!("{number:?}"))
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.add(Value::Text, text)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
        let place = self.push(Value::List, "");
        while list.next_element_seed(self.inner(String::new()))?.is_some() {}
        self.close(place);
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut table: A) -> Result<(), A::Error> {
        let place = self.push(Value::Table, "");
        while let Some(key) = table.next_key::<String>()? {
            // Text editors add this one, to check the file as it is typed.
            if place == 0 && key == "$schema" {
                table.next_value::<serde::de::IgnoredAny>()?;
            } else {
                table.next_value_seed(self.inner(key))?;
            }
        }
        self.close(place);
        Ok(())
    }
}
