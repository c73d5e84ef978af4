//! The types of Parquet's columns, and their values as attributes.

use super::thrift::Value;
use crate::calendar::{NANOSECONDS_PER_DAY, date_text, instant_text, time_text};
use crate::data::{Attribute, FieldType};
use crate::error::{Result, bail};
use crate::parquet::{converted, logical, physical, time_unit};
use crate::print::hex;

/// The Julian day of 1970-01-01.
const UNIX_JULIAN_DAY: i128 = 2_440_588;

/// No two decimals of up to this many digits round to the same float.
const FLOAT_DIGITS: i64 = 15;
/// The most digits of a decimal of 128 bits.
const MAX_DIGITS: i64 = 38;

/// How values are stored.
#[derive(Clone, Copy, PartialEq)]
pub enum Physical {
    Boolean,
    Int32,
    Int64,
    /// The instants of Impala and Spark: nanoseconds, and then a Julian day.
    Int96,
    Float,
    Double,
    Bytes,
    Fixed(usize),
}

/// What values mean. A unit is a number of nanoseconds.
#[derive(Clone, PartialEq)]
pub enum Logical {
    None,
    Text,
    Unsigned,
    Decimal { scale: u32, is_float: bool },
    Date,
    Time { unit: i128 },
    Instant { unit: i128, is_utc: bool },
    Uuid,
    Half,
    Geometry { crs: Option<String>, is_spherical: bool },
}

impl Physical {
    pub fn of(element: &Value<'_>) -> Result<Self> {
        Ok(match (element.field(1).integer(), element.field(2).size("the length of a type")) {
            (Some(physical::BOOLEAN), _) => Self::Boolean,
            (Some(physical::INT32), _) => Self::Int32,
            (Some(physical::INT64), _) => Self::Int64,
            (Some(physical::INT96), _) => Self::Int96,
            (Some(physical::FLOAT), _) => Self::Float,
            (Some(physical::DOUBLE), _) => Self::Double,
            (Some(physical::BYTE_ARRAY), _) => Self::Bytes,
            (Some(physical::FIXED_LEN_BYTE_ARRAY), Ok(length @ 1..)) => Self::Fixed(length),
            _ => bail!("a column has no type of Parquet"),
        })
    }

    /// The bytes of each value once it is decoded. `None` if they vary.
    pub fn width(self) -> Option<usize> {
        Some(match self {
            Self::Boolean => 1,
            Self::Int32 | Self::Float => 4,
            Self::Int64 | Self::Double => 8,
            Self::Int96 => 12,
            Self::Fixed(length) => length,
            Self::Bytes => return None,
        })
    }
}

impl Logical {
    pub fn of(element: &Value<'_>) -> Self {
        let Some((id, details)) = element.field(10).variant() else {
            return Self::converted(element);
        };
        let unit = match details.field(2).variant() {
            Some((time_unit::MILLIS, _)) => 1_000_000,
            Some((time_unit::MICROS, _)) => 1_000,
            _ => 1,
        };
        match id {
            logical::STRING | logical::ENUM | logical::JSON => Self::Text,
            logical::DECIMAL => Self::decimal(details.field(1), details.field(2)),
            logical::DATE => Self::Date,
            logical::TIME => Self::Time { unit },
            logical::TIMESTAMP => {
                Self::Instant { unit, is_utc: details.field(1).integer() == Some(1) }
            }
            logical::INTEGER if details.field(2).integer() == Some(0) => Self::Unsigned,
            logical::UUID => Self::Uuid,
            logical::FLOAT16 => Self::Half,
            logical::GEOMETRY | logical::GEOGRAPHY => Self::Geometry {
                crs: details.field(1).text(),
                is_spherical: id == logical::GEOGRAPHY,
            },
            _ => Self::None,
        }
    }

    /// From the annotation that older writers have instead.
    fn converted(element: &Value<'_>) -> Self {
        match element.field(6).integer() {
            Some(converted::UTF8 | converted::ENUM | converted::JSON) => Self::Text,
            Some(converted::DECIMAL) => Self::decimal(element.field(7), element.field(8)),
            Some(converted::DATE) => Self::Date,
            Some(converted::TIME_MILLIS) => Self::Time { unit: 1_000_000 },
            Some(converted::TIME_MICROS) => Self::Time { unit: 1_000 },
            Some(converted::TIMESTAMP_MILLIS) => Self::Instant { unit: 1_000_000, is_utc: true },
            Some(converted::TIMESTAMP_MICROS) => Self::Instant { unit: 1_000, is_utc: true },
            Some(converted::UINT_8..=converted::UINT_64) => Self::Unsigned,
            _ => Self::None,
        }
    }

    /// A decimal of over 128 bits stays bytes.
    fn decimal(scale: &Value<'_>, precision: &Value<'_>) -> Self {
        match (scale.integer().unwrap_or(0), precision.integer().unwrap_or(0)) {
            (scale @ 0..=MAX_DIGITS, digits @ ..=MAX_DIGITS) => {
                Self::Decimal { scale: scale as u32, is_float: digits <= FLOAT_DIGITS }
            }
            _ => Self::None,
        }
    }
}

pub fn field_type(physical: Physical, logical: &Logical) -> FieldType {
    match (physical, logical) {
        (Physical::Boolean, _) => FieldType::Boolean,
        (Physical::Float | Physical::Double, _) | (_, Logical::Half) => FieldType::Number,
        (Physical::Int96, _) | (_, Logical::Instant { .. }) => FieldType::DateTime,
        (_, Logical::Date) => FieldType::Date,
        (_, Logical::Decimal { scale: 0, .. }) => FieldType::Integer,
        (_, Logical::Decimal { is_float: true, .. }) => FieldType::Number,
        (_, Logical::Text | Logical::Time { .. } | Logical::Uuid | Logical::Decimal { .. }) => {
            FieldType::Text
        }
        (Physical::Int32, Logical::None) => FieldType::Integer32,
        (Physical::Int32 | Physical::Int64, _) => FieldType::Integer,
        _ => FieldType::Binary,
    }
}

/// A number in two's complement, with its most significant byte first.
fn whole_number(bytes: impl Iterator<Item = u8>, is_signed: bool) -> i128 {
    let mut bytes = bytes.peekable();
    let sign = -i128::from(is_signed && bytes.peek().is_some_and(|&first| first >= 0x80));
    bytes.fold(sign, |number, byte| number << 8 | i128::from(byte))
}

fn little_endian(bytes: &[u8], is_signed: bool) -> i128 {
    whole_number(bytes.iter().rev().copied(), is_signed)
}

/// The value of a column of type [`Physical::Double`].
pub fn double(bytes: &[u8]) -> f64 {
    bytes.try_into().map_or(f64::NAN, f64::from_le_bytes)
}

/// `bytes` must have the [width](Physical::width) of the type.
pub fn attribute(physical: Physical, logical: &Logical, bytes: &[u8]) -> Attribute {
    match (physical, logical) {
        (Physical::Boolean, _) => Attribute::Boolean(bytes != [0]),
        (Physical::Double, _) => Attribute::Number(double(bytes)),
        (Physical::Float, _) => {
            // By way of its shortest decimal, so that 0.1 stays 0.1.
            let single = f32::from_bits(little_endian(bytes, false) as u32);
            Attribute::Number(single.to_string().parse().unwrap_or(single.into()))
        }
        (Physical::Int96, _) => {
            let [time, day] = [&bytes[..8], &bytes[8..]].map(|part| little_endian(part, true));
            instant_text((day - UNIX_JULIAN_DAY) * NANOSECONDS_PER_DAY + time, false).into()
        }
        (Physical::Int32 | Physical::Int64, _) => {
            of_number(little_endian(bytes, *logical != Logical::Unsigned), logical)
        }
        (_, Logical::Decimal { .. }) => {
            of_number(whole_number(bytes.iter().copied(), true), logical)
        }
        (_, Logical::Text) => String::from_utf8_lossy(bytes).into_owned().into(),
        (Physical::Fixed(2), Logical::Half) => {
            Attribute::Number(half(little_endian(bytes, false) as i32))
        }
        (Physical::Fixed(16), Logical::Uuid) => {
            let parts = [0..4, 4..6, 6..8, 8..10, 10..16].map(|part| hex(&bytes[part]));
            parts.join("-").to_lowercase().into()
        }
        _ => hex(bytes).into(),
    }
}

fn of_number(number: i128, logical: &Logical) -> Attribute {
    match *logical {
        Logical::Date => date_text(number).into(),
        Logical::Time { unit } => time_text(number * unit).into(),
        Logical::Instant { unit, is_utc } => instant_text(number * unit, is_utc).into(),
        Logical::Decimal { scale: scale @ 1.., is_float } => {
            let (size, one, places) = (number.unsigned_abs(), 10u128.pow(scale), scale as usize);
            let sign = if number < 0 { "-" } else { "" };
            let text = format!("{sign}{}.{:0places$}", size / one, size % one);
            text.parse().ok().filter(|_| is_float).map_or(text.into(), Attribute::Number)
        }
        _ => number.try_into().map_or_else(|_| number.to_string().into(), Attribute::Integer),
    }
}

/// A float of 16 bits: a sign, 5 bits of exponent and 10 of fraction.
fn half(bits: i32) -> f64 {
    let size = match (bits >> 10 & 31, bits & 1023) {
        (31, 0) => f64::INFINITY,
        (31, _) => f64::NAN,
        (0, fraction) => libm::scalbn(fraction.into(), -24),
        (exponent, fraction) => libm::scalbn((1024 + fraction).into(), exponent - 25),
    };
    if bits >> 15 == 1 { -size } else { size }
}
