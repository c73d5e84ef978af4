//! All intersections among many curves.
//!
//! Curves are cut into [`pieces`], and the plane into vertical [`slab`]s. In each slab, the
//! [`sweep`] or the [`index`] finds the points and the pieces through each, and [`passes`] says
//! what kind of point it is. Both also link pieces that coincide, from which one last pass makes
//! the [`overlaps`]. [`brute`] is the definition that they must agree with.

mod brute;
mod cache;
mod chords;
mod control;
mod curved;
mod cutting;
mod findings;
mod forest;
mod geometry;
mod index;
mod job;
mod kind;
mod legs;
mod links;
mod meeting;
mod nesting;
mod ordering;
mod overlaps;
mod pair;
mod passes;
mod pieces;
mod recording;
mod results;
mod rows;
mod schedule;
mod search;
mod site;
mod slab;
mod sort;
mod supports;
mod survey;
mod sweep;
#[cfg(test)]
mod tests;
mod threads;

pub use control::{Cancel, Cancelled, Progress, Statistics, Strategy};
pub(crate) use forest::Forest;
pub use kind::Kind;
pub(crate) use legs::{Course, Leg};
pub(crate) use passes::Place;
pub use recording::SweepStep;
pub use results::{CurveId, IntersectionPoint, Intersections, Layer, Overlap};
pub use search::{Search, intersections};
pub(crate) use sort::Sorter;
pub(crate) use survey::{Meeting, Runner, Shared, Survey};
