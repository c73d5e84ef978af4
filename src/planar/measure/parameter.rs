//! The parameter along a subcurve.
//!
//! It runs from 0 to 1: in proportion to length on a segment, and to the swept angle on an arc. On a
//! ray it is the signed distance from the end that it has, and on a line from the point that is
//! nearest to the origin.

use super::{FloatArc, apart, between, dot, rounded_direction, unit, unit_ends};
use crate::number::{Dyadic, Ring, Vec2, Vec3};
use crate::planar::{Angle, ExactPoint, Subcurve, Support, SupportLine};
use crate::point::Point;

impl SupportLine {
    /// The point of the line that is nearest to a rational one.
    pub fn foot_of(&self, point: &Vec3<Dyadic>) -> Vec3<Dyadic> {
        let line = self.coefficients::<Dyadic>();
        line.cross(&point.cross(&Vec3 { z: 0.into(), ..line.clone() }))
    }
}

impl Subcurve {
    pub fn has_parameter(&self, t: f64) -> bool {
        t.is_finite()
            && match (self.is_bounded(), &self.start, &self.end) {
                (true, ..) => (0.0..=1.0).contains(&t),
                (_, Some(_), _) => t >= 0.0,
                (_, _, Some(_)) => t <= 0.0,
                _ => true,
            }
    }

    /// The point from which the parameter of a straight subcurve is measured.
    fn anchor(&self, line: &SupportLine) -> ExactPoint {
        let nearest = || ExactPoint::rational(line.foot_of(&Vec3::of(0.0, 0.0, 1.0)));
        self.start.as_ref().or(self.end.as_ref()).map_or_else(nearest, Clone::clone)
    }

    /// The point at `t`, which is exactly on the subcurve. Unless it is an end, it is rational.
    pub fn point_at(&self, t: f64) -> Option<ExactPoint> {
        match self.ends() {
            _ if !self.has_parameter(t) => return None,
            Some([start, _]) if t == 0.0 => return Some(start.clone()),
            Some([_, end]) if t == 1.0 => return Some(end.clone()),
            _ => {}
        }
        let point = match &self.support {
            Support::Line(line) if t == 0.0 => return Some(self.anchor(line)),
            Support::Line(line) => self.point_on_line(line, t)?,
            Support::Conic { conic, turn } => {
                let [from, _] = unit_ends(conic, self.ends());
                let angle = Angle::radians(t * FloatArc::of(self)?.sweep).ok()?;
                let Vec3 { x: cos, y: sin, z } = angle.on_circle::<Dyadic>();
                let Vec2 { x, y } =
                    from.radial.scaled(&cos).plus(&from.ahead(conic, *turn).scaled(&sin));
                conic.frame().apply(&Vec3 { x, y, z: z * from.weight })
            }
        };
        // Rounding may have carried the point just past an end.
        let point = ExactPoint::rational(point);
        let nearer_end = if t < 0.5 { [&self.start, &self.end] } else { [&self.end, &self.start] };
        if self.holds(&point) { Some(point) } else { nearer_end.into_iter().find_map(Clone::clone) }
    }

    fn point_on_line(&self, line: &SupportLine, t: f64) -> Option<Vec3<Dyadic>> {
        let rational = |point: &ExactPoint| {
            if !point.is_root() {
                return Some(point.rational_parts());
            }
            let Point { x, y } = point.point().checked().ok()?;
            Some(line.foot_of(&Vec3::of(x, y, 1.0)))
        };
        let (from, t) = (rational(&self.anchor(line))?, Dyadic::from_f64(t));
        if let Some([_, end]) = self.ends() {
            let to = rational(end)?;
            let rest = Dyadic::from(1).minus(&t);
            return Some(from.scaled(&(rest * to.z.clone())).plus(&to.scaled(&(t * from.z))));
        }
        let Vec2 { x, y } = line.direction::<Dyadic>();
        let [length, _] = (x.times(&x) + y.times(&y)).enclose_square_root(64);
        Some(from.scaled(&length).plus(&Vec3 { x, y, z: 0.into() }.scaled(&(t * from.z))))
    }

    /// The unit tangent at `t`; `None` also if the subcurve is a point.
    pub fn tangent_at(&self, t: f64) -> Option<[f64; 2]> {
        let direction = match &self.support {
            _ if !self.has_parameter(t) || self.is_point() => return None,
            Support::Line(line) => line.direction::<Dyadic>(),
            Support::Conic { conic, turn } => {
                let [at, _] = unit_ends(conic, Some([&self.point_at(t)?; 2]));
                conic.frame().turn(&at.ahead(conic, *turn))
            }
        };
        Some(unit(rounded_direction(&direction)))
    }

    /// The parameter of a point of the subcurve. Where it both starts and ends, that is 0.
    pub fn parameter_of(&self, point: &ExactPoint) -> f64 {
        let t = match (&self.support, self.ends()) {
            (_, Some([start, _])) if start == point => 0.0,
            (_, Some([_, end])) if end == point => 1.0,
            (Support::Line(_), Some(ends)) => {
                // Halved, the differences cannot overflow.
                let [start, end, point] = [ends[0], ends[1], point]
                    .map(|point| Point::new(point.point().x / 2.0, point.point().y / 2.0));
                apart(start, point) / apart(start, end)
            }
            (Support::Line(line), None) => {
                let along = unit(rounded_direction(&line.direction()));
                return dot(between(self.anchor(line).point(), point.point()), along) + 0.0;
            }
            (Support::Conic { .. }, _) => {
                let sweep = |arc: &Self| FloatArc::between_rounded_ends(arc).map(|arc| arc.sweep);
                let start = self.point_at(0.0).filter(|start| start != point);
                let part = start.and_then(|start| sweep(&self.between(&start, point)));
                part.zip(sweep(self)).map_or(0.0, |(part, whole)| part / whole)
            }
        };
        // Ends that round to one point give NaN, and then any parameter will do.
        if t.is_nan() { 0.0 } else { t.min(1.0) }
    }

    /// The part from the parameter `from` to `to`, which is not less. `None` also if it would be a
    /// single point.
    pub fn part(&self, from: f64, to: f64) -> Option<Self> {
        let [start, end] = [self.point_at(from)?, self.point_at(to)?];
        let whole = Self { start: self.point_at(0.0), ..self.clone() };
        // On a full turn, the point at 1 is the point at 0, and yet comes last.
        let comes_last = |point: &ExactPoint, t: f64| {
            self.is_full_turn() && t > 0.5 && whole.start.as_ref() == Some(point)
        };
        let has_length = !comes_last(&start, from)
            && (comes_last(&end, to) || whole.order_along(&start, &end).is_lt());
        has_length.then(|| self.between(&start, &end))
    }
}
