//! How two segments meet, with no branch, so that a loop over pairs vectorises.

use crate::number::error_free::{two_product, two_sum};
use crate::number::{Filtered, Interval, TINY, Vec2};
use crate::planar::FloatSegment;
use crate::point::Point;
use crate::predicates::formulas;

/// What a filter is sure of about two segments. If it is unsure, both fields are false. They are
/// bools, and no enum, so that they can be computed as vector masks.
#[derive(Clone, Copy)]
pub(crate) struct Triage {
    pub apart: bool,
    pub cross: bool,
}

impl Triage {
    /// From the sides of each segment's line that the other's ends are on.
    #[inline(always)]
    fn of_sides([theirs, ours]: [[FilteredSide; 2]; 2]) -> Self {
        let judge = |[first, second]: [FilteredSide; 2]| {
            let (certain, alike) =
                (first.is_certain & second.is_certain, first.is_left == second.is_left);
            (certain & alike, certain & !alike)
        };
        let ((theirs_aside, theirs_astride), (ours_aside, ours_astride)) =
            (judge(theirs), judge(ours));
        Self { apart: theirs_aside | ours_aside, cross: theirs_astride & ours_astride }
    }
}

#[derive(Clone, Copy)]
struct FilteredSide {
    is_certain: bool,
    is_left: bool,
}

impl FloatSegment {
    /// What the filter alone can tell of [`Self::meet`]. It is unsure if a coordinate is NaN.
    #[inline(always)]
    pub fn triage(&self, other: &Self) -> Triage {
        Triage::of_sides([
            [self.filtered_side(other.start), self.filtered_side(other.end)],
            [other.filtered_side(self.start), other.filtered_side(self.end)],
        ])
    }

    /// [`Self::triage`] for any two segments whose exact ends round to the ends of these.
    #[inline(always)]
    pub fn triage_when_rounded(&self, other: &Self) -> Triage {
        Triage::of_sides([
            [self.side_when_rounded(other.start), self.side_when_rounded(other.end)],
            [other.side_when_rounded(self.start), other.side_when_rounded(self.end)],
        ])
    }

    /// [`Self::meet`] for segments that may well touch: the first and the last common
    /// point, which are in the wrong order if there is none; and whether that answer is certain. It
    /// never is for segments that cross.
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

    /// [`Self::side`] as 1, 0 or -1, or NaN if neither the filter nor exact products can tell.
    ///
    /// `left` and `right` are the two products of the filter, so `area` has its sign where that is certain.
    /// A product above [`TINY`] loses nothing to underflow. If only `left` is, the two round apart.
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
        let is_certain = formulas::orient2d::<Filtered>([self.end, point, self.start]).is_certain();
        let sign = if area == 0.0 { 0.0 } else { 1f64.copysign(area) };
        let unsure = if is_evidently_zero { 0.0 } else { f64::NAN };
        if is_certain | is_exact { sign } else { unsure }
    }

    #[inline(always)]
    fn filtered_side(&self, point: Point) -> FilteredSide {
        let area = formulas::orient2d::<Filtered>([self.end, point, self.start]);
        FilteredSide { is_certain: area.is_certain(), is_left: area.value() > 0.0 }
    }

    /// Intervals keep the error in proportion to the segment's length, however far it is from the origin.
    #[inline(always)]
    fn side_when_rounded(&self, point: Point) -> FilteredSide {
        let around =
            |Point { x, y }| Vec2 { x: Interval::rounding_to(x), y: Interval::rounding_to(y) };
        let start = around(self.start);
        let area = around(self.end).minus(&start).cross(&around(point).minus(&start));
        FilteredSide { is_certain: area.value.abs() > area.error(), is_left: area.value > 0.0 }
    }
}
