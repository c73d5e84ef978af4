//! A DXF file as records of tags, each a group code and a value, from text or from binary.

use crate::read::input::Cursor;
use crate::read::number;
use crate::read::text::{line_ranges, plain_number};
use anyhow::{Context, Result, anyhow, bail};
use std::borrow::Cow;
use toleft::Point;

const BINARY_SIGNATURE: &[u8] = b"AutoCAD Binary DXF\r\n\x1a\0";

#[derive(Clone, Copy)]
enum Value<'a> {
    Text(&'a [u8]),
    Number(f64),
}

#[derive(Clone, Copy)]
pub struct Tag<'a> {
    pub code: u16,
    value: Value<'a>,
}

impl<'a> Tag<'a> {
    pub fn bytes(&self) -> &'a [u8] {
        if let Value::Text(bytes) = self.value { bytes.trim_ascii() } else { &[] }
    }

    /// Finite or not.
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

/// A tag of code 0, and the tags up to the next.
pub struct Record<'a> {
    /// In upper case.
    pub kind: Cow<'a, str>,
    /// A line in text, and a byte in binary.
    pub place: usize,
    pub tags: Vec<Tag<'a>>,
}

impl<'a> Record<'a> {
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

    /// The point whose x has this code. Its y has ten more, and its z, if it has one, twenty.
    pub fn point(&self, code: u16) -> Result<[f64; 3]> {
        Ok([self.required(code)?, self.required(code + 10)?, self.number_or(code + 20, 0.0)?])
    }

    pub fn point_or(&self, code: u16, [x, y, z]: [f64; 3]) -> Result<[f64; 3]> {
        Ok([self.number_or(code, x)?, self.number_or(code + 10, y)?, self.number_or(code + 20, z)?])
    }

    /// The point of the first measure that is not finite. One that is no x or y stands for both.
    pub fn not_finite(&self) -> Option<Point> {
        let value = |place: usize, code: u16| {
            self.tags
                .get(place)
                .filter(|tag| tag.code == code)
                .and_then(Tag::raw_number)
                .unwrap_or(f64::NAN)
        };
        let mut measures =
            self.tags.iter().enumerate().filter(|(_, tag)| matches!(tag.code, 10..=59 | 210..=239));
        measures.find_map(|(place, tag)| {
            let number = tag.raw_number().filter(|number| !number.is_finite())?;
            Some(match tag.code {
                10..=18 => Point::new(number, value(place + 1, tag.code + 10)),
                20..=28 => Point::new(value(place.wrapping_sub(1), tag.code - 10), number),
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
        groups.map(|tags| Record { kind: "".into(), place: self.place, tags: tags.to_vec() })
    }
}

pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(BINARY_SIGNATURE)
}

/// All records before `EOF`.
pub fn read<'a>(name: &'a str, bytes: &'a [u8]) -> Result<Vec<Record<'a>>> {
    let mut records: Vec<Record<'a>> = Vec::new();
    let mut is_ended = false;
    // Says whether to go on.
    let mut add = |place: usize, tag: Tag<'a>| {
        if tag.code == 0 {
            let mut kind = String::from_utf8_lossy(tag.bytes());
            if kind.bytes().any(|byte| byte.is_ascii_lowercase()) {
                kind = kind.to_uppercase().into();
            }
            is_ended = kind == "EOF";
            records.extend((!is_ended).then(|| Record { kind, place, tags: Vec::new() }));
        } else if let Some(record) = records.last_mut() {
            record.tags.push(tag);
        }
        !is_ended
    };
    if is_binary(bytes) {
        binary_tags(Cursor::new(name, bytes), &mut add)?;
    } else {
        text_tags(name, bytes, &mut add)?;
    }
    let has_entities = || {
        records
            .iter()
            .any(|record| record.kind == "SECTION" && record.bytes(2) == Some(b"ENTITIES"))
    };
    match records.last() {
        Some(last) if last.kind == "ENDSEC" && (is_ended || has_entities()) => Ok(records),
        Some(last) => {
            bail!("{}: cut short: the file ends before its sections do", locate(name, bytes, last))
        }
        None => bail!("{name}: this is not a DXF file: it has no sections"),
    }
}

pub fn locate(name: &str, bytes: &[u8], record: &Record<'_>) -> String {
    if is_binary(bytes) {
        format!("{name}: byte {}", record.place)
    } else {
        format!("{name}:{}:1", record.place)
    }
}

fn group_code(digits: &[u8]) -> Option<u16> {
    digits.iter().try_fold(0u16, |code, &digit| {
        code.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)? as u16)
    })
}

fn text_tags<'a>(
    name: &str,
    bytes: &'a [u8],
    add: &mut impl FnMut(usize, Tag<'a>) -> bool,
) -> Result<()> {
    let line_end = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    let mut lines = line_ranges(bytes, [line_end; 2]).map(|range| &bytes[range]).zip(1..);
    while let Some((line, place)) = lines.find(|(line, _)| !line.trim_ascii().is_empty()) {
        let code = group_code(line.trim_ascii()).ok_or_else(|| {
            let found = format!("{:.40}", String::from_utf8_lossy(line.trim_ascii()));
            anyhow!("{name}:{place}:1: expected a group code of DXF, but found {found:?}")
        })?;
        if !lines
            .next()
            .is_some_and(|(value, _)| add(place + 1, Tag { code, value: Value::Text(value) }))
        {
            break;
        }
    }
    Ok(())
}

fn binary_tags<'a>(
    mut file: Cursor<'a>,
    add: &mut impl FnMut(usize, Tag<'a>) -> bool,
) -> Result<()> {
    file.take(BINARY_SIGNATURE.len())?;
    // R12 has codes of one byte, with an escape to two.
    let are_codes_wide = file.rest().starts_with(&[0, 0]);
    while !file.rest().is_empty() {
        let place = file.offset;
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
            90..=99 | 420..=429 | 440..=459 | 1071 => {
                Value::Number(file.u32()?.cast_signed().into())
            }
            160..=169 => Value::Number(i64::from_le_bytes(file.little()?) as f64),
            290..=299 => Value::Number(file.take(1)?[0].into()),
            310..=319 | 1004 => {
                let [length] = file.little()?;
                Value::Text(file.take(length.into())?)
            }
            _ => {
                let length = file.rest().iter().take_while(|&&byte| byte != 0).count();
                Value::Text(&file.take(length + 1)?[..length])
            }
        };
        if !add(place, Tag { code, value }) {
            break;
        }
    }
    Ok(())
}
