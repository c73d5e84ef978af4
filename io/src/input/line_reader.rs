//! Streams a file or standard input, line by line.

use super::file::name_of;
use super::{Input, Words, is_dash};
use crate::data::{Note, Notes};
use crate::error::{Cause, Error, Result, limit, located};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

/// A line is held in memory, and a stream may never end one. This allows some 3 million vertices.
const MAX_LINE_BYTES: usize = 128 << 20;

/// The lines of a text file, without their `#` comments.
pub struct LineReader {
    name: String,
    text: BufReader<Box<dyn Read>>,
}

impl LineReader {
    /// The path `-` stands for standard input.
    pub fn open(path: &Path) -> Result<Self> {
        let name = name_of(path);
        let bytes: Box<dyn Read> = if is_dash(path) {
            Box::new(std::io::stdin())
        } else {
            Box::new(File::open(path).map_err(|cause| cause.at(&name, None))?)
        };
        Ok(Self::decoding(name, bytes))
    }

    /// For a file that is in memory already.
    pub(crate) fn of(input: Input) -> Self {
        Self::decoding(input.name, Box::new(Cursor::new(input.bytes)))
    }

    /// A byte order mark is dropped, and if it says UTF-16, the text is converted.
    fn decoding(name: String, bytes: Box<dyn Read>) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let text = BufReader::with_capacity(1 << 16, Box::new(text) as Box<dyn Read>);
        Self { name, text }
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Visits each line that has a word before any `#`. Lines end in LF, CRLF or CR.
    pub fn visit_lines<E: From<Error>>(
        mut self,
        mut visit: impl FnMut(Words<'_>) -> Result<(), E>,
    ) -> Result<Notes, E> {
        let (name, mut bytes, mut number, mut last_end) = (self.name.clone(), Vec::new(), 0, None);
        loop {
            let end = self.read_line(&mut bytes).map_err(|cause| cause.at(&name, None))?;
            if std::mem::replace(&mut last_end, end) == Some(b'\r')
                && end == Some(b'\n')
                && bytes.is_empty()
            {
                continue;
            }
            number += 1;
            if bytes.len() > MAX_LINE_BYTES {
                let cause = limit!("a line may have at most {} MiB", MAX_LINE_BYTES >> 20);
                return Err(located(&name, number, 1, cause).into());
            }
            // A stray byte in a comment does no harm, and elsewhere it is no number or keyword.
            let line =
                str::from_utf8(&bytes).map_or_else(|_| String::from_utf8_lossy(&bytes), Into::into);
            let line = line.split_once('#').map_or(&*line, |(before, _)| before);
            if !line.trim_start().is_empty() {
                visit(Words::new(&name, number, line))?;
            }
            if end.is_none() {
                let mut notes = Notes::default();
                notes.add(Note::NoFinalLineEnd, usize::from(!bytes.is_empty()));
                return Ok(notes);
            }
        }
    }

    /// Returns the byte that ends the line. There is none at the file's end, or past the limit.
    fn read_line(&mut self, line: &mut Vec<u8>) -> std::io::Result<Option<u8>> {
        line.clear();
        loop {
            let buffer = self.text.fill_buf()?;
            let length = memchr::memchr2(b'\n', b'\r', buffer).unwrap_or(buffer.len());
            let end = buffer.get(length).copied();
            line.extend_from_slice(&buffer[..length]);
            self.text.consume(length + usize::from(end.is_some()));
            if end.is_some() || length == 0 || line.len() > MAX_LINE_BYTES {
                return Ok(end);
            }
        }
    }
}
