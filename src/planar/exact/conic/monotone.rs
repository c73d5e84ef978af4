//! The x-monotone arcs of conics.

use super::{Conic, ExactChord, OtherCurve, certified};
use crate::algebra::Surd;
use crate::number::{DoubleDouble, Dyadic, Interval, Ring, Sign, Vec2};
use crate::planar::{Axis, ExactPoint, SupportLine};
use crate::point::Point;
use arrayvec::ArrayVec;
use std::sync::Arc as Shared;

/// An arc of the upper or the lower half of a conic. Its start is to the left of its end.
#[derive(Clone, Debug)]
pub(crate) struct MonotoneArc {
    pub conic: Shared<Conic>,
    /// Positive for the upper half, and negative for the lower.
    pub half: Sign,
    pub start: ExactPoint,
    pub end: ExactPoint,
}

impl MonotoneArc {
    /// The arcs, in order, from the first of two different `ends` counter-clockwise to the
    /// second; or of the whole conic.
    pub fn split(conic: &Shared<Conic>, ends: Option<[&ExactPoint; 2]>) -> ArrayVec<Self, 3> {
        let [left, right] = conic.extremes(Axis::X);
        let arc = |upper: bool, from: &ExactPoint, to: &ExactPoint| {
            let (half, start, end) =
                if upper { (Sign::Positive, to, from) } else { (Sign::Negative, from, to) };
            Self { conic: Shared::clone(conic), half, start: start.clone(), end: end.clone() }
        };
        let Some([mut from, to]) = ends else {
            return [arc(false, &left, &right), arc(true, &right, &left)].into_iter().collect();
        };
        let at_extreme = conic.facing(to, Axis::Y) == Sign::Zero;
        let ends_on_upper = conic.leads_into_upper_half(to) != at_extreme;
        let (mut upper, mut arcs) = (conic.leads_into_upper_half(from), ArrayVec::new());
        while upper != ends_on_upper || upper != (to < from) {
            let extreme = if upper { &left } else { &right };
            arcs.push(arc(upper, from, extreme));
            (from, upper) = (extreme, !upper);
        }
        arcs.push(arc(upper, from, to));
        arcs
    }

    /// Positive if the point is above the arc, given that it is not beyond its ends in x.
    pub fn side(&self, point: &ExactPoint) -> Sign {
        self.side_when_rounded(point.point()).unwrap_or_else(|| {
            let beyond_diameter = self.conic.facing(point, Axis::Y) == -self.half;
            if beyond_diameter { -self.half } else { self.half * self.conic.side(point) }
        })
    }

    /// [`Self::side`] for whatever rounds to `point`, if the filter is sure.
    pub fn side_when_rounded(&self, point: Point) -> Option<Sign> {
        // Outside the conic, the diameter between its halves tells above from below.
        let outside = self.conic.rough_side(point);
        let facing = || self.conic.floats().normal(point).y.certain_sign();
        match outside {
            Some(Sign::Negative) => Some(-self.half),
            Some(_) => facing(),
            None => facing().filter(|&facing| facing != self.half),
        }
    }

    /// The arc's point on a vertical line that reaches it.
    pub fn point_on(&self, vertical: SupportLine) -> ExactPoint {
        let common = self.conic.intersect(&OtherCurve::Line(vertical)).into_iter().flatten();
        self.own(common).expect("the line reaches the arc").0
    }

    /// [`Self::point_on`] rounded, and whether that is exact, if floats are sure of it.
    pub fn rounded_point_on(&self, vertical: &SupportLine) -> Option<(Point, bool)> {
        self.own(certified::intersect_support_line(&self.conic, vertical)?.iter().copied())
    }

    /// The y of [`Self::point_on`], which is far cheaper than its rounding.
    pub fn height_on(&self, vertical: &SupportLine) -> Surd<Dyadic> {
        let frame = self.conic.frame();
        let chord = ExactChord::of(frame, frame.pull_back(&vertical.coefficients()));
        chord.expect("the line reaches the arc").height(self.half)
    }

    /// Picks the point on this arc's half from the conic's points on a vertical line, which ascend.
    fn own<T>(&self, mut points: impl DoubleEndedIterator<Item = T>) -> Option<T> {
        if self.half == Sign::Positive { points.next_back() } else { points.next() }
    }

    /// The rightward tangent at whatever rounds to `point`.
    pub fn tangent(&self, point: Point) -> Vec2<Interval> {
        self.rightward(self.conic.floats().normal(point))
    }

    /// [`Self::tangent`] at an enclosed point.
    pub fn fine_tangent(&self, point: &Vec2<DoubleDouble>) -> Vec2<DoubleDouble> {
        self.rightward(self.conic.floats().fine_normal(point))
    }

    #[inline(always)]
    fn rightward<N: Ring>(&self, normal: Vec2<N>) -> Vec2<N> {
        let Vec2 { x, y } = normal.perpendicular();
        if self.half == Sign::Positive { Vec2 { x: -x, y: -y } } else { Vec2 { x, y } }
    }
}
