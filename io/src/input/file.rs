//! A whole file in memory.

use super::{Cursor, Encoding, Text, packed};
use crate::data::{Dataset, Note};
use crate::error::{Cause, Result};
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
        Self { name, path: path.into(), bytes }.unpacked()
    }

    /// With the content of a gzip file in place of that file's bytes.
    pub fn unpacked(self) -> Result<Self> {
        let bytes = packed::gunzip(self.bytes).map_err(|cause| cause.at(&self.name, None))?;
        Ok(Self { bytes, ..self })
    }

    /// In lower case, and without any `.gz` after it.
    pub fn extension(&self) -> String {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let parts = name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.');
        parts.map_or("", |(_, extension)| extension).into()
    }

    pub fn in_memory(name: &str, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), path: PathBuf::new(), bytes }
    }

    /// Decodes a file whose format has no way to declare an encoding.
    pub fn text(&self, data: &mut Dataset) -> Text<'_> {
        self.text_in(None, data)
    }

    /// Decodes the file. A byte order mark overrules both `declared` and the user.
    pub fn text_in(&self, declared: Option<Encoding>, data: &mut Dataset) -> Text<'_> {
        let encoding = Encoding::of_signature(&self.bytes)
            .unwrap_or_else(|| Encoding::choose(&self.bytes, declared, data));
        let (body, is_lossy) = encoding.decode(&self.bytes);
        data.notes.add(Note::Undecodable, is_lossy.into());
        Text { name: &self.name, body }
    }

    pub fn cursor(&self) -> Cursor<'_> {
        Cursor::new(&self.name, &self.bytes)
    }
}
