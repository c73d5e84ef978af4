//! From a file to bytes, text, words and numbers, with errors that know their positions.
//!
//! An [`Input`] is a whole file in memory. A [`Cursor`] reads it as binary, and a [`Text`] as text.
//! A [`LineReader`] streams a file instead, and gives each line as [`Words`].

mod cursor;
mod file;
mod line_reader;
mod numbers;
pub(crate) mod packed;
mod text;
mod words;

pub use crate::data::Encoding;
pub(crate) use cursor::Cursor;
pub(crate) use file::Input;
pub use file::is_dash;
pub use line_reader::LineReader;
pub use numbers::number;
pub(crate) use numbers::{not_finite, plain_number};
pub(crate) use text::{Text, line_ranges};
pub use words::Words;

/// The deepest that geometries, blocks and groups may nest. It keeps recursion within the stack.
pub(crate) const MAX_DEPTH: usize = 64;
