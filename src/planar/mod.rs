//! Shapes in the plane, and how two of them meet.
//!
//! Each folder imports only from those before it in this table, and from the small types beside it.
//!
//! | Folder | Holds |
//! |---|---|
//! | `exact` | lines, conics and their common points; [`Subcurve`], a directed part of a line or a conic; the x-monotone pieces that a search uses |
//! | `measure` | a subcurve's angles, length, parameters and closest point |
//! | `rounding` | a subcurve as floats, as chords, or as circular arcs |
//! | `shape` | the public shapes, which keep the numbers that they were given |
//! | `curve` | [`Curve`], which is any of them; its chains and its legs |
//! | `intersect` | where two shapes meet |
//! | `ellipse_pair` | how two filled ellipses lie, and how to part them |
//! | `sketch` | extensions, tangents and fillets |

mod aabb;
mod affine;
mod angle;
mod axis;
mod curve;
mod ellipse_pair;
mod end;
pub(crate) mod exact;
pub(crate) mod geometry;
mod intersect;
mod measure;
mod rounding;
pub(crate) mod shape;
mod sketch;
#[cfg(test)]
mod tests;
mod tolerance;

pub use aabb::Aabb;
pub use affine::Affine;
pub(crate) use affine::Map;
pub use angle::Angle;
pub(crate) use axis::Axis;
#[cfg(feature = "serde")]
pub(crate) use curve::Unbounded;
pub(crate) use curve::View;
pub use curve::along::Parameter;
pub(crate) use curve::chains::{Chain, Run};
pub use curve::draw::Pen;
pub use curve::leg::Leg;
pub(crate) use curve::outline::{Contour, ContourKind, Outline};
pub use curve::{Curve, Shape};
pub use ellipse_pair::collision::{Collide, Collision};
pub use ellipse_pair::relate::{Relate, Relation};
pub(crate) use end::End;
pub(crate) use exact::conic;
pub(crate) use exact::float_segment::{FloatSegment, Meet, crossing};
pub(crate) use exact::image::{MappedPolyline, MappedSegment};
pub(crate) use exact::line::SupportLine;
pub(crate) use exact::linear::{LinearPiece, Tip};
pub use exact::point::ExactPoint;
pub(crate) use exact::subcurve::{Subcurve, Support, Turn};
pub use geometry::Geometry;
pub use intersect::conic::ConicIntersection;
pub use intersect::linear::{Intersect, LinearIntersection};
pub use intersect::stretch::Stretch;
pub(crate) use measure::{FloatArc, apart, between, cross, dot, largest, rounded_direction};
pub(crate) use rounding::{ControlTriangle, LONGEST_SWEEP, offset};
pub use shape::arc::Arc;
pub use shape::disc::Disc;
pub(crate) use shape::disc::round_shape;
pub use shape::path::Path;
pub(crate) use shape::polygon::UpwardRay;
pub use shape::polygon::{ConvexPolygon, Polygon, Triangle};
pub use shape::rectangle::Rectangle;
pub use shape::round::{Circle, Ellipse};
pub use shape::straight::{Line, Polyline, Ray, Segment};
pub use sketch::fillet::Fillet;
pub use tolerance::Tolerance;
