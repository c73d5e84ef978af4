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
//! | which side, or inside which circle | [`to_left`], [`orient2d`], [`incircle`], [`orient3d`], [`insphere`] |
//! | where two shapes meet | [`Intersect`] |
//! | whether filled circles and ellipses overlap, and how to part them | [`Relate`], [`Collide`] |
//! | the real roots of a polynomial | [`algebra`] |
//! | where any of many curves meet | [`intersections`], or [`Search`] for two layers, a window, streaming and more |
//!
//! # Features
//! None changes a type or an answer.
//! - `parallel`: searches run on all cores.
//! - `gmp`: big integers come from GMP, which is LGPL and needs a C toolchain.

pub mod algebra;
mod bulk;
mod error;
mod number;
mod planar;
mod point;
mod predicates;
mod simd;

#[cfg(test)]
extern crate self as toleft;
#[cfg(test)]
#[path = "../tests/support/mod.rs"]
mod support;

pub use bulk::{
    Cancel, Cancelled, CurveId, IntersectionPoint, Intersections, Kind, Layer, Overlap, Progress,
    Search, Statistics, Strategy, SweepStep, intersections,
};
pub use error::Error;
pub use number::{Rational, Sign};
pub use planar::{
    Aabb, Affine, Angle, Arc, Circle, Collide, ConicIntersection, Contact, Curve, Ellipse,
    ExactPoint, Intersect, Line, LinearIntersection, Path, Pen, Polyline, Ray, Rectangle, Relate,
    Relation, Segment, Shape, Stretch,
};
pub use point::{Point, Point3};
pub use predicates::{incircle, insphere, orient2d, orient3d, to_left};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
