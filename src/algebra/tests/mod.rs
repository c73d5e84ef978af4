mod polynomials;
mod quotients;
mod roots;
mod surds;

use super::{Polynomial, RealAlgebraic};
use crate::number::Rational;
use num_rational::BigRational;

fn integers(terms: &[i64]) -> Polynomial {
    Polynomial::from_integers(terms.iter().copied())
}

fn floats(terms: &[f64]) -> Polynomial {
    Polynomial::from_floats(terms.iter().copied()).unwrap()
}

fn ratio(top: i64, bottom: i64) -> Rational {
    BigRational::new(top.into(), bottom.into()).into()
}

fn largest_root(polynomial: &Polynomial) -> RealAlgebraic {
    polynomial.real_roots().unwrap().pop().unwrap().0
}
