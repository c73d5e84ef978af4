//! Offsets: the points within a distance of an area, a line or a point.
//!
//! Each leg sweeps a *band* as it moves to its right by the distance, and each convex corner sweeps
//! a *wedge*. The offset is the area together with all bands and wedges. To shrink an area, its
//! outside is grown. The sides that neighbouring bands and wedges share cancel, and what is left is
//! the *raw contour*, which winds around a point once for each of them that covers it.
//!
//! A unit normal is irrational, so the raw contour is made of floats. It closes bit for bit, and
//! where it crosses itself is then decided exactly.
//!
//! | Step | File |
//! |---|---|
//! | round the input to segments and arcs with bulges, and scale it to a size of about one | `floats`, `scale` |
//! | draw the raw contours | `raw` |
//! | if the offset holds the round one, drop what is surely nearer to the input than the distance | `prune` |
//! | arrange the rest exactly, and tell which faces are covered | `faces`, `miters` |
//! | if rounding has left a speck, start again with a distance that is a hair longer | `specks` |

mod builder;
mod faces;
mod floats;
mod miters;
mod nearest;
mod parallel;
mod prune;
mod raw;
mod scale;
mod span;
mod specks;
mod style;
mod subject;

pub use builder::Offset;
pub use style::{Cap, Join, OffsetStyle, Side};
pub(crate) use subject::Subject;
