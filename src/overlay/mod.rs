//! Jobs on whole layers of features: overlay, join, dissolve, clip, split, polygonize, repair and offset.
//!
//! Each job but the join builds one exact [arrangement](crate::arrangement) of its input, picks faces and edges
//! of it by a rule, and [rounds](crate::region::Rounding) their boundaries to floats as its last step.
//! To go on computing with an exact result, use [`Region`](crate::Region) instead.
//!
//! ```
//! use toleft::overlay::{Features, How};
//! use toleft::topology::Geometry;
//!
//! let square = |x: f64| {
//!     let ring = [[x, 0.0], [x + 2.0, 0.0], [x + 2.0, 2.0], [x, 2.0], [x, 0.0]];
//!     Geometry::Polygons(vec![vec![ring.into_iter().collect()]])
//! };
//! let (parcels, zones) = ([square(0.0), square(2.0)], [square(1.5)]);
//! let result = Features::new(&parcels).overlay(&zones, How::Intersection)?;
//! let rows: Vec<_> = result.rows().iter().map(|row| (row.sources()[0], row.other(), row.area())).collect();
//! assert_eq!(rows, [(0, Some(0), 1.0), (1, Some(0), 3.0)]);
//! # Ok::<(), toleft::region::RegionError>(())
//! ```
//!
//! # The area of a feature
//! It is the union of the feature's polygons. A polygon is its shell less its holes, and a ring
//! holds every point that it winds around, whichever way. A hole that has no area in common with
//! its shell is an area of its own, and a ring that is open is closed by a segment. So an invalid
//! polygon is no error; [`Rows::invalid`] lists them. [`Features::fill`] chooses another reading.
//!
//! The entities of a drawing are only curves. [`Drawing`] assembles them into such features.

mod areas;
mod coverage;
mod cutting;
mod drawing;
mod features;
mod offsets;
pub(crate) mod order;
mod pairs;
mod rows;

pub use drawing::{Assembled, Drawing, OpenChain};
pub use features::Features;
pub use pairs::How;
pub use rows::{Row, Rows};
