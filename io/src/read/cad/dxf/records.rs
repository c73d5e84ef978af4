//! A record of a DXF file: a tag of code 0, and the tags up to the next.
//!
//! Tags take about twice the room of their text, and one polyline may be all of a file. So a record
//! holds only its first tags, and reads the others again when they are asked for.

use super::syntax::{Tag, Tags};
use crate::error::{Context, Result};
use std::borrow::Cow;
use toleft::Point;

/// Room for the tags of most records.
const USUAL_TAGS: usize = 24;

/// A record holds this many tags in a row.
const MOST_HELD: usize = 1024;

/// No group code from this one on is looked up.
const KNOWN_CODES: usize = 400;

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
#[derive(Clone)]
pub struct Record<'a> {
    /// In upper case.
    pub kind: Cow<'a, str>,
    /// Its line number in a text file, or its byte offset in a binary one.
    pub position: usize,
    /// Its first [`MOST_HELD`] tags, and then the first of each code among the others.
    held: Vec<Tag<'a>>,
    /// Where those others start, if there are any.
    rest: Option<Tags<'a>>,
}

impl<'a> Record<'a> {
    /// Reads the tags that follow `head`. Also gives the head of the next record, if there is one.
    pub fn read(head: Head<'a>, tags: &mut Tags<'a>) -> Result<(Self, Option<Head<'a>>)> {
        let (Head { kind, position }, held) = (head, Vec::with_capacity(USUAL_TAGS));
        let mut record = Self { kind, position, held, rest: None };
        let mut are_held = Vec::new();
        while let Some((position, tag)) = tags.next_tag()? {
            if tag.code == 0 {
                return Ok((record, Some(Head::new(tag.bytes(), position))));
            } else if record.rest.is_none() {
                record.held.push(tag);
                if record.held.len() == MOST_HELD {
                    (record.rest, are_held) = (Some(*tags), vec![false; KNOWN_CODES]);
                }
            } else if let Some(is_held @ false) = are_held.get_mut(usize::from(tag.code)) {
                *is_held = true;
                record.held.push(tag);
            }
        }
        Ok((record, None))
    }

    pub fn head(&self) -> Head<'a> {
        Head { kind: self.kind.clone(), position: self.position }
    }

    /// Without spare room, for a record that is kept among many.
    pub fn shrunk(mut self) -> Self {
        self.held.shrink_to_fit();
        self
    }

    /// Parses its numbers now, for a record that will be used many times.
    pub fn parse_numbers(&mut self) {
        self.held.iter_mut().for_each(|tag| *tag = tag.parsed());
    }

    /// The tags that cost nothing to visit. They include the first of each code that is looked up.
    pub fn held_tags(&self) -> &[Tag<'a>] {
        &self.held
    }

    pub fn tags(&self) -> impl Iterator<Item = Tag<'a>> {
        let mut rest = self.rest;
        // These were read once with no error.
        let rest = std::iter::from_fn(move || Some(rest.as_mut()?.next_tag().ok()??.1));
        self.held.iter().take(MOST_HELD).copied().chain(rest.take_while(|tag| tag.code != 0))
    }

    pub fn all(&self, code: u16) -> impl Iterator<Item = Tag<'a>> {
        self.tags().filter(move |tag| tag.code == code)
    }

    /// The tag that follows each one with this code and this text.
    pub fn values_of(&self, code: u16, name: &[u8]) -> impl Iterator<Item = Tag<'a>> {
        let is_name = move |tag: &Tag<'_>| tag.code == code && tag.bytes() == name;
        self.tags().zip(self.tags().skip(1)).filter(move |pair| is_name(&pair.0)).map(|pair| pair.1)
    }

    fn first(&self, code: u16) -> Option<&Tag<'a>> {
        debug_assert!(usize::from(code) < KNOWN_CODES);
        self.held.iter().find(|tag| tag.code == code)
    }

    pub fn bytes(&self, code: u16) -> Option<&'a [u8]> {
        self.first(code).map(Tag::bytes)
    }

    pub fn number_or(&self, code: u16, default: f64) -> Result<f64> {
        self.first(code).map_or(Ok(default), Tag::number)
    }

    pub fn required(&self, code: u16) -> Result<f64> {
        self.first(code).with_context(|| format!("group {code} is missing"))?.number()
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
        self.tags().any(|tag| tag.is_numeric() && tag.number().is_err())
    }

    /// The point of the first number that is not finite. If that number is no x or y, such as a
    /// radius, it is given as both coordinates.
    pub fn not_finite(&self) -> Option<Point> {
        let (index, code, number) = self.tags().enumerate().find_map(|(index, tag)| {
            let number = matches!(tag.code, 10..=59 | 210..=239).then(|| tag.raw_number())??;
            (!number.is_finite()).then_some((index, tag.code, number))
        })?;
        let value = |index: usize, code: u16| {
            let tag = self.tags().nth(index).filter(|tag| tag.code == code);
            tag.and_then(|tag| tag.raw_number()).unwrap_or(f64::NAN)
        };
        Some(match code {
            10..=18 => Point::new(number, value(index + 1, code + 10)),
            20..=28 => Point::new(value(index.wrapping_sub(1), code - 10), number),
            _ => Point::new(number, number),
        })
    }

    /// Visits the tags from each of this code to the next, such as those of a vertex.
    pub fn for_each_group(
        &self,
        code: u16,
        visit: &mut dyn FnMut(&Self) -> Result<()>,
    ) -> Result<()> {
        let mut group = Self { kind: "".into(), held: Vec::new(), rest: None, ..*self };
        for tag in self.tags().skip_while(|tag| tag.code != code) {
            if tag.code == code && !group.held.is_empty() {
                visit(&group)?;
                group.held.clear();
            }
            group.held.push(tag);
        }
        if group.held.is_empty() { Ok(()) } else { visit(&group) }
    }
}
