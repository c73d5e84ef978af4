//! The chords of an arc, to a tolerance.
//!
//! The arc is cut into quarter turns, each of which is a rational quadratic Bézier curve. These are
//! halved until their control triangles are flat enough. Every decision is exact, and every point
//! is a point of the arc, correctly rounded.

use super::ControlTriangle;
use crate::algebra::{Precise, Surd, construct};
use crate::error::{Error, require};
use crate::number::{Vec3, power_of_two};
use crate::planar::measure::{FloatArc, between, cross, largest, norm, unit};
use crate::planar::{ExactPoint, Subcurve, Tolerance, Turn};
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
        // An arc that rounding has made a little more than a quarter turn ends in a tiny chord.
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
        for quarter in ControlTriangle::quarters(conic, ends) {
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

impl<N: Precise> ControlTriangle<N> {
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
}
