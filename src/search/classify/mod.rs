//! From the pieces through a point to its row: which curves meet there, and how.

pub(crate) mod passes;
pub(crate) mod ranks;
pub(crate) mod rows;
