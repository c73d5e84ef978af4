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
