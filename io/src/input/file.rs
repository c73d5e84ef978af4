//! A whole file in memory.

use super::cursor::Cursor;
use super::encoding::{likely_encoding, marked_encoding};
use super::text::Text;
use super::{Dataset, is_dash};
use anyhow::{Context, Result};
use encoding_rs::WINDOWS_1252;
use std::io::Read;
use std::path::{Path, PathBuf};

pub struct Input {
    pub name: String,
    pub path: PathBuf,
    pub bytes: Vec<u8>,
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
