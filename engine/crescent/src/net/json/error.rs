//! Why a value cannot be written or read.

use super::tree::quote;
use serde::de::{self, Expected, Unexpected};
use std::fmt::{self, Display};

/// It is one pointer wide, since serde's code for each type passes many of them on.
#[derive(Debug)]
pub(crate) struct Error(Box<Box<str>>);

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[cold]
pub fn fault(words: &[&str]) -> Error {
    Error(Box::new(words.concat().into()))
}

/// Adds to an error the field or key that it came from.
#[cold]
pub fn within(key: &str, error: Error) -> Error {
    const MOST_BYTES: usize = 300;
    if error.0.len() > MOST_BYTES { error } else { fault(&[&error.0, ", in `", key, "`"]) }
}

/// serde's own words would bring the code that prints floats.
#[cold]
fn unexpected(what: &str, found: Unexpected, expected: &dyn Expected) -> Error {
    let found = match found {
        Unexpected::Bool(on) => format!("boolean `{on}`"),
        Unexpected::Unsigned(whole) => format!("integer `{whole}`"),
        Unexpected::Signed(whole) => format!("integer `{whole}`"),
        Unexpected::Float(_) => "floating point".into(),
        Unexpected::Str(text) => {
            let mut words = String::from("string ");
            quote(text, &mut words);
            words
        }
        Unexpected::Unit => "null".into(),
        Unexpected::Seq => "sequence".into(),
        Unexpected::Map => "map".into(),
        Unexpected::Other(words) => words.into(),
        _ => "another kind".into(),
    };
    fault(&["invalid ", what, ": ", &found, ", expected ", &expected.to_string()])
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl serde::ser::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        fault(&[&message.to_string()])
    }
}

impl de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        fault(&[&message.to_string()])
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        unexpected("type", found, expected)
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        unexpected("value", found, expected)
    }
}
