//! A file or standard input, as UTF-8 text.

use super::message::located;
use super::text::UNENDED;
use super::{Counts, Words};
use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

/// A line is held whole, and a stream need not end. This is some 3 million vertices.
const MOST_LINE_BYTES: usize = 128 << 20;

pub struct Source {
    path: PathBuf,
    text: BufReader<Box<dyn Read>>,
}

/// Whether the path stands for a standard stream.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes: Box<dyn Read> = if is_dash(path) {
            Box::new(std::io::stdin())
        } else {
            Box::new(File::open(path).with_context(|| path.display().to_string())?)
        };
        Ok(Self::decoding(path, bytes))
    }

    /// For a file that has been read already.
    pub(super) fn of(path: &Path, bytes: Vec<u8>) -> Self {
        Self::decoding(path, Box::new(Cursor::new(bytes)))
    }

    /// A byte order mark is dropped, and if it says UTF-16, the text is converted.
    fn decoding(path: &Path, bytes: Box<dyn Read>) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let text = BufReader::with_capacity(1 << 16, Box::new(text) as Box<dyn Read>);
        Self { path: path.into(), text }
    }

    pub fn is_standard_input(&self) -> bool {
        is_dash(&self.path)
    }

    pub fn name(&self) -> String {
        if self.is_standard_input() { "<stdin>".into() } else { self.path.display().to_string() }
    }

    /// Visits each line that has a word before any `#`, and prints any note.
    pub fn for_each_line(self, visit: impl FnMut(Words<'_>) -> Result<()>) -> Result<()> {
        let name = self.name();
        self.visit_lines(visit).map(|notes| notes.print(&name))
    }

    /// Gives the notes. Lines end in LF, CRLF or CR.
    pub(super) fn visit_lines(
        mut self,
        mut visit: impl FnMut(Words<'_>) -> Result<()>,
    ) -> Result<Counts> {
        let (name, mut bytes, mut number, mut last_end) = (self.name(), Vec::new(), 0, None);
        loop {
            let end = self.read_line(&mut bytes).with_context(|| name.clone())?;
            if std::mem::replace(&mut last_end, end) == Some(b'\r')
                && end == Some(b'\n')
                && bytes.is_empty()
            {
                continue;
            }
            number += 1;
            ensure!(
                bytes.len() <= MOST_LINE_BYTES,
                located(
                    &name,
                    number,
                    1,
                    format!("a line may have at most {} MiB", MOST_LINE_BYTES >> 20)
                )
            );
            // A stray byte in a comment does no harm, and elsewhere it is no number or keyword.
            let line =
                str::from_utf8(&bytes).map_or_else(|_| String::from_utf8_lossy(&bytes), Into::into);
            let line = line.split_once('#').map_or(&*line, |(before, _)| before);
            if !line.trim_start().is_empty() {
                visit(Words::new(&name, number, line))?;
            }
            if end.is_none() {
                let mut notes = Counts::default();
                notes.add(UNENDED, usize::from(!bytes.is_empty()));
                return Ok(notes);
            }
        }
    }

    /// Gives the byte that ends the line. There is none at the file's end, or past the limit.
    fn read_line(&mut self, line: &mut Vec<u8>) -> std::io::Result<Option<u8>> {
        line.clear();
        loop {
            let buffer = self.text.fill_buf()?;
            let length = memchr::memchr2(b'\n', b'\r', buffer).unwrap_or(buffer.len());
            let end = buffer.get(length).copied();
            line.extend_from_slice(&buffer[..length]);
            self.text.consume(length + usize::from(end.is_some()));
            if end.is_some() || length == 0 || line.len() > MOST_LINE_BYTES {
                return Ok(end);
            }
        }
    }
}
