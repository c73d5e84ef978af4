//! The stored form of every shape, as docs/reference/rust.md describes it.
//!
//! Each type is written as a plain *form*, and read back through its constructor. Forms are kept
//! for good: names stay, and since binary formats count variants, new ones go at the end.

mod curves;
mod exact;
mod filled;
mod legs;
mod region;
mod solid;

use std::fmt;

/// Why a form was not read.
enum Refusal {
    Shape(crate::Error),
    Form(&'static str),
}

impl From<crate::Error> for Refusal {
    fn from(error: crate::Error) -> Self {
        Self::Shape(error)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shape(error) => error.fmt(f),
            Self::Form(cause) => f.write_str(cause),
        }
    }
}

fn require(condition: bool, cause: &'static str) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(Refusal::Form(cause)) }
}

/// Implements both traits for each type, given its form and the way there and back. The way back
/// may use `?`.
macro_rules! stored {
    ($($type:ty as $form:ty { |$shape:pat_param| $write:expr, |$stored:pat_param| $read:expr $(,)? })+) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $shape = self;
                let form: $form = $write;
                serde::Serialize::serialize(&form, serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let read = |$stored: $form| -> Result<Self, super::Refusal> {
                    let shape = $read;
                    Ok(shape)
                };
                read(serde::Deserialize::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    )+};
}
use stored;

/// Declares forms. An unknown field is refused, since it could change what is meant.
macro_rules! forms {
    ($($form:item)+) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case", deny_unknown_fields)]
        $form
    )+};
}
use forms;
