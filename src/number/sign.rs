//! The result of a predicate.

use std::cmp::Ordering;
use std::ops::{Mul, Neg};

/// The sign of an exact value. `sign as i8` is -1, 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(i8)]
pub enum Sign {
    /// Below zero.
    Negative = -1,
    /// Exactly zero.
    Zero = 0,
    /// Above zero.
    Positive = 1,
}

impl Sign {
    /// The sign of a number that is not NaN.
    #[inline(always)]
    pub(crate) fn of(value: f64) -> Self {
        crate::point::float_order(value, 0.0).into()
    }
}

/// The sign of `a - b`, given how `a` compares with `b`.
impl From<Ordering> for Sign {
    #[inline(always)]
    fn from(ordering: Ordering) -> Self {
        match ordering {
            Ordering::Less => Self::Negative,
            Ordering::Equal => Self::Zero,
            Ordering::Greater => Self::Positive,
        }
    }
}

/// How a value of this sign compares with zero.
impl From<Sign> for Ordering {
    #[inline(always)]
    fn from(sign: Sign) -> Self {
        (sign as i8).cmp(&0)
    }
}

impl Neg for Sign {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Ordering::from(self).reverse().into()
    }
}

impl Mul for Sign {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        (self as i8 * other as i8).cmp(&0).into()
    }
}
