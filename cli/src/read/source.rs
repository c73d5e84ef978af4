//! A file or standard input, as UTF-8 text.

use super::Words;
use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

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

    /// Visits each line that has a word before any `#`. Lines end in LF, CRLF or CR.
    pub fn for_each_line(self, mut visit: impl FnMut(Words<'_>) -> Result<()>) -> Result<()> {
        let name = self.name();
        let mut reader = self.text;
        let (mut chunk, mut number) = (Vec::new(), 0);
        while reader.read_until(b'\n', &mut chunk).with_context(|| name.clone())? > 0 {
            let lines = chunk.strip_suffix(b"\n").unwrap_or(&chunk);
            let lines = lines.strip_suffix(b"\r").unwrap_or(lines);
            // A stray byte in a comment does no harm, and elsewhere it is no number or keyword.
            let lines =
                str::from_utf8(lines).map_or_else(|_| String::from_utf8_lossy(lines), Into::into);
            for line in lines.split('\r') {
                number += 1;
                let line = line.split_once('#').map_or(line, |(before, _)| before);
                if !line.trim_start().is_empty() {
                    visit(Words::new(&name, number, line))?;
                }
            }
            chunk.clear();
        }
        Ok(())
    }
}
