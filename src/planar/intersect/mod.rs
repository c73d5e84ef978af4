//! Where two shapes meet.

pub(crate) mod conic;
pub(crate) mod linear;
pub(crate) mod stretch;
