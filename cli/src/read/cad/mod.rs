//! Drawings: one curve for each entity that is drawn, after copies are expanded.

pub mod dxf;
mod placement;
mod spline;
pub mod svg;

/// The most entities and vertices that blocks or `use` may add to a drawing.
const MOST_COPIES: usize = 20_000_000;
