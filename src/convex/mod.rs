//! Queries on any two convex shapes, of the plane or of space.
//!
//! Every shape is described as one [`Figure`], with the plane at z = 0, and each query is written
//! once over those: [`gjk`] for distances, [`sat`] for penetration, and [`clip`] for what two have
//! in common. [`quick`] and [`triangle`] are shortcuts for the pairs that are asked about most.

mod body;
mod cast;
mod clip;
mod common;
mod figure;
mod gjk;
mod pairs;
mod query;
mod quick;
mod sat;
mod sphere;
mod triangle;
mod triangle_pair;

pub use cast::Passage;
pub(crate) use cast::{entry_bounds, exact_entry, passage};
pub use common::ConvexIntersection;
pub(crate) use common::meet_beyond;
pub use figure::{Figure, Position};
pub(crate) use gjk::{distance_bounds, exact_distance};
pub use query::{Convex, PlaneSide};
pub(crate) use quick::{Probe, intersects};
pub use sat::Penetration;
pub use sphere::SphereIntersection;
pub use triangle::{Approach, TriangleHit, TrianglePart};
pub(crate) use triangle_pair::Facet;
