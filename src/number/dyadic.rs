//! Rung 3: exact sums and products of floats.

use super::ring::ring_operators;
use super::{Integer, Ring, Sign};
use std::ops::Neg;

/// `mantissa · 2^exponent`. Unlike a general rational, it never needs a gcd.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dyadic {
    pub mantissa: Integer,
    pub exponent: i64,
}

/// The weight of a subnormal's last bit.
const LEAST_EXPONENT: i64 = -1074;

impl Dyadic {
    pub fn sign(&self) -> Sign {
        self.mantissa.sign()
    }

    pub fn is_zero(&self) -> bool {
        self.mantissa.is_zero()
    }

    /// `self / divisor` rounded to the nearest float, ties to even. Beyond the range of `f64` it
    /// is infinite, and it is never a negative zero. The divisor must not be zero.
    pub fn rounded_over(&self, divisor: &Self) -> f64 {
        if self.is_zero() {
            return 0.0;
        }
        // Scale so that the quotient has 62 or 63 bits.
        let shift = 62 + divisor.mantissa.bits() as i64 - self.mantissa.bits() as i64;
        let (quotient, remainder) = if shift >= 0 {
            (&self.mantissa << shift.unsigned_abs()).div_rem(&divisor.mantissa)
        } else {
            self.mantissa.div_rem(&(&divisor.mantissa << shift.unsigned_abs()))
        };
        // A remainder matters only in breaking a tie, for which the last bit will do.
        let bits = quotient.low_word() | u64::from(!remainder.is_zero());
        let size = round_scaled(bits, self.exponent - divisor.exponent - shift);
        if quotient.sign() == Sign::Negative { 0.0 - size } else { size }
    }
}

/// The float nearest to `bits · 2^exponent`, where `bits` has 55 to 63 bits.
fn round_scaled(bits: u64, exponent: i64) -> f64 {
    let length = i64::from(u64::BITS - bits.leading_zeros());
    let last_place = (exponent + length - 53).max(LEAST_EXPONENT);
    let dropped = last_place - exponent;
    if dropped > 63 {
        return 0.0;
    }
    let (kept, rest, half) = (bits >> dropped, bits & ((1 << dropped) - 1), 1 << (dropped - 1));
    let mantissa = kept + u64::from(rest > half || (rest == half && kept & 1 == 1));
    // The mantissa's leading bit, and any carry, add themselves to the exponent field.
    let field = (last_place - LEAST_EXPONENT).min(2047) as u64;
    f64::from_bits(((field << 52) + mantissa).min(f64::INFINITY.to_bits()))
}

impl Ring for Dyadic {
    fn from_f64(value: f64) -> Self {
        debug_assert!(value.is_finite());
        if value == 0.0 {
            return Self::default();
        }
        let (size, exponent, sign) = num_traits::Float::integer_decode(value);
        let zeros = size.trailing_zeros();
        Self {
            mantissa: ((size >> zeros) as i64 * i64::from(sign)).into(),
            exponent: i64::from(exponent) + i64::from(zeros),
        }
    }

    fn plus(&self, other: &Self) -> Self {
        let (fine, coarse) =
            if self.exponent <= other.exponent { (self, other) } else { (other, self) };
        if fine.is_zero() {
            return coarse.clone();
        }
        let aligned = &coarse.mantissa << coarse.exponent.abs_diff(fine.exponent);
        Self { mantissa: aligned + &fine.mantissa, exponent: fine.exponent }
    }

    fn minus(&self, other: &Self) -> Self {
        if other.is_zero() {
            self.clone()
        } else if self.exponent < other.exponent {
            -other.minus(self)
        } else {
            let aligned = &self.mantissa << self.exponent.abs_diff(other.exponent);
            Self { mantissa: aligned - &other.mantissa, exponent: other.exponent }
        }
    }

    fn times(&self, other: &Self) -> Self {
        Self {
            mantissa: &self.mantissa * &other.mantissa,
            exponent: self.exponent + other.exponent,
        }
    }

    fn certain_sign(&self) -> Option<Sign> {
        Some(self.sign())
    }
}

impl Neg for Dyadic {
    type Output = Self;

    fn neg(self) -> Self {
        Self { mantissa: -self.mantissa, exponent: self.exponent }
    }
}

ring_operators!(Dyadic);
