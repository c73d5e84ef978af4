//! Checking and mending how curves connect.
//!
//! | To ask | Use |
//! |---|---|
//! | whether polygons are valid, lines simple or noded, contours closed, or a mesh sound | [`Check`] |
//! | where curves come within a tolerance of each other | [`Proximity`], [`near_misses`] |
//! | for gaps closed, duplicates dropped and legs joined into contours | [`Heal`] |
//! | for lines that meet only at their ends, in floats | [`Noding`] |
//! | for curves cut at their exact intersections | [`split`] |

mod check;
mod heal;
mod noding;
mod proximity;
mod split;

pub use crate::planar::geometry::Chain;
pub use crate::planar::{Geometry, Tolerance};
pub use check::{Check, Finding, Problem, Rule};
pub use heal::{Change, ChangeKind, Heal, Healed, HealedCurve};
pub use noding::{Collapse, Grid, Network, NetworkEdge, Noding, NodingError};
pub use proximity::{Contact, ContactKind, NearMisses, Proximity, near_misses};
pub use split::{Portion, split, split_as_drawn};

/// Adds the methods `threads` and `cancel_with` to a builder that has a field `runner`.
macro_rules! runner_controls {
    () => {
        /// As [`Search::threads`](crate::Search::threads).
        pub fn threads(mut self, threads: usize) -> Self {
            self.runner.threads = threads;
            self
        }

        /// Lets `cancel` stop the work.
        pub fn cancel_with(mut self, cancel: &$crate::search::Cancel) -> Self {
            self.runner.cancel = cancel.clone();
            self
        }
    };
}
use runner_controls;
