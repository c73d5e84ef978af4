//! Drawings: one curve for each entity that is drawn, after copies are expanded.

pub mod dxf;
mod flattener;
mod placement;
mod spans;
pub mod svg;

use anyhow::{Result, ensure};

/// The most entities and vertices that blocks or `use` may add to a drawing. An exactly placed arc
/// takes over 2 KB. A fuzzer would spend all its time on large arrays.
#[allow(unexpected_cfgs, reason = "cargo fuzz sets it")]
const MOST_COPIES: usize = if cfg!(fuzzing) { 1000 } else { 5_000_000 };

/// A copy is read again, so this many bytes of its other data count as a vertex.
const BYTES_PER_VERTEX: usize = 256;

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

/// What may bring a drawing within [`MOST_COPIES`].
fn remedy(splines: &flattener::Flattener) -> &'static str {
    if splines.segments() == 0 {
        ""
    } else {
        "; a spline counts as its segments, unless --spline-tolerance is given"
    }
}
