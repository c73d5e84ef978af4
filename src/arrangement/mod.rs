//! The exact arrangement of curves: how they divide the plane into vertices, edges and faces.
//!
//! ```
//! use toleft::arrangement::{Arrangement, Cell};
//! use toleft::{Circle, Curve, Segment};
//!
//! let curves: [Curve; 2] =
//!     [Circle::new([0.0, 0.0], 2.0)?.into(), Segment::new([1.0, -3.0], [1.0, 3.0])?.into()];
//! let arrangement = Arrangement::new(&curves)?;
//! assert_eq!(arrangement.faces().len(), 3); // the outside, and two parts of the disc
//! let Some(Cell::Face(cap)) = arrangement.locate([1.5, 0.0]) else { panic!("it is on no curve") };
//! let sides: Vec<_> = cap.outer_boundary().unwrap().cycle().map(|side| side.sources()).collect();
//! assert!(sides == [[0], [1]] || sides == [[1], [0]]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A **vertex** is a point where curves meet or end. Each closed curve also has one where it
//! starts. An **edge** runs from one vertex to the next, through any number of joints at which
//! nothing else happens. Curves that run together share one edge. Each edge is two **half-edges**,
//! one in each direction, and each half-edge has a **face** on its left.

// It is built in four steps, each in a file: `chains` merges equal segments, `portions` cuts the
// chains at the points that a search finds, `edges` sorts those portions around each vertex, and
// `faces` follows the cycles and attaches the holes, where `nesting` says that they lie.
mod builder;
mod cells;
mod chains;
mod edges;
mod faces;
mod graph;
mod ids;
mod nesting;
mod portions;
mod subdivision;
#[cfg(test)]
mod tests;

pub use builder::{ArrangementError, Builder};
pub use cells::{Cell, Face, HalfEdge, Vertex};
pub(crate) use graph::{Departure, Graph};
pub(crate) use ids::{Direction, FaceId, HalfEdgeId, NONE, UNBOUNDED, VertexId};
pub use subdivision::Arrangement;
pub(crate) use subdivision::Move;
