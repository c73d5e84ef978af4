//! Big integers, from `num-bigint` or, with the `gmp` feature, from GMP.

#[cfg_attr(feature = "gmp", path = "gmp.rs")]
mod engine;

use super::Sign;
use engine::Engine;
use std::ops::{Add, Mul, Neg, Shl, Shr, Sub};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Integer(Engine);

impl Integer {
    pub fn is_zero(&self) -> bool {
        self.sign() == Sign::Zero
    }

    /// Whether the number is a square modulo several small numbers. That rules out most numbers that
    /// are not squares, and costs far less than a square root.
    pub fn may_be_square(&self) -> bool {
        const MODULI: [u32; 7] = [16, 9, 5, 7, 11, 13, 17];
        let product: u32 = MODULI.iter().product();
        let rest = self.div_rem(&i64::from(product).into()).1.low_word() as u32;
        MODULI
            .iter()
            .all(|&modulus| (0..modulus).any(|root| root * root % modulus == rest % modulus))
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
