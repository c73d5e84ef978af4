//! The stages that a predicate passes through until one is sure.

use super::formulas;
use crate::number::{Double, Dyadic, Estimate, Ring, Sign, power_of_two};
use crate::point::{Point, Point3};
use crate::simd::fused;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Filter,
    Double,
    Adaptive,
    Exact,
}

pub(super) trait Predicate: Copy {
    fn determinant<N: Ring>(self) -> N;

    /// Shewchuk's adaptive expansions: a float of the right sign, for coordinates in range.
    fn adaptive(self) -> f64;

    fn coordinates(self) -> impl Iterator<Item = f64>;

    /// The sign and the stage that proved it, or `None` if a coordinate is not finite.
    #[inline(always)]
    fn decide(self) -> Option<(Sign, Stage)> {
        match self.determinant::<Estimate>().certain_sign() {
            Some(sign) => Some((sign, Stage::Filter)),
            None => self.decide_close_call(),
        }
    }

    #[cold]
    #[inline(never)]
    fn decide_close_call(self) -> Option<(Sign, Stage)> {
        let double = fused(
            #[inline(always)]
            || self.determinant::<Double>().certain_sign(),
        );
        if let Some(sign) = double {
            Some((sign, Stage::Double))
        } else if self.coordinates().all(suits_expansions) {
            Some((Sign::of(self.adaptive()), Stage::Adaptive))
        } else if self.coordinates().all(f64::is_finite) {
            Some((self.determinant::<Dyadic>().sign(), Stage::Exact))
        } else {
            None
        }
    }
}

/// Expansions are exact while nothing overflows or underflows. In this range a coordinate is a
/// multiple of 2^-194, so a product of five is a multiple of 2^-970; and it stays below 2^970.
fn suits_expansions(coordinate: f64) -> bool {
    coordinate == 0.0 || (power_of_two(-142)..power_of_two(190)).contains(&coordinate.abs())
}

fn planar(point: Point) -> robust::Coord<f64> {
    robust::Coord { x: point.x, y: point.y }
}

fn spatial(point: Point3) -> robust::Coord3D<f64> {
    robust::Coord3D { x: point.x, y: point.y, z: point.z }
}

/// Each predicate takes a different array of points, which therefore stands for it.
macro_rules! predicate {
    ($name:ident, $points:ty, $coordinates:ty, $convert:ident, [$($point:ident),+]) => {
        impl Predicate for $points {
            #[inline(always)]
            fn determinant<N: Ring>(self) -> N {
                formulas::$name(self)
            }

            fn adaptive(self) -> f64 {
                let [$($point),+] = self.map($convert);
                robust::$name($($point),+)
            }

            fn coordinates(self) -> impl Iterator<Item = f64> {
                self.into_iter().flat_map(<$coordinates>::from)
            }
        }
    };
}

predicate!(orient2d, [Point; 3], [f64; 2], planar, [a, b, c]);
predicate!(incircle, [Point; 4], [f64; 2], planar, [a, b, c, d]);
predicate!(orient3d, [Point3; 4], [f64; 3], spatial, [a, b, c, d]);
predicate!(insphere, [Point3; 5], [f64; 3], spatial, [a, b, c, d, e]);
