//! The arithmetic that formulas are written in.

use super::{DoubleDouble, Dyadic, Rung, Sign};
use std::ops::{Add, Mul, Neg, Sub};

/// A number that can be added and multiplied, and knows how far it may be from the exact result.
///
/// The operators consume their operands; the named methods borrow them.
pub(crate) trait Ring:
    Clone + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Neg<Output = Self>
{
    const RUNG: Rung = Rung::Float;

    /// Converts a number of which only an enclosure is known. An exact arithmetic has no such conversion.
    const FROM_ENCLOSURE: Option<fn(DoubleDouble) -> Self> = None;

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
