//! The private primitives that every query is answered with.

pub(crate) mod conic;
pub(crate) mod float_segment;
pub(crate) mod image;
pub(crate) mod line;
pub(crate) mod linear;
pub(crate) mod mapped;
pub(crate) mod point;
pub(crate) mod subcurve;
