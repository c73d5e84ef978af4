//! Drawings: one curve for each entity that is drawn, after copies are expanded.

pub mod dxf;
mod flattener;
mod placement;
mod spans;
pub mod svg;

/// The most entities and vertices that blocks or `use` may add to a drawing. An exactly placed arc
/// takes nearly 2 KB.
const MOST_COPIES: usize = 5_000_000;
