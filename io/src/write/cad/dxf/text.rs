//! Users' text in DXF: the names of layers, and attributes as extended data. All of it is ASCII.

use crate::data::{Note, Notes};
use crate::write::encoder::Record;

/// Extended data holds 255 bytes a string and 16 KB an entity, and a character may take 14.
const STRING_BYTES: usize = 240;
const STRING_OVERHEAD: usize = 4;
const MAX_BYTES: usize = 60 * (STRING_BYTES + STRING_OVERHEAD);

/// Appends one UTF-16 code unit as ASCII.
fn push_escaped(text: &mut String, unit: u16) {
    match u8::try_from(unit) {
        // A caret and a backslash start escapes of their own.
        Ok(byte @ b' '..=b'~') if byte != b'^' && byte != b'\\' => text.push(byte.into()),
        _ => *text += &format!("\\U+{unit:04X}"),
    }
}

/// The text as ASCII.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    text.encode_utf16().for_each(|unit| push_escaped(&mut escaped, unit));
    escaped
}

/// Adds `text` as ASCII strings, of which each continues the one before.
fn append(strings: &mut Vec<String>, text: &str) {
    let mut last = String::new();
    for unit in text.encode_utf16() {
        if last.len() >= STRING_BYTES {
            strings.push(std::mem::take(&mut last));
        }
        push_escaped(&mut last, unit);
    }
    strings.push(last);
}

/// The groups that end each entity of a feature.
pub fn extended_data(record: Record<'_>, notes: &mut Notes) -> String {
    let mut strings = Vec::new();
    for (name, text) in record.texts() {
        match name {
            "" => append(&mut strings, &text),
            _ => append(&mut strings, &format!("{name}={text}")),
        }
    }
    let mut bytes = 0;
    let is_beyond = |string: &String| {
        bytes += string.len() + STRING_OVERHEAD;
        bytes > MAX_BYTES
    };
    if let Some(first_beyond) = strings.iter().position(is_beyond) {
        strings.splice(first_beyond.., ["...".into()]);
        notes.add(Note::AttributesCut, 1);
    }
    strings.iter().fold("1001\nTOLEFT\n".into(), |groups, string| groups + "1000\n" + string + "\n")
}
