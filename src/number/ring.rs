//! The arithmetic that formulas are written in, and the driver that runs them.

use super::{Dyadic, Rung, Sign};
use std::ops::{Add, Mul, Neg, Sub};

/// A number that can be added and multiplied, and knows how far it may be from the exact result.
///
/// The operators consume their operands; the named methods borrow them.
pub(crate) trait Ring:
    Clone + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Neg<Output = Self>
{
    const RUNG: Rung = Rung::Float;

    fn from_f64(value: f64) -> Self;

    fn from_dyadic(value: &Dyadic) -> Self;

    /// `a - b`. Some rungs bound this more tightly than a subtraction of two numbers.
    #[inline(always)]
    fn difference(a: f64, b: f64) -> Self {
        Self::from_f64(a) - Self::from_f64(b)
    }

    fn plus(&self, other: &Self) -> Self;

    fn minus(&self, other: &Self) -> Self;

    fn times(&self, other: &Self) -> Self;

    #[inline(always)]
    fn doubled(self) -> Self {
        self.plus(&self)
    }

    /// The sign of the exact result, or `None` if this rung is unsure.
    fn certain_sign(&self) -> Option<Sign>;
}

/// Derives `+`, `-` and `*` from a rung's named methods.
macro_rules! ring_operators {
    ($rung:ty $(, const $size:ident)?) => {
        ring_operators!(@one $rung, Add, add, plus $(, $size)?);
        ring_operators!(@one $rung, Sub, sub, minus $(, $size)?);
        ring_operators!(@one $rung, Mul, mul, times $(, $size)?);
    };
    (@one $rung:ty, $operator:ident, $method:ident, $named:ident $(, $size:ident)?) => {
        impl $(<const $size: usize>)? std::ops::$operator for $rung {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.$named(&other)
            }
        }
    };
}
pub(crate) use ring_operators;

/// Derives the rest of a total order from `Ord::cmp`.
macro_rules! order_from_cmp {
    ($number:ty) => {
        impl PartialOrd for $number {
            fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }

        impl PartialEq for $number {
            fn eq(&self, other: &Self) -> bool {
                self.cmp(other).is_eq()
            }
        }

        impl Eq for $number {}
    };
}
pub(crate) use order_from_cmp;

/// Evaluates `attempt`, an `Option`, with `N` as each rung in turn, and gives the first `Some`.
/// The attempt must succeed when every sign is certain.
macro_rules! climb {
    (|$N:ident| $attempt:expr) => {
        $crate::number::climb!(from Estimate, |$N| $attempt)
    };
    (from $first:ident, |$N:ident| $attempt:expr) => {
        match $crate::number::climb!(@on $first, $N, $attempt)() {
            Some(answer) => answer,
            None => $crate::simd::fused($crate::number::climb!(@on Double, $N, $attempt))
                .or_else($crate::number::climb!(@on Dyadic, $N, $attempt))
                .expect("exact arithmetic is never unsure"),
        }
    };
    (@on $rung:ident, $N:ident, $attempt:expr) => {
        std::convert::identity(
            #[inline(always)]
            || {
                type $N = $crate::number::$rung;
                let answer = $attempt;
                <$N as $crate::number::Ring>::RUNG.tried(answer)
            },
        )
    };
}
pub(crate) use climb;

/// The exact sign of a formula in `N`.
macro_rules! sign_of {
    (|$N:ident| $formula:expr) => {
        $crate::number::climb!(|$N| $crate::number::Ring::certain_sign(&$formula))
    };
}
pub(crate) use sign_of;
