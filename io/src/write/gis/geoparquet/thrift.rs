//! Thrift's compact protocol, in which Parquet has its footer and the header of each page.

use crate::parquet::wire;

pub enum Value {
    Boolean(bool),
    /// One of the [codes](crate::parquet) of the format.
    Enum(i64),
    I32(i32),
    I64(i64),
    Text(String),
    /// Items of one type. The only lists that may be empty are of structs.
    List(Vec<Value>),
    /// Each field after its id. Ids must rise, in steps of at most 15.
    Struct(Vec<(i64, Value)>),
}

/// Seven bits a byte, the lowest first.
pub fn push_varint(mut value: u64, bytes: &mut Vec<u8>) {
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
}

impl Value {
    pub fn of_fields(fields: impl IntoIterator<Item = (i64, Self)>) -> Self {
        Self::Struct(fields.into_iter().collect())
    }

    fn code(&self) -> u8 {
        match self {
            Self::Boolean(true) => wire::TRUE,
            Self::Boolean(false) => wire::FALSE,
            Self::Enum(_) | Self::I32(_) => wire::I32,
            Self::I64(_) => wire::I64,
            Self::Text(_) => wire::BINARY,
            Self::List(_) => wire::LIST,
            Self::Struct(_) => wire::STRUCT,
        }
    }

    pub fn push_to(&self, bytes: &mut Vec<u8>) {
        match self {
            // A boolean field has its value in its type.
            Self::Boolean(_) => {}
            Self::I32(value) => Self::I64((*value).into()).push_to(bytes),
            Self::Enum(value) | Self::I64(value) => {
                push_varint((value << 1 ^ value >> 63).cast_unsigned(), bytes)
            }
            Self::Text(text) => {
                push_varint(text.len() as u64, bytes);
                bytes.extend(text.as_bytes());
            }
            Self::List(items) => {
                let code = items.first().unwrap_or(&Self::Struct(Vec::new())).code();
                bytes.push((items.len().min(15) as u8) << 4 | code);
                if items.len() >= 15 {
                    push_varint(items.len() as u64, bytes);
                }
                items.iter().for_each(|item| item.push_to(bytes));
            }
            Self::Struct(fields) => {
                let mut last = 0;
                for (id, value) in fields {
                    let step = id - std::mem::replace(&mut last, *id);
                    bytes.push((step as u8) << 4 | value.code());
                    value.push_to(bytes);
                }
                bytes.push(0);
            }
        }
    }
}
