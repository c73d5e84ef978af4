//! From the text or the bytes of a DXF file to its records.

use super::records::{Record, Tag, Value};
use crate::data::{Note, Notes};
use crate::error::{Cause, Error, Position, Result, located, quote};
use crate::input::{Cursor, line_ranges};

const BINARY_SIGNATURE: &[u8] = b"AutoCAD Binary DXF\r\n\x1a\0";

fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(BINARY_SIGNATURE)
}

/// All records before `EOF`.
pub fn read<'a>(name: &'a str, bytes: &'a [u8], notes: &mut Notes) -> Result<Vec<Record<'a>>> {
    let mut records: Vec<Record<'a>> = Vec::new();
    let mut is_ended = false;
    // Adds a tag, and returns whether reading should go on.
    let mut add = |position: usize, tag: Tag<'a>| {
        if tag.code == 0 {
            let mut kind = String::from_utf8_lossy(tag.bytes());
            if kind.bytes().any(|byte| byte.is_ascii_lowercase()) {
                kind = kind.to_uppercase().into();
            }
            is_ended = kind == "EOF";
            records.extend((!is_ended).then(|| Record { kind, position, tags: Vec::new() }));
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
        Some(last) if last.kind == "ENDSEC" && (is_ended || has_entities()) => {
            notes.add(Note::NoEndOfFile, (!is_ended).into());
            Ok(records)
        }
        Some(last) => {
            Err(locate(name, bytes, last, "cut short: the file ends before its sections do"))
        }
        None => Err("this is not a DXF file: it has no sections".at(name, None)),
    }
}

/// An error at the start of a record.
pub fn locate(name: &str, bytes: &[u8], record: &Record<'_>, cause: impl Cause) -> Error {
    if is_binary(bytes) {
        cause.at(name, Some(Position::Byte(record.position)))
    } else {
        located(name, record.position, 1, cause)
    }
}

/// Where a record starts, in words.
pub fn place(bytes: &[u8], record: &Record<'_>) -> String {
    format!("{} {}", if is_binary(bytes) { "byte" } else { "line" }, record.position)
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
    while let Some((line, position)) = lines.find(|(line, _)| !line.trim_ascii().is_empty()) {
        let code = group_code(line.trim_ascii()).ok_or_else(|| {
            let found = quote(&String::from_utf8_lossy(line.trim_ascii()));
            located(name, position, 1, format!("expected a group code of DXF, but found {found}"))
        })?;
        if !lines
            .next()
            .is_some_and(|(value, _)| add(position + 1, Tag { code, value: Value::Text(value) }))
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
        let position = file.offset;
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
        if !add(position, Tag { code, value }) {
            break;
        }
    }
    Ok(())
}
