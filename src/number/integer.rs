//! Big integers, from `num-bigint` or, with the `gmp` feature, from GMP.

use super::Sign;
use num_bigint::BigInt;
use std::ops::{Add, Mul, Neg, Shl, Shr, Sub};

#[cfg(not(feature = "gmp"))]
type Engine = BigInt;
#[cfg(feature = "gmp")]
type Engine = rug::Integer;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Integer(Engine);

#[cfg(not(feature = "gmp"))]
impl Integer {
    pub fn sign(&self) -> Sign {
        self.0.sign().cmp(&num_bigint::Sign::NoSign).into()
    }

    /// The length of the absolute value.
    pub fn bits(&self) -> u64 {
        self.0.bits()
    }

    /// The quotient towards zero, and the remainder.
    pub fn div_rem(&self, divisor: &Self) -> (Self, Self) {
        let (quotient, remainder) = num_integer::Integer::div_rem(&self.0, &divisor.0);
        (Self(quotient), Self(remainder))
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

    /// Zero for zero.
    pub fn trailing_zeros(&self) -> u64 {
        self.0.trailing_zeros().unwrap_or(0)
    }

    /// One step of Euclid first, since the binary method is slow on numbers of unequal length.
    pub fn gcd(&self, other: &Self) -> Self {
        let reduced = if self.is_zero() { other.clone() } else { other.div_rem(self).1 };
        Self(num_integer::Integer::gcd(&self.0, &reduced.0))
    }
}

#[cfg(feature = "gmp")]
impl Integer {
    pub fn sign(&self) -> Sign {
        self.0.cmp0().into()
    }

    pub fn bits(&self) -> u64 {
        self.0.significant_bits().into()
    }

    pub fn div_rem(&self, divisor: &Self) -> (Self, Self) {
        let (quotient, remainder) = self.0.div_rem_ref(&divisor.0).into();
        (Self(quotient), Self(remainder))
    }

    pub fn low_word(&self) -> u64 {
        self.0.as_abs().to_u64_wrapping()
    }

    pub fn to_bigint(&self) -> BigInt {
        let size = BigInt::from_slice(
            num_bigint::Sign::Plus,
            &self.0.to_digits::<u32>(rug::integer::Order::Lsf),
        );
        if self.sign() == Sign::Negative { -size } else { size }
    }

    pub fn from_bigint(value: &BigInt) -> Self {
        let (sign, digits) = value.to_u32_digits();
        let size = Engine::from_digits(&digits, rug::integer::Order::Lsf);
        Self(if sign == num_bigint::Sign::Minus { -size } else { size })
    }

    pub fn trailing_zeros(&self) -> u64 {
        self.0.find_one(0).map_or(0, u64::from)
    }

    pub fn gcd(&self, other: &Self) -> Self {
        Self(self.0.gcd_ref(&other.0).into())
    }
}

impl Integer {
    pub fn is_zero(&self) -> bool {
        self.sign() == Sign::Zero
    }
}

impl From<i64> for Integer {
    fn from(value: i64) -> Self {
        Self(value.into())
    }
}

impl Neg for Integer {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// GMP's operators on references give unevaluated expressions, which `into` completes.
macro_rules! forward {
    ($operator:ident, $method:ident, $operand:ty, |$other:ident| $inner:expr) => {
        impl $operator<$operand> for &Integer {
            type Output = Integer;

            #[allow(clippy::useless_conversion)]
            fn $method(self, $other: $operand) -> Integer {
                Integer((&self.0).$method($inner).into())
            }
        }

        impl $operator<$operand> for Integer {
            type Output = Integer;

            fn $method(self, $other: $operand) -> Integer {
                Integer(self.0.$method($inner))
            }
        }
    };
}

forward!(Add, add, &Integer, |other| &other.0);
forward!(Sub, sub, &Integer, |other| &other.0);
forward!(Mul, mul, &Integer, |other| &other.0);
forward!(Shl, shl, u64, |bits| bits as usize);
forward!(Shr, shr, u64, |bits| bits as usize);
