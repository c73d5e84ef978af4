//! What overlapping curves have in common.

use crate::number::{Dyadic, Sign, Vec2, Vec3};
use crate::planar::conic::{Conic, Cutter};
use crate::planar::{
    Aabb, Angle, Arc, Axis, Curve, Ellipse, ExactPoint, FloatSegment, LinearPiece, Meet, Path,
    Unbounded,
};
use crate::point::Point;
use std::f64::consts::TAU;
use std::sync::Arc as Shared;

/// A part of a line or of a conic, of positive length, that shapes share.
///
/// A straight one runs from its smaller end, by x and then y, to its larger. A curved one runs
/// counter-clockwise. Two stretches are equal if they are the same set of points.
#[derive(Clone, Debug)]
pub struct Stretch(Form);

#[derive(Clone, Debug)]
enum Form {
    Straight(Box<LinearPiece>),
    Curved(Round),
}

/// A whole conic, or an arc of it.
#[derive(Clone, Debug)]
pub(crate) struct Round {
    pub conic: Shared<Conic>,
    pub arc: Option<Arc>,
}

impl Round {
    /// Whether it has `point`, which is on its conic.
    pub fn holds(&self, point: &ExactPoint) -> bool {
        self.arc.as_ref().is_none_or(|arc| arc.holds(point))
    }

    /// The points in common with a span, and their multiplicities.
    pub fn meet_span(&self, span: &LinearPiece) -> Vec<(ExactPoint, u32)> {
        let mut cuts = self.conic.cut(&Cutter::Line(span.carrier.clone())).unwrap_or_default();
        cuts.retain(|(point, _)| span.reaches(point) && self.holds(point));
        cuts
    }

    /// The points between the ends, at equal steps of the parameter; and for a whole conic, its
    /// first point at both ends.
    fn inner_points(&self, steps_per_turn: u32) -> Vec<Point> {
        let (frame, inverse) = (self.conic.frame(), self.conic.inverse());
        let way = if frame.mirrors() { -1.0 } else { 1.0 };
        let (start, sweep) = self.arc.as_ref().map_or((0.0, TAU), |arc| {
            let [from, to] =
                [arc.start(), arc.end()].map(|end| inverse.apply(&end.rational_parts()));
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
        let ellipse = Ellipse(Shared::clone(&self.conic));
        let at = |step: u32| {
            Angle::radians(start + way * sweep * (f64::from(step % steps) / f64::from(steps)))
        };
        let range = if self.arc.is_some() { 1..=steps.saturating_sub(1) } else { 0..=steps };
        range.flat_map(at).map(|angle| ellipse.point_at(angle).point()).collect()
    }
}

impl Stretch {
    pub(crate) fn straight(span: LinearPiece) -> Self {
        Self(Form::Straight(Box::new(span)))
    }

    /// From the first of `ends` counter-clockwise to the second; or the whole conic.
    pub(crate) fn curved(conic: &Shared<Conic>, ends: Option<[ExactPoint; 2]>) -> Self {
        let arc = ends.map(|ends| Arc::new(Shared::clone(conic), ends, true));
        Self(Form::Curved(Round { conic: Shared::clone(conic), arc }))
    }

    /// Where the stretch starts, or `None` if it comes from infinity or is a whole conic.
    pub fn start(&self) -> Option<&ExactPoint> {
        match &self.0 {
            Form::Straight(span) => span.start.as_ref(),
            Form::Curved(round) => round.arc.as_ref().map(Arc::start),
        }
    }

    /// Where the stretch ends, or `None` if it goes on for ever or is a whole conic.
    pub fn end(&self) -> Option<&ExactPoint> {
        match &self.0 {
            Form::Straight(span) => span.end.as_ref(),
            Form::Curved(round) => round.arc.as_ref().map(Arc::end),
        }
    }

    /// Whether the stretch is on a circle or an ellipse.
    pub fn is_curved(&self) -> bool {
        matches!(self.0, Form::Curved(_))
    }

    /// Exactly the same points, as a curve to ask more of.
    pub fn to_curve(&self) -> Curve {
        match &self.0 {
            Form::Straight(span) => match (&span.start, &span.end) {
                (Some(start), Some(end)) => Path::through(start.clone(), [end.clone()]).into(),
                _ => Unbounded(LinearPiece::clone(span)).into(),
            },
            Form::Curved(Round { arc: Some(arc), .. }) => arc.clone().into(),
            Form::Curved(Round { conic, .. }) => Ellipse(Shared::clone(conic)).into(),
        }
    }

    /// Rounded points of the stretch, from its start to its end, for drawing; `None` if it is
    /// unbounded. A whole conic would get `steps_per_turn` steps, or 3 if that is more.
    pub fn flatten(&self, steps_per_turn: u32) -> Option<Vec<Point>> {
        let [start, end] = [self.start(), self.end()].map(|end| end.map(ExactPoint::point));
        match &self.0 {
            Form::Straight(_) => Some(vec![start?, end?]),
            Form::Curved(round) => Some(
                start.into_iter().chain(round.inner_points(steps_per_turn)).chain(end).collect(),
            ),
        }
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
            (0..4).map(|i| FloatSegment::between(corners[i], corners[(i + 1) % 4]).span());
        match &self.0 {
            _ if self.start().is_some_and(inside) => true,
            Form::Straight(span) => sides.any(|side| span.meet(&side) != Meet::Apart),
            Form::Curved(round) => {
                (round.arc.is_none() && inside(&round.conic.extremes(Axis::X)[0]))
                    || sides.any(|side| !round.meet_span(&side).is_empty())
            }
        }
    }
}

impl PartialEq for Stretch {
    fn eq(&self, other: &Self) -> bool {
        (self.start(), self.end()) == (other.start(), other.end())
            && match (&self.0, &other.0) {
                (Form::Straight(a), Form::Straight(b)) => matches!(a.meet(b), Meet::Overlap(..)),
                (Form::Curved(a), Form::Curved(b)) => {
                    a.conic.cut(&Cutter::Conic(Shared::clone(&b.conic))).is_none()
                }
                _ => false,
            }
    }
}
