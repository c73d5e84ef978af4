//! An exact geometry kernel.
//!
//! Every decision is the one that infinite precision gives, for all finite `f64` input. Every
//! constructed coordinate is the exact value rounded once. The answer is the same, bit for bit,
//! on any strategy, thread count and processor.
//!
//! ```
//! use toleft::{Kind, Point, Segment};
//!
//! let segments = [
//!     Segment::new([0.0, 0.0], [1.0, 1.0])?,
//!     Segment::new([0.0, 1.0], [0.5, 0.0])?,
//!     Segment::new([1.0, 1.0], [2.0, 0.0])?,
//! ];
//! let found = toleft::intersections(&segments);
//! let rows: Vec<_> = found.points().map(|row| (row.kind(), row.point())).collect();
//! let third = 1.0 / 3.0;
//! assert_eq!(rows, [(Kind::Cross, Point::new(third, third)), (Kind::End, Point::new(1.0, 1.0))]);
//! # Ok::<(), toleft::Error>(())
//! ```
//!
//! | To ask | Use |
//! |---|---|
//! | which side, or inside which circle | [`to_left`], [`orient2d`], [`incircle`], [`orient3d`], [`insphere`]; for many at once, [`batch`] |
//! | where two shapes meet | [`Intersect`] |
//! | the parts of a curve, places along it, tangents and fillets | [`Curve::legs`], [`Leg`] |
//! | closest points, distances and penetration, in the plane and in space | [`Convex`] |
//! | where a ray goes | [`Ray::cast`], [`Ray3::cast`], [`Triangle3::hit`] |
//! | the same among many shapes | [`Bvh`], [`TriangleMesh`], [`KdTree`], [`Octree`], [`PreparedPolygon`] |
//! | exact sums, lengths and directions | [`vector`] |
//! | whether filled circles and ellipses overlap, and how to part them | [`Relate`], [`Collide`] |
//! | the real roots of a polynomial | [`algebra`] |
//! | where another kernel, or plain `f64`, goes wrong | [`audit`] |
//! | where any of many curves meet | [`intersections`], or [`Search`] for two layers, a window, streaming and more |
//! | for unions, intersections and differences of areas, with arcs | [`Region`], and [`region`] for options |
//! | whether one geometry contains, touches or crosses another; which points it holds | [`relate`] |
//! | for an overlay, a join, a dissolve or a clip of whole layers | [`overlay`] |
//! | into which faces curves divide the plane | [`arrangement`] |
//! | whether a map, a drawing or a mesh is sound; contacts within a tolerance; noding | [`topology`] |
//! | for the triangles of points or polygons; a mesh of good angles; a terrain | [`delaunay`] |
//!
//! # Features
//! None changes a type or an answer.
//! - `parallel`: searches and batches of queries run on all cores.
//! - `gmp`: big integers come from GMP, which is LGPL and needs a C toolchain.
//! - `geo-types`: points convert with `From`, and any geometry to a [`Curve`] with `TryFrom`.
//! - `mint`: points and vectors convert with `From`, for nalgebra, glam and the like.
//! - `serde`: shapes are stored exactly, and checked again when they are read.

pub mod algebra;
pub mod arrangement;
pub mod audit;
mod convex;
pub mod delaunay;
mod error;
mod index;
mod interop;
mod number;
pub mod overlay;
mod pieces;
mod planar;
mod point;
mod predicates;
pub mod region;
pub mod relate;
mod search;
mod simd;
mod snap;
mod solid;
pub mod topology;
mod util;
pub mod vector;

#[cfg(test)]
extern crate self as toleft;
#[cfg(test)]
#[path = "../tests/support/mod.rs"]
mod support;

pub use convex::{
    Approach, Convex, ConvexIntersection, Passage, Penetration, PlaneSide, Position,
    SphereIntersection, TriangleHit, TrianglePart,
};
pub use error::Error;
pub use index::{Bvh, KdTree, Octree, OctreeKey, PreparedPolygon, TriangleMesh};
pub use number::{Rational, Sign};
pub use planar::{
    Aabb, Affine, Angle, Arc, Circle, Collide, Collision, ConicIntersection, ConvexPolygon, Curve,
    Disc, Ellipse, ExactPoint, Fillet, Intersect, Leg, Line, LinearIntersection, Parameter, Path,
    Pen, Polygon, Polyline, Ray, Rectangle, Relate, Relation, Segment, Shape, Stretch, Triangle,
};
pub use point::{Location, Point, Point3};
pub use predicates::{batch, incircle, insphere, orient2d, orient3d, to_left};
pub use region::{Fill, Region};
pub use search::{
    Cancel, Cancelled, CurveId, IntersectionPoint, Intersections, Kind, Layer, Overlap, Progress,
    Search, Statistics, Strategy, SweepStep, intersections,
};
pub use solid::{
    Aabb3, Ball, ConvexPolyhedron, Cuboid, Line3, Plane, Ray3, Segment3, Sphere, Triangle3,
};

/// What the bindings share with the library. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::overlay::order::in_canonical_order;
    pub use crate::util::threads::{map_on_threads, with_thread_limit};
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/guide/rust.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../docs/reference/regions.md")]
struct Regions;

#[cfg(all(doctest, feature = "geo-types"))]
#[doc = include_str!("../docs/reference/rust.md")]
struct Features;
