//! Thrift's compact protocol, in which Parquet has its footer and the header of each page.

use crate::error::{Context, Result, bail, ensure, limit};
use crate::input::{Cursor, MAX_DEPTH};
use crate::parquet::wire::{BINARY, BYTE, DOUBLE, FALSE, I16, I64, LIST, SET, STRUCT, TRUE};

/// Any value. A field that is missing reads as [`Value::None`], so that lookups can be chained.
pub enum Value<'a> {
    None,
    /// A whole number of any width, or a boolean as 0 or 1.
    Integer(i64),
    Bytes(&'a [u8]),
    List(Vec<Value<'a>>),
    /// Each field, after its id.
    Struct(Vec<(i64, Value<'a>)>),
}

/// Seven bits a byte, the lowest first.
fn varint(cursor: &mut Cursor<'_>) -> Result<u64> {
    let mut value = 0;
    for shift in (0..u64::BITS).step_by(7) {
        let [byte] = cursor.little()?;
        value |= u64::from(byte & 0x7F) << shift;
        if byte < 0x80 {
            return Ok(value);
        }
    }
    bail!("a number has over 64 bits")
}

/// A varint whose lowest bit is the sign.
pub fn zigzag(cursor: &mut Cursor<'_>) -> Result<i64> {
    varint(cursor).map(|bits| (bits >> 1).cast_signed() ^ -(bits & 1).cast_signed())
}

/// A varint that counts something. It saturates, since a count beyond `usize` is refused anyway.
pub fn count(cursor: &mut Cursor<'_>) -> Result<usize> {
    Ok(varint(cursor)?.try_into().unwrap_or(usize::MAX))
}

impl<'a> Value<'a> {
    pub fn read_struct(cursor: &mut Cursor<'a>) -> Result<Self> {
        Self::read(cursor, STRUCT, 0)
    }

    /// Each value takes a byte at least, so a false count runs into the end of the data.
    fn read(cursor: &mut Cursor<'a>, code: u8, depth: usize) -> Result<Self> {
        ensure!(depth < MAX_DEPTH, limit!("metadata may nest at most {MAX_DEPTH} deep"));
        Ok(match code {
            TRUE | FALSE => Self::Integer((cursor.little()? == [TRUE]).into()),
            BYTE => Self::Integer(i8::from_le_bytes(cursor.little()?).into()),
            I16..=I64 => Self::Integer(zigzag(cursor)?),
            DOUBLE => cursor.f64().map(|_| Self::None)?,
            BINARY => Self::Bytes(count(cursor).and_then(|length| cursor.take(length))?),
            LIST | SET => {
                let [header] = cursor.little()?;
                let length = if header >> 4 == 15 { count(cursor)? } else { (header >> 4).into() };
                let items = (0..length).map(|_| Self::read(cursor, header & 15, depth + 1));
                Self::List(items.collect::<Result<_>>()?)
            }
            STRUCT => Self::Struct(Self::read_fields(cursor, depth)?),
            _ => bail!("{code} is no type of Parquet's metadata"),
        })
    }

    fn read_fields(cursor: &mut Cursor<'a>, depth: usize) -> Result<Vec<(i64, Self)>> {
        let (mut fields, mut id) = (Vec::new(), 0i64);
        while let [header @ 1..=u8::MAX] = cursor.little()? {
            let (step, code) = (header >> 4, header & 15);
            id = if step == 0 { zigzag(cursor)? } else { id.wrapping_add(step.into()) };
            // A boolean field has its value in its type.
            let value = match code {
                TRUE | FALSE => Self::Integer((code == TRUE).into()),
                _ => Self::read(cursor, code, depth + 1)?,
            };
            fields.push((id, value));
        }
        Ok(fields)
    }

    pub fn field(&self, id: i64) -> &Self {
        let Self::Struct(fields) = self else { return &Self::None };
        fields.iter().find(|field| field.0 == id).map_or(&Self::None, |field| &field.1)
    }

    /// The id and the value of the one field of a union.
    pub fn variant(&self) -> Option<(i64, &Self)> {
        let Self::Struct(fields) = self else { return None };
        fields.first().map(|(id, value)| (*id, value))
    }

    pub fn integer(&self) -> Option<i64> {
        if let Self::Integer(value) = *self { Some(value) } else { None }
    }

    /// A number that the format requires, and that cannot be negative.
    pub fn size(&self, what: &str) -> Result<usize> {
        let size = self.integer().and_then(|value| usize::try_from(value).ok());
        size.with_context(|| format!("{what} is missing or negative"))
    }

    pub fn text(&self) -> Option<String> {
        if let Self::Bytes(bytes) = self {
            Some(String::from_utf8_lossy(bytes).into())
        } else {
            None
        }
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }
}
