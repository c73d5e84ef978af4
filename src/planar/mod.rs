//! Shapes in the plane, and how two of them meet.
//!
//! The public shapes keep the numbers that they were given. Queries see them as pieces that run
//! from left to right: an [`Edge`] between two float points, the more general straight [`Span`],
//! or a [`conic::Part`].

mod aabb;
mod affine;
mod angle;
mod axis;
mod bounds;
mod carrier;
mod collision;
pub(crate) mod conic;
pub(crate) mod crossing;
mod curve;
mod curved;
mod curved_pair;
mod disc;
mod edge;
mod exact_point;
mod filled;
mod lanes;
mod pair;
mod path;
mod pen;
pub(crate) mod rectangle;
mod relate;
mod separation;
mod span;
mod straight;
mod stretch;
#[cfg(test)]
mod tests;
mod transform;

pub use aabb::Aabb;
pub use affine::Affine;
pub(crate) use affine::Map;
pub use angle::Angle;
pub(crate) use axis::Axis;
pub(crate) use carrier::Carrier;
pub use collision::{Collide, Collision};
pub use curve::{Curve, Shape};
pub(crate) use curve::{Unbounded, View};
pub use curved::{Arc, Circle, Ellipse};
pub use curved_pair::ConicIntersection;
pub use disc::Disc;
pub(crate) use disc::round_shape;
pub(crate) use edge::{Edge, Meet};
pub use exact_point::ExactPoint;
pub use filled::{ConvexPolygon, Polygon, Triangle};
pub use pair::{Intersect, LinearIntersection};
pub(crate) use path::Leg;
pub use path::Path;
pub use pen::Pen;
pub use rectangle::Rectangle;
pub use relate::{Relate, Relation};
pub(crate) use span::{Span, Tip};
pub use straight::{Line, Polyline, Ray, Segment};
pub use stretch::Stretch;
