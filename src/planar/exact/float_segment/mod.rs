//! The commonest piece: a segment between two float points.

pub(crate) mod crossing;
pub(crate) mod simd;

use crate::number::{Filtered, Ring, Rung, Sign, Vec2, sign_of};
use crate::planar::{ExactPoint, LinearPiece, SupportLine};
use crate::point::Point;
use crate::predicates::{formulas, orient2d_close_call};

/// A segment whose start comes first by x, then y.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct FloatSegment {
    pub start: Point,
    pub end: Point,
}

/// How two straight pieces meet. `E` names an end of one of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Meet<E> {
    Apart,
    /// In one point that is an end of neither.
    Crossing,
    /// In this end only.
    At(E),
    /// Along the stretch between these ends, which are not equal.
    Overlap(E, E),
}

impl FloatSegment {
    #[inline(always)]
    pub fn between(a: Point, b: Point) -> Self {
        // Selecting each coordinate avoids a branch that random input mispredicts.
        let flip = b.precedes(a);
        let pick = |kept: f64, flipped: f64| std::hint::select_unpredictable(flip, flipped, kept);
        Self {
            start: Point::new(pick(a.x, b.x), pick(a.y, b.y)),
            end: Point::new(pick(b.x, a.x), pick(b.y, a.y)),
        }
    }

    #[inline(always)]
    pub fn is_point(&self) -> bool {
        self.start == self.end
    }

    #[inline(always)]
    pub fn has_end(&self, point: Point) -> bool {
        let is_at = |end: Point| (end.x == point.x) & (end.y == point.y);
        is_at(self.start) | is_at(self.end)
    }

    /// The line of a segment that is not a point.
    #[inline(always)]
    pub fn support_line(&self) -> SupportLine {
        SupportLine::Through(self.start, self.end)
    }

    pub fn linear_piece(&self) -> LinearPiece {
        // Any line through a point will carry it.
        let level = SupportLine::Along(self.start, Point::new(1.0, 0.0));
        LinearPiece {
            support: if self.is_point() { level } else { self.support_line() },
            start: Some(ExactPoint::float(self.start)),
            end: Some(ExactPoint::float(self.end)),
        }
    }

    /// Positive if `point`, which is finite, is to the left of the segment's line.
    #[inline(always)]
    pub fn side(&self, point: Point) -> Sign {
        let area = formulas::orient2d::<Filtered>([self.end, point, self.start]);
        Rung::Float.tried(area.certain_sign()).unwrap_or_else(|| self.close_side(point))
    }

    /// Positive if `other` points to the left of `self`, zero if they are parallel.
    #[inline]
    pub fn turn(&self, other: &Self) -> Sign {
        if self == other {
            return Sign::Zero;
        }
        sign_of!(|N| Vec2::<N>::between(self.start, self.end)
            .cross(&Vec2::between(other.start, other.end)))
    }

    fn close_side(&self, point: Point) -> Sign {
        let Self { start, end } = *self;
        let along_an_axis =
            (start.x == end.x && start.x == point.x) || (start.y == end.y && start.y == point.y);
        if point == start || point == end || along_an_axis {
            return Sign::Zero;
        }
        orient2d_close_call([start, end, point]).expect("the points are finite")
    }

    #[inline]
    pub fn meet(&self, other: &Self) -> Meet<Point> {
        let from = if self.start.precedes(other.start) { other.start } else { self.start };
        let to = if other.end.precedes(self.end) { other.end } else { self.end };
        if to.precedes(from) {
            return Meet::Apart;
        }
        if from == to {
            let on_both = self.side(from) == Sign::Zero && other.side(from) == Sign::Zero;
            return if on_both { Meet::At(from) } else { Meet::Apart };
        }
        let theirs = [self.side(other.start), self.side(other.end)];
        if theirs[0] == theirs[1] {
            return if theirs[0] == Sign::Zero { Meet::Overlap(from, to) } else { Meet::Apart };
        }
        match (theirs, [other.side(self.start), other.side(self.end)]) {
            (_, [first, second]) if first == second => Meet::Apart,
            ([Sign::Zero, _], _) => Meet::At(other.start),
            ([_, Sign::Zero], _) => Meet::At(other.end),
            (_, [Sign::Zero, _]) => Meet::At(self.start),
            (_, [_, Sign::Zero]) => Meet::At(self.end),
            _ => Meet::Crossing,
        }
    }
}
