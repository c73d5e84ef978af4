//! A file or standard input, as UTF-8 text.

use super::Words;
use anyhow::{Context, Result, anyhow};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

pub struct Source {
    path: PathBuf,
    /// What was read ahead to tell the format.
    ahead: Vec<u8>,
    rest: BufReader<Box<dyn Read>>,
}

/// Whether the path stands for a standard stream.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// An error in the form that editors jump to. Lines and columns count from 1.
pub fn located(file: &str, line: usize, column: usize, cause: impl Display) -> anyhow::Error {
    anyhow!("{file}:{line}:{column}: {cause}")
}

impl Source {
    /// A byte order mark is dropped, and if it says UTF-16, the text is converted.
    pub fn open(path: &Path) -> Result<Self> {
        let bytes: Box<dyn Read> = if is_dash(path) {
            Box::new(std::io::stdin())
        } else {
            Box::new(File::open(path).with_context(|| path.display().to_string())?)
        };
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let rest = BufReader::with_capacity(1 << 16, Box::new(text) as Box<dyn Read>);
        Ok(Self { path: path.into(), ahead: Vec::new(), rest })
    }

    pub fn is_standard_input(&self) -> bool {
        is_dash(&self.path)
    }

    pub fn name(&self) -> String {
        if self.is_standard_input() { "<stdin>".into() } else { self.path.display().to_string() }
    }

    /// In lower case; empty if there is none.
    pub fn extension(&self) -> String {
        self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// Looks ahead, without consuming anything.
    pub fn first_visible_byte(&mut self) -> Result<Option<u8>> {
        let name = self.name();
        for byte in self.rest.by_ref().bytes() {
            let byte = byte.with_context(|| name.clone())?;
            self.ahead.push(byte);
            if !byte.is_ascii_whitespace() {
                return Ok(Some(byte));
            }
        }
        Ok(None)
    }

    pub fn into_bytes(mut self) -> Result<Vec<u8>> {
        self.rest.read_to_end(&mut self.ahead).with_context(|| self.name())?;
        Ok(self.ahead)
    }

    /// Visits each line that has a word before any `#`. Lines end in LF, CRLF or CR.
    pub fn for_each_line(self, mut visit: impl FnMut(Words<'_>) -> Result<()>) -> Result<()> {
        let name = self.name();
        let mut reader = Cursor::new(self.ahead).chain(self.rest);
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
