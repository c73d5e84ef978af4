//! An arc in floats, measured from its start so that a nearly straight one stays accurate.

use super::{between, dot, largest, rounded_over, unit_ends};
use crate::number::{DoubleDouble, Ring, Sign, Vec2, power_of_two};
use crate::planar::conic::ConicDef;
use crate::planar::{Subcurve, Support, Turn};
use crate::point::Point;
use crate::simd::fused;
use std::f64::consts::{FRAC_PI_2, TAU};

/// The points `start + a·(cos t − 1) + b·sin t` for t from 0 to `sweep`, where `axes` is `[a, b]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FloatArc {
    pub start: Point,
    pub axes: [[f64; 2]; 2],
    /// From 0 to 2π, whichever way the arc turns.
    pub sweep: f64,
    pub half_sweep: HalfSweep,
}

/// The cosine and the sine of half of a sweep. Unlike the angle, they are exact for a half circle,
/// and keep their precision for an arc that is nearly a full turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HalfSweep {
    pub cos: f64,
    pub sin: f64,
}

impl HalfSweep {
    /// Half of the angle from 0 to π whose cosine and sine these are.
    fn of(cos: f64, sin: f64) -> Self {
        let larger = ((1.0 + cos.abs()) / 2.0).sqrt();
        let smaller = sin / (2.0 * larger);
        if cos < 0.0 {
            Self { cos: smaller, sin: larger }
        } else {
            Self { cos: larger, sin: smaller }
        }
    }

    /// For either half of the arc.
    pub fn halved(self) -> Self {
        Self::of(self.cos, self.sin)
    }

    /// The tangent of a quarter of the sweep.
    pub fn bulge(self) -> f64 {
        if self.cos < 0.0 { (1.0 - self.cos) / self.sin } else { self.sin / (1.0 + self.cos) }
    }
}

impl FloatArc {
    /// The arc of a curved subcurve. Its vectors and its sweep are each within a few ulps.
    pub fn of(subcurve: &Subcurve) -> Option<Self> {
        let Support::Conic { conic, turn } = &subcurve.support else { return None };
        let frame = conic.frame();
        let [from, to] = unit_ends(conic, subcurve.ends());
        let ahead = from.ahead(conic, *turn);
        let turned = Vec2 { x: from.radial.dot(&to.radial), y: ahead.dot(&to.radial) };
        let weight = frame.weight.times(&from.weight);
        let [radial, ahead] = [&from.radial, &ahead].map(|unit| frame.turn(unit));
        let seam =
            || rounded_over(&frame.offset.scaled(&from.weight).plus(&radial), &weight).into();
        Some(Self::new(
            subcurve.start.as_ref().map_or_else(seam, |start| start.point()),
            [&radial, &ahead].map(|axis| rounded_over(axis, &weight)),
            rounded_over(&turned, &from.weight.times(&to.weight)),
            turned.y.sign(),
        ))
    }

    /// As [`Self::of`], but a circular arc is measured between its rounded ends, which takes no big
    /// numbers. Its points are still within a few ulps of the arc's largest coordinate.
    pub fn between_rounded_ends(subcurve: &Subcurve) -> Option<Self> {
        Self::of_circle(subcurve).or_else(|| Self::of(subcurve))
    }

    fn of_circle(subcurve: &Subcurve) -> Option<Self> {
        let (circle, way) = (subcurve.conic()?.floats(), subcurve.turn()?.sign());
        let square_radius = circle.square_radius?;
        let [start, end] = subcurve.ends()?.map(|end| end.point());
        let (from, turned) = fused(
            #[inline(always)]
            || {
                let (from, to) = (circle.radial(start), circle.radial(end));
                (from, [from.dot(&to).over(square_radius), from.cross(&to).over(square_radius)])
            },
        );
        let value = |number: DoubleDouble| number.parts().0[0];
        let [cos, sin] = turned.map(value);
        // Rounding could swap ends that are only a few ulps apart, and make a tiny arc a full turn.
        let are_apart = largest(between(start, end)) > power_of_two(-40) * largest(start);
        let allowed = power_of_two(-54) * if cos < 0.0 { 1.0 } else { sin.abs() };
        let is_precise = turned.iter().all(|component| component.parts().1 < allowed);
        let [x, y] = [from.x, from.y].map(value);
        (are_apart && is_precise).then(|| {
            Self::new(start, [[x, y], [-y * way, x * way]], [cos, sin], Sign::of(sin * way))
        })
    }

    /// The sign of the sweep's sine is given apart, since the sine may have rounded to zero.
    fn new(start: Point, axes: [[f64; 2]; 2], [cos, sin]: [f64; 2], sign_of_sin: Sign) -> Self {
        let (sweep, half) = (libm::atan2(sin.abs(), cos), HalfSweep::of(cos, sin.abs()));
        if sign_of_sin == Sign::Positive {
            return Self { start, axes, sweep, half_sweep: half };
        }
        Self { start, axes, sweep: TAU - sweep, half_sweep: HalfSweep { cos: -half.cos, ..half } }
    }

    /// Whether the arc is so flat that its conic or its sweep is beyond the range of floats. Its
    /// chord must then stand for it.
    pub fn is_too_flat_to_measure(&self) -> bool {
        let is_huge =
            self.axes.as_flattened().iter().any(|component| component.abs() > power_of_two(1020));
        !self.sweep.is_normal() || (is_huge && self.sweep < power_of_two(-44))
    }

    fn combine(&self, first: f64, second: f64) -> [f64; 2] {
        let [a, b] = self.axes;
        [0, 1].map(|axis| a[axis] * first + b[axis] * second)
    }

    pub fn point(&self, t: f64) -> Point {
        let half_sin = libm::sin(t / 2.0);
        let [x, y] = self.combine(-2.0 * half_sin * half_sin, libm::sin(t));
        Point::new(self.start.x + x + 0.0, self.start.y + y + 0.0)
    }

    /// From the centre to the point at `t`.
    pub fn radial(&self, t: f64) -> [f64; 2] {
        self.combine(libm::cos(t), libm::sin(t))
    }

    pub fn velocity(&self, t: f64) -> [f64; 2] {
        self.combine(-libm::sin(t), libm::cos(t))
    }

    /// The arc between two values of t.
    pub fn part(&self, from: f64, to: f64) -> Self {
        let (sweep, (sin, cos)) = (to - from, libm::sincos((to - from) / 2.0));
        let half_sweep = if sweep == self.sweep { self.half_sweep } else { HalfSweep { cos, sin } };
        let axes = [self.radial(from), self.velocity(from)];
        Self { start: self.point(from), axes, sweep, half_sweep }
    }

    /// Zero, the values of t at which the arc passes an end of a principal axis, and the sweep.
    /// From each to the next, the speed and the curvature are monotone.
    pub fn monotone_stops(&self) -> Vec<f64> {
        let size = largest(self.axes.map(largest));
        let [a, b] = self.axes.map(|axis| axis.map(|component| component / size));
        let first = libm::atan2(2.0 * dot(a, b), dot(a, a) - dot(b, b)) / 2.0;
        let vertices = (0..6).map(|quarters| first + f64::from(quarters) * FRAC_PI_2);
        let inner = vertices.filter(|&t| 0.0 < t && t < self.sweep);
        [0.0].into_iter().chain(inner).chain([self.sweep]).collect()
    }
}

impl Subcurve {
    /// The sweep of an arc in radians, which is positive if it turns counter-clockwise.
    pub fn sweep(&self) -> Option<f64> {
        Some(self.turn()?.sign() * FloatArc::of(self)?.sweep)
    }

    /// The bulge of a circular arc that is not a full turn.
    pub fn bulge(&self) -> Option<f64> {
        let (form, [start, end]) = (&self.conic()?.form, self.counter_clockwise_ends()?);
        let size = match *form {
            _ if !form.is_circle() || start == end => return None,
            ConicDef::Bulge { ends: [from, to], bulge }
                if [start, end].iter().all(|end| end.is_float())
                    && [start.point(), end.point()]
                        == if bulge > 0.0 { [from, to] } else { [to, from] } =>
            {
                bulge.abs()
            }
            _ => FloatArc::of(self)?.half_sweep.bulge(),
        };
        Some(if self.turn()? == Turn::Clockwise { -size } else { size })
    }
}
