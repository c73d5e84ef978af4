//! Limits that keep a small drawing from expanding without bound through its blocks or `use`.

use crate::error::{Result, ensure, limit};

/// The most entities and vertices that blocks or `use` may add to a drawing. An exactly placed arc
/// takes over 2 KB. The limit is lower under a fuzzer, which would spend its time on large arrays.
#[allow(unexpected_cfgs, reason = "cargo fuzz sets it")]
pub const MAX_COPIES: usize = if cfg!(fuzzing) { 1000 } else { 5_000_000 };

/// Each copy of an entity may be parsed again, so this many bytes of its data count as one vertex.
pub const BYTES_PER_VERTEX: usize = 256;

/// The longest layer name, and the longest path of references in a label.
const MAX_NAME_BYTES: usize = 4096;

/// The limit on all labels together. Each label repeats the path of references that leads to it.
const MAX_LABEL_BYTES: usize = 128 << 20;

pub fn check_name(what: &str, bytes: usize) -> Result<()> {
    ensure!(bytes <= MAX_NAME_BYTES, limit!("{what} may have at most {MAX_NAME_BYTES} bytes"));
    Ok(())
}

/// Counts the entities and vertices that references add to a drawing.
#[derive(Default)]
pub struct CopyCount(usize);

impl CopyCount {
    /// `cause` and `things` are the format's words for what makes copies, and for what is copied.
    pub fn add(&mut self, count: usize, cause: &str, things: &str) -> Result<()> {
        self.0 = self.0.saturating_add(count);
        ensure!(
            self.0 <= MAX_COPIES,
            limit!("{cause} may expand to at most {MAX_COPIES} {things} and vertices")
        );
        Ok(())
    }
}

/// Counts the bytes of the labels and attributes that are kept of a drawing.
#[derive(Default)]
pub struct LabelBytes(usize);

impl LabelBytes {
    pub fn add(&mut self, bytes: usize) -> Result<()> {
        self.0 += bytes;
        ensure!(
            self.0 <= MAX_LABEL_BYTES,
            limit!("labels may take at most {MAX_LABEL_BYTES} bytes in all")
        );
        Ok(())
    }
}
