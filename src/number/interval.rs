//! Rung 1 for deep formulas: one float, with a running bound on its error.

use super::{DoubleDouble, Dyadic, ROUNDOFF, Ring, SLACK, Sign, TINY, ring_operators};
use std::ops::Neg;

/// A number within `radius` of `value`.
///
/// It takes more operations than a [`Filtered`](super::Filtered), but its bound shrinks when terms cancel,
/// and its inputs may be uncertain. Conics need both.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    pub value: f64,
    radius: f64,
}

impl Interval {
    #[inline(always)]
    pub fn new(value: f64, radius: f64) -> Self {
        Self { value, radius }
    }

    /// An enclosure of every number that rounds to `value`.
    #[inline(always)]
    pub fn rounding_to(value: f64) -> Self {
        Self { value, radius: ROUNDOFF * value.abs() + TINY }
    }

    /// An upper bound on the distance from `value` to the exact value, or NaN.
    #[inline(always)]
    pub fn error(self) -> f64 {
        self.radius * SLACK
    }

    /// Floats below and above the exact value; infinite where nothing is known.
    #[inline(always)]
    pub fn bounds(self) -> [f64; 2] {
        if (self.value + self.error()).is_finite() {
            [(self.value - self.error()).next_down(), (self.value + self.error()).next_up()]
        } else {
            [f64::NEG_INFINITY, f64::INFINITY]
        }
    }

    /// The greater of the two, which needs no decision. A NaN value always has a NaN or infinite radius.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self { value: self.value.max(other.value), radius: self.radius + other.radius }
    }

    /// The radius is NaN if the divisor may be near zero.
    #[inline(always)]
    pub fn over(self, divisor: Self) -> Self {
        let (value, size) = (self.value / divisor.value, divisor.value.abs());
        let least = if size > 2.0 * divisor.radius { size - divisor.error() } else { f64::NAN };
        // The divisor's radius is about `least` at most, so the last term covers an underflow of `value`.
        let spread = (self.radius + value.abs() * divisor.radius + TINY) / least;
        Self { value, radius: spread + ROUNDOFF * value.abs() + TINY }
    }
}

impl From<DoubleDouble> for Interval {
    #[inline(always)]
    fn from(double: DoubleDouble) -> Self {
        let ([high, low], error) = double.parts();
        Self { value: high, radius: low.abs() + error }
    }
}

impl Ring for Interval {
    const FROM_ENCLOSURE: Option<fn(DoubleDouble) -> Self> = Some(Self::from);

    #[inline(always)]
    fn from_f64(value: f64) -> Self {
        Self { value, radius: 0.0 }
    }

    fn from_dyadic(value: &Dyadic) -> Self {
        Self::rounding_to(value.rounded())
    }

    /// What a sum loses is itself a float, so its bound cannot round or underflow to less.
    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        let value = self.value + other.value;
        Self { value, radius: self.radius + other.radius + ROUNDOFF * value.abs() }
    }

    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        self.plus(&-*other)
    }

    #[inline(always)]
    fn times(&self, other: &Self) -> Self {
        let value = self.value * other.value;
        let inherited =
            self.radius * (other.value.abs() + other.radius) + other.radius * self.value.abs();
        Self { value, radius: inherited + (ROUNDOFF * value.abs() + TINY) }
    }

    #[inline(always)]
    fn certain_sign(&self) -> Option<Sign> {
        let sign = if self.value > 0.0 { Sign::Positive } else { Sign::Negative };
        (self.value.abs() > self.error()).then_some(sign)
    }
}

impl Neg for Interval {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { value: -self.value, ..self }
    }
}

ring_operators!(Interval);
