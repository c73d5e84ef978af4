//! Why a shape was refused.

use std::fmt;

/// Why a constructor refused its arguments. Shapes are checked once, so queries do not fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN or infinite.
    NotFinite,
    /// A ray or a line has no direction: its two points are equal, or its vector is zero.
    NoDirection,
    /// A polyline has fewer than two points.
    TooFewPoints,
    /// A box's minimum exceeds its maximum.
    InvertedBox,
    /// A radius, an axis or a ratio is not above zero.
    NotPositive,
    /// An arc is straight, or its ends are equal.
    DegenerateArc,
    /// A map flattens the plane onto a line or a point.
    Singular,
    /// A plane has no normal: its points are on one line, or its vector is zero.
    NoNormal,
    /// The points of a polygon or a polyhedron enclose nothing.
    Flat,
    /// An index was given a shape that no box holds.
    Unbounded,
    /// A face names a vertex that is not there.
    NoSuchVertex,
    /// A name is not that of a [rule](crate::topology::Rule).
    NoSuchRule,
    /// A tolerance or the spacing of a grid is not above zero.
    NoDistance,
    /// A text is not a number.
    NotANumber,
    /// A ray or a line was given where only a bounded curve will do.
    Endless,
    /// A tolerance is so small that an arc would need more chords or arcs than the limit.
    TooManyLegs,
    /// No arc of the given radius joins two legs.
    NoFillet,
    /// A text is neither the name of a [predicate](crate::relate::Predicate) nor a pattern.
    NoSuchPredicate,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotFinite => "a number is NaN or infinite",
            Self::NoDirection => "a ray or line needs a direction, but this one has none",
            Self::TooFewPoints => "a polyline needs two or more points",
            Self::InvertedBox => "a box's minimum must not exceed its maximum",
            Self::NotPositive => "a radius, an axis or a ratio must be above zero",
            Self::DegenerateArc => "an arc must be curved, and have two different ends; a full turn is a circle or an ellipse",
            Self::Singular => "a map must not flatten the plane",
            Self::NoNormal => "a plane needs a normal, but this one has none",
            Self::Flat => "the points enclose no area or volume",
            Self::Unbounded => "an index cannot hold a ray, a line or a plane",
            Self::NoSuchRule => "the rules are valid, simple, noded, dangles, duplicates, mesh, contours, overlaps and gaps",
            Self::NoDistance => "a tolerance or a grid must be above zero",
            Self::NotANumber => "this is not a number",
            Self::Endless => "this needs a bounded curve, and not a ray or a line",
            Self::TooManyLegs => "the tolerance is too small: an arc would need over a million legs",
            Self::NoFillet => "no arc of this radius joins the two legs; each must be straight or circular, and long enough",
            Self::NoSuchPredicate => "a predicate is intersects, disjoint, touches, crosses, overlaps, equals, contains, contains_properly, within, covers or covered_by, or a pattern of nine characters from TF012*",
            Self::NoSuchVertex => "a face names a vertex that is not there",
        })
    }
}

impl std::error::Error for Error {}

/// Fails with `error` unless `condition` holds.
pub(crate) fn require(condition: bool, error: Error) -> Result<(), Error> {
    if condition { Ok(()) } else { Err(error) }
}

pub(crate) fn require_finite(numbers: &[f64]) -> Result<(), Error> {
    require(numbers.iter().all(|number| number.is_finite()), Error::NotFinite)
}
