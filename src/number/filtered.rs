//! Rung 1, the floating-point filter: one float, with a bound on its error.

use super::{DoubleDouble, Dyadic, ROUNDOFF, Ring, SLACK, Sign, TINY, ring_operators};
use std::ops::Neg;

/// A formula's value in plain floats.
///
/// Let M be the same formula with every term made positive. If no term passes through more than
/// k roundings, the value is within ((1 + u)^k - 1)·M of the exact one. Underflow adds at most
/// 2^-1075 to a product, so each product's magnitude is raised by [`TINY`]: u·`TINY` is more
/// than 2^-1075. An overflow makes the magnitude infinite or NaN, and then every test is unsure.
///
/// `roundings` depends on the formula alone, so the compiler folds it into a constant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Filtered {
    value: f64,
    magnitude: f64,
    roundings: u32,
}

impl Filtered {
    /// An enclosure of every number that rounds to `value`.
    #[inline(always)]
    pub fn rounding_to(value: f64) -> Self {
        Self { value, magnitude: value.abs() + TINY, roundings: 1 }
    }

    #[inline(always)]
    pub fn value(self) -> f64 {
        self.value
    }

    /// An upper bound on the distance from [`Self::value`] to the exact value, or NaN.
    #[inline(always)]
    pub fn error(self) -> f64 {
        f64::from(self.roundings) * (ROUNDOFF * SLACK) * self.magnitude
    }

    /// Whether the exact value is not zero and has the sign of [`Self::value`].
    ///
    /// The bound can underflow only where no product is involved. Both sides of the comparison
    /// are then multiples of 2^-1074, like the true error, so it still holds.
    #[inline(always)]
    pub fn is_certain(self) -> bool {
        self.value.abs() > self.error()
    }

    /// Floats below and above the exact `self / divisor`; infinite where nothing is known.
    #[inline]
    pub fn enclose_quotient(self, divisor: Self) -> [f64; 2] {
        // n/d - q = ((n - ñ) - q(d - d̃) + (ñ - q·d̃)) / d. Doubling covers the roundings here,
        // with no need to count them.
        let quotient = self.value / divisor.value;
        let least_divisor = divisor.value.abs() - divisor.error();
        let spread = (self.error() + quotient.abs() * divisor.error() + TINY) / least_divisor;
        let radius = 2.0 * (spread + 2.0 * ROUNDOFF * quotient.abs() + TINY);
        if least_divisor > 0.0 && radius.is_finite() {
            [quotient - radius, quotient + radius]
        } else {
            [f64::NEG_INFINITY, f64::INFINITY]
        }
    }
}

impl From<DoubleDouble> for Filtered {
    /// The magnitude is raised until one rounding of it covers all that `high` leaves out.
    #[inline(always)]
    fn from(enclosure: DoubleDouble) -> Self {
        let ([high, low], error) = enclosure.parts();
        Self {
            value: high,
            magnitude: high.abs() + (low.abs() + error) / ROUNDOFF + TINY,
            roundings: 1,
        }
    }
}

impl Ring for Filtered {
    const FROM_ENCLOSURE: Option<fn(DoubleDouble) -> Self> = Some(Self::from);

    #[inline(always)]
    fn from_f64(value: f64) -> Self {
        Self { value, magnitude: value.abs(), roundings: 0 }
    }

    fn from_dyadic(value: &Dyadic) -> Self {
        Self::rounding_to(value.rounded())
    }

    #[inline(always)]
    fn difference(a: f64, b: f64) -> Self {
        Self { roundings: 1, ..Self::from_f64(a - b) }
    }

    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        Self {
            value: self.value + other.value,
            magnitude: self.magnitude + other.magnitude,
            roundings: self.roundings.max(other.roundings) + 1,
        }
    }

    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        self.plus(&-*other)
    }

    #[inline(always)]
    fn times(&self, other: &Self) -> Self {
        Self {
            value: self.value * other.value,
            magnitude: self.magnitude * other.magnitude + TINY,
            roundings: self.roundings + other.roundings + 1,
        }
    }

    #[inline(always)]
    fn certain_sign(&self) -> Option<Sign> {
        let sign = if self.value > 0.0 { Sign::Positive } else { Sign::Negative };
        self.is_certain().then_some(sign)
    }
}

impl Neg for Filtered {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { value: -self.value, ..self }
    }
}

ring_operators!(Filtered);
