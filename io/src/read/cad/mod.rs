//! Drawings: one curve for each entity that is drawn, after copies are expanded.

pub mod dxf;
mod flattener;
mod placement;
mod size;
mod spans;
pub mod svg;

use anyhow::{Result, ensure};

/// For a layer's name, and for a label with its path. Each copy has its own.
const MOST_NAME_BYTES: usize = 4096;

fn check_name(what: &str, bytes: usize) -> Result<()> {
    ensure!(bytes <= MOST_NAME_BYTES, "{what} may have at most {MOST_NAME_BYTES} bytes");
    Ok(())
}

/// A path is repeated in the label of everything that it leads to.
const MOST_LABEL_BYTES: usize = 128 << 20;

/// Counts the bytes of a drawing's labels, where they are kept.
#[derive(Default)]
struct LabelBytes(usize);

impl LabelBytes {
    fn add(&mut self, bytes: usize) -> Result<()> {
        self.0 += bytes;
        ensure!(
            self.0 <= MOST_LABEL_BYTES,
            "labels may take at most {MOST_LABEL_BYTES} bytes in all"
        );
        Ok(())
    }
}
