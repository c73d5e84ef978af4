//! The codes of Parquet that its reader and its writer share, as `parquet.thrift` names them.

/// A file starts and ends with these bytes.
pub const MAGIC: &[u8] = b"PAR1";

/// The types of Thrift's compact protocol.
pub mod wire {
    pub const TRUE: u8 = 1;
    pub const FALSE: u8 = 2;
    pub const BYTE: u8 = 3;
    pub const I16: u8 = 4;
    pub const I32: u8 = 5;
    pub const I64: u8 = 6;
    pub const DOUBLE: u8 = 7;
    pub const BINARY: u8 = 8;
    pub const LIST: u8 = 9;
    pub const SET: u8 = 10;
    pub const STRUCT: u8 = 12;
}

/// How the values of a column are stored.
pub mod physical {
    pub const BOOLEAN: i64 = 0;
    pub const INT32: i64 = 1;
    pub const INT64: i64 = 2;
    pub const INT96: i64 = 3;
    pub const FLOAT: i64 = 4;
    pub const DOUBLE: i64 = 5;
    pub const BYTE_ARRAY: i64 = 6;
    pub const FIXED_LEN_BYTE_ARRAY: i64 = 7;
}

/// What the values of a column mean.
pub mod logical {
    pub const STRING: i64 = 1;
    pub const ENUM: i64 = 4;
    pub const DECIMAL: i64 = 5;
    pub const DATE: i64 = 6;
    pub const TIME: i64 = 7;
    pub const TIMESTAMP: i64 = 8;
    pub const INTEGER: i64 = 10;
    pub const JSON: i64 = 12;
    pub const UUID: i64 = 14;
    pub const FLOAT16: i64 = 15;
    pub const GEOMETRY: i64 = 17;
    pub const GEOGRAPHY: i64 = 18;
}

/// The same, as older programs write and read it.
pub mod converted {
    pub const UTF8: i64 = 0;
    pub const ENUM: i64 = 4;
    pub const DECIMAL: i64 = 5;
    pub const DATE: i64 = 6;
    pub const TIME_MILLIS: i64 = 7;
    pub const TIME_MICROS: i64 = 8;
    pub const TIMESTAMP_MILLIS: i64 = 9;
    pub const TIMESTAMP_MICROS: i64 = 10;
    pub const UINT_8: i64 = 11;
    pub const UINT_64: i64 = 14;
    pub const JSON: i64 = 19;
}

/// What a time or an instant counts, if not nanoseconds.
pub mod time_unit {
    pub const MILLIS: i64 = 1;
    pub const MICROS: i64 = 2;
}

/// How many values a field has, if not exactly one.
pub mod repetition {
    pub const OPTIONAL: i64 = 1;
    pub const REPEATED: i64 = 2;
}

/// The kinds of page.
pub mod page {
    pub const DATA_PAGE: i64 = 0;
    pub const DICTIONARY_PAGE: i64 = 2;
    pub const DATA_PAGE_V2: i64 = 3;
}

/// The encodings of levels and of values.
pub mod encoding {
    pub const PLAIN: i64 = 0;
    pub const PLAIN_DICTIONARY: i64 = 2;
    pub const RLE: i64 = 3;
    pub const DELTA_BINARY_PACKED: i64 = 5;
    pub const DELTA_LENGTH_BYTE_ARRAY: i64 = 6;
    pub const DELTA_BYTE_ARRAY: i64 = 7;
    pub const RLE_DICTIONARY: i64 = 8;
    pub const BYTE_STREAM_SPLIT: i64 = 9;
}

/// The compression of pages.
pub mod codec {
    pub const UNCOMPRESSED: i64 = 0;
    pub const SNAPPY: i64 = 1;
    pub const GZIP: i64 = 2;
    pub const BROTLI: i64 = 4;
    pub const LZ4: i64 = 5;
    pub const ZSTD: i64 = 6;
    pub const LZ4_RAW: i64 = 7;
}
