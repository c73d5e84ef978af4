//! Where a line meets a conic, exactly and in closed form.
//!
//! The line is given in the conic's parameter t, as the coefficients of (cos t, sin t, 1).

use super::Parametric;
use super::equation::CentredLine;
use crate::algebra::{Polynomial, RealAlgebraic, Surd};
use crate::number::{Dyadic, Ring, Sign, Vec2, Vec3};
use crate::planar::Map;
use crate::point::{Point, float_order};

/// The chord whose ends are (middle ± half·√square) / middle.z, where middle.z is positive.
pub(super) struct ExactChord {
    middle: Vec3<Dyadic>,
    half: Vec2<Dyadic>,
    square: Dyadic,
}

impl ExactChord {
    /// `None` if the line misses the unit circle. Its coefficients must not all be zero.
    pub fn of(frame: &Map<Dyadic>, Vec3 { x, y, z }: Vec3<Dyadic>) -> Option<Self> {
        let normal = Vec2 { x, y };
        let length = normal.dot(&normal);
        let square = length.minus(&z.times(&z));
        (square.sign() != Sign::Negative).then(|| {
            let Vec2 { x, y } = normal.scaled(&-z);
            let middle = frame.apply(&Vec3 { x, y, z: length });
            Self { middle, half: frame.turn(&normal.perpendicular()), square }
        })
    }

    /// The ends, each with its multiplicity. A tangent has one end, of multiplicity two.
    pub fn ends(self) -> Vec<(Parametric, u32)> {
        if self.square.is_zero() {
            return vec![(self.middle.into(), 2)];
        }
        let root = RealAlgebraic::square_root(&self.square);
        let end = |half: Vec2<Dyadic>| {
            let Vec3 { x, y, z } = self.middle.clone();
            let [x, y] = [[x, half.x], [y, half.y]].map(Polynomial::new);
            (Parametric::new(Vec3 { x, y, z: Polynomial::new([z]) }, root.clone()), 1)
        };
        [self.half.scaled(&(-1).into()), self.half.clone()].map(end).into()
    }

    /// The coordinates of the end that rounds to `rounded`, unless the middle does too. Rounding is
    /// monotone, so a coordinate that rounds unlike the middle's tells which way the end lies.
    pub fn end_rounding_to(self, rounded: Point) -> Option<[Surd<Dyadic>; 2]> {
        let Self { middle: Vec3 { x, y, z }, half, square } = self;
        let way = |middle: &Dyadic, half: &Dyadic, end: f64| {
            let way =
                (!half.is_zero()).then(|| Sign::from(float_order(end, middle.rounded_over(&z))))?;
            (way != Sign::Zero).then(|| way * half.sign())
        };
        let way = way(&x, &half.x, rounded.x).or_else(|| way(&y, &half.y, rounded.y))?;
        Some([(x, half.x), (y, half.y)].map(|(whole, half)| {
            let factor = if way == Sign::Negative { -half } else { half };
            Surd::new(whole, factor, square.clone(), z.clone())
        }))
    }

    /// The y of the higher end if `way` is positive, and of the lower if it is negative.
    pub fn height(self, way: Sign) -> Surd<Dyadic> {
        let rise = self.half.y.abs().times(&(way as i64).into());
        Surd::new(self.middle.y, rise, self.square, self.middle.z)
    }
}

/// The radical line of two circles, in the parameter of the first. Clearing the two weights gives
/// numbers of about half the length that the second's inverse map would.
pub(super) fn radical_line(ours: &Map<Dyadic>, theirs: &Map<Dyadic>) -> Vec3<Dyadic> {
    let apart = theirs.offset.scaled(&ours.weight).minus(&ours.offset.scaled(&theirs.weight));
    let [x, y] = [&ours.x, &ours.y].map(|axis| axis.scaled(&theirs.weight));
    let radius = theirs.x.scaled(&ours.weight);
    CentredLine::radical(&apart, [x.dot(&x), radius.dot(&radius)]).in_parameter(&x, &y)
}
