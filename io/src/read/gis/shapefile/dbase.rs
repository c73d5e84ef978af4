//! A Shapefile's table. Every value in it is text, and a label keeps that text.

use crate::data::{Attribute, Dataset, FieldType, Note};
use crate::error::{Result, ensure};
use crate::input::{Encoding, Input};
use std::cell::Cell;
use std::rc::Rc;

const DESCRIPTOR_BYTES: usize = 32;
const END_OF_FIELDS: u8 = 0x0D;

#[derive(Default)]
pub struct Row {
    pub is_deleted: bool,
    pub label: Option<String>,
    /// Empty unless they are wanted.
    pub attributes: Vec<(Rc<str>, Attribute)>,
}

/// The value of a field's text, by the letter of its type.
fn value(text: String, kind: u8) -> Attribute {
    match (kind, text.as_str()) {
        (_, "") | (b'L', "?") | (b'D', "00000000") => Attribute::Null,
        (b'N' | b'F', _) if text.chars().all(|c| c == '*') => Attribute::Null,
        (b'N' | b'F', _) => {
            let number = text
                .parse()
                .map(Attribute::Integer)
                .or_else(|_| text.parse().map(Attribute::Number));
            number.unwrap_or_else(|_| text.into())
        }
        (b'L', "T" | "t" | "Y" | "y") => Attribute::Boolean(true),
        (b'L', "F" | "f" | "N" | "n") => Attribute::Boolean(false),
        (b'D', _) if text.len() == 8 && text.bytes().all(|byte| byte.is_ascii_digit()) => {
            [&text[..4], &text[4..6], &text[6..]].join("-").into()
        }
        _ => text.into(),
    }
}

/// The type of a field, by the letter, the width and the decimals in its descriptor.
fn field_type(descriptor: &[u8]) -> FieldType {
    match (descriptor[11], descriptor[16], descriptor[17]) {
        (b'N' | b'F', ..10, 0) => FieldType::Integer32,
        (b'N' | b'F', _, 0) => FieldType::Integer,
        (b'N' | b'F', ..) => FieldType::Number,
        (b'L', ..) => FieldType::Boolean,
        (b'D', ..) => FieldType::Date,
        _ => FieldType::Text,
    }
}

/// The code page of the table's language driver.
fn driver_encoding(driver: u8) -> Option<Encoding> {
    Encoding::of_code_page(match driver {
        0x01 | 0x09 | 0x0B | 0x0D | 0x0F | 0x11 | 0x15 | 0x18 | 0x19 | 0x1B => 437,
        0x02 | 0x0A | 0x0E | 0x10 | 0x12 | 0x14 | 0x16 | 0x1A | 0x1D | 0x25 | 0x37 => 850,
        0x03 | 0x58 | 0x59 => 1252,
        0x04 => 10000,
        0x08 | 0x17 | 0x66 => 865,
        0x1C | 0x6C => 863,
        0x1F | 0x22 | 0x23 | 0x40 | 0x64 | 0x87 => 852,
        0x24 => 860,
        0x67 => 861,
        0x6A | 0x86 => 737,
        0x6B | 0x88 => 857,
        0x96 => 10017,
        0x13 | 0x7B => 932,
        0x26 | 0x65 => 866,
        0x4D | 0x7A => 936,
        0x4E | 0x79 => 949,
        0x4F | 0x78 => 950,
        0x50 | 0x7C => 874,
        0x7D => 1255,
        0x7E => 1256,
        0xC8 => 1250,
        0xC9 => 1251,
        0xCA => 1254,
        0xCB => 1253,
        0xCC => 1257,
        _ => return None,
    })
}

pub fn read(
    table: &Input,
    code_page: Option<&Input>,
    shapes: usize,
    data: &mut Dataset,
) -> Result<Vec<Row>> {
    let mut file = table.cursor();
    file.take(4)?;
    let count = file.u32()? as usize;
    ensure!(
        count == shapes,
        file.error_at(4, format!("the table has {count} rows, but there are {shapes} shapes"))
    );
    let [header_length, row_length] =
        [file.little()?, file.little()?].map(|bytes| usize::from(u16::from_le_bytes(bytes)));
    let driver = file.take(20)?[17];
    let named = code_page.and_then(|file| {
        let name = file.text(data).body;
        Encoding::declared(name.as_bytes(), data)
    });
    let descriptors =
        file.take(header_length.saturating_sub(file.offset))?.chunks_exact(DESCRIPTOR_BYTES);
    let fields: Vec<_> = descriptors.take_while(|field| field[0] != END_OF_FIELDS).collect();
    let names = fields.iter().map(|field| field[..11].split(|&byte| byte == 0).next());
    let names: Vec<_> = names.map(Option::unwrap_or_default).collect();

    let rows = if data.wants_labels() || data.wants_attributes() { file.rest() } else { &[] };
    let text = [&names[..], &[rows]].concat().join(&b' ');
    let encoding = Encoding::choose(&text, named.or(driver_encoding(driver)), data);
    drop(text);
    let is_lossy = Cell::new(false);
    let decode = |bytes: &[u8]| {
        let (text, has_lost) = encoding.decode(bytes);
        is_lossy.set(is_lossy.get() || has_lost);
        text.trim_matches([' ', '\0']).to_owned()
    };

    // A row starts with its mark of deletion.
    let (mut label, mut end, mut kept) = (None, 1, Vec::new());
    for (field, name) in fields.into_iter().zip(names) {
        let start = end;
        end += usize::from(field[16]);
        let name: Rc<str> = decode(name).into();
        if data.declare_field(&name) {
            label.get_or_insert(start..end);
        }
        // Fields of no width would cost memory for each row, and no bytes.
        let is_kept = data.wants_attributes() && start < end;
        kept.extend(is_kept.then_some((name, field, start..end)));
    }
    data.declare_types(kept.iter().map(|(name, field, _)| (name, Some(field_type(field)))));
    ensure!(end <= row_length, file.error_at(10, "the fields are wider than a row"));
    let row = |_| {
        let row = file.take(row_length)?;
        // A number that is null is written as stars.
        let label = label
            .clone()
            .map(|range| decode(&row[range]))
            .filter(|text| text.chars().any(|c| c != '*'));
        let attributes = kept.iter().map(|(name, field, range)| {
            (Rc::clone(name), value(decode(&row[range.clone()]), field[11]))
        });
        Ok(Row { is_deleted: row[0] == b'*', label, attributes: attributes.collect() })
    };
    let rows = (0..count).map(row).collect();
    data.notes.add(Note::Undecodable, is_lossy.get().into());
    rows
}
