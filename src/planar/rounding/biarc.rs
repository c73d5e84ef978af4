//! Circular arcs that fit an elliptical one.
//!
//! Between the ends of its axes an ellipse is a spiral: its curvature is monotone. So is a biarc, a
//! pair of circular arcs with a common tangent. All short spirals with the same ends and the same
//! tangents there lie in one lens, between the circular arc that has the first tangent and the one
//! that has the last. The width of that lens bounds the error of the fit, with no sampling.

use super::MOST_LEGS;
use crate::error::{Error, require};
use crate::planar::measure::{FloatArc, between, cross, dot, largest, norm, unit};
use crate::planar::{Subcurve, Tolerance};
use crate::point::Point;

impl Subcurve {
    /// As [`Self::rounded`], but an elliptical arc gives way to circular ones that keep within
    /// `tolerance` of it. But for rounding, they are tangent to each other and to it at its ends.
    pub fn fitted_with_arcs(&self, tolerance: f64) -> Result<Vec<Self>, Error> {
        Tolerance::new(tolerance)?;
        if self.conic().is_none_or(|conic| conic.form.is_circle()) {
            return self.rounded();
        }
        self.replaced_counter_clockwise(|arc| fit(arc, tolerance))
    }
}

/// The subcurve is a counter-clockwise elliptical arc.
fn fit(subcurve: &Subcurve, tolerance: f64) -> Result<Vec<Subcurve>, Error> {
    let arc = FloatArc::of(subcurve).expect("the subcurve is curved");
    let end = subcurve.end.as_ref().map_or(arc.start, |end| end.point());
    // A vertex that all but coincides with an end would only leave a tiny arc.
    let margin = arc.sweep * f64::EPSILON.sqrt();
    let mut pending = arc.monotone_stops();
    pending.retain(|&t| t == arc.sweep || (margin < t && t < arc.sweep - margin));
    pending.reverse();

    let (mut from, mut start) = (0f64, arc.start.checked()?);
    let mut bulges = Vec::new();
    while let Some(&to) = pending.last() {
        let middle = from.midpoint(to);
        // The chord is parallel to the tangent in the middle, which rounding the ends cannot upset.
        let along = unit(arc.velocity(middle));
        let length = norm(arc.velocity(middle)) * (2.0 * libm::sin((to - from) / 2.0));
        let [first, last] = [from, to].map(|t| {
            let tangent = unit(arc.velocity(t));
            libm::atan2(cross(along, tangent).abs(), dot(along, tangent))
        });
        let lens = length / 2.0 * (libm::tan(first / 2.0) - libm::tan(last / 2.0)).abs();
        require(lens.is_finite(), Error::NotFinite)?;
        if lens > tolerance {
            // A lens cannot be measured below the rounding of its own length.
            let can_narrow = tolerance > f64::EPSILON * largest(start).max(length);
            require(can_narrow && from < middle && middle < to, Error::TooManyLegs)?;
            pending.push(middle);
            continue;
        }
        let next = if to == arc.sweep { end } else { arc.point(to) }.checked()?;
        bulges.extend(biarc([start, next], first, last).into_iter().filter(|([a, b], _)| a != b));
        require(bulges.len() <= MOST_LEGS, Error::TooManyLegs)?;
        (from, start) = (to, next);
        pending.pop();
    }
    Ok(bulges.into_iter().map(|(ends, bulge)| Subcurve::bulging(ends, bulge)).collect())
}

/// The ends and bulges of the counter-clockwise biarc whose tangents are at the angles `first` and
/// `last` from its chord. At its joint the tangent is parallel to the chord, which makes it convex.
fn biarc([start, end]: [Point; 2], first: f64, last: f64) -> [([Point; 2], f64); 2] {
    // The chords of the two arcs make a triangle with the whole chord, with half of those angles.
    let fraction = libm::sin(last / 2.0) / libm::sin((first + last) / 2.0);
    let fraction = if fraction.is_nan() { 0.0 } else { fraction };
    let [x, y] = between(start, end).map(|component| component * fraction);
    let (sin, cos) = libm::sincos(first / 2.0);
    let joint =
        Point::new(start.x + (x * cos + y * sin) + 0.0, start.y + (y * cos - x * sin) + 0.0);
    [([start, joint], libm::tan(first / 4.0)), ([joint, end], libm::tan(last / 4.0))]
}
