//! What a search within a tolerance gives.

use crate::point::Point;
use crate::search::CurveId;
use std::cmp::Ordering;
use std::fmt;

/// What a [`Contact`] holds. It has the first kind that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ContactKind {
    /// A whole closed curve, or two vertices more than the tolerance apart, or a stretch to infinity.
    /// A curve that folds back along itself for more than the tolerance also has an overlap there.
    Overlap,
    /// An end of each curve.
    End,
    /// An end of one.
    Touch,
    /// An odd number of exact crossings.
    Cross,
    /// Anything else, a near miss included.
    Tangent,
}

impl ContactKind {
    /// `overlap`, `end`, `touch`, `cross` or `tangent`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Overlap => "overlap",
            Self::End => "end",
            Self::Touch => "touch",
            Self::Cross => "cross",
            Self::Tangent => "tangent",
        }
    }
}

impl fmt::Display for ContactKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A connected set of pairs of points, one on each of two curves, that are at most the tolerance
/// apart. Of a curve with itself, it is any such set but the one that pairs each point with itself,
/// and of that one each stretch where the curve folds back.
#[derive(Clone, Debug, PartialEq)]
pub struct Contact {
    pub(super) kind: ContactKind,
    pub(super) point: Point,
    pub(super) far_point: Option<Point>,
    pub(super) gap: f64,
    pub(super) curves: [CurveId; 2],
}

impl Contact {
    /// The order of a search's contacts: by point, then by curves, with the overlaps last.
    pub(in crate::topology) fn order(&self, other: &Self) -> Ordering {
        let is_overlap = |contact: &Self| contact.kind == ContactKind::Overlap;
        (is_overlap(self).cmp(&is_overlap(other)))
            .then(self.point.order(other.point))
            .then(self.curves.cmp(&other.curves))
    }

    /// How the curves meet.
    pub fn kind(&self) -> ContactKind {
        self.kind
    }

    /// An end that the contact holds, the lower curve's first. If it holds none, the point of the
    /// lower curve that is closest to the other.
    pub fn point(&self) -> Point {
        self.point
    }

    /// For an overlap, its vertex that is farthest from [`Self::point`], if it has one.
    pub fn far_point(&self) -> Option<Point> {
        self.far_point
    }

    /// The distance from [`Self::point`], before rounding, to the other curve.
    pub fn gap(&self) -> f64 {
        self.gap
    }

    /// The two curves, ascending; or the one that comes near itself.
    pub fn curves(&self) -> impl ExactSizeIterator<Item = CurveId> + Clone + use<> {
        self.curves.into_iter().take(1 + usize::from(self.curves[0] != self.curves[1]))
    }
}
