//! The public shapes. Each keeps the numbers that it was given.

pub(crate) mod arc;
pub(crate) mod disc;
pub(crate) mod path;
pub(crate) mod polygon;
pub(crate) mod rectangle;
pub(crate) mod round;
pub(crate) mod straight;
