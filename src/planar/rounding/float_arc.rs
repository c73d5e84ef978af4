//! An arc in floats, measured from its start so that a nearly straight one stays accurate.

use super::unit_ends::unit_ends;
use crate::number::{Dyadic, Ring, Vec2};
use crate::planar::{Subcurve, Support, Turn};
use crate::point::Point;
use std::f64::consts::TAU;

/// The points `start + a·(cos t − 1) + b·sin t` for t from 0 to `sweep`, where `axes` is `[a, b]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FloatArc {
    pub start: Point,
    pub axes: [[f64; 2]; 2],
    /// From 0 to 2π, whichever way the arc turns.
    pub sweep: f64,
}

/// The vector over `weight`, correctly rounded.
pub(crate) fn rounded_over(vector: &Vec2<Dyadic>, weight: &Dyadic) -> [f64; 2] {
    [vector.x.rounded_over(weight), vector.y.rounded_over(weight)]
}

impl FloatArc {
    /// The arc of a curved subcurve. Its vectors and its sweep are each within two ulps.
    pub fn of(subcurve: &Subcurve) -> Option<Self> {
        let Support::Conic { conic, turn } = &subcurve.support else { return None };
        let frame = conic.frame();
        let [from, to] = unit_ends(conic, subcurve.ends());
        let rises = (*turn == Turn::CounterClockwise) != frame.mirrors();
        let ahead = from.radial.perpendicular().scaled(&Dyadic::from(if rises { 1 } else { -1 }));
        let turned = Vec2 { x: from.radial.dot(&to.radial), y: ahead.dot(&to.radial) };
        let [cos, sin] = rounded_over(&turned, &from.weight.times(&to.weight));
        let short_way = libm::atan2(sin.abs(), cos);
        let is_short = turned.y > Dyadic::default();
        let weight = frame.weight.times(&from.weight);
        let [radial, ahead] = [from.radial, ahead].map(|unit| frame.turn(&unit));
        let seam = || rounded_over(&frame.offset.plus(&radial), &weight).into();
        Some(Self {
            start: subcurve.start.as_ref().map_or_else(seam, |start| start.point()),
            axes: [&radial, &ahead].map(|axis| rounded_over(axis, &weight)),
            sweep: if is_short { short_way } else { TAU - short_way },
        })
    }
}
