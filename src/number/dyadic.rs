//! Rung 3: exact sums and products of floats.

use super::{Integer, Ring, Rung, Sign, order_from_cmp, ring_operators};
use std::cmp::Ordering;
use std::ops::Neg;

/// `mantissa · 2^exponent`. Unlike a general rational, it never needs a gcd.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dyadic {
    pub(super) mantissa: Integer,
    pub(super) exponent: i64,
}

impl Dyadic {
    pub fn sign(&self) -> Sign {
        self.mantissa.sign()
    }

    pub fn is_zero(&self) -> bool {
        self.mantissa.is_zero()
    }

    pub fn power_of_two(exponent: i64) -> Self {
        Self { mantissa: 1.into(), exponent }
    }

    pub fn abs(&self) -> Self {
        if self.sign() == Sign::Negative { -self.clone() } else { self.clone() }
    }

    /// The m for which the absolute value is at least 2^(m - 1) and below 2^m.
    pub fn magnitude(&self) -> i64 {
        self.exponent + self.mantissa.bits() as i64
    }

    /// This number times 2^`bits`.
    pub fn shifted(&self, bits: i64) -> Self {
        Self { mantissa: self.mantissa.clone(), exponent: self.exponent + bits }
    }

    pub fn power(&self, exponent: usize) -> Self {
        (0..exponent).fold(1.into(), |product, _| self.times(&product))
    }

    /// A close upper bound on the absolute value, with a short mantissa.
    pub fn rounded_outward(&self) -> Self {
        let Some(dropped) = self.mantissa.bits().checked_sub(32) else { return self.abs() };
        let mantissa = (self.abs().mantissa >> dropped) + &1.into();
        Self { mantissa, exponent: self.exponent + dropped as i64 }
    }

    /// The same number with an odd mantissa, unless it is zero.
    fn reduced(&self) -> Self {
        let zeros = self.mantissa.trailing_zeros();
        Self { mantissa: &self.mantissa >> zeros, exponent: self.exponent + zeros as i64 }
    }

    /// Numbers below and above the square root of a positive number, which agree to about `bits`
    /// bits. If the root is rational, both are the root.
    pub fn enclose_square_root(&self, bits: i64) -> [Self; 2] {
        let Self { mantissa, exponent } = self.reduced();
        if exponent % 2 == 0 && mantissa.may_be_square() {
            let root = Self { mantissa: mantissa.sqrt(), exponent: exponent / 2 };
            if root.times(&root) == *self {
                return [root.clone(), root];
            }
        }
        let exponent = self.magnitude() / 2 - bits;
        let mantissa = self.truncated_over(&1.into(), 2 * exponent).mantissa.sqrt();
        [mantissa.clone(), mantissa + &1.into()].map(|mantissa| Self { mantissa, exponent })
    }

    /// The largest number of which both are whole multiples.
    pub fn gcd(&self, other: &Self) -> Self {
        let (a, b) = (self.reduced(), other.reduced());
        let exponents =
            [&a, &b].into_iter().filter(|part| !part.is_zero()).map(|part| part.exponent);
        Self { exponent: exponents.min().unwrap_or(0), mantissa: a.mantissa.gcd(&b.mantissa) }
    }

    /// A quotient that is known to be dyadic.
    pub fn exact_over(&self, divisor: &Self) -> Self {
        let divisor = divisor.reduced();
        let (mantissa, remainder) = self.mantissa.div_rem(&divisor.mantissa);
        debug_assert!(remainder.is_zero());
        Self { mantissa, exponent: self.exponent - divisor.exponent }.reduced()
    }

    /// `self / divisor`, rounded towards zero to a multiple of 2^`exponent`.
    pub fn truncated_over(&self, divisor: &Self, exponent: i64) -> Self {
        Self {
            mantissa: self.divide(divisor, self.exponent - divisor.exponent - exponent).0,
            exponent,
        }
    }

    /// The quotient and a remainder of the mantissas, after ours is scaled by 2^`shift`.
    pub(super) fn divide(&self, divisor: &Self, shift: i64) -> (Integer, Integer) {
        if shift >= 0 {
            (&self.mantissa << shift.unsigned_abs()).div_rem(&divisor.mantissa)
        } else {
            self.mantissa.div_rem(&(&divisor.mantissa << shift.unsigned_abs()))
        }
    }
}

impl Ring for Dyadic {
    const RUNG: Rung = Rung::Big;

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

    fn from_dyadic(value: &Self) -> Self {
        value.clone()
    }

    fn doubled(self) -> Self {
        Self { exponent: self.exponent + 1, ..self }
    }

    fn plus(&self, other: &Self) -> Self {
        let (fine, coarse) =
            if self.exponent <= other.exponent { (self, other) } else { (other, self) };
        if fine.is_zero() {
            return coarse.clone();
        } else if coarse.is_zero() {
            return fine.clone();
        }
        let aligned = &coarse.mantissa << coarse.exponent.abs_diff(fine.exponent);
        Self { mantissa: aligned + &fine.mantissa, exponent: fine.exponent }
    }

    fn minus(&self, other: &Self) -> Self {
        if other.is_zero() {
            self.clone()
        } else if self.is_zero() {
            -other.clone()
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

impl From<i64> for Dyadic {
    fn from(value: i64) -> Self {
        Self { mantissa: value.into(), exponent: 0 }
    }
}

impl Ord for Dyadic {
    fn cmp(&self, other: &Self) -> Ordering {
        self.sign().cmp(&other.sign()).then_with(|| self.minus(other).sign().into())
    }
}

order_from_cmp!(Dyadic);
