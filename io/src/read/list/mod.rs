//! Text files that list one curve a line.

pub mod crossroad;
pub mod scene;
