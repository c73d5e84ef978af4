//! All intersections among many curves.
//!
//! Curves are split into x-monotone [pieces](crate::pieces), and the plane into vertical [`slab`]s.
//! In each slab a [`strategy`] finds the points and the pieces through each, and [`classify`] tells
//! how the curves meet there. The strategy also lists the pairs of pieces that coincide, from which
//! a final step makes each [`overlap`]. [`run`] has these steps in order.
//!
//! `options`, `results` and `parameters` are what a caller chooses and gets. The other files are built
//! on a search: `survey` and `controls` for longer jobs, `pair` for two shapes, `nesting` for rings,
//! and `recording` for pictures of the sweep.

pub(crate) mod classify;
mod controls;
mod nesting;
pub(crate) mod options;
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
pub use crate::util::cancel::{Cancel, Cancelled};
pub(crate) use crate::util::radix_sort::Sorter;
pub(crate) use crate::util::runner::Runner;
pub(crate) use crate::util::union_find::UnionFind;
pub(crate) use classify::passes::Incidence;
pub(crate) use controls::{Controls, search_controls};
pub use options::{Progress, Statistics, Strategy};
pub use recording::SweepStep;
pub use results::{CurveId, IntersectionPoint, Intersections, Layer, Overlap};
pub use run::{Search, intersections};
pub(crate) use strategy::sweep::Sweep;
pub(crate) use survey::{LegOverlap, Meeting, Survey};
