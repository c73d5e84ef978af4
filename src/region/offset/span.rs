//! Measures of a segment, an arc or a circle, in floats.
//!
//! All are taken from its middle, its direction there and its curvature, and none from its centre.
//! So they stay accurate for an arc that is all but straight.

use super::floats::{FloatCircle, FloatLeg};
use crate::planar::{Aabb, End, between, cross, dot};
use crate::point::Point;
use std::f64::consts::PI;

pub(super) type Vector = [f64; 2];

/// A place on it is given by the length from its middle, which is negative towards its start.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub ends: [Point; 2],
    middle: Point,
    /// The unit tangent in the middle.
    along: Vector,
    /// Positive if it turns left.
    pub curvature: f64,
    pub half_length: f64,
    /// The cosine and the sine of the angle by which it turns from its middle to its end.
    half_sweep: Vector,
}

/// Where a span is sampled, as a fraction of its half length. No symmetry of a drawing favours it.
const OFF_CENTRE: f64 = -0.236_067_977;

impl Span {
    /// The ends must differ.
    pub fn of_leg(leg: &FloatLeg) -> Self {
        let (chord, bulge) = (between(leg.start, leg.end), leg.bulge);
        let (width, weight) = (length(chord), 1.0 + bulge * bulge);
        let half_sweep = [(1.0 - bulge * bulge) / weight, 2.0 * bulge / weight];
        let curvature = 2.0 * half_sweep[1] / width;
        Self {
            ends: [leg.start, leg.end],
            middle: leg.middle(),
            along: chord.map(|part| part / width),
            curvature,
            half_length: if bulge == 0.0 {
                width / 2.0
            } else {
                2.0 * libm::atan(bulge) / curvature
            },
            half_sweep,
        }
    }

    /// The circle, from the point in the direction `radial` from its centre.
    pub fn of_circle(&FloatCircle { centre, radius }: &FloatCircle, radial: Vector) -> Self {
        Self {
            ends: [moved(centre, radial, radius.abs()); 2],
            middle: moved(centre, radial, -radius.abs()),
            along: right_of(radial).map(|part| part * radius.signum()),
            curvature: if radius == 0.0 { 0.0 } else { 1.0 / radius },
            half_length: PI * radius.abs(),
            half_sweep: [-1.0, 0.0],
        }
    }

    /// The unit tangent at an end.
    pub fn tangent(&self, end: End) -> Vector {
        let [cos, sin] = self.half_sweep;
        turned(self.along, [cos, end.pick(-sin, sin)])
    }

    /// The point at a place, and the unit tangent there.
    pub fn at(&self, place: f64) -> (Point, Vector) {
        if place.abs() == self.half_length {
            let end = if place < 0.0 { End::Start } else { End::End };
            return (end.pick(self.ends[0], self.ends[1]), self.tangent(end));
        } else if self.curvature == 0.0 {
            return (moved(self.middle, self.along, place), self.along);
        }
        let (sin, cos) = libm::sincos(self.curvature * place / 2.0);
        let chord = turned(self.along, [cos, sin]);
        (moved(self.middle, chord, 2.0 * sin / self.curvature), turned(chord, [cos, sin]))
    }

    /// A point well away from both ends, and the unit tangent there.
    pub fn sample(&self) -> (Point, Vector) {
        self.at(OFF_CENTRE * self.half_length)
    }

    /// The leg between two places.
    pub fn part(&self, [from, to]: [f64; 2]) -> FloatLeg {
        let bulge = libm::tan(self.curvature * (to - from) / 4.0);
        FloatLeg { start: self.at(from).0, end: self.at(to).0, bulge }
    }

    /// It holds the span, but for rounding.
    pub fn bounds(&self) -> Aabb {
        let ([start, end], [cos, sin]) = (self.ends, self.half_sweep);
        if self.curvature == 0.0 {
            Aabb::spanning(start, end)
        } else if cos >= 0.0 {
            let sagitta = sin * sin / (1.0 + cos) / self.curvature;
            let [first, last] = self.ends.map(|end| moved(end, right_of(self.along), sagitta));
            Aabb::spanning(start, end).union(Aabb::spanning(first, last))
        } else {
            let radius = 1.0 / self.curvature;
            square_about(moved(self.middle, right_of(self.along), -radius), radius.abs())
        }
    }

    /// Its nearest point.
    pub fn nearest(&self, point: Point) -> Point {
        let (offset, curvature) = (between(self.middle, point), self.curvature);
        let (x, y) = (dot(self.along, offset), cross(self.along, offset));
        if curvature == 0.0 {
            return moved(self.middle, self.along, x.clamp(-self.half_length, self.half_length));
        }
        // The angle by which the circle turns from the middle to its point nearest to the given one.
        let turn = [1.0 - curvature * y, curvature * x];
        let (size, [cos, sin]) = (length(turn), self.half_sweep);
        if size > 0.0 && turn[1].abs() * cos <= turn[0] * sin.abs() {
            let leftwards = (2.0 * y - curvature * (x * x + y * y)) / (1.0 + size);
            moved(point, right_of(turned(self.along, turn)), leftwards / size)
        } else {
            self.ends[usize::from(x > 0.0)]
        }
    }

    /// How far its line or circle stays inside a disc, from `place` towards an end. It is zero if
    /// that place is outside, and may be infinite.
    pub fn length_inside(&self, place: f64, towards: End, disc: &FloatCircle) -> f64 {
        let (point, tangent) = self.at(place);
        let (offset, curvature) = (between(disc.centre, point), self.curvature);
        let room = disc.radius * disc.radius - dot(offset, offset);
        if room <= 0.0 {
            return 0.0;
        }
        // With u = (2/k)·tan(k·length/2) for the curvature k, it is inside while a·u² + 2b·u < room.
        let a = 1.0 + curvature * cross(tangent, offset) - room * curvature * curvature / 4.0;
        let b = towards.pick(-1.0, 1.0) * dot(tangent, offset);
        let discriminant = b * b + a * room;
        if discriminant < 0.0 {
            return f64::INFINITY;
        }
        let root = discriminant.sqrt();
        let room_over_u = if b >= 0.0 { b + root } else { a * room / (root - b) };
        if curvature == 0.0 {
            room / room_over_u
        } else {
            2.0 * libm::atan2(curvature.abs() * room / 2.0, room_over_u) / curvature.abs()
        }
    }
}

pub(super) fn length(vector: Vector) -> f64 {
    dot(vector, vector).sqrt()
}

pub(super) fn moved(point: Point, [x, y]: Vector, factor: f64) -> Point {
    Point::new(point.x + x * factor, point.y + y * factor)
}

/// The vector, turned a quarter clockwise.
pub(super) fn right_of([x, y]: Vector) -> Vector {
    [y, -x]
}

pub(super) fn square_about(centre: Point, reach: f64) -> Aabb {
    Aabb { min: centre, max: centre }.widened(reach)
}

fn turned([x, y]: Vector, [cos, sin]: Vector) -> Vector {
    [x * cos - y * sin, x * sin + y * cos]
}
