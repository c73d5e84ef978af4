//! A Shapefile's table, in UTF-8. Every value is text, padded to the width of its column.

use crate::data::{Attribute, FieldType, Note, Notes};
use crate::print::Real;
use crate::write::parts::invalid;
use std::io;

const TEXT_BYTES: usize = 254;
const DESCRIPTOR_BYTES: usize = 32;

/// The most fields whose descriptors fit the header, whose size has 16 bits.
const MOST_FIELDS: usize = 2046;

/// The format's version, and a fixed date, so that one input gives one file.
const VERSION_AND_DATE: [u8; 4] = [3, 70, 1, 1];

const END_OF_FIELDS: u8 = 0x0D;
const END_OF_FILE: u8 = 0x1A;

struct Column {
    name: String,
    holds: FieldType,
    /// The text of each row, which is empty for null.
    cells: Vec<String>,
}

pub struct Table {
    columns: Vec<Column>,
    rows: usize,
}

/// The longest start of `text` that is whole characters and at most `bytes` long.
fn cut(text: &str, bytes: usize) -> &str {
    let end = (0..=bytes.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

impl Column {
    /// The letter of the type, the least width, and the number of decimals. Other programs tell a
    /// real from an integer by the decimals, and 32 bits from 64 by the width.
    fn declaration(&self) -> (u8, usize, u8) {
        match self.holds {
            FieldType::Number => (b'N', 24, 15),
            FieldType::Integer => (b'N', 18, 0),
            FieldType::Integer32 => (b'N', 9, 0),
            FieldType::Boolean => (b'L', 1, 0),
            FieldType::Date => (b'D', 8, 0),
            FieldType::Text | FieldType::DateTime | FieldType::Binary => (b'C', 1, 0),
        }
    }

    fn width(&self) -> usize {
        self.cells.iter().map(String::len).fold(self.declaration().1, usize::max)
    }

    /// A real has its shortest exact digits, whatever the declared decimals.
    fn cell(&self, value: &Attribute, notes: &mut Notes) -> String {
        let Some(text) = value.text() else { return String::new() };
        match (value, self.declaration().0) {
            (_, b'C') => {
                notes.add(Note::TextCut, usize::from(text.len() > TEXT_BYTES));
                notes.add(Note::TextPadded, usize::from(text.trim_matches(' ') != text));
                cut(&text, TEXT_BYTES).into()
            }
            (Attribute::Integer(_), b'N') => text.into(),
            (&Attribute::Number(real), _)
                if self.holds == FieldType::Number && real.is_finite() =>
            {
                Real(real).to_string()
            }
            (&Attribute::Boolean(truth), b'L') => if truth { "T" } else { "F" }.into(),
            (_, b'D') if value.fits(FieldType::Date) => text.replace('-', ""),
            _ => {
                notes.add(Note::ValueLeftOut, 1);
                String::new()
            }
        }
    }
}

impl Table {
    /// The names have been [fitted](crate::write::names) to the format.
    pub fn new(fields: &[(String, FieldType)], notes: &mut Notes) -> io::Result<Self> {
        if fields.len() > MOST_FIELDS {
            return Err(invalid(format!("a Shapefile holds at most {MOST_FIELDS} fields")));
        }
        let mut columns = Vec::new();
        for (name, holds) in fields.iter().cloned() {
            let is_retyped = matches!(holds, FieldType::DateTime | FieldType::Binary);
            notes.add(Note::FieldAsText, usize::from(is_retyped));
            columns.push(Column { name, holds, cells: Vec::new() });
        }
        Ok(Self { columns, rows: 0 })
    }

    pub fn push(&mut self, values: &[Attribute], notes: &mut Notes) {
        for (column, value) in self.columns.iter_mut().zip(values) {
            column.cells.push(column.cell(value, notes));
        }
        self.rows += 1;
    }

    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let widths: Vec<_> = self.columns.iter().map(Column::width).collect();
        // A row starts with a byte that says whether it is deleted.
        let row_bytes = u16::try_from(1 + widths.iter().sum::<usize>())
            .map_err(|_| invalid("a row of a Shapefile holds at most 65,535 bytes"))?;
        let header_bytes = (DESCRIPTOR_BYTES * (1 + self.columns.len()) + 1) as u16;
        let mut bytes = [VERSION_AND_DATE, (self.rows as u32).to_le_bytes()].concat();
        bytes.extend([header_bytes, row_bytes].map(u16::to_le_bytes).as_flattened());
        bytes.resize(DESCRIPTOR_BYTES, 0);
        for (column, &width) in self.columns.iter().zip(&widths) {
            let (mut descriptor, (letter, _, decimals)) =
                ([0; DESCRIPTOR_BYTES], column.declaration());
            descriptor[..column.name.len()].copy_from_slice(column.name.as_bytes());
            [descriptor[11], descriptor[16], descriptor[17]] = [letter, width as u8, decimals];
            bytes.extend(descriptor);
        }
        bytes.push(END_OF_FIELDS);
        for row in 0..self.rows {
            bytes.push(b' ');
            for (column, &width) in self.columns.iter().zip(&widths) {
                let (cell, start) = (column.cells[row].as_bytes(), bytes.len());
                let (filler, indent) = match column.declaration().0 {
                    b'N' => (b' ', width - cell.len()),
                    b'L' => (b'?', 0),
                    b'D' => (b'0', 0),
                    _ => (b' ', 0),
                };
                bytes.resize(start + width, filler);
                bytes[start + indent..][..cell.len()].copy_from_slice(cell);
            }
        }
        bytes.push(END_OF_FILE);
        Ok(bytes)
    }
}
