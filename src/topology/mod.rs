//! Checking and mending how curves connect.
//!
//! | To ask | Use |
//! |---|---|
//! | whether polygons are valid, lines simple or noded, contours closed, or a mesh sound | [`Check`] |
//! | where curves come within a tolerance of each other | [`Proximity`], [`near_misses`] |
//! | for gaps closed, duplicates dropped and legs joined into contours | [`Heal`] |
//! | for lines that meet only at their ends, in floats, and their graph | [`Noding`] |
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
pub use noding::{Collapse, Grid, Network, NetworkEdge, NetworkNode, Noding, NodingError};
pub use proximity::{
    Contact, ContactKind, NearMisses, Proximity, near_misses, near_misses_between,
};
pub use split::{Portion, split, split_as_drawn};

use crate::util::runner::runner_controls;
