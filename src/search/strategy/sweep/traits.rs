//! The geometric questions that the sweep asks, and how [`Pieces`] answers them.

use super::status::Entry;
use crate::number::Sign;
use crate::pieces::point::{LazyPoint, Recipe};
use crate::pieces::{Heading, PairRef, PieceId, Pieces};
use crate::planar::{End, FloatSegment, crossing};
use std::cmp::Ordering;

/// Exact answers about x-monotone pieces. Tests wrap it to count the sweep's questions.
pub(crate) trait SweepTraits {
    /// A piece's first and last point, or `None` for one at infinite x.
    fn ends(&self, entry: &Entry) -> [Option<LazyPoint>; 2];

    /// The ends of a plain piece, and NaN for any other. The sweep stores them in the piece's [`Entry`].
    fn cached_ends(&self, piece: PieceId) -> FloatSegment;

    /// The order by x, then y.
    fn compare(&self, a: &LazyPoint, b: &LazyPoint) -> Ordering;

    /// Whether the point is strictly to the right of `x`, which may be -∞.
    fn is_right_of(&self, point: &LazyPoint, x: f64) -> bool;

    /// Positive if the point is above the piece, given that it lies between the piece's ends.
    fn side(&self, entry: &Entry, point: &LazyPoint) -> Sign;

    /// Which piece is lower just to the right of `x`, which may be -∞.
    fn order_right_of(&self, a: PieceId, b: PieceId, x: f64) -> Ordering;

    /// Which piece is lower just after a point that both hold.
    fn order_after(&self, a: PieceId, b: PieceId, point: &LazyPoint) -> Ordering;

    /// Whether two pieces that have just met may meet again.
    fn may_meet_twice(&self, a: &Entry, b: &Entry) -> bool;

    /// Where two neighbours next meet away from their ends. `is_ahead` tells the points that the
    /// sweep line has not reached.
    fn next_meeting(
        &self,
        below: &Entry,
        above: &Entry,
        is_ahead: impl Fn(&LazyPoint) -> bool,
    ) -> Option<LazyPoint>;
}

impl SweepTraits for Pieces {
    #[inline(always)]
    fn ends(&self, entry: &Entry) -> [Option<LazyPoint>; 2] {
        let id = entry.piece;
        if entry.is_plain() {
            return [entry.cached_ends.start, entry.cached_ends.end]
                .map(|end| Some(LazyPoint::new(end, [id; 2], Recipe::Float)));
        }
        let (FloatSegment { start: left, end: right }, [start, end]) =
            (self[id].corners, self.finite_ends(id));
        let at_infinity = |rounded, end| {
            self.is_vertical(id).then(|| LazyPoint::new(rounded, [id; 2], Recipe::AtInfinity(end)))
        };
        [
            start.or_else(|| at_infinity(left, End::Start)),
            end.or_else(|| at_infinity(right, End::End)),
        ]
    }

    #[inline(always)]
    fn cached_ends(&self, id: PieceId) -> FloatSegment {
        self[id].plain_segment()
    }

    #[inline(always)]
    fn compare(&self, a: &LazyPoint, b: &LazyPoint) -> Ordering {
        Pieces::compare(self, a, b)
    }

    #[inline(always)]
    fn is_right_of(&self, point: &LazyPoint, x: f64) -> bool {
        Pieces::is_right_of(self, point, x)
    }

    #[inline(always)]
    fn side(&self, entry: &Entry, point: &LazyPoint) -> Sign {
        self.side_of_lazy_point(entry.piece, &entry.cached_ends, point)
    }

    #[inline]
    fn order_right_of(&self, a: PieceId, b: PieceId, x: f64) -> Ordering {
        Pieces::order_right_of(self, a, b, x)
    }

    #[inline]
    fn order_after(&self, a: PieceId, b: PieceId, point: &LazyPoint) -> Ordering {
        self.order_around(a, b, point, Heading::Rightward)
    }

    #[inline(always)]
    fn may_meet_twice(&self, a: &Entry, b: &Entry) -> bool {
        !(a.is_plain() & b.is_plain())
            && !matches!(self.view_pair(a.piece, b.piece), PairRef::Straight(_))
    }

    #[inline]
    fn next_meeting(
        &self,
        below: &Entry,
        above: &Entry,
        is_ahead: impl Fn(&LazyPoint) -> bool,
    ) -> Option<LazyPoint> {
        if !(below.is_plain() & above.is_plain()) {
            return Pieces::next_meeting(self, below.piece, above.piece, is_ahead);
        }
        // Two segments cross if the one that ends first has changed sides by then.
        let (lower, upper) = (&below.cached_ends, &above.cached_ends);
        let choices = [(upper, lower.end, Sign::Positive), (lower, upper.end, Sign::Negative)];
        let (line, end, wrong_side) = choices[usize::from(!lower.end.precedes(upper.end))];
        (line.side(end) == wrong_side).then(|| {
            LazyPoint::new(
                crossing::rounded(lower, upper),
                [below.piece, above.piece],
                Recipe::Crossing,
            )
        })
    }
}
