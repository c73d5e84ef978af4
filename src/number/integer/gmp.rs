//! GMP as the engine. The methods mean what those in `engine.rs` do.

use super::Integer;
use crate::number::Sign;
use num_bigint::BigInt;

pub(super) type Engine = rug::Integer;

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

    pub fn sqrt(&self) -> Self {
        Self(self.0.sqrt_ref().into())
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
