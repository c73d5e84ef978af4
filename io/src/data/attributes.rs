//! The attributes of all features, kept on request.

use crate::text::Number;
use std::borrow::Cow;
use std::collections::HashMap;

#[derive(Clone, PartialEq)]
pub enum Attribute {
    Null,
    Text(String),
    Number(f64),
    Integer(i64),
    Boolean(bool),
}

impl From<String> for Attribute {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl Attribute {
    /// With no quotes or escapes.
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

#[derive(Default)]
pub struct Attributes {
    /// In the order in which the file first gives them.
    pub names: Vec<String>,
    places: HashMap<String, usize>,
    /// By feature: each value that is not null, after the place of its name.
    values: Vec<Vec<(usize, Attribute)>>,
}

impl Attributes {
    /// A name that a feature gives twice, as a table may, is two attributes.
    pub(super) fn set<N: AsRef<str>>(
        &mut self,
        feature: usize,
        values: impl IntoIterator<Item = (N, Attribute)>,
    ) {
        let (mut row, mut repeats) = (Vec::new(), HashMap::new());
        for (name, value) in values {
            let first = self.place(name.as_ref());
            let count = repeats.entry(first).and_modify(|count| *count += 1).or_insert(1);
            let place = match count {
                1 => first,
                _ => self.place(&format!("{}_{count}", name.as_ref())),
            };
            row.extend((value != Attribute::Null).then_some((place, value)));
        }
        self.values.resize_with(feature, Vec::new);
        self.values.push(row);
    }

    fn place(&mut self, name: &str) -> usize {
        self.places.get(name).copied().unwrap_or_else(|| {
            self.places.insert(name.into(), self.names.len());
            self.names.push(name.into());
            self.names.len() - 1
        })
    }

    /// Each value that is not null, after the place of its name.
    pub fn of(&self, feature: usize) -> &[(usize, Attribute)] {
        self.values.get(feature).map_or(&[], Vec::as_slice)
    }
}
