//! From the text or the bytes of a DXF file to its records.
//!
//! Records take several times the room of their text, so only a few are held at a time. To come
//! back to others, a reader keeps a copy of the [`Records`] that is about to give them.

use super::records::{Head, Record, Tag, Value};
use crate::error::{Cause, Error, Position, Result, located, quote};
use crate::input::Cursor;

const BINARY_SIGNATURE: &[u8] = b"AutoCAD Binary DXF\r\n\x1a\0";

/// The kinds of record that belong to the entity before them.
const FOLLOWERS: [&str; 3] = ["VERTEX", "ATTRIB", "SEQEND"];

/// Room for the tags of most records.
const USUAL_TAGS: usize = 24;

pub struct File<'a> {
    pub name: &'a str,
    bytes: &'a [u8],
    form: Form,
}

#[derive(Clone, Copy)]
enum Form {
    Text {
        line_end: u8,
    },
    /// R12 has codes of one byte, with an escape to two.
    Binary {
        are_codes_wide: bool,
    },
}

impl<'a> File<'a> {
    pub fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        let form = match bytes.strip_prefix(BINARY_SIGNATURE) {
            Some(rest) => Form::Binary { are_codes_wide: rest.starts_with(&[0, 0]) },
            None => Form::Text { line_end: if bytes.contains(&b'\n') { b'\n' } else { b'\r' } },
        };
        Self { name, bytes, form }
    }

    fn is_binary(&self) -> bool {
        matches!(self.form, Form::Binary { .. })
    }

    /// All its records. Any tags before the first are passed over.
    pub fn records(&'a self) -> Result<Records<'a>> {
        let offset = if self.is_binary() { BINARY_SIGNATURE.len() } else { 0 };
        let mut records = Records { file: self, offset, line: 0, head: None };
        records.read_tags().map(|_| records)
    }

    /// An error at the start of a record.
    pub fn error(&self, head: &Head<'_>, cause: impl Cause) -> Error {
        if self.is_binary() {
            cause.at(self.name, Some(Position::Byte(head.position)))
        } else {
            located(self.name, head.position, 1, cause)
        }
    }

    /// Where a record starts, in words.
    pub fn place(&self, record: &Record<'_>) -> String {
        format!("{} {}", if self.is_binary() { "byte" } else { "line" }, record.position)
    }
}

/// A place between two records, from which the following ones can be read.
#[derive(Clone)]
pub struct Records<'a> {
    file: &'a File<'a>,
    offset: usize,
    /// How many lines have been read.
    line: usize,
    /// The first tag of the next record, which has been read already.
    head: Option<Head<'a>>,
}

impl<'a> Records<'a> {
    /// The kind of the next record. `None` at the end of the bytes.
    pub fn next_kind(&self) -> Option<&str> {
        self.head.as_ref().map(|head| &*head.kind)
    }

    /// `None` at `EOF`, or at the end of the bytes.
    pub fn next_record(&mut self) -> Result<Option<Record<'a>>> {
        let Some(Head { kind, position }) = self.head.take_if(|head| head.kind != "EOF") else {
            return Ok(None);
        };
        Ok(Some(Record { kind, position, tags: self.read_tags()? }))
    }

    /// Each entity's record with those of its vertices or attributes, up to the end of the section,
    /// or to a record of the kind `end`. The file must have been read through once, with no error.
    pub fn entities(mut self, end: &'static str) -> impl Iterator<Item = Vec<Record<'a>>> {
        std::iter::from_fn(move || {
            // A section that lacks its end must not swallow the next.
            self.next_kind().filter(|kind| !["SECTION", "ENDSEC", end].contains(kind))?;
            let mut entity = vec![self.next_record().ok()??];
            while self.next_kind().is_some_and(|kind| FOLLOWERS.contains(&kind)) {
                entity.push(self.next_record().ok()??.shrunk());
            }
            Some(entity)
        })
    }

    /// The tags up to the next of code 0, which becomes the head.
    fn read_tags(&mut self) -> Result<Vec<Tag<'a>>> {
        let mut tags = Vec::with_capacity(USUAL_TAGS);
        while let Some((position, tag)) = self.next_tag()? {
            if tag.code == 0 {
                self.head = Some(Head::new(tag.bytes(), position));
                break;
            }
            tags.push(tag);
        }
        Ok(tags)
    }

    /// A tag, after its position.
    fn next_tag(&mut self) -> Result<Option<(usize, Tag<'a>)>> {
        match self.file.form {
            Form::Text { line_end } => self.text_tag(line_end),
            Form::Binary { .. } if self.offset == self.file.bytes.len() => Ok(None),
            Form::Binary { are_codes_wide } => {
                let mut file = Cursor::new(self.file.name, self.file.bytes);
                file.offset = self.offset;
                let tag = binary_tag(&mut file, are_codes_wide)?;
                Ok(Some((std::mem::replace(&mut self.offset, file.offset), tag)))
            }
        }
    }

    fn next_line(&mut self, line_end: u8) -> Option<&'a [u8]> {
        let rest = self.file.bytes.get(self.offset..)?;
        let line = &rest[..memchr::memchr(line_end, rest).unwrap_or(rest.len())];
        (self.offset, self.line) = (self.offset + line.len() + 1, self.line + 1);
        Some(line)
    }

    fn text_tag(&mut self, line_end: u8) -> Result<Option<(usize, Tag<'a>)>> {
        let mut lines = std::iter::from_fn(|| self.next_line(line_end)).map(<[u8]>::trim_ascii);
        let Some(digits) = lines.find(|line| !line.is_empty()) else { return Ok(None) };
        let code = group_code(digits).ok_or_else(|| {
            let found = quote(&String::from_utf8_lossy(digits));
            let cause = format!("expected a group code of DXF, but found {found}");
            located(self.file.name, self.line, 1, cause)
        })?;
        let value = self.next_line(line_end).map(Value::Text);
        Ok(value.map(|value| (self.line, Tag { code, value })))
    }
}

fn group_code(digits: &[u8]) -> Option<u16> {
    digits.iter().try_fold(0u16, |code, &digit| {
        code.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)? as u16)
    })
}

fn binary_tag<'a>(file: &mut Cursor<'a>, are_codes_wide: bool) -> Result<Tag<'a>> {
    let code = match file.little()? {
        [low] if are_codes_wide => u16::from_le_bytes([low, file.take(1)?[0]]),
        [255] => u16::from_le_bytes(file.little()?),
        [code] => code.into(),
    };
    let value = match code {
        10..=59 | 110..=149 | 210..=239 | 460..=469 | 1010..=1059 => Value::Number(file.f64()?),
        60..=79 | 170..=179 | 270..=289 | 370..=389 | 400..=409 | 1060..=1070 => {
            Value::Number(i16::from_le_bytes(file.little()?).into())
        }
        90..=99 | 420..=429 | 440..=459 | 1071 => Value::Number(file.u32()?.cast_signed().into()),
        160..=169 => Value::Number(i64::from_le_bytes(file.little()?) as f64),
        290..=299 => Value::Number(file.take(1)?[0].into()),
        310..=319 | 1004 => {
            let [length] = file.little()?;
            Value::Text(file.take(length.into())?)
        }
        _ => {
            let length = memchr::memchr(0, file.rest()).unwrap_or(file.rest().len());
            Value::Text(&file.take(length + 1)?[..length])
        }
    };
    Ok(Tag { code, value })
}
