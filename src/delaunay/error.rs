//! Why there is no triangulation.

use super::{Delaunay, Input, cover};
use crate::search::Cancelled;
use std::fmt;

/// Why there is no triangulation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DelaunayError {
    /// The site of this index has a coordinate that is NaN or infinite, or an infinite height.
    NotFinite(usize),
    /// This feature has an arc, and no tolerance was given for its chords.
    Curved(usize),
    /// An arc of this feature would need over 2^20 chords.
    TooManyChords(usize),
    /// This feature has a ray, a line, or a point that is not finite.
    Unbounded(usize),
    /// The sites, with the crossings of constraints, number over 250 million.
    TooManySites,
    /// Features overlap so deeply that the faces' lists of them would have over 2^27 entries.
    TooDeeplyNested,
    /// The least angle is not from 0 to [`Delaunay::GREATEST_MIN_ANGLE`].
    AngleOutOfRange,
    /// The greatest area is not a finite number above zero.
    AreaOutOfRange,
    /// Refinement needs more triangles than [`Delaunay::max_triangles`] allows.
    TooManyTriangles {
        /// The number allowed.
        limit: usize,
    },
    /// It was [cancelled](Delaunay::cancel_with).
    Cancelled,
}

impl From<Cancelled> for DelaunayError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl fmt::Display for DelaunayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFinite(site) => write!(f, "point {site} has a number that is NaN or infinite"),
            Self::Curved(feature) => {
                write!(f, "feature {feature} has an arc, and must be flattened")
            }
            Self::TooManyChords(feature) => {
                write!(
                    f,
                    "an arc of feature {feature} needs too many chords: flatten it less finely"
                )
            }
            Self::Unbounded(feature) => write!(f, "feature {feature} is unbounded or not finite"),
            Self::TooManySites => {
                write!(f, "a triangulation takes at most {} points and crossings", Input::MAX_SITES)
            }
            Self::TooDeeplyNested => write!(
                f,
                "the features overlap too deeply: listing those that cover each face takes over {} entries",
                cover::MOST_ENTRIES
            ),
            Self::AngleOutOfRange => write!(
                f,
                "the least angle must be from 0 to {} degrees",
                Delaunay::GREATEST_MIN_ANGLE
            ),
            Self::AreaOutOfRange => f.write_str("the greatest area must be finite and above zero"),
            Self::TooManyTriangles { limit } => write!(
                f,
                "refinement needs over {limit} triangles: allow a greater area or a smaller angle"
            ),
            Self::Cancelled => Cancelled.fmt(f),
        }
    }
}

impl std::error::Error for DelaunayError {}
