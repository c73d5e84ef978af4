//! A Shapefile's table. Every value in it is text, and a label keeps that text.

use crate::data::{Attribute, Dataset, Note};
use crate::error::{Result, ensure};
use crate::input::Input;
use crate::input::encoding::{likely_encoding, named_encoding};
use encoding_rs::Encoding;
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
        _ => text.into(),
    }
}

/// The code page of the table's language driver, for those that are not Western.
fn driver_encoding(driver: u8) -> Option<&'static Encoding> {
    codepage::to_encoding(match driver {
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
    let named = code_page.map(|file| named_encoding(&file.text(data).body));
    if named == Some(None) {
        data.notes.add(Note::UnknownCodePage, 1);
    }
    let encoding = named.flatten().or(driver_encoding(driver));
    let decode = |bytes: &[u8]| {
        let encoding = encoding.unwrap_or_else(|| likely_encoding(bytes));
        encoding.decode_without_bom_handling(bytes).0.trim_matches([' ', '\0']).to_owned()
    };

    let descriptors =
        file.take(header_length.saturating_sub(file.offset))?.chunks_exact(DESCRIPTOR_BYTES);
    // A row starts with its mark of deletion.
    let (mut label, mut end, mut kept) = (None, 1, Vec::new());
    for field in descriptors.take_while(|field| field[0] != END_OF_FIELDS) {
        let name = field[..11].split(|&byte| byte == 0).next().unwrap_or_default();
        let start = end;
        end += usize::from(field[16]);
        let name: Rc<str> = decode(name).into();
        if data.declare_field(&name) {
            label.get_or_insert(start..end);
        }
        // Fields of no width would cost memory for each row, and no bytes.
        let is_kept = data.wants_attributes() && start < end;
        kept.extend(is_kept.then_some((name, field[11], start..end)));
    }
    ensure!(end <= row_length, file.error_at(10, "the fields are wider than a row"));
    let row = |_| {
        let row = file.take(row_length)?;
        // A number that is null is written as stars.
        let label = label
            .clone()
            .map(|range| decode(&row[range]))
            .filter(|text| text.chars().any(|c| c != '*'));
        let attributes = kept.iter().map(|(name, kind, range)| {
            (Rc::clone(name), value(decode(&row[range.clone()]), *kind))
        });
        Ok(Row { is_deleted: row[0] == b'*', label, attributes: attributes.collect() })
    };
    (0..count).map(row).collect()
}
