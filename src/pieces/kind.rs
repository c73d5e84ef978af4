//! The kinds of point.

use std::fmt;

/// How curves meet at a point. A point has the first kind that fits, and kinds compare in that order.
///
/// Each visit of a curve to the point is a *pass*, and the bits of curve that leave the point are
/// its *branches*: two, or one at an end of the curve, or none if the curve is a point. Two passes
/// *meet* unless both have the same two branches, as inside an overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Two passes have four different branches, which alternate around the point.
    Cross,
    /// Two passes have four different branches, which do not alternate.
    Tangent,
    /// Some pass has two branches.
    Touch,
    /// Only ends of curves meet here.
    End,
}

impl Kind {
    /// `cross`, `tangent`, `touch` or `end`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cross => "cross",
            Self::Tangent => "tangent",
            Self::Touch => "touch",
            Self::End => "end",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
