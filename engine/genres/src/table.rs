//! Reads a config's table into a struct whose fields all have defaults.
//!
//! serde's derive gives each struct a reader that holds every field aside until the last is read, which is
//! about 10 kB of a genre's download. This one starts from the default and overwrites what the table gives.

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, IgnoredAny};
use serde::de::{MapAccess, SeqAccess, Visitor};
use std::fmt;
use std::marker::PhantomData;

/// Declares a struct as `options!` does, and lets a config hold it.
macro_rules! table {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $($(#[doc = $doc:literal])+ $field:ident: $kind:ty = $default:expr $(=> $into:ident)?,)*
        }
    ) => {
        options! {
            $(#[$meta])*
            pub struct $name {
                $($(#[doc = $doc])+ $field: $kind = $default $(=> $into)?,)*
            }
        }

        impl $crate::table::Table for $name {
            const NAME: &str = stringify!($name);
            const KEYS: &[&str] = &[$(stringify!($field)),*];

            fn fill<'de, V: $crate::table::Values<'de>>(
                &mut self,
                place: usize,
                values: &mut V,
            ) -> Result<(), V::Error> {
                let mut places = 0..;
                $(if places.next() == Some(place) {
                    return values.overwrite(&mut self.$field);
                })*
                unreachable!("a place is among the keys")
            }
        }

        impl<'de> serde::Deserialize<'de> for $name where $name: Default {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                $crate::table::read(input)
            }
        }
    };
}

pub(crate) trait Table: Default {
    const NAME: &str;
    /// The fields' names, in order.
    const KEYS: &[&str];

    /// Puts the next value in the field at this place among the keys.
    fn fill<'de, V: Values<'de>>(&mut self, place: usize, values: &mut V) -> Result<(), V::Error>;
}

/// The values of a table, or of a list that gives its fields in order.
pub(crate) trait Values<'de> {
    type Error;

    fn overwrite<T: Deserialize<'de>>(&mut self, field: &mut T) -> Result<(), Self::Error>;
}

pub(crate) fn read<'de, T: Table, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    input.deserialize_struct(T::NAME, T::KEYS, Reader(PhantomData))
}

struct Reader<T>(PhantomData<T>);

impl<'de, T: Table> Visitor<'de> for Reader<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("struct ")?;
        f.write_str(T::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<T, A::Error> {
        const { assert!(T::KEYS.len() < u64::BITS as usize, "each key has a bit in `seen`") };
        let (mut table, mut values) = (T::default(), Keyed { entries, seen: 0 });
        while let Some(place) = values.next_place(T::KEYS)? {
            table.fill(place, &mut values)?;
        }
        Ok(table)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<T, A::Error> {
        let (mut table, mut values) = (T::default(), Listed(items));
        for place in 0..T::KEYS.len() {
            table.fill(place, &mut values)?;
        }
        Ok(table)
    }
}

struct Keyed<A> {
    entries: A,
    /// A bit for each place that has had its value.
    seen: u64,
}

impl<'de, A: MapAccess<'de>> Keyed<A> {
    /// The place of the next key that is among `keys`.
    #[inline(never)]
    fn next_place(&mut self, keys: &'static [&'static str]) -> Result<Option<usize>, A::Error> {
        while let Some(place) = self.entries.next_key_seed(PlaceAmong(keys))? {
            let Some(key) = keys.get(place) else {
                self.entries.next_value::<IgnoredAny>()?;
                continue;
            };
            if self.seen & 1 << place != 0 {
                return Err(Error::duplicate_field(key));
            }
            self.seen |= 1 << place;
            return Ok(Some(place));
        }
        Ok(None)
    }
}

impl<'de, A: MapAccess<'de>> Values<'de> for Keyed<A> {
    type Error = A::Error;

    // One copy then serves every field of its type.
    #[inline(never)]
    fn overwrite<T: Deserialize<'de>>(&mut self, field: &mut T) -> Result<(), A::Error> {
        self.entries.next_value().map(|value| *field = value)
    }
}

struct Listed<A>(A);

impl<'de, A: SeqAccess<'de>> Values<'de> for Listed<A> {
    type Error = A::Error;

    fn overwrite<T: Deserialize<'de>>(&mut self, field: &mut T) -> Result<(), A::Error> {
        if let Some(value) = self.0.next_element()? {
            *field = value;
        }
        Ok(())
    }
}

/// Reads a key as its place among these. An unknown one is past the last.
struct PlaceAmong(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for PlaceAmong {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, key: D) -> Result<usize, D::Error> {
        key.deserialize_identifier(self)
    }
}

impl Visitor<'_> for PlaceAmong {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("field identifier")
    }

    fn visit_u64<E: Error>(self, place: u64) -> Result<usize, E> {
        Ok(place.try_into().unwrap_or(usize::MAX))
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<usize, E> {
        Ok(self.0.iter().position(|known| *known == key).unwrap_or(usize::MAX))
    }
}
