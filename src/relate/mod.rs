//! How two geometries lie to each other: the DE-9IM matrix, and the predicates that are named for it.
//!
//! | To ask | Use |
//! |---|---|
//! | how two geometries lie | [`Matrix::of`] |
//! | whether one contains, touches or crosses the other | [`Predicate`] |
//! | the same of one geometry and many points or small geometries | [`Prepared`] |
//! | the same of two layers | [`Features::join`](crate::overlay::Features::join) |
//!
//! ```
//! use toleft::relate::{Matrix, Predicate};
//! use toleft::topology::Geometry;
//! use toleft::{Circle, Curve};
//!
//! let disc = Geometry::Polygons(vec![vec![Curve::from(Circle::new([0.0, 0.0], 5.0)?).into()]]);
//! let tangent = Geometry::Lines(vec![[[7.0, 1.0], [-1.0, 7.0]].into_iter().collect()]);
//! let matrix = Matrix::of(&disc, &tangent)?;
//! assert_eq!(matrix.to_string(), "FF20F1102");
//! assert!(Predicate::Touches.holds(matrix));
//! # Ok::<(), toleft::Error>(())
//! ```
//!
//! # Interior and boundary
//! A geometry is the union of its [area](crate::overlay#the-area-of-a-feature), its lines and its
//! points. The area comes first: a line or a point in it, or on its boundary, adds nothing there.
//! Elsewhere the boundary is each point at which an odd number of lines end, which is OGC's Mod-2
//! rule. So a closed line has none, and nor has a point.

// Each cell of the arrangement of some geometries is wholly in the interior, the boundary or the
// exterior of each. `cells` tells which, and a matrix is then a matter of counting cells.
mod batches;
mod candidates;
mod cells;
mod join;
mod layers;
mod matrix;
mod predicate;
mod prepared;
mod raster;

pub(crate) use join::join;
pub use join::{Pair, Pairs};
pub use matrix::Matrix;
pub use predicate::{Pattern, Predicate};
pub use prepared::Prepared;
