//! The attributes of all features, kept on request.

use crate::print::Number;
use std::borrow::Cow;
use std::collections::HashMap;

/// The value of one field of a feature.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Attribute {
    /// No value.
    Null,
    /// Text. Binary data is kept as hexadecimal text, and a JSON array or object as its JSON.
    Text(String),
    /// A real number.
    Number(f64),
    /// A whole number.
    Integer(i64),
    /// True or false.
    Boolean(bool),
}

impl From<&str> for Attribute {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Attribute {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl Attribute {
    /// The value as text, with no quotes or escapes. `None` for null.
    pub fn text(&self) -> Option<Cow<'_, str>> {
        Some(match self {
            Self::Null => return None,
            Self::Text(text) => text.into(),
            Self::Number(value) => Number(*value).to_string().into(),
            Self::Integer(value) => value.to_string().into(),
            Self::Boolean(value) => value.to_string().into(),
        })
    }
}

/// The attributes of all features of a dataset, as a sparse table.
#[derive(Clone, Debug, Default)]
pub struct Attributes {
    names: Vec<String>,
    indices: HashMap<String, usize>,
    /// By feature: each value that is not null, with the index of its field.
    values: Vec<Vec<(usize, Attribute)>>,
}

impl Attributes {
    /// The names of the fields, in the order in which the file first gives them.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// A table may have two columns of one name. The second becomes the field `name_2`.
    pub(super) fn set<N: AsRef<str>>(
        &mut self,
        feature: usize,
        values: impl IntoIterator<Item = (N, Attribute)>,
    ) {
        let (mut row, mut repeats) = (Vec::new(), HashMap::new());
        for (name, value) in values {
            let first = self.index(name.as_ref());
            let count = repeats.entry(first).and_modify(|count| *count += 1).or_insert(1);
            let index = match count {
                1 => first,
                _ => self.index(&format!("{}_{count}", name.as_ref())),
            };
            row.extend((value != Attribute::Null).then_some((index, value)));
        }
        self.values.resize_with(feature, Vec::new);
        self.values.push(row);
    }

    fn index(&mut self, name: &str) -> usize {
        self.indices.get(name).copied().unwrap_or_else(|| {
            self.indices.insert(name.into(), self.names.len());
            self.names.push(name.into());
            self.names.len() - 1
        })
    }

    /// Each value of a feature that is not null, with its field's index in [`names`](Self::names).
    pub fn of(&self, feature: usize) -> &[(usize, Attribute)] {
        self.values.get(feature).map_or(&[], Vec::as_slice)
    }
}
