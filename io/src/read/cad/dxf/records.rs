//! A DXF file is records of tags, each a group code and a value.

use crate::error::{Context, Result};
use crate::input::{number, plain_number};
use std::borrow::Cow;
use toleft::Point;

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Text(&'a [u8]),
    Number(f64),
}

#[derive(Clone, Copy)]
pub struct Tag<'a> {
    pub code: u16,
    pub value: Value<'a>,
}

impl<'a> Tag<'a> {
    pub fn bytes(&self) -> &'a [u8] {
        if let Value::Text(bytes) = self.value { bytes.trim_ascii() } else { &[] }
    }

    /// The length of the value as it was written, with any spaces.
    pub fn written_bytes(&self) -> usize {
        if let Value::Text(bytes) = self.value { bytes.len() } else { size_of::<f64>() }
    }

    /// The value as a number, which need not be finite.
    fn raw_number(&self) -> Option<f64> {
        match self.value {
            Value::Number(value) => Some(value),
            Value::Text(_) => fast_float2::parse(self.bytes()).ok(),
        }
    }

    pub fn number(&self) -> Result<f64> {
        match self.value {
            Value::Number(value) if value.is_finite() => Ok(value),
            Value::Number(_) => Err(toleft::Error::NotFinite.into()),
            Value::Text(_) => match plain_number(self.bytes()) {
                Some(value) => Ok(value),
                None => number(&String::from_utf8_lossy(self.bytes())),
            },
        }
        .with_context(|| format!("group {}", self.code))
    }
}

/// The tag of code 0 that starts a record: its [kind](Record::kind) and [position](Record::position).
#[derive(Clone)]
pub struct Head<'a> {
    pub kind: Cow<'a, str>,
    pub position: usize,
}

impl<'a> Head<'a> {
    pub fn new(kind: &'a [u8], position: usize) -> Self {
        let mut kind = String::from_utf8_lossy(kind);
        if kind.bytes().any(|byte| byte.is_ascii_lowercase()) {
            kind = kind.to_uppercase().into();
        }
        Self { kind, position }
    }
}

/// A tag of code 0, and the tags up to the next.
pub struct Record<'a> {
    /// In upper case.
    pub kind: Cow<'a, str>,
    /// Its line number in a text file, or its byte offset in a binary one.
    pub position: usize,
    pub tags: Vec<Tag<'a>>,
}

impl<'a> Record<'a> {
    pub fn head(&self) -> Head<'a> {
        Head { kind: self.kind.clone(), position: self.position }
    }

    /// Without spare room, for a record that is kept among many.
    pub fn shrunk(mut self) -> Self {
        self.tags.shrink_to_fit();
        self
    }

    pub fn all(&self, code: u16) -> impl Iterator<Item = &Tag<'a>> {
        self.tags.iter().filter(move |tag| tag.code == code)
    }

    pub fn bytes(&self, code: u16) -> Option<&'a [u8]> {
        self.all(code).next().map(Tag::bytes)
    }

    pub fn number_or(&self, code: u16, default: f64) -> Result<f64> {
        self.all(code).next().map_or(Ok(default), Tag::number)
    }

    pub fn required(&self, code: u16) -> Result<f64> {
        self.all(code).next().with_context(|| format!("group {code} is missing"))?.number()
    }

    pub fn flags(&self) -> Result<u32> {
        Ok(self.number_or(70, 0.0)? as u32)
    }

    /// How many columns and rows of copies an `INSERT` makes.
    pub fn array(&self) -> Result<[usize; 2]> {
        // Copies with no spacing would lie on one another, and are drawn once.
        let count = |count: u16, spacing: u16| {
            Ok::<_, crate::error::Error>(if self.number_or(spacing, 0.0)? == 0.0 {
                1
            } else {
                (self.number_or(count, 1.0)? as usize).max(1)
            })
        };
        Ok([count(70, 44)?, count(71, 45)?])
    }

    /// The point whose x has this code. Its y has ten more, and its z, if it has one, twenty.
    pub fn point(&self, code: u16) -> Result<[f64; 3]> {
        Ok([self.required(code)?, self.required(code + 10)?, self.number_or(code + 20, 0.0)?])
    }

    pub fn point_or(&self, code: u16, [x, y, z]: [f64; 3]) -> Result<[f64; 3]> {
        Ok([self.number_or(code, x)?, self.number_or(code + 10, y)?, self.number_or(code + 20, z)?])
    }

    /// Whether a group that must be a number is not one. That is a fault of the whole file, as when
    /// it has decimal commas or has lost a line.
    pub fn has_bad_number(&self) -> bool {
        let is_numeric = |tag: &&Tag<'_>| matches!(tag.code, 10..=99 | 210..=239);
        self.tags.iter().filter(is_numeric).any(|tag| tag.number().is_err())
    }

    /// Where an entity is not finite. Its attributes do not count.
    pub fn first_not_finite(entity: &[Self]) -> Option<Point> {
        entity.iter().filter(|record| record.kind != "ATTRIB").find_map(Self::not_finite)
    }

    /// The point of the first number that is not finite. If that number is no x or y, such as a
    /// radius, it is given as both coordinates.
    fn not_finite(&self) -> Option<Point> {
        let value = |index: usize, code: u16| {
            self.tags
                .get(index)
                .filter(|tag| tag.code == code)
                .and_then(Tag::raw_number)
                .unwrap_or(f64::NAN)
        };
        let mut measures =
            self.tags.iter().enumerate().filter(|(_, tag)| matches!(tag.code, 10..=59 | 210..=239));
        measures.find_map(|(index, tag)| {
            let number = tag.raw_number().filter(|number| !number.is_finite())?;
            Some(match tag.code {
                10..=18 => Point::new(number, value(index + 1, tag.code + 10)),
                20..=28 => Point::new(value(index.wrapping_sub(1), tag.code - 10), number),
                _ => Point::new(number, number),
            })
        })
    }

    /// The tags from each of this code to the next, such as those of a vertex.
    pub fn groups(&self, code: u16) -> impl Iterator<Item = Record<'a>> {
        let groups = self
            .tags
            .chunk_by(move |_, next| next.code != code)
            .filter(move |tags| tags[0].code == code);
        groups.map(|tags| Record { kind: "".into(), position: self.position, tags: tags.to_vec() })
    }
}
