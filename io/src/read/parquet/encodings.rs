//! The encodings of levels and of values. The caller has charged the number of values to the
//! [`Budget`], and no count that a page gives may exceed that number.

use super::thrift::{count, zigzag};
use super::types::Physical;
use crate::error::{Context, Error, ErrorKind, Result, ensure, limit};
use crate::input::Cursor;
use crate::parquet::encoding::{
    BYTE_STREAM_SPLIT, DELTA_BINARY_PACKED, DELTA_BYTE_ARRAY, DELTA_LENGTH_BYTE_ARRAY, PLAIN,
    PLAIN_DICTIONARY, RLE, RLE_DICTIONARY,
};
use std::ops::Range;

/// How many more bytes a file may expand to, by compression, runs and dictionaries together.
pub struct Budget {
    total: usize,
    left: usize,
}

impl Budget {
    pub fn of(total: usize) -> Self {
        Self { total, left: total }
    }

    pub fn spend(&mut self, count: usize, bytes_each: usize) -> Result<()> {
        let left = self.left.checked_sub(count.saturating_mul(bytes_each));
        let excess =
            || limit!("a file of this size may unpack to at most {} MiB", self.total >> 20);
        left.map(|left| self.left = left).ok_or_else(excess)
    }
}

/// Values of any type, each as its bytes. A number is little-endian, and a boolean one byte.
#[derive(Default)]
pub struct Values {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Values {
    pub fn get(&self, index: usize) -> Option<&[u8]> {
        self.range(index).map(|range| &self.bytes[range])
    }

    fn range(&self, index: usize) -> Option<Range<usize>> {
        let end = *self.ends.get(index)?;
        Some(index.checked_sub(1).map_or(0, |before| self.ends[before])..end)
    }

    fn push(&mut self, value: &[u8]) {
        self.bytes.extend_from_slice(value);
        self.ends.push(self.bytes.len());
    }
}

/// The number at this index among numbers of `width` bits, which are packed from the lowest bit.
fn bits_at(packed: &[u8], index: usize, width: usize) -> u64 {
    let first = index * width;
    let bytes = packed[first / 8..(first + width).div_ceil(8)].iter().rev();
    let bits = bytes.fold(0, |bits, &byte| bits << 8 | u128::from(byte));
    (bits >> (first % 8) & ((1 << width) - 1)) as u64
}

/// Visits `left` numbers of `width` bits, which come in runs of equal ones and of packed ones.
pub fn runs(
    page: &mut Cursor<'_>,
    width: usize,
    mut left: usize,
    mut visit: impl FnMut(u64) -> Result<()>,
) -> Result<()> {
    ensure!(width <= 32, "a run has numbers of {width} bits");
    while left > 0 {
        let header = count(page)?;
        let is_packed = header & 1 == 1;
        let length = (header >> 1).saturating_mul(if is_packed { 8 } else { 1 }).min(left);
        let packed = page.take((if is_packed { length * width } else { width }).div_ceil(8))?;
        for index in 0..length {
            visit(bits_at(packed, if is_packed { index } else { 0 }, width))?;
        }
        left -= length;
    }
    Ok(())
}

/// Numbers that are stored as their differences, in blocks of packed miniblocks.
fn deltas(page: &mut Cursor<'_>, wanted: usize) -> Result<Vec<i64>> {
    let (block, miniblocks, total) = (count(page)?, count(page)?, count(page)?);
    let length = block.checked_div(miniblocks).filter(|&length| length > 0 && total == wanted);
    let length = length.context("a block of differences is damaged")?;
    let mut last = zigzag(page)?;
    let mut numbers = vec![last; total.min(1)];
    while numbers.len() < total {
        let least = zigzag(page)?;
        for &width in page.take(miniblocks)? {
            let (width, used) = (usize::from(width), length.min(total - numbers.len()));
            if used == 0 {
                break;
            }
            ensure!(width <= 64, "a difference has {width} bits");
            let packed = page.take(length.saturating_mul(width).div_ceil(8))?;
            numbers.extend((0..used).map(|index| {
                last =
                    last.wrapping_add(least).wrapping_add_unsigned(bits_at(packed, index, width));
                last
            }));
        }
    }
    Ok(numbers)
}

/// The length that a number of 32 bits stands for. A negative one becomes too long for any page.
fn length_of(number: i64) -> usize {
    number as u32 as usize
}

/// Decodes the pages of one chunk.
pub struct Decoder<'a> {
    pub physical: Physical,
    pub dictionary: Values,
    pub values: Values,
    pub budget: &'a mut Budget,
}

impl Decoder<'_> {
    /// Appends `count` values.
    pub fn decode(&mut self, encoding: i64, mut page: Cursor<'_>, count: usize) -> Result<()> {
        let (page, values) = (&mut page, &mut self.values);
        match (encoding, self.physical, self.physical.width()) {
            _ if count == 0 => {}
            (PLAIN, Physical::Boolean, _) => {
                let packed = page.take(count.div_ceil(8))?;
                (0..count).for_each(|index| values.push(&[bits_at(packed, index, 1) as u8]));
            }
            (PLAIN, _, width) => {
                for _ in 0..count {
                    let length = width.map_or_else(|| page.count(1), Ok)?;
                    values.push(page.take(length)?);
                }
            }
            (PLAIN_DICTIONARY | RLE_DICTIONARY, ..) => {
                let [width] = page.little()?;
                runs(page, width.into(), count, |index| {
                    let value = self.dictionary.get(index as usize);
                    let value = value.context("a value is not in the dictionary")?;
                    self.budget.spend(1, value.len()).map(|()| values.push(value))
                })?;
            }
            (RLE, Physical::Boolean, _) => {
                let length = page.count(1)?;
                runs(&mut page.section(length)?, 1, count, |bit| {
                    values.push(&[bit as u8]);
                    Ok(())
                })?;
            }
            (DELTA_BINARY_PACKED, Physical::Int32 | Physical::Int64, Some(width)) => {
                deltas(page, count)?
                    .iter()
                    .for_each(|number| values.push(&number.to_le_bytes()[..width]));
            }
            (DELTA_LENGTH_BYTE_ARRAY, Physical::Bytes, _) => {
                for length in deltas(page, count)? {
                    values.push(page.take(length_of(length))?);
                }
            }
            (DELTA_BYTE_ARRAY, Physical::Bytes | Physical::Fixed(_), width) => {
                let mut value = Vec::new();
                for (kept, added) in deltas(page, count)?.into_iter().zip(deltas(page, count)?) {
                    ensure!(length_of(kept) <= value.len(), "a prefix is longer than its value");
                    value.truncate(length_of(kept));
                    self.budget.spend(1, value.len())?;
                    value.extend(page.take(length_of(added))?);
                    ensure!(
                        width.is_none_or(|own| own == value.len()),
                        "a value has the wrong length"
                    );
                    values.push(&value);
                }
            }
            (BYTE_STREAM_SPLIT, _, Some(width)) => {
                let streams = page.take(count.saturating_mul(width))?;
                for index in 0..count {
                    values.bytes.extend(streams[index..].iter().step_by(count));
                    values.ends.push(values.bytes.len());
                }
            }
            _ => return Err(unknown(encoding)),
        }
        Ok(())
    }
}

pub fn unknown(encoding: i64) -> Error {
    Error::new(ErrorKind::Unsupported, format!("the encoding with the code {encoding} is not read"))
}
