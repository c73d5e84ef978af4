//! Short arcs of conics, as rational quadratic Bézier curves.

mod measure;
mod roots;
#[cfg(test)]
mod tests;

use crate::algebra::construct;
use crate::number::{Dyadic, Ring, Sign, Vec2, power_of_two};
use crate::planar::conic::Conic;
use crate::planar::{
    ControlTriangle, End, ExactPoint, SupportLine, apart, offset, rounded_direction,
};
use crate::point::Point;
use std::sync::Arc as Shared;

/// The floats here are good to this fraction of the curve's size and of the coordinates. The bound is
/// not derived, since the error of a root in floats is not. A test compares it with the true error.
const FLOAT_ERROR: f64 = power_of_two(-44);

/// An arc that runs counter-clockwise, by less than half a turn, as t goes from 0 to 1.
#[derive(Clone)]
pub(crate) struct ConicBezier {
    conic: Shared<Conic>,
    controls: ControlTriangle<Dyadic>,
    ends: [ExactPoint; 2],
    /// The vectors from the first control point to each, in units of `size`.
    offsets: [Point; 3],
    /// A power of two near the length of the curve.
    size: f64,
    /// The middle control point, rounded.
    middle: Point,
    is_circular: bool,
    weights: [f64; 3],
}

fn cross(a: Point, b: Point) -> f64 {
    a.x * b.y - a.y * b.x
}

fn length(vector: Point) -> f64 {
    libm::hypot(vector.x, vector.y)
}

/// The vector, rounded and scaled so that its larger part is 1.
pub(crate) fn heading(vector: &Vec2<Dyadic>) -> Option<Point> {
    (!vector.x.is_zero() || !vector.y.is_zero()).then(|| rounded_direction(vector).into())
}

impl ConicBezier {
    /// The curves that make up the arc between two ends, or the whole conic, in order. Each is halved
    /// until it `is_short_enough`. An irrational end is replaced by a rational point very near it.
    pub fn cover(
        conic: &Shared<Conic>,
        ends: Option<[&ExactPoint; 2]>,
        is_short_enough: impl Fn(&Self) -> bool,
    ) -> Vec<Self> {
        let new = |controls| Self::new(conic, controls);
        let quarters = ControlTriangle::quarters(conic, ends);
        let (mut curves, mut pending) =
            (Vec::new(), Vec::from_iter(quarters.into_iter().rev().map(new)));
        while let Some(curve) = pending.pop() {
            if is_short_enough(&curve) {
                curves.push(curve);
            } else {
                pending.extend(curve.controls.halves().into_iter().rev().map(new));
            }
        }
        curves
    }

    fn new(conic: &Shared<Conic>, ControlTriangle(controls): ControlTriangle<Dyadic>) -> Self {
        let start = &controls[0];
        let exact =
            controls.each_ref().map(|control| (offset(start, control), start.z.times(&control.z)));
        let magnitudes = exact.iter().flat_map(|(Vec2 { x, y }, weight)| {
            [x, y]
                .into_iter()
                .filter(|part| !part.is_zero())
                .map(|part| part.magnitude() - weight.magnitude())
        });
        let scale = magnitudes.max().expect("a curve's ends differ");
        let offsets = exact.map(|(Vec2 { x, y }, weight)| {
            Point::from([x, y].map(|part| part.shifted(-scale).rounded_over(&weight)))
        });
        Self {
            conic: Shared::clone(conic),
            ends: [0, 2].map(|i| ExactPoint::rational(controls[i].clone())),
            offsets,
            middle: Point::from(
                [&controls[1].x, &controls[1].y].map(|part| part.rounded_over(&controls[1].z)),
            ),
            is_circular: conic.form.is_circle(),
            size: Dyadic::power_of_two(scale).rounded(),
            weights: controls.each_ref().map(|control| control.z.rounded_over(&start.z)),
            controls: ControlTriangle(controls),
        }
    }

    pub fn end(&self, end: End) -> &ExactPoint {
        end.pick(&self.ends[0], &self.ends[1])
    }

    /// Whether `target` is on or beyond the normal at an end.
    pub fn is_past(&self, end: End, target: &ExactPoint) -> bool {
        construct!(|N| self.controls.lift::<N>().is_past(end, &target.homogeneous()))
    }

    pub fn at(&self, t: f64) -> ExactPoint {
        let [_, point, _] = self.controls.divide(t);
        ExactPoint::rational(point)
    }

    /// The rounded control points, whose triangle holds the curve.
    pub fn hull(&self) -> [Point; 3] {
        [self.ends[0].point(), self.middle, self.ends[1].point()]
    }

    /// Whether the curve has a point of its conic, which is given rounded and, on demand, exactly.
    pub fn holds(&self, rounded: Point, exact: impl FnOnce() -> ExactPoint) -> bool {
        let [start, _, end] = self.hull();
        let [from_start, from_end] = [start, end].map(|end| apart(end, rounded));
        // It turns by a quarter at most, so no point of it is farther from an end than the other end is.
        let is_far = from_start.max(from_end)
            > length(self.offsets[2]) * self.size + self.error_bound(rounded);
        !is_far
            && exact().side_of(&SupportLine::joining(&self.ends[0], &self.ends[1]))
                != Sign::Positive
    }

    /// An estimate of the largest distance from the curve to its chord.
    pub fn sagitta(&self) -> f64 {
        let [_, middle, end] = self.offsets;
        cross(middle, end).abs() / length(end) / 2.0 * self.size
    }

    /// The two sides of the control triangle that are tangents.
    fn sides(&self) -> [Point; 2] {
        let [_, middle, end] = self.offsets;
        [middle, Point::new(end.x - middle.x, end.y - middle.y)]
    }

    pub fn turns_by_a_quarter_at_most(&self) -> bool {
        // A curve is at most a quarter turn of its parameter, which on a circle is its own turn.
        self.is_circular || self.controls.turns_by_a_quarter_at_most() == Some(true)
    }

    pub fn is_flat_within(&self, distance: f64) -> bool {
        self.controls.is_flat_within(distance) == Some(true)
    }

    /// Whether the curve, which turns by a quarter at most, surely bends no more than a circle of
    /// `radius`. The curvature at an end is w₀w₂/w₁² · area/|side|³, for the area of the control
    /// triangle and its side at that end. Between the ends, the speed along an ellipse falls by a
    /// factor of √2 at most, and the radius of curvature goes as the cube of the speed.
    pub fn bends_less_than(&self, radius: f64) -> bool {
        let ([first, second], [w0, w1, w2]) = (self.sides(), self.weights);
        // The second side is a difference, so however short it is, its error goes with the first's length.
        let error = FLOAT_ERROR * length(first);
        let shorter = length(first).min(length(second) - error);
        let area = cross(first, second).abs() / 2.0 + error;
        // The factors are 1 for a circle and √2³ for an ellipse, with room for rounding.
        let margin = if self.is_circular { 1.001 } else { 3.0 };
        margin * radius * (w0 * w2 / (w1 * w1)) * area < shorter * shorter * shorter * self.size
    }
}
