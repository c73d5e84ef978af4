//! Exact quotients, as users get them.

use super::{Dyadic, Integer};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use std::fmt;

/// An exact rational number in lowest terms.
///
/// It prints as `numerator/denominator`, or as an integer. For arithmetic, convert it to
/// `num_rational::BigRational`.
///
/// ```
/// use toleft::Rational;
/// let tenth = Rational::from_f64(0.1).unwrap();
/// assert_eq!(tenth.to_string(), "3602879701896397/36028797018963968");
/// assert_eq!(tenth.to_f64(), 0.1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rational(BigRational);

impl Rational {
    /// The exact value of a float, or `None` if it is not finite.
    pub fn from_f64(value: f64) -> Option<Self> {
        BigRational::from_float(value).map(Self)
    }

    /// The nearest float, ties to even; infinite beyond the range of `f64`.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().expect("the denominator is not zero") + 0.0
    }

    /// The numerator, and the denominator, which is positive.
    pub(crate) fn to_parts(&self) -> [Dyadic; 2] {
        [self.0.numer(), self.0.denom()].map(whole)
    }

    /// The values times the least common multiple of their denominators.
    pub(crate) fn clear_denominators(values: &[Self]) -> impl Iterator<Item = Dyadic> {
        let lcm =
            |multiple: BigInt, value: &Self| num_integer::Integer::lcm(&multiple, value.0.denom());
        let multiple = values.iter().fold(1.into(), lcm);
        values.iter().map(move |value| whole(&(&multiple / value.0.denom() * value.0.numer())))
    }

    /// The denominator must not be zero.
    pub(crate) fn quotient(numerator: &Dyadic, denominator: &Dyadic) -> Self {
        let least = numerator.exponent.min(denominator.exponent);
        let scaled = |part: &Dyadic| (&part.mantissa << part.exponent.abs_diff(least)).to_bigint();
        Self(BigRational::new(scaled(numerator), scaled(denominator)))
    }
}

fn whole(value: &BigInt) -> Dyadic {
    Dyadic { mantissa: Integer::from_bigint(value), exponent: 0 }
}

impl fmt::Display for Rational {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<Rational> for BigRational {
    fn from(value: Rational) -> Self {
        value.0
    }
}

impl From<BigRational> for Rational {
    fn from(value: BigRational) -> Self {
        Self(value.reduced())
    }
}
