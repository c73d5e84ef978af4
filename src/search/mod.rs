//! All intersections among many curves.
//!
//! Curves are cut into [`pieces`], and the plane into vertical [`slab`]s. In each slab, the
//! [`sweep`] or the [`index`] finds the points and the pieces through each, and [`passes`] says
//! what kind of point it is. Both also link pieces that coincide, from which one last pass makes
//! the [`overlaps`]. [`brute`] is the definition that they must agree with.

pub(crate) mod classify;
mod controls;
mod nesting;
mod options;
pub(crate) mod overlap;
mod pair;
mod parameters;
mod recording;
mod results;
mod run;
mod slab;
pub(crate) mod strategy;
mod survey;
#[cfg(test)]
mod tests;

pub use crate::pieces::kind::Kind;
pub(crate) use crate::pieces::legs::{Course, Leg};
pub use crate::util::cancel::{Cancel, Cancelled};
pub(crate) use crate::util::radix_sort::Sorter;
pub(crate) use crate::util::union_find::UnionFind;
pub(crate) use classify::passes::Place;
pub(crate) use controls::{Controls, search_controls};
pub use options::{Progress, Statistics, Strategy};
pub use recording::SweepStep;
pub use results::{CurveId, IntersectionPoint, Intersections, Layer, Overlap};
pub use run::{Search, intersections};
pub(crate) use strategy::sweep::Sweep;
pub(crate) use survey::{Meeting, Runner, Shared, Survey};
