//! A whole file in memory.

use super::encoding::{likely_encoding, marked_encoding};
use super::{Cursor, Text};
use crate::data::{Dataset, Note};
use crate::error::{Cause, Result};
use encoding_rs::WINDOWS_1252;
use std::io::Read;
use std::path::{Path, PathBuf};

/// Whether the path is `-`, which stands for a standard stream.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call the file at this path.
pub fn name_of(path: &Path) -> String {
    if is_dash(path) { "<stdin>".into() } else { path.display().to_string() }
}

pub struct Input {
    pub name: String,
    /// Empty for bytes that are not in a file.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        let (name, mut bytes) = (name_of(path), Vec::new());
        let read = if is_dash(path) {
            std::io::stdin().read_to_end(&mut bytes).map(|_| bytes)
        } else {
            std::fs::read(path)
        };
        let bytes = read.map_err(|cause| cause.at(&name, None))?;
        Ok(Self { name, path: path.into(), bytes })
    }

    pub fn in_memory(name: &str, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), path: PathBuf::new(), bytes }
    }

    /// Decodes the file, and notes in `data` if its encoding had to be guessed.
    pub fn text(&self, data: &mut Dataset) -> Text<'_> {
        let encoding = marked_encoding(&self.bytes).unwrap_or_else(|| likely_encoding(&self.bytes));
        if encoding == WINDOWS_1252 {
            data.notes.add(Note::NotUtf8, 1);
        }
        Text { name: &self.name, body: encoding.decode_with_bom_removal(&self.bytes).0 }
    }

    pub fn cursor(&self) -> Cursor<'_> {
        Cursor::new(&self.name, &self.bytes)
    }
}
