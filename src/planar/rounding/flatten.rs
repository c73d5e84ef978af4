//! The chords of an arc, to a tolerance.
//!
//! The arc is cut into quarter turns, each of which is a rational quadratic Bézier curve. These are
//! halved until their control triangles are flat enough. Every decision is exact, and every point
//! is a point of the arc, correctly rounded.

use crate::algebra::{Precise, Surd, construct};
use crate::error::{Error, require};
use crate::number::{Dyadic, Ring, Sign, Vec2, Vec3, power_of_two};
use crate::planar::conic::Conic;
use crate::planar::measure::{FloatArc, between, cross, largest, norm, unit, unit_ends};
use crate::planar::{ExactPoint, Map, Subcurve, Tolerance, Turn};
use crate::point::Point;

/// One arc gives way to at most this many chords or circular arcs.
pub(crate) const MOST_LEGS: usize = 1 << 20;

/// A curve that must be halved more often than this is refused, whatever the count.
const MOST_HALVINGS: usize = 128;

impl Subcurve {
    /// Points from the rounded start to the rounded end, whose chords keep within `tolerance` of the
    /// subcurve, but for rounding. There are at least two, and only those two can be equal
    /// neighbours. A whole conic ends on the point that it starts from.
    pub fn flatten(&self, tolerance: f64) -> Result<Vec<Point>, Error> {
        let mut points = self.chord_points(tolerance, MOST_LEGS)?;
        // An arc that rounding has made a little more than a quarter turn ends in a speck of a chord.
        if let [_, .., before, end] = points[..]
            && largest(between(before, end))
                <= power_of_two(-46) * largest(end).max(largest(points[0]))
        {
            points.swap_remove(points.len() - 2);
        }
        points.dedup();
        points.resize(points.len().max(2), points[0]);
        if self.turn() == Some(Turn::Clockwise) {
            points.reverse();
        }
        Ok(points)
    }

    /// The ends of at most `most` chords, counter-clockwise if they are those of an arc.
    pub fn chord_points(&self, tolerance: f64, most: usize) -> Result<Vec<Point>, Error> {
        Tolerance::new(tolerance)?;
        let Some(conic) = self.conic() else {
            let ends = self.ends().ok_or(Error::Endless)?;
            return ends.iter().map(|end| end.point().checked()).collect();
        };
        let arc = FloatArc::between_rounded_ends(self).expect("the subcurve is curved");
        require(!surely_needs_more(&arc, tolerance, most), Error::TooManyLegs)?;
        let ends = self.counter_clockwise_ends();
        let [start, end] = ends.map_or([arc.start; 2], |ends| ends.map(ExactPoint::point));
        let mut points = vec![start];
        for quarter in ConicBezier::quarters(conic, ends) {
            let room = most - (points.len() - 1);
            let joints = construct!(|N| quarter.lift::<N>().chord_ends(tolerance, room));
            points.extend(joints?);
        }
        points.pop();
        points.into_iter().chain([end]).map(Point::checked).collect()
    }
}

/// Whether the count is past `most` by so much that floats can tell. A chord that sweeps θ strays by
/// about r·θ²/8 or more, where r is the minor radius, which is at least |a × b|/(|a| + |b|).
fn surely_needs_more(arc: &FloatArc, tolerance: f64, most: usize) -> bool {
    let [a, b] = arc.axes;
    let sine = cross(unit(a), unit(b)).abs() - 16.0 * f64::EPSILON;
    let minor_radius = sine * norm(a).min(norm(b)) / 2.0;
    let fewest = arc.sweep * minor_radius.sqrt() / (8.0 * tolerance).sqrt();
    minor_radius.is_finite() && fewest > 2.0 * most as f64 + 8.0
}

/// An arc of less than half a turn, by its homogeneous control points, whose weights are positive.
#[derive(Clone)]
pub(crate) struct ConicBezier<N>(pub [Vec3<N>; 3]);

impl ConicBezier<Dyadic> {
    /// The arc from the first of `ends` counter-clockwise to the second, or the whole conic, in
    /// quarter turns of the parameter and what is left.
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

    fn lift<N: Ring>(&self) -> ConicBezier<N> {
        ConicBezier(self.0.each_ref().map(Vec3::lift))
    }
}

impl<N: Precise> ConicBezier<N> {
    /// Where each of at most `most` chords ends. `None` if this arithmetic is unsure.
    #[inline(always)]
    fn chord_ends(self, tolerance: f64, most: usize) -> Option<Result<Vec<Point>, Error>> {
        let (mut points, mut pending) = (Vec::new(), vec![self]);
        while let Some(curve) = pending.pop() {
            if points.len() + pending.len() >= most || pending.len() >= MOST_HALVINGS {
                return Some(Err(Error::TooManyLegs));
            } else if curve.is_flat_within(tolerance)? {
                let [_, _, Vec3 { x, y, z }] = curve.0;
                points.push(Point::new(
                    Surd::ratio(x, z.clone()).round()?,
                    Surd::ratio(y, z).round()?,
                ));
            } else {
                let [first, second] = curve.halves();
                pending.extend([second, first]);
            }
        }
        Some(Ok(points))
    }

    /// De Casteljau's algorithm.
    #[inline(always)]
    pub fn halves(self) -> [Self; 2] {
        let ([start, middle, end], half) = (self.0, N::from_f64(0.5));
        let (before, after) = (start.plus(&middle).scaled(&half), middle.plus(&end).scaled(&half));
        let point = before.plus(&after).scaled(&half);
        [Self([start, before, point.clone()]), Self([point, after, end])]
    }

    /// Whether the curve turns by a quarter at most, and keeps within `distance` of its chord. With
    /// these weights, it reaches at most half-way to the middle control point.
    #[inline(always)]
    fn is_flat_within(&self, distance: f64) -> Option<bool> {
        let [start, middle, end] = &self.0;
        let (side, chord) = (offset(start, middle), offset(start, end));
        let area = side.cross(&chord);
        let reach = N::from_f64(distance).doubled() * start.z.times(&middle.z);
        let room = reach.times(&reach) * chord.dot(&chord) - area.times(&area);
        Some(
            room.certain_sign()? != Sign::Negative
                && side.dot(&offset(middle, end)).certain_sign()? != Sign::Negative,
        )
    }
}

/// From one homogeneous point to another, times both weights.
#[inline(always)]
fn offset<N: Ring>(from: &Vec3<N>, to: &Vec3<N>) -> Vec2<N> {
    Vec2 {
        x: to.x.times(&from.z) - from.x.times(&to.z),
        y: to.y.times(&from.z) - from.y.times(&to.z),
    }
}
