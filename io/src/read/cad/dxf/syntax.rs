//! From the text or the bytes of a DXF file to its tags, each a group code and a value.

use crate::error::{Cause, Context, Error, Position, Result, located, quote};
use crate::input::{Cursor, number, plain_number};

const BINARY_SIGNATURE: &[u8] = b"AutoCAD Binary DXF\r\n\x1a\0";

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
    pub fn raw_number(&self) -> Option<f64> {
        match self.value {
            Value::Number(value) => Some(value),
            Value::Text(_) => fast_float2::parse(self.bytes()).ok(),
        }
    }

    /// Whether the group code is one whose value must be a number.
    pub fn is_numeric(&self) -> bool {
        matches!(self.code, 10..=99 | 210..=239)
    }

    /// The same tag, with its number parsed already. A faulty number stays text, for its error.
    pub fn parsed(self) -> Self {
        let number = self.is_numeric().then(|| plain_number(self.bytes())).flatten();
        number.map_or(self, |number| Self { value: Value::Number(number), ..self })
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

    pub fn tags(&'a self) -> Tags<'a> {
        let offset = if self.is_binary() { BINARY_SIGNATURE.len() } else { 0 };
        Tags { file: self, offset, line: 0 }
    }

    /// An error at the position of a tag.
    pub fn error(&self, position: usize, cause: impl Cause) -> Error {
        if self.is_binary() {
            cause.at(self.name, Some(Position::Byte(position)))
        } else {
            located(self.name, position, 1, cause)
        }
    }

    /// The position of a tag, in words.
    pub fn place(&self, position: usize) -> String {
        format!("{} {position}", if self.is_binary() { "byte" } else { "line" })
    }
}

/// A place between two tags, from which the following ones can be read.
#[derive(Clone, Copy)]
pub struct Tags<'a> {
    file: &'a File<'a>,
    pub offset: usize,
    /// How many lines have been read.
    line: usize,
}

impl<'a> Tags<'a> {
    /// The next tag, after its position: a line number in a text file, or a byte offset.
    pub fn next_tag(&mut self) -> Result<Option<(usize, Tag<'a>)>> {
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
