//! Short arcs of conics, as rational quadratic Bézier curves. A test that gives `None` is one of
//! which the arithmetic `N` is unsure.

use crate::number::{Dyadic, Ring, Sign, Vec2, Vec3};
use crate::planar::conic::Conic;
use crate::planar::measure::unit_ends;
use crate::planar::{End, ExactPoint, Map, Turn};
use crate::point::Point;

/// An arc of less than half a turn, by its homogeneous control points, whose weights are positive.
#[derive(Clone)]
pub(crate) struct ControlTriangle<N>(pub [Vec3<N>; 3]);

impl ControlTriangle<Dyadic> {
    /// The arc from the first of `ends` counter-clockwise to the second, or the whole conic, in
    /// quarter turns of the parameter and what is left. An irrational end gives way to a rational
    /// point very near it.
    pub fn quarters(conic: &Conic, ends: Option<[&ExactPoint; 2]>) -> Vec<Self> {
        let [mut from, to] = unit_ends(conic, ends);
        let one = from.weight.times(&to.weight);
        let mut quarters = Vec::new();
        loop {
            let ahead = from.ahead(conic, Turn::CounterClockwise);
            let (cos, sin) = (from.radial.dot(&to.radial), ahead.dot(&to.radial));
            let is_last = cos.sign() != Sign::Negative && sin.sign() == Sign::Positive;
            // The tangent of half the angle is p/q.
            let (p, q) = if is_last { (sin, one.plus(&cos)) } else { (1.into(), 1.into()) };
            let (pp, pq, qq) = (p.times(&p), p.times(&q), q.times(&q));
            let on_circle = [
                [qq.clone(), 0.into(), qq.clone()],
                [qq.clone(), pq.clone(), qq.clone()],
                [qq.minus(&pp), pq.doubled(), qq + pp],
            ];
            let (offset, weight) = (Vec2::of(Point::ORIGIN), from.weight.clone());
            let frame =
                Map { x: from.radial, y: ahead.clone(), offset, weight }.then(conic.frame());
            let controls = on_circle.map(|[x, y, z]| frame.apply(&Vec3 { x, y, z }));
            // Weights of about one suit floats.
            let scale = Dyadic::power_of_two(-controls[0].z.magnitude());
            quarters.push(Self(controls.map(|control| control.scaled(&scale))));
            if is_last {
                return quarters;
            }
            from.radial = ahead;
        }
    }

    pub fn lift<N: Ring>(&self) -> ControlTriangle<N> {
        ControlTriangle(self.0.each_ref().map(Vec3::lift))
    }
}

impl<N: Ring> ControlTriangle<N> {
    /// De Casteljau's algorithm.
    #[inline(always)]
    pub fn halves(self) -> [Self; 2] {
        let ([start, middle, end], half) = (self.0, N::from_f64(0.5));
        let (before, after) = (start.plus(&middle).scaled(&half), middle.plus(&end).scaled(&half));
        let point = before.plus(&after).scaled(&half);
        [Self([start, before, point.clone()]), Self([point, after, end])]
    }

    /// Two points on the tangent at the parameter `t`, and the point of the curve between them.
    #[inline(always)]
    pub fn divide(&self, t: f64) -> [Vec3<N>; 3] {
        let ([start, middle, end], t) = (&self.0, N::from_f64(t));
        let blend = |from: &Vec3<N>, to: &Vec3<N>| from.plus(&to.minus(from).scaled(&t));
        let (before, after) = (blend(start, middle), blend(middle, end));
        let point = blend(&before, &after);
        [before, point, after]
    }

    /// Whether a point with a positive weight is on or beyond the normal at an end.
    #[inline(always)]
    pub fn is_past(&self, end: End, target: &Vec3<N>) -> Option<bool> {
        let [start, middle, last] = &self.0;
        let at = end.pick(start, last);
        Some(offset(at, target).dot(&offset(middle, at)).certain_sign()? != Sign::Negative)
    }

    /// Whether the curve turns by a quarter at most, and keeps within `distance` of its chord. With
    /// these weights, it reaches at most half-way to the middle control point.
    #[inline(always)]
    pub fn is_flat_within(&self, distance: f64) -> Option<bool> {
        let [start, middle, end] = &self.0;
        let (side, chord) = (offset(start, middle), offset(start, end));
        let area = side.cross(&chord);
        let reach = N::from_f64(distance).doubled() * start.z.times(&middle.z);
        let room = reach.times(&reach) * chord.dot(&chord) - area.times(&area);
        Some(room.certain_sign()? != Sign::Negative && self.turns_by_a_quarter_at_most()?)
    }

    #[inline(always)]
    pub fn turns_by_a_quarter_at_most(&self) -> Option<bool> {
        let [start, middle, end] = &self.0;
        Some(offset(start, middle).dot(&offset(middle, end)).certain_sign()? != Sign::Negative)
    }
}

/// The vector from one homogeneous point to another, times both weights.
#[inline(always)]
pub(crate) fn offset<N: Ring>(from: &Vec3<N>, to: &Vec3<N>) -> Vec2<N> {
    Vec2 {
        x: to.x.times(&from.z) - from.x.times(&to.z),
        y: to.y.times(&from.z) - from.y.times(&to.z),
    }
}
