//! The default engine, `num-bigint`.

use super::Integer;
use crate::number::Sign;
use num_bigint::BigInt;

pub(super) type Engine = BigInt;

impl Integer {
    pub fn sign(&self) -> Sign {
        self.0.sign().cmp(&num_bigint::Sign::NoSign).into()
    }

    /// The number of bits in the absolute value.
    pub fn bits(&self) -> u64 {
        self.0.bits()
    }

    /// The quotient towards zero, and the remainder.
    pub fn div_rem(&self, divisor: &Self) -> (Self, Self) {
        let (quotient, remainder) = num_integer::Integer::div_rem(&self.0, &divisor.0);
        (Self(quotient), Self(remainder))
    }

    /// The square root, rounded down. The number must not be negative.
    pub fn sqrt(&self) -> Self {
        Self(self.0.sqrt())
    }

    /// The lowest 64 bits of the absolute value.
    pub fn low_word(&self) -> u64 {
        self.0.iter_u64_digits().next().unwrap_or(0)
    }

    pub fn to_bigint(&self) -> BigInt {
        self.0.clone()
    }

    pub fn from_bigint(value: &BigInt) -> Self {
        Self(value.clone())
    }

    /// The result is zero if the number is zero.
    pub fn trailing_zeros(&self) -> u64 {
        self.0.trailing_zeros().unwrap_or(0)
    }

    /// One step of Euclid first, since the binary method is slow on numbers of unequal length.
    pub fn gcd(&self, other: &Self) -> Self {
        let reduced = if self.is_zero() { other.clone() } else { other.div_rem(self).1 };
        Self(num_integer::Integer::gcd(&self.0, &reduced.0))
    }
}
