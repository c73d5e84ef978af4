//! Snap rounding: bending chains of floats through the nodes of a grid, so that they no longer cross.
//!
//! Noding and the rounding of regions both use it. Chains keep their direction and their number.

mod drift;
mod grid;
mod hot_cells;
mod lines;

pub use grid::Grid;
pub(crate) use hot_cells::{Heat, snap};
pub use lines::Collapse;
pub(crate) use lines::Lines;
