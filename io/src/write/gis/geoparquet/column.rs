//! One column of a Parquet file. Fields go by their ids in `parquet.thrift`.

use super::thrift::Value::{self, Boolean, Enum, I32, I64, List, Text};
use super::thrift::push_varint;
use crate::calendar::{parse_date, parse_instant};
use crate::data::{Attribute, FieldType, Note, Notes};
use crate::parquet::codec::SNAPPY;
use crate::parquet::encoding::{PLAIN, RLE};
use crate::parquet::page::DATA_PAGE;
use crate::parquet::repetition::OPTIONAL;
use crate::parquet::{converted, logical, physical, time_unit};
use crate::print::unhex;
use std::io;

pub struct Column {
    pub name: String,
    holds: FieldType,
    /// For each row of the current group, 1 if it has a value.
    are_present: Vec<u8>,
    /// In the plain encoding, but with a byte for each boolean.
    values: Vec<u8>,
    /// Whether some instant has a zone. Those that have none are then taken as UTC.
    has_zones: bool,
}

/// Eight to a byte, the first in the lowest bit.
fn packed(bits: &[u8]) -> impl ExactSizeIterator<Item = u8> {
    bits.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit))
}

fn page_size(bytes: usize) -> io::Result<Value> {
    bytes.try_into().map(I32).map_err(|_| io::Error::other("a value in Parquet is at most 2 GiB"))
}

impl Column {
    pub fn new(name: String, holds: FieldType) -> Self {
        Self { name, holds, are_present: Vec::new(), values: Vec::new(), has_zones: false }
    }

    pub fn held_bytes(&self) -> usize {
        self.are_present.len() + self.values.len()
    }

    /// Adds a row to a column of bytes.
    pub fn add_bytes(&mut self, bytes: Option<&[u8]>) {
        self.are_present.push(bytes.is_some().into());
        bytes.into_iter().for_each(|bytes| self.push_sized(bytes));
    }

    pub fn add(&mut self, value: &Attribute, notes: &mut Notes) {
        let is_present = self.push(value, notes).is_some();
        self.are_present.push(is_present.into());
        notes.add(Note::ValueLeftOut, usize::from(!is_present && *value != Attribute::Null));
    }

    fn push_sized(&mut self, bytes: &[u8]) {
        self.values.extend((bytes.len() as u32).to_le_bytes());
        self.values.extend(bytes);
    }

    /// `None` if the value is null, or is not one that the column can hold.
    fn push(&mut self, value: &Attribute, notes: &mut Notes) -> Option<()> {
        match (value, self.holds) {
            (_, FieldType::Text) => self.push_sized(value.text()?.as_bytes()),
            (Attribute::Text(text), FieldType::Binary) => self.push_sized(&unhex(text)?),
            (Attribute::Text(text), FieldType::Date) => {
                self.values.extend(i32::try_from(parse_date(text)?).ok()?.to_le_bytes())
            }
            (Attribute::Text(text), FieldType::DateTime) => {
                let (nanoseconds, has_zone) = parse_instant(text)?;
                self.values.extend(i64::try_from(nanoseconds.div_euclid(1000)).ok()?.to_le_bytes());
                self.has_zones |= has_zone;
                notes.add(Note::InstantCut, usize::from(nanoseconds % 1000 != 0));
            }
            (Attribute::Number(real), FieldType::Number) => self.values.extend(real.to_le_bytes()),
            (&Attribute::Integer(whole), FieldType::Number) => {
                self.values.extend((whole as f64).to_le_bytes())
            }
            (Attribute::Integer(whole), FieldType::Integer) => {
                self.values.extend(whole.to_le_bytes())
            }
            (&Attribute::Integer(whole), FieldType::Integer32) => {
                self.values.extend(i32::try_from(whole).ok()?.to_le_bytes())
            }
            (&Attribute::Boolean(truth), FieldType::Boolean) => self.values.push(truth.into()),
            _ => return None,
        }
        Some(())
    }

    fn physical_type(&self) -> Value {
        Enum(match self.holds {
            FieldType::Boolean => physical::BOOLEAN,
            FieldType::Integer32 | FieldType::Date => physical::INT32,
            FieldType::Integer | FieldType::DateTime => physical::INT64,
            FieldType::Number => physical::DOUBLE,
            FieldType::Text | FieldType::Binary => physical::BYTE_ARRAY,
        })
    }

    /// Its `SchemaElement`.
    pub fn element(&self) -> Value {
        let variant = |id: i64, fields| Value::of_fields([(id, Value::Struct(fields))]);
        // Older readers know only the converted type, which is field 6.
        let meaning = match self.holds {
            FieldType::Text => {
                vec![(6, Enum(converted::UTF8)), (10, variant(logical::STRING, Vec::new()))]
            }
            FieldType::Date => {
                vec![(6, Enum(converted::DATE)), (10, variant(logical::DATE, Vec::new()))]
            }
            FieldType::DateTime => {
                let microseconds = variant(time_unit::MICROS, Vec::new());
                let details = vec![(1, Boolean(self.has_zones)), (2, microseconds)];
                vec![(10, variant(logical::TIMESTAMP, details))]
            }
            _ => Vec::new(),
        };
        let fields = [(1, self.physical_type()), (3, Enum(OPTIONAL)), (4, Text(self.name.clone()))];
        Value::of_fields(fields.into_iter().chain(meaning))
    }

    /// Ends a row group. Gives its one page, which is to be at `offset`, and its `ColumnChunk`.
    pub fn take_chunk(&mut self, offset: usize) -> io::Result<(Vec<u8>, Value)> {
        let (are_present, values) =
            (std::mem::take(&mut self.are_present), std::mem::take(&mut self.values));
        // The levels are one packed run, after its length.
        let mut levels = Vec::new();
        push_varint((packed(&are_present).len() as u64) << 1 | 1, &mut levels);
        levels.extend(packed(&are_present));
        let values =
            if self.holds == FieldType::Boolean { packed(&values).collect() } else { values };
        let plain = [&(levels.len() as u32).to_le_bytes()[..], &levels, &values].concat();
        let compressed = snap::raw::Encoder::new().compress_vec(&plain)?;

        let rows = are_present.len() as i32;
        let data =
            Value::of_fields([(1, I32(rows)), (2, Enum(PLAIN)), (3, Enum(RLE)), (4, Enum(RLE))]);
        let sizes = [(2, page_size(plain.len())?), (3, page_size(compressed.len())?)];
        let mut page = Vec::new();
        Value::of_fields([(1, Enum(DATA_PAGE))].into_iter().chain(sizes).chain([(5, data)]))
            .push_to(&mut page);
        let metadata = Value::of_fields([
            (1, self.physical_type()),
            (2, List(vec![Enum(PLAIN), Enum(RLE)])),
            (3, List(vec![Text(self.name.clone())])),
            (4, Enum(SNAPPY)),
            (5, I64(rows.into())),
            (6, I64((page.len() + plain.len()) as i64)),
            (7, I64((page.len() + compressed.len()) as i64)),
            (9, I64(offset as i64)),
        ]);
        page.extend(compressed);
        Ok((page, Value::of_fields([(2, I64(0)), (3, metadata)])))
    }
}
