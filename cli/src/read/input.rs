//! A whole file in memory, and a cursor for binary formats.

use super::text::Text;
use super::{Dataset, is_dash};
use anyhow::{Context, Result, anyhow};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::fmt::Display;
use std::io::Read;
use std::path::{Path, PathBuf};

pub struct Input {
    pub name: String,
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// The form of Unicode that the first bytes show, by a byte order mark or by UTF-16's zeros.
pub fn marked_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
        _ => Encoding::for_bom(bytes).map(|(encoding, _)| encoding),
    }
}

/// The encoding for a name such as `UTF-8`, `1251`, `ANSI_1250`, `dos932` or `88591`.
pub fn named_encoding(name: &str) -> Option<&'static Encoding> {
    let number = name.trim().trim_start_matches(|c: char| !c.is_ascii_digit());
    let by_number = || match number.strip_prefix("8859") {
        Some(part) => {
            Encoding::for_label(format!("iso-8859-{}", part.trim_matches(['-', '_'])).as_bytes())
        }
        None => codepage::to_encoding(number.parse().ok()?),
    };
    Encoding::for_label(name.trim().as_bytes()).or_else(by_number)
}

/// For text that names no encoding: UTF-8 if it is valid as that, else Windows-1252.
pub fn likely_encoding(bytes: &[u8]) -> &'static Encoding {
    if Encoding::utf8_valid_up_to(bytes) == bytes.len() { UTF_8 } else { WINDOWS_1252 }
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let name = if is_dash(path) {
            std::io::stdin().read_to_end(&mut bytes).context("<stdin>")?;
            "<stdin>".into()
        } else {
            bytes = std::fs::read(path).with_context(|| path.display().to_string())?;
            path.display().to_string()
        };
        Ok(Self { name, path: path.into(), bytes })
    }

    pub fn text(&self, data: &mut Dataset) -> Text<'_> {
        let encoding = marked_encoding(&self.bytes).unwrap_or_else(|| likely_encoding(&self.bytes));
        if encoding == WINDOWS_1252 {
            data.notes.add("files that are not UTF-8, read as Windows-1252", 1);
        }
        Text { name: &self.name, body: encoding.decode_with_bom_removal(&self.bytes).0 }
    }

    pub fn cursor(&self) -> Cursor<'_> {
        Cursor::new(&self.name, &self.bytes)
    }
}

/// Reads bytes in order, and never past their end.
pub struct Cursor<'a> {
    name: &'a str,
    bytes: &'a [u8],
    pub offset: usize,
    pub is_big_endian: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        Self { name, bytes, offset: 0, is_big_endian: false }
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.offset..]
    }

    pub fn error(&self, cause: impl Display) -> anyhow::Error {
        self.error_at(self.offset, cause)
    }

    pub fn error_at(&self, offset: usize, cause: impl Display) -> anyhow::Error {
        anyhow!("{}: byte {offset}: {cause}", self.name)
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let left = self.rest().len();
        let taken = self.rest().get(..length).ok_or_else(|| {
            self.error(format!("cut short: {length} bytes are needed here, but {left} are left"))
        })?;
        self.offset += length;
        Ok(taken)
    }

    /// A cursor that ends after the next `length` bytes, which this one passes over.
    pub fn section(&mut self, length: usize) -> Result<Self> {
        let offset = self.offset;
        self.take(length)?;
        Ok(Self { bytes: &self.bytes[..self.offset], offset, ..*self })
    }

    /// The next bytes, least significant first.
    pub fn little<const LENGTH: usize>(&mut self) -> Result<[u8; LENGTH]> {
        let mut bytes = [0; LENGTH];
        bytes.copy_from_slice(self.take(LENGTH)?);
        if self.is_big_endian {
            bytes.reverse();
        }
        Ok(bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.little().map(u32::from_le_bytes)
    }

    pub fn f64(&mut self) -> Result<f64> {
        self.little().map(f64::from_le_bytes)
    }

    /// A count of items of at least `size` bytes. It is believed only if they can all be there.
    pub fn count(&mut self, size: usize) -> Result<usize> {
        let (offset, count) = (self.offset, self.u32()? as usize);
        if count > self.rest().len() / size {
            return Err(
                self.error_at(offset, format!("the count {count} is more than there is data for"))
            );
        }
        Ok(count)
    }
}
