//! The jobs on layers of curves. Those on areas are in `areas`.

pub mod checks;
pub mod noding;
pub mod proximity;
pub mod search;
pub mod triangulation;
