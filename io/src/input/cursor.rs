//! A cursor for binary formats, whose errors name a byte.

use crate::error::{Cause, Error, Position, Result};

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

    pub fn error(&self, cause: impl Cause) -> Error {
        self.error_at(self.offset, cause)
    }

    pub fn error_at(&self, offset: usize, cause: impl Cause) -> Error {
        cause.at(self.name, Some(Position::Byte(offset)))
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let left = self.rest().len();
        let taken = self.rest().get(..length).ok_or_else(|| {
            self.error(format!("cut short: {length} bytes are needed here, but {left} are left"))
        })?;
        self.offset += length;
        Ok(taken)
    }

    /// Splits off the next `length` bytes as a cursor of their own, with the same offsets.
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

    /// Reads a count of items of at least `size` bytes each, and refuses one that the rest of the
    /// data has no room for. A caller may therefore allocate that many items.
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
