//! The attributes of all features, kept on request.

use crate::calendar::{parse_date, parse_instant};
use crate::print::{Number, unhex};
use std::borrow::Cow;
use std::collections::HashMap;

/// The value of one field of a feature.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Attribute {
    /// No value.
    Null,
    /// Text. Binary data is kept as hexadecimal text, a date in the form of ISO 8601, and a JSON
    /// array or object as its JSON. The [type of the field](Attributes::types) tells them apart.
    Text(String),
    /// A real number.
    Number(f64),
    /// A whole number.
    Integer(i64),
    /// True or false.
    Boolean(bool),
}

/// The type of a field. In a format that declares types, a value of another type is written as text
/// if the format allows that, and else as null, with a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldType {
    /// Text.
    Text,
    /// Real numbers.
    Number,
    /// Whole numbers.
    Integer,
    /// Whole numbers that fit 32 bits.
    Integer32,
    /// True or false.
    Boolean,
    /// Days, as text such as `2024-02-29`.
    Date,
    /// Instants, as text such as `2024-02-29T13:30:00Z`.
    DateTime,
    /// Bytes, as hexadecimal text.
    Binary,
}

impl FieldType {
    /// The narrowest type that holds the values of both.
    fn widened(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::Integer32, wider @ (Self::Integer | Self::Number))
            | (wider @ (Self::Integer | Self::Number), Self::Integer32) => wider,
            (Self::Integer, Self::Number) | (Self::Number, Self::Integer) => Self::Number,
            (Self::Date, Self::DateTime) | (Self::DateTime, Self::Date) => Self::DateTime,
            _ => Self::Text,
        }
    }
}

/// How a format tells dates from other text.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dates {
    /// By the type of the field, if at all.
    Declared,
    /// By their form alone, as in JSON.
    InText,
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
    /// Whether a field of this type can hold the value.
    pub(crate) fn fits(&self, holds: FieldType) -> bool {
        match (self, holds) {
            (Self::Integer(value), FieldType::Integer32) => i32::try_from(*value).is_ok(),
            (Self::Text(text), FieldType::Date) => parse_date(text).is_some(),
            (Self::Text(text), FieldType::DateTime) => parse_instant(text).is_some(),
            (Self::Text(text), FieldType::Binary) => unhex(text).is_some(),
            (Self::Null, _)
            | (_, FieldType::Text)
            | (Self::Integer(_), FieldType::Integer | FieldType::Number)
            | (Self::Number(_), FieldType::Number)
            | (Self::Boolean(_), FieldType::Boolean) => true,
            _ => false,
        }
    }

    /// The narrowest type that holds the value, which is not null.
    fn own_type(&self, dates: Dates) -> FieldType {
        use FieldType::{Boolean, Date, DateTime, Integer, Integer32, Number, Text};
        let temporal: &[_] = if dates == Dates::InText { &[Date, DateTime] } else { &[] };
        let types = [Integer32, Integer, Number, Boolean].iter().chain(temporal);
        types.copied().find(|&holds| self.fits(holds)).unwrap_or(Text)
    }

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
    /// `None` while a field has no value and no declared type.
    types: Vec<Option<FieldType>>,
    /// By feature: each value that is not null, with the index of its field.
    values: Vec<Vec<(usize, Attribute)>>,
}

impl Attributes {
    /// The names of the fields, in the order in which the file first gives them.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The type of each field, in the order of [`names`](Self::names). It is the one that the file
    /// declares, if that holds every value, and else the narrowest that does.
    pub fn types(&self) -> impl ExactSizeIterator<Item = FieldType> {
        self.types.iter().map(|holds| holds.unwrap_or(FieldType::Text))
    }

    fn widen(&mut self, index: usize, other: FieldType) {
        self.types[index] = Some(self.types[index].map_or(other, |holds| holds.widened(other)));
    }

    /// Records the fields of a table, with the types that it declares.
    pub(super) fn declare<N: AsRef<str>>(
        &mut self,
        fields: impl IntoIterator<Item = (N, Option<FieldType>)>,
    ) {
        let mut repeats = HashMap::new();
        for (name, holds) in fields {
            let index = self.index_in_row(name.as_ref(), &mut repeats);
            holds.into_iter().for_each(|holds| self.widen(index, holds));
        }
    }

    pub(super) fn set<N: AsRef<str>>(
        &mut self,
        feature: usize,
        values: impl IntoIterator<Item = (N, Attribute)>,
        dates: Dates,
    ) {
        let (mut row, mut repeats) = (Vec::new(), HashMap::new());
        for (name, value) in values {
            let index = self.index_in_row(name.as_ref(), &mut repeats);
            if value != Attribute::Null {
                if !self.types[index].is_some_and(|holds| value.fits(holds)) {
                    self.widen(index, value.own_type(dates));
                }
                row.push((index, value));
            }
        }
        self.values.resize_with(feature, Vec::new);
        self.values.push(row);
    }

    /// A table may have two columns of one name. The second becomes the field `name_2`. `repeats`
    /// counts how often each field has come so far in the row.
    fn index_in_row(&mut self, name: &str, repeats: &mut HashMap<usize, usize>) -> usize {
        let first = self.index(name);
        match *repeats.entry(first).and_modify(|count| *count += 1).or_insert(1) {
            1 => first,
            count => self.index(&format!("{name}_{count}")),
        }
    }

    fn index(&mut self, name: &str) -> usize {
        self.indices.get(name).copied().unwrap_or_else(|| {
            self.indices.insert(name.into(), self.names.len());
            self.names.push(name.into());
            self.types.push(None);
            self.names.len() - 1
        })
    }

    /// Each value of a feature that is not null, with its field's index in [`names`](Self::names).
    pub fn of(&self, feature: usize) -> &[(usize, Attribute)] {
        self.values.get(feature).map_or(&[], Vec::as_slice)
    }
}
