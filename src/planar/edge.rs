//! The commonest piece: a segment between two float points.

use super::{Carrier, ExactPoint, Span};
use crate::number::error_free::{two_product, two_sum};
use crate::number::{Estimate, Ring, Rung, Sign, TINY, Vec2, sign_of};
use crate::point::Point;
use crate::predicates::{formulas, orient2d_close_call};

/// A segment whose start comes first by x, then y.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Edge {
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

impl Edge {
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

    /// The line of an edge that is not a point.
    #[inline(always)]
    pub fn carrier(&self) -> Carrier {
        Carrier::Through(self.start, self.end)
    }

    pub fn span(&self) -> Span {
        // Any line through a point will carry it.
        let level = Carrier::Along(self.start, Point::new(1.0, 0.0));
        Span {
            carrier: if self.is_point() { level } else { self.carrier() },
            start: Some(ExactPoint::float(self.start)),
            end: Some(ExactPoint::float(self.end)),
        }
    }

    /// Positive if `point`, which is finite, is to the left of the edge's line.
    #[inline(always)]
    pub fn side(&self, point: Point) -> Sign {
        let area = formulas::orient2d::<Estimate>([self.end, point, self.start]);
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

    /// What rung 1 alone can tell of [`Self::meet`], with no branch: whether the two are surely
    /// apart, and whether they surely cross. A NaN makes both false.
    #[inline(always)]
    pub fn triage(&self, other: &Self) -> (bool, bool) {
        let (theirs_aside, theirs_astride) = self.sides_of_ends(other);
        let (ours_aside, ours_astride) = other.sides_of_ends(self);
        (theirs_aside | ours_aside, theirs_astride & ours_astride)
    }

    /// [`Self::meet`] with no branch, for edges that may well touch: the first and the last common
    /// point, which are in the wrong order if there is none; and whether that answer is certain. It is
    /// not for edges that cross.
    #[inline(always)]
    pub fn contact(&self, other: &Self) -> ([Point; 2], bool) {
        let (a, b) = (self.sure_side(other.start), self.sure_side(other.end));
        let (c, d) = (other.sure_side(self.start), other.sure_side(self.end));
        let pick = |condition: bool, yes: Point, no: Point| {
            Point::new(if condition { yes.x } else { no.x }, if condition { yes.y } else { no.y })
        };
        let tip = pick(
            a == 0.0,
            other.start,
            pick(b == 0.0, other.end, pick(c == 0.0, self.start, self.end)),
        );
        let from = pick(self.start.precedes(other.start), other.start, self.start);
        let to = pick(other.end.precedes(self.end), other.end, self.end);
        let (are_apart, are_in_line) = ((a * b > 0.0) | (c * d > 0.0), (a == 0.0) & (b == 0.0));
        let first = pick(are_apart, Point::new(f64::INFINITY, 0.0), pick(are_in_line, from, tip));
        ([first, pick(are_in_line, to, tip)], are_apart | (a * b * c * d == 0.0))
    }

    /// [`Self::side`] as 1, 0 or -1, or NaN if neither rung 1 nor exact products can tell.
    #[inline(always)]
    fn sure_side(&self, point: Point) -> f64 {
        let [(ux, a), (uy, b)] =
            [two_sum(self.end.x, -self.start.x), two_sum(self.end.y, -self.start.y)];
        let [(wx, c), (wy, d)] = [two_sum(point.x, -self.start.x), two_sum(point.y, -self.start.y)];
        let ((left, left_lost), (right, right_lost)) = (two_product(ux, wy), two_product(uy, wx));
        // Rounding is monotone, so exact products that round apart are in that order.
        let area = if left == right { left_lost - right_lost } else { left - right };
        let is_exact = (a.abs() + b.abs() + c.abs() + d.abs() == 0.0)
            & (left.abs() > TINY)
            & (left.abs() < f64::MAX);
        let is_evidently_zero = (((ux == 0.0) | (wy == 0.0)) & ((uy == 0.0) | (wx == 0.0)))
            | ((point.x == self.end.x) & (point.y == self.end.y));
        let is_certain = formulas::orient2d::<Estimate>([self.end, point, self.start]).is_certain();
        let sign = if area == 0.0 { 0.0 } else { 1f64.copysign(area) };
        let unsure = if is_evidently_zero { 0.0 } else { f64::NAN };
        if is_certain | is_exact { sign } else { unsure }
    }

    /// Whether the ends of `other` are surely on one side, and whether surely on opposite sides.
    #[inline(always)]
    fn sides_of_ends(&self, other: &Self) -> (bool, bool) {
        let first = formulas::orient2d::<Estimate>([self.end, other.start, self.start]);
        let second = formulas::orient2d::<Estimate>([self.end, other.end, self.start]);
        let certain = first.is_certain() & second.is_certain();
        let alike = (first.value() > 0.0) == (second.value() > 0.0);
        (certain & alike, certain & !alike)
    }
}
