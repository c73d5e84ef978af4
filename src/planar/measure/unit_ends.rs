//! Rational stand-ins for the ends of an arc, as seen from where its conic is the unit circle.

use crate::algebra::{Polynomial, Quotient};
use crate::number::{Dyadic, Ring, Sign, Vec2, Vec3};
use crate::planar::conic::Conic;
use crate::planar::{ExactPoint, Turn};

/// A point of the unit circle, `radial / weight`. The weight is positive.
#[derive(Clone)]
pub(crate) struct UnitPoint {
    pub radial: Vec2<Dyadic>,
    pub weight: Dyadic,
}

impl UnitPoint {
    /// The radial vector a quarter turn further round `conic`, over the same weight.
    pub fn ahead(&self, conic: &Conic, turn: Turn) -> Vec2<Dyadic> {
        let rises = (turn == Turn::CounterClockwise) != conic.frame().mirrors();
        self.radial.perpendicular().scaled(&Dyadic::from(if rises { 1 } else { -1 }))
    }
}

impl From<Vec3<Dyadic>> for UnitPoint {
    fn from(Vec3 { x, y, z }: Vec3<Dyadic>) -> Self {
        Self { radial: Vec2 { x, y }, weight: z }
    }
}

/// A stand-in is nearer to its end than this many bits below the distance between the ends.
const GUARD_BITS: i64 = 80;

/// The ends of an arc on the unit circle. A whole conic starts and ends at the parameter zero.
///
/// An end that is not a root is given exactly. A root gives way to a rational point of the circle,
/// which is so near that the sweep stays the same to far more bits than a float has.
pub(crate) fn unit_ends(conic: &Conic, ends: Option<[&ExactPoint; 2]>) -> [UnitPoint; 2] {
    let twice = |point: UnitPoint| [point.clone(), point];
    let Some(ends) = ends else { return twice(Vec3::of(1.0, 0.0, 1.0).into()) };
    let mut bits = 2 * GUARD_BITS;
    if ends[0] == ends[1] {
        return twice(stand_in(conic, ends[0], bits));
    }
    loop {
        let [from, to] = ends.map(|end| stand_in(conic, end, bits));
        let chord = to.radial.scaled(&from.weight).minus(&from.radial.scaled(&to.weight));
        let least = from.weight.times(&to.weight).shifted(GUARD_BITS - bits);
        if !ends.into_iter().any(ExactPoint::is_root) || chord.x.abs().max(chord.y.abs()) > least {
            return [from, to];
        }
        bits *= 2;
    }
}

/// A rational point of the unit circle within a few times 2^-`bits` of `point`.
fn stand_in(conic: &Conic, point: &ExactPoint, bits: i64) -> UnitPoint {
    if !point.is_root() {
        return conic.inverse().apply(&point.rational_parts()).into();
    }
    let solution = point.solution();
    let unit = conic.inverse().lift::<Polynomial>().apply(&solution.point);
    let mut parameter = solution.parameter.clone();
    let [cos, sin] = [&unit.x, &unit.y]
        .map(|top| Quotient { top, bottom: &unit.z }.within(&mut parameter, -bits));
    // Any tangent of a half angle gives a point of the circle. It is taken from the nearer end of
    // the x axis, where it is well conditioned.
    let one = Dyadic::from(1);
    let tangent = sin.truncated_over(&one.plus(&cos.abs()), -bits);
    let square = tangent.times(&tangent);
    let x = if cos.sign() == Sign::Negative { square.minus(&one) } else { one.minus(&square) };
    Vec3 { x, y: tangent.doubled(), z: one + square }.into()
}
