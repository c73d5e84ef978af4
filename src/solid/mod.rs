//! Shapes in space. Like those of the plane, they keep the numbers that they were given.

mod boxes;
mod hull;
mod linear;
pub(crate) mod plane;
mod round;
mod triangle;

pub use boxes::{Aabb3, Cuboid};
pub use hull::ConvexPolyhedron;
pub(crate) use linear::{Extent, Linear};
pub use linear::{Line3, Ray3, Segment3};
pub use plane::Plane;
pub use round::{Ball, Sphere};
pub use triangle::Triangle3;
pub(crate) use triangle::{are_collinear, normal};
