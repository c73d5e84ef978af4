//! What overlapping curves have in common.

use crate::number::{Dyadic, Sign, Vec2, Vec3};
use crate::planar::conic::Conic;
use crate::planar::{
    Aabb, Angle, Axis, Curve, Ellipse, ExactPoint, FloatSegment, LinearPiece, Meet, Subcurve,
    Support,
};
use crate::point::Point;
use std::f64::consts::TAU;
use std::sync::Arc as Shared;

/// A part of a line or of a conic, of positive length, that shapes share.
///
/// A straight one runs from its smaller end, by x and then y, to its larger. A curved one runs
/// counter-clockwise. Two stretches are equal if they are the same set of points.
#[derive(Clone, Debug)]
pub struct Stretch(pub(crate) Box<Subcurve>);

impl Stretch {
    pub(crate) fn straight(piece: LinearPiece) -> Self {
        Self(Box::new(piece.into()))
    }

    /// From the first of `ends` counter-clockwise to the second; or the whole conic.
    pub(crate) fn curved(conic: &Shared<Conic>, ends: Option<[ExactPoint; 2]>) -> Self {
        let [start, end] = ends.map_or([None, None], |ends| ends.map(Some));
        Self(Box::new(Subcurve::new(Support::counter_clockwise(conic), start, end)))
    }

    /// Where the stretch starts, or `None` if it comes from infinity or is a whole conic.
    pub fn start(&self) -> Option<&ExactPoint> {
        self.0.start.as_ref()
    }

    /// Where the stretch ends, or `None` if it goes on for ever or is a whole conic.
    pub fn end(&self) -> Option<&ExactPoint> {
        self.0.end.as_ref()
    }

    /// Whether the stretch is on a circle or an ellipse.
    pub fn is_curved(&self) -> bool {
        self.0.conic().is_some()
    }

    /// Exactly the same points, as a curve to ask more of.
    pub fn to_curve(&self) -> Curve {
        Curve::of_legs([Subcurve::clone(&self.0)])
    }

    /// Rounded points of the stretch, from its start to its end, for drawing; `None` if it is
    /// unbounded. A whole conic would get `steps_per_turn` steps, or 3 if that is more.
    pub fn flatten(&self, steps_per_turn: u32) -> Option<Vec<Point>> {
        let [start, end] = [self.start(), self.end()].map(|end| end.map(ExactPoint::point));
        let Some(conic) = self.0.conic() else { return Some(vec![start?, end?]) };
        let inner = equal_steps(conic, self.0.ends(), steps_per_turn);
        Some(start.into_iter().chain(inner).chain(end).collect())
    }

    /// Whether the exact stretch has a point in `window`, which is finite.
    pub(crate) fn reaches(&self, window: &Aabb) -> bool {
        let (min, max) = (ExactPoint::float(window.min), ExactPoint::float(window.max));
        let inside = |point: &ExactPoint| {
            [Axis::X, Axis::Y].into_iter().all(|axis| {
                point.compare_along(&min, axis).is_ge() && point.compare_along(&max, axis).is_le()
            })
        };
        let corners = window.corners();
        let mut sides =
            (0..4).map(|i| FloatSegment::between(corners[i], corners[(i + 1) % 4]).linear_piece());
        match (self.0.conic(), self.0.linear_piece()) {
            _ if self.start().is_some_and(inside) => true,
            (Some(conic), _) if self.start().is_none() && inside(&conic.extremes(Axis::X)[0]) => {
                true
            }
            (_, Some(piece)) => sides.any(|side| piece.meet(&side) != Meet::Apart),
            _ => sides.any(|side| self.0.common_points(&side.into()) != Some(Vec::new())),
        }
    }
}

/// The points strictly between an arc's ends, at equal steps of the parameter. A whole conic gives
/// its first point at both ends.
fn equal_steps(
    conic: &Shared<Conic>,
    ends: Option<[&ExactPoint; 2]>,
    steps_per_turn: u32,
) -> Vec<Point> {
    let (frame, inverse) = (conic.frame(), conic.inverse());
    let way = if frame.mirrors() { -1.0 } else { 1.0 };
    let (start, sweep) = ends.map_or((0.0, TAU), |ends| {
        let [from, to] = ends.map(|end| inverse.apply(&end.rational_parts()));
        let angle = |sin: &Dyadic, cos: &Dyadic, weight: &Dyadic| {
            libm::atan2(sin.rounded_over(weight), cos.rounded_over(weight))
        };
        let [a, b] = [&from, &to].map(|Vec3 { x, y, .. }| Vec2 { x: x.clone(), y: y.clone() });
        let sin = if frame.mirrors() { b.cross(&a) } else { a.cross(&b) };
        let short_way = angle(&sin.abs(), &a.dot(&b), &(from.z.clone() * to.z));
        (
            angle(&from.y, &from.x, &from.z),
            if sin.sign() == Sign::Negative { TAU - short_way } else { short_way },
        )
    });
    let steps = (sweep / TAU * f64::from(steps_per_turn.max(3))).ceil() as u32;
    let ellipse = Ellipse(Shared::clone(conic));
    let at = |step: u32| {
        Angle::radians(start + way * sweep * (f64::from(step % steps) / f64::from(steps)))
    };
    let range = if ends.is_some() { 1..=steps.saturating_sub(1) } else { 0..=steps };
    range.flat_map(at).map(|angle| ellipse.point_at(angle).point()).collect()
}

impl PartialEq for Stretch {
    fn eq(&self, other: &Self) -> bool {
        (self.start(), self.end()) == (other.start(), other.end())
            && self.0.support.intersection(&other.0.support).is_none()
    }
}
