//! From the pages of a chunk to its entries. Fields go by their ids in `parquet.thrift`.

use super::codecs::unpack;
use super::encodings::{Budget, Decoder, Values, runs, unknown};
use super::footer::{Chunk, Column, Path};
use super::thrift::Value;
use crate::error::{Cause, Result, ensure, quote};
use crate::input::{Cursor, Input};
use crate::parquet::codec::UNCOMPRESSED;
use crate::parquet::encoding::{PLAIN, RLE};
use crate::parquet::page::{DATA_PAGE, DATA_PAGE_V2, DICTIONARY_PAGE};

/// What an entry is taken to cost beside its value, since a run of any length takes a few bytes.
const BYTES_PER_ENTRY: usize = 4;

/// What a chunk holds. A column that is in no list has one entry for each row.
pub struct Entries {
    max_definition: u8,
    repetitions: Vec<u8>,
    definitions: Vec<u8>,
    values: Values,
}

pub struct Entry<'a> {
    /// The depth of the list that it adds an item to, or 0 if it starts a row.
    pub repetition: u8,
    /// How many of the fields on its path that may be absent are there.
    pub definition: u8,
    pub value: Option<&'a [u8]>,
}

impl Entries {
    pub fn iter(&self) -> impl Iterator<Item = Entry<'_>> {
        let mut taken = 0;
        self.repetitions.iter().zip(&self.definitions).map(move |(&repetition, &definition)| {
            let value = self.values.get(taken).filter(|_| definition == self.max_definition);
            taken += usize::from(value.is_some());
            Entry { repetition, definition, value }
        })
    }

    /// Reads a chunk, which must have this many rows.
    pub fn read(
        input: &Input,
        column: &Column,
        chunk: &Chunk,
        rows: usize,
        budget: &mut Budget,
    ) -> Result<Self> {
        let (dictionary, values) = Default::default();
        let decoder = Decoder { physical: column.physical, dictionary, values, budget };
        let (repetitions, definitions) = Default::default();
        let mut reader =
            PageReader { path: &column.path, chunk, decoder, repetitions, definitions };
        let mut start = chunk.start.min(input.bytes.len());
        let read = reader.read_pages(&input.bytes, &mut start, rows);
        let within = format!("in the column {}", quote(&column.name()));
        read.map_err(|cause| input.cursor().error_at(start, cause.within(within)))?;
        let PageReader { repetitions, definitions, decoder: Decoder { values, .. }, .. } = reader;
        Ok(Self { max_definition: column.path.max_definition, repetitions, definitions, values })
    }
}

struct PageReader<'a> {
    path: &'a Path,
    chunk: &'a Chunk,
    decoder: Decoder<'a>,
    repetitions: Vec<u8>,
    definitions: Vec<u8>,
}

impl PageReader<'_> {
    /// `start` is kept at the page that is being read.
    fn read_pages(&mut self, file: &[u8], start: &mut usize, rows: usize) -> Result<()> {
        while self.definitions.len() < self.chunk.entries {
            let mut page = Cursor::new("a page", &file[*start..]);
            let header = Value::read_struct(&mut page)?;
            let packed = page.take(header.field(3).size("the size of a page")?)?;
            // Many chunks could name the same pages, so their packed bytes count as well.
            self.decoder.budget.spend(1, page.offset)?;
            self.read_page(&header, packed)?;
            *start += page.offset;
        }
        let found = self.repetitions.iter().filter(|&&level| level == 0).count();
        ensure!(found == rows, "there are {found} rows, but the group has {rows}");
        ensure!(self.repetitions.first() <= Some(&0), "the first value starts no row");
        Ok(())
    }

    fn read_page(&mut self, header: &Value<'_>, packed: &[u8]) -> Result<()> {
        if let Some(checksum) = header.field(4).integer() {
            let mut crc = flate2::Crc::new();
            crc.update(packed);
            ensure!(crc.sum() == checksum as u32, "a page is damaged: its checksum is wrong");
        }
        let (size, codec) = (header.field(2).size("the size of a page")?, self.chunk.codec);
        self.decoder.budget.spend(1, size)?;
        let mut bytes = Vec::new();
        match header.field(1).integer() {
            Some(DICTIONARY_PAGE) => {
                let count = self.count(header.field(7))?;
                unpack(codec, packed, size, &mut bytes)?;
                let earlier = std::mem::take(&mut self.decoder.values);
                self.decoder.decode(PLAIN, Cursor::new("its values", &bytes), count)?;
                self.decoder.dictionary = std::mem::replace(&mut self.decoder.values, earlier);
                Ok(())
            }
            Some(DATA_PAGE) => {
                let header = header.field(5);
                unpack(codec, packed, size, &mut bytes)?;
                let mut page = Cursor::new("its values", &bytes);
                // Levels that can only be 0 are not stored, and others come after their length.
                let mut levels = |are_stored: bool, encoding: &Value<'_>| match encoding.integer() {
                    _ if !are_stored => page.section(0),
                    Some(RLE) | None => page.count(1).and_then(|length| page.section(length)),
                    Some(other) => Err(unknown(other)),
                };
                let repetitions = levels(!self.path.lists.is_empty(), header.field(4))?;
                let definitions = levels(self.path.max_definition > 0, header.field(3))?;
                self.add(header, header.field(2), [repetitions, definitions, page])
            }
            Some(DATA_PAGE_V2) => {
                // Here the levels come first, and are never compressed.
                let (header, mut page) = (header.field(8), Cursor::new("its levels", packed));
                let repetitions =
                    page.section(header.field(6).size("the length of the levels")?)?;
                let definitions =
                    page.section(header.field(5).size("the length of the levels")?)?;
                let codec = if header.field(7).integer() == Some(0) { UNCOMPRESSED } else { codec };
                unpack(codec, page.rest(), size.saturating_sub(page.offset), &mut bytes)?;
                let values = Cursor::new("its values", &bytes);
                self.add(header, header.field(4), [repetitions, definitions, values])
            }
            _ => Ok(()),
        }
    }

    /// The number of entries that a page's header gives, which is charged to the budget.
    fn count(&mut self, header: &Value<'_>) -> Result<usize> {
        let count = header.field(1).size("the number of a page's values")?;
        self.decoder.budget.spend(count, BYTES_PER_ENTRY).map(|()| count)
    }

    fn add(
        &mut self,
        header: &Value<'_>,
        encoding: &Value<'_>,
        [repetitions, definitions, values]: [Cursor<'_>; 3],
    ) -> Result<()> {
        let (count, first) = (self.count(header)?, self.definitions.len());
        ensure!(count <= self.chunk.entries - first, "a page has more values than its column");
        let max_definition = self.path.max_definition;
        add_levels(repetitions, self.path.lists.len() as u8, count, &mut self.repetitions)?;
        add_levels(definitions, max_definition, count, &mut self.definitions)?;
        let present = self.definitions[first..].iter().filter(|&&level| level == max_definition);
        let encoding = encoding.size("the encoding of a page")? as i64;
        self.decoder.decode(encoding, values, present.count())
    }
}

fn add_levels(mut page: Cursor<'_>, max: u8, count: usize, levels: &mut Vec<u8>) -> Result<()> {
    if max == 0 {
        levels.resize(levels.len() + count, 0);
        return Ok(());
    }
    runs(&mut page, max.ilog2() as usize + 1, count, |level| {
        ensure!(level <= max.into(), "a value is nested deeper than its column");
        levels.push(level as u8);
        Ok(())
    })
}
