//! Shapes in the plane, and how two of them meet.
//!
//! The public shapes keep the numbers that they were given. Queries see them as pieces that run
//! from left to right: an [`Edge`] between two float points, or the more general [`Span`].

mod aabb;
mod carrier;
pub(crate) mod crossing;
mod curve;
mod edge;
mod exact_point;
mod pair;
mod span;
mod straight;
#[cfg(test)]
mod tests;

pub use aabb::Aabb;
pub(crate) use carrier::Carrier;
pub(crate) use curve::View;
pub use curve::{Curve, Shape};
pub(crate) use edge::{Edge, Meet};
pub(crate) use exact_point::Axis;
pub use exact_point::ExactPoint;
pub use pair::{Intersect, LinearIntersection, Stretch};
pub(crate) use span::{Span, Tip};
pub use straight::{Line, Polyline, Ray, Segment};
