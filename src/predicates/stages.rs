//! The stages that a predicate passes through until one is sure.

use super::formulas;
use crate::number::{
    DoubleDouble, Dyadic, Filtered, Fixed, Ring, Rung, Sign, power_of_two, scale_to_whole,
};
use crate::point::{Point, Point3};
use crate::simd::fused;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Filter,
    Fixed,
    DoubleDouble,
    Adaptive,
    Exact,
}

pub(super) trait Predicate: Copy {
    fn determinant<N: Ring>(self) -> N;

    /// The sign in machine integers, if the coordinates are of like size.
    fn fixed(self) -> Option<Sign>;

    /// Shewchuk's adaptive expansions: a float of the right sign, for coordinates in range.
    fn adaptive(self) -> f64;

    fn coordinates(self) -> impl Iterator<Item = f64>;

    /// The sign and the stage that proved it, or `None` if a coordinate is not finite.
    #[inline(always)]
    fn decide(self) -> Option<(Sign, Stage)> {
        match Rung::Float.tried(self.determinant::<Filtered>().certain_sign()) {
            Some(sign) => Some((sign, Stage::Filter)),
            None => self.decide_close_call(),
        }
    }

    #[cold]
    #[inline(never)]
    fn decide_close_call(self) -> Option<(Sign, Stage)> {
        let (sign, stage) =
            self.fixed().map(|sign| (sign, Stage::Fixed)).or_else(|| self.decide_at_any_size())?;
        if stage == Stage::Exact { Rung::Big } else { Rung::Wide }.tried(Some((sign, stage)))
    }

    #[inline(never)]
    fn decide_at_any_size(self) -> Option<(Sign, Stage)> {
        let double = fused(
            #[inline(always)]
            || self.determinant::<DoubleDouble>().certain_sign(),
        );
        if let Some(sign) = double {
            Some((sign, Stage::DoubleDouble))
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
    ($name:ident, $degree:literal, $points:ty, $coordinates:ty, $convert:ident, [$($point:ident),+]) => {
        impl Predicate for $points {
            #[inline(always)]
            fn determinant<N: Ring>(self) -> N {
                formulas::$name(self)
            }

            #[inline(always)]
            fn fixed(self) -> Option<Sign> {
                let mut points = self.map(<$coordinates>::from);
                let are_whole = scale_to_whole(points.as_flattened_mut());
                are_whole.then(|| formulas::$name::<Fixed<$degree>>(points.map(Into::into)))?.certain_sign()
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

predicate!(orient2d, 2, [Point; 3], [f64; 2], planar, [a, b, c]);
predicate!(incircle, 4, [Point; 4], [f64; 2], planar, [a, b, c, d]);
predicate!(orient3d, 3, [Point3; 4], [f64; 3], spatial, [a, b, c, d]);
predicate!(insphere, 5, [Point3; 5], [f64; 3], spatial, [a, b, c, d, e]);
