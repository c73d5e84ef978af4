//! Rounding surds, and vectors of them, to the nearest floats.

use super::{Polynomial, Quotient, RealAlgebraic, Surd};
use crate::number::{DoubleDouble, Dyadic, Ring, Sign, Vec3};
use crate::point::Point3;

/// A rung that is precise enough to round.
pub(crate) trait Precise: Ring {
    /// The nearest float, if that is certain.
    fn round(value: &Surd<Self>) -> Option<f64>;
}

/// As `climb!`, for an attempt that rounds, which rung 1 never can.
macro_rules! construct {
    (|$N:ident| $attempt:expr) => {
        $crate::number::climb!(@upper $N, $attempt)
    };
}
pub(crate) use construct;

impl<N: Precise> Surd<N> {
    #[inline(always)]
    pub fn round(&self) -> Option<f64> {
        N::round(self)
    }

    /// The first float that is at least as far from zero.
    pub fn round_away(&self) -> Option<f64> {
        let nearest = self.round()?;
        if nearest.is_infinite() {
            return Some(nearest);
        }
        Some(match (self.side_of(0.0)?, self.side_of(nearest)?) {
            (Sign::Positive, Sign::Positive) => nearest.next_up(),
            (Sign::Negative, Sign::Negative) => nearest.next_down(),
            _ => nearest,
        })
    }
}

impl<N: Precise> Vec3<N> {
    /// The point whose coordinates are `coordinate` of each axis, rounded.
    #[inline(always)]
    pub fn round_each(coordinate: impl Fn(usize) -> Surd<N>) -> Option<Point3> {
        Some(Point3::new(coordinate(0).round()?, coordinate(1).round()?, coordinate(2).round()?))
    }

    /// The vector over a positive weight, rounded.
    #[inline(always)]
    pub fn round_over(&self, weight: &N) -> Option<Point3> {
        Self::round_each(|axis| Surd::ratio(self[axis].clone(), weight.clone()))
    }

    /// The unit vector along one that is not zero, rounded.
    pub fn round_unit(&self) -> Option<Point3> {
        let square = self.dot(self);
        Self::round_each(|axis| Surd::over_root(self[axis].clone(), &square))
    }
}

impl Precise for DoubleDouble {
    #[inline]
    fn round(&Surd { whole, root, weight }: &Surd<Self>) -> Option<f64> {
        crate::simd::fused(
            #[inline(always)]
            || match root {
                Some([factor, square]) if square.certain_sign()? == Sign::Positive => {
                    (whole + factor * square.sqrt()).over(weight).rounded()
                }
                _ => whole.over(weight).rounded(),
            },
        )
    }
}

impl Precise for Dyadic {
    fn round(Surd { whole, root, weight }: &Surd<Self>) -> Option<f64> {
        let Some([factor, square]) = root.as_ref().filter(|root| !root.iter().any(Self::is_zero))
        else {
            return Some(whole.rounded_over(weight));
        };
        let mut root = RealAlgebraic::square_root(square);
        let top = Polynomial::new([whole.clone(), factor.clone()]);
        Some(Quotient { top: &top, bottom: &Polynomial::from_dyadic(weight) }.round(&mut root))
    }
}
