//! How a value is compared, hashed, shown and pickled.
//!
//! All four rest on its stored form, which holds exactly the numbers that it was given. The kernel
//! has no other view of those numbers for an ellipse, an arc, a path or a map.

use super::{Form, Value};
use crate::errors::refused;
use pyo3::prelude::*;
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use std::fmt;
use std::hash::{Hash, Hasher};

const LONGEST_REPR: usize = 200;

impl Form {
    /// The stored form in binary. Two values are equal if their keys are.
    fn key(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("every value has a stored form")
    }
}

impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        self.kind() == other.kind() && self.key() == other.key()
    }
}

impl Hash for Form {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

/// Text that fails to grow once it is too long, which stops the formatting of a huge shape early.
#[derive(Default)]
struct Abridged(String);

impl fmt::Write for Abridged {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.push_str(text);
        if self.0.len() > LONGEST_REPR { Err(fmt::Error) } else { Ok(()) }
    }
}

#[pymethods]
impl Value {
    /// Such as `<Circle(centre: (0.0, 0.0), radius: 1.0)>`.
    fn __repr__(&self) -> String {
        let options =
            ron::Options::default().with_default_extension(Extensions::UNWRAP_VARIANT_NEWTYPES);
        let one_line = PrettyConfig::new().depth_limit(0);
        let mut text = Abridged::default();
        let written = options.to_writer_pretty(&mut text, &self.0, one_line);
        // A rational is written in one piece, however long it is. All of the text is ASCII.
        text.0.truncate(LONGEST_REPR);
        format!("<{}{}>", text.0, if written.is_ok() { "" } else { "..." })
    }

    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        serde_json::from_str(text).map(Self).map_err(refused)
    }

    fn to_json(&self) -> PyResult<String> {
        serde_json::to_string(&self.0).map_err(refused)
    }
}
