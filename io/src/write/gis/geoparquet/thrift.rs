//! Thrift's compact protocol, in which Parquet has its footer and the header of each page.

pub enum Value {
    Boolean(bool),
    I32(i32),
    I64(i64),
    Text(String),
    /// Items of one type. The only lists that may be empty are of structs.
    List(Vec<Value>),
    /// Each field after its id. Ids must rise, in steps of at most 15.
    Struct(Vec<(u8, Value)>),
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
    pub fn of_fields(fields: impl IntoIterator<Item = (u8, Self)>) -> Self {
        Self::Struct(fields.into_iter().collect())
    }

    fn code(&self) -> u8 {
        match self {
            Self::Boolean(true) => 1,
            Self::Boolean(false) => 2,
            Self::I32(_) => 5,
            Self::I64(_) => 6,
            Self::Text(_) => 8,
            Self::List(_) => 9,
            Self::Struct(_) => 12,
        }
    }

    pub fn push_to(&self, bytes: &mut Vec<u8>) {
        match self {
            // A boolean field has its value in its type.
            Self::Boolean(_) => {}
            Self::I32(value) => Self::I64((*value).into()).push_to(bytes),
            Self::I64(value) => push_varint((value << 1 ^ value >> 63).cast_unsigned(), bytes),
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
                    bytes.push((id - std::mem::replace(&mut last, *id)) << 4 | value.code());
                    value.push_to(bytes);
                }
                bytes.push(0);
            }
        }
    }
}
