//! Why areas could not be made or rounded.

use crate::search::{Cancelled, CurveId, Layer};
use std::fmt;

/// Why an operation on areas gave no result. How the curves lie is never the cause.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum RegionError {
    /// This feature has a coordinate that is NaN or infinite.
    NotFinite(CurveId),
    /// This feature has a ray or a line, or reaches beyond the range of `f64`.
    Unbounded(CurveId),
    /// The result has arcs, and was not flattened. A grid needs that, as does a type with no arcs.
    Curved,
    /// An arc or an offset cannot be written in floats, as its size is beyond their range.
    OutOfRange,
    /// An arc would need more chords than the 2^20 that are allowed.
    TooManyChords,
    /// An ellipse would need more circular arcs than the 2^20 that are allowed.
    TooManyArcs,
    /// The distance of an offset is NaN or infinite.
    DistanceNotFinite,
    /// The grid is finer than four ulps of the largest coordinate.
    GridTooFine {
        /// The finest spacing that would do.
        finest: f64,
    },
    /// It was cancelled.
    Cancelled,
}

impl RegionError {
    /// The feature that is the cause, if one is.
    pub fn feature(&self) -> Option<CurveId> {
        match *self {
            Self::NotFinite(feature) | Self::Unbounded(feature) => Some(feature),
            _ => None,
        }
    }
}

impl From<Cancelled> for RegionError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl fmt::Display for RegionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(feature) = self.feature() {
            let layer = if feature.layer() == Layer::Second { " of the second layer" } else { "" };
            write!(f, "feature {}{layer} ", feature.index())?;
        }
        match self {
            Self::NotFinite(_) => f.write_str("has a coordinate that is NaN or infinite"),
            Self::Unbounded(_) => {
                f.write_str("is unbounded: it has a ray or a line, or leaves the range of floats")
            }
            Self::Curved => f.write_str("the result has arcs, which must be flattened first"),
            Self::OutOfRange => f.write_str("a part of the result is too large for floats"),
            Self::TooManyChords => {
                f.write_str("an arc needs over a million chords: flatten it less finely")
            }
            Self::TooManyArcs => {
                f.write_str("an ellipse needs over a million arcs: fit it less finely")
            }
            Self::DistanceNotFinite => f.write_str("the distance is NaN or infinite"),
            Self::GridTooFine { finest } => {
                write!(
                    f,
                    "the grid is too fine for floats of this size: it must be at least {finest:e}"
                )
            }
            Self::Cancelled => Cancelled.fmt(f),
        }
    }
}

impl std::error::Error for RegionError {}
