//! Rung 2: about 106 bits, with a bound that stays zero while the arithmetic is exact.

use super::error_free::{two_product, two_sum};
use super::{Dyadic, ROUNDOFF, Ring, Rung, SLACK, Sign, TINY, ring_operators};
use std::ops::Neg;

/// A number within `error` of `high + low`, where `high` is that sum rounded.
///
/// Each operation is made of error-free steps, and adds to `error` the size of the parts that it
/// drops. An overflow leaves NaN or an infinity in some field, and makes every test unsure.
///
/// The long operations are inlined so that they use the caller's instruction set; but not in a debug
/// build, which that would make slow to compile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DoubleDouble {
    high: f64,
    low: f64,
    error: f64,
}

impl DoubleDouble {
    #[inline(always)]
    pub fn new(high: f64, low: f64, error: f64) -> Self {
        let (high, low) = two_sum(high, low);
        Self { high, low, error }
    }

    /// The value as an unevaluated sum, and a bound on its distance from the exact value.
    #[inline(always)]
    pub fn parts(self) -> ([f64; 2], f64) {
        ([self.high, self.low], self.error * SLACK)
    }

    /// The smallest of the fields that are not zero, or infinity if the number is exactly zero.
    #[inline(always)]
    fn least_part(self) -> f64 {
        let size = |part: f64| if part == 0.0 { f64::INFINITY } else { part.abs() };
        let least = |a: f64, b: f64| if a < b { a } else { b };
        least(size(if self.low == 0.0 { self.high } else { self.low }), size(self.error))
    }

    /// The value, if it is exactly a float.
    #[inline(always)]
    pub fn as_float(self) -> Option<f64> {
        (self.low == 0.0 && self.error == 0.0).then_some(self.high)
    }

    /// Whether the exact value may be a float.
    #[inline(always)]
    pub fn may_be_float(self) -> bool {
        let ([_, low], error) = self.parts();
        low.abs() <= error
    }

    /// [`Ring::times`], for a factor that is exactly a float, in half the operations.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn times_float(self, factor: f64) -> Self {
        let (high, carry) = two_product(self.high, factor);
        let (middle, lost_in_middle) = two_product(self.low, factor);
        let (low, lost_in_carry) = two_sum(carry, middle);
        let error = self.error * factor.abs() + lost_in_middle.abs() + lost_in_carry.abs();
        Self::new(high, low, error + self.underflow_with(Self::from_f64(factor)))
    }

    /// An upper bound on what underflow can take from the product and from its error bound.
    #[inline(always)]
    fn underflow_with(self, other: Self) -> f64 {
        if self.least_part() * other.least_part() < TINY { TINY } else { 0.0 }
    }

    /// The square root of a number that is known to be positive. |√x - s| ≤ |x - s²| / s.
    ///
    /// The bound used is twice that, so that [`Self::size_over`] serves both this and division.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sqrt(self) -> Self {
        let first = self.high.sqrt();
        let second = (self - Self::from_f64(first).times_float(first)).high / (2.0 * first);
        let root = Self::new(first, second, 0.0);
        Self { error: (self - root * root).size_over(root.high), ..root }
    }

    /// An upper bound on |exact value| / (`divisor` / 2). It is zero only if the value is exactly zero.
    #[inline(always)]
    fn size_over(self, divisor: f64) -> f64 {
        let size = self.high.abs() + self.low.abs() + self.error;
        if size == 0.0 { 0.0 } else { 2.0 * size / divisor.abs() + TINY }
    }

    /// The quotient, by two steps of long division. It is exact if they leave no remainder.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn over(self, divisor: Self) -> Self {
        let first = self.high / divisor.high;
        let remainder = self - divisor.times_float(first);
        let second = remainder.high / divisor.high;
        let remainder = remainder - divisor.times_float(second);
        // With the divisor known to within a quarter, its size is at least half of `high`.
        // Knowing it to within a half would leave no room for `low`.
        let is_known = divisor.high.abs() > 4.0 * divisor.error;
        Self::new(
            first,
            second,
            if is_known { remainder.size_over(divisor.high) } else { f64::NAN },
        )
    }

    /// The exact value rounded to the nearest float, if that is certain. Never a negative zero.
    #[inline(always)]
    pub fn rounded(self) -> Option<f64> {
        let ([high, low], error) = self.parts();
        // The second term covers the rounding of `low ± reach`. It is at least an ulp of `low`.
        let reach = if error == 0.0 { 0.0 } else { error + 2.0 * ROUNDOFF * low.abs() };
        let (below, above) = (high + (low - reach), high + (low + reach));
        ((below == above) & below.is_finite()).then_some(below + 0.0)
    }
}

impl Ring for DoubleDouble {
    const RUNG: Rung = Rung::Wide;
    const FROM_ENCLOSURE: Option<fn(Self) -> Self> = Some(std::convert::identity);

    #[inline(always)]
    fn from_f64(value: f64) -> Self {
        Self { high: value, low: 0.0, error: 0.0 }
    }

    fn from_dyadic(value: &Dyadic) -> Self {
        let high = value.rounded();
        if !high.is_finite() {
            return Self::from_f64(f64::NAN);
        }
        let rest = value.minus(&Dyadic::from_f64(high));
        let low = rest.rounded();
        let is_exact = rest == Dyadic::from_f64(low);
        Self::new(high, low, if is_exact { 0.0 } else { ROUNDOFF * low.abs() + TINY })
    }

    /// An overflow leaves an infinity, which the next operation turns into NaN.
    #[inline(always)]
    fn doubled(self) -> Self {
        Self { high: 2.0 * self.high, low: 2.0 * self.low, error: 2.0 * self.error }
    }

    #[inline(always)]
    fn difference(a: f64, b: f64) -> Self {
        Self::new(a, -b, 0.0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn plus(&self, other: &Self) -> Self {
        let (high, carry) = two_sum(self.high, other.high);
        let (lows, lost_in_lows) = two_sum(self.low, other.low);
        let (low, lost_in_carry) = two_sum(carry, lows);
        Self::new(high, low, self.error + other.error + lost_in_lows.abs() + lost_in_carry.abs())
    }

    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        self.plus(&-*other)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn times(&self, other: &Self) -> Self {
        let (high, carry) = two_product(self.high, other.high);
        let (left, lost_in_left) = two_product(self.high, other.low);
        let (right, lost_in_right) = two_product(self.low, other.high);
        let (middle, lost_in_middle) = two_sum(left, right);
        let (low, lost_in_carry) = two_sum(carry, middle);
        let dropped = (lost_in_left.abs() + lost_in_right.abs())
            + (lost_in_middle.abs() + lost_in_carry.abs())
            + (self.low * other.low).abs();
        let inherited =
            self.error * (other.high.abs() + other.error) + other.error * self.high.abs();
        Self::new(high, low, dropped + inherited + self.underflow_with(*other))
    }

    #[inline(always)]
    fn certain_sign(&self) -> Option<Sign> {
        let ([high, low], error) = self.parts();
        let certain = low.is_finite() && high.is_finite() && (error == 0.0 || high.abs() > error);
        certain.then(|| Sign::of(high))
    }
}

impl Neg for DoubleDouble {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low, error: self.error }
    }
}

ring_operators!(DoubleDouble);
