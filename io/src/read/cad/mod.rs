//! Drawings. Each entity that is drawn becomes one curve, after references to blocks are expanded.

mod bezier;
#[cfg(feature = "dxf")]
pub mod dxf;
mod flattener;
mod limits;
mod placement;
#[cfg(feature = "svg")]
pub mod svg;
