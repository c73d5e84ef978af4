//! Polynomials, and their arithmetic.

use crate::number::{Dyadic, Rational, Ring, Sign, ring_operators};
use std::fmt;
use std::ops::Neg;

/// A polynomial with exact coefficients: integers of any size, times powers of two.
///
/// Every float is such a number, and a factor of two changes no root, so these are the integer
/// polynomials in the form that suits geometry. `+`, `-` and `*` are exact.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Polynomial {
    /// From the constant term up. The last is not zero.
    terms: Vec<Dyadic>,
}

impl Polynomial {
    /// The polynomial with these coefficients, from the constant term up.
    pub fn from_integers(coefficients: impl IntoIterator<Item = i64>) -> Self {
        Self::new(coefficients.into_iter().map(Dyadic::from))
    }

    /// The polynomial with exactly these coefficients, or `None` if one is not finite.
    pub fn from_floats(coefficients: impl IntoIterator<Item = f64>) -> Option<Self> {
        let exact = |value: f64| value.is_finite().then(|| Dyadic::from_f64(value));
        coefficients.into_iter().map(exact).collect::<Option<Vec<_>>>().map(Self::new)
    }

    /// The polynomial with these coefficients, times the least common multiple of their
    /// denominators. That leaves integers as they are, and changes no root.
    pub fn from_rationals(coefficients: impl IntoIterator<Item = Rational>) -> Self {
        Self::new(Rational::clear_denominators(&Vec::from_iter(coefficients)))
    }

    /// From the constant term up; none for the zero polynomial.
    pub fn coefficients(&self) -> Vec<Rational> {
        self.terms.iter().map(|term| Rational::quotient(term, &1.into())).collect()
    }

    /// `None` for the zero polynomial.
    pub fn degree(&self) -> Option<usize> {
        self.terms.len().checked_sub(1)
    }

    /// The derivative.
    pub fn derivative(&self) -> Self {
        Self::new(self.terms.iter().zip(0..).skip(1).map(|(term, power)| term.times(&power.into())))
    }

    /// The sign of the value at `x`.
    pub fn sign_at(&self, x: &Rational) -> Sign {
        let [top, bottom] = x.to_parts();
        self.at_quotient(&top, &bottom, self.terms.len()).sign()
    }

    pub(crate) fn new(terms: impl IntoIterator<Item = Dyadic>) -> Self {
        let mut terms: Vec<_> = terms.into_iter().collect();
        while terms.last().is_some_and(Dyadic::is_zero) {
            terms.pop();
        }
        Self { terms }
    }

    pub(crate) fn terms(&self) -> &[Dyadic] {
        &self.terms
    }

    pub(crate) fn term(&self, power: usize) -> Dyadic {
        self.terms.get(power).cloned().unwrap_or_default()
    }

    pub(crate) fn is_constant(&self) -> bool {
        self.terms.len() <= 1
    }

    pub(crate) fn scaled(&self, factor: &Dyadic) -> Self {
        Self::new(self.terms.iter().map(|term| term.times(factor)))
    }

    pub(crate) fn at(&self, x: &Dyadic) -> Dyadic {
        self.terms.iter().rev().fold(Dyadic::default(), |sum, term| sum.times(x).plus(term))
    }

    /// The value at `top / bottom`, times `bottom` to the power `degree`, which is no less than
    /// the polynomial's own.
    pub(crate) fn at_quotient(&self, top: &Dyadic, bottom: &Dyadic, degree: usize) -> Dyadic {
        let (mut sum, mut scale) = (Dyadic::default(), Dyadic::from(1));
        for power in (0..=degree).rev() {
            sum = sum.times(top) + self.term(power).times(&scale);
            scale = scale.times(bottom);
        }
        sum
    }

    /// Bounds on the values from `low` to `high`: that at `low`, give or take the steepest slope.
    pub(crate) fn enclose(&self, low: &Dyadic, high: &Dyadic) -> [Dyadic; 2] {
        let reach = low.abs().max(high.abs()).rounded_outward();
        let steepest =
            Self::new(self.terms.iter().map(Dyadic::rounded_outward)).derivative().at(&reach);
        let (value, change) = (self.at(low), steepest * high.minus(low));
        [value.minus(&change), value + change]
    }

    fn combine(&self, other: &Self, operation: fn(&Dyadic, &Dyadic) -> Dyadic) -> Self {
        let zero = Dyadic::default();
        let term = |power| {
            operation(
                self.terms.get(power).unwrap_or(&zero),
                other.terms.get(power).unwrap_or(&zero),
            )
        };
        Self::new((0..self.terms.len().max(other.terms.len())).map(term))
    }
}

/// So a formula written for numbers gives its polynomial in the parameter of a curve.
impl Ring for Polynomial {
    fn from_f64(value: f64) -> Self {
        Self::new([Dyadic::from_f64(value)])
    }

    fn from_dyadic(value: &Dyadic) -> Self {
        Self::new([value.clone()])
    }

    fn plus(&self, other: &Self) -> Self {
        self.combine(other, Dyadic::plus)
    }

    fn minus(&self, other: &Self) -> Self {
        self.combine(other, Dyadic::minus)
    }

    fn times(&self, other: &Self) -> Self {
        let mut terms = vec![Dyadic::default(); self.terms.len() + other.terms.len()];
        for (power, ours) in self.terms.iter().enumerate() {
            for (sum, theirs) in terms[power..].iter_mut().zip(&other.terms) {
                *sum = ours.times(theirs).plus(sum);
            }
        }
        Self::new(terms)
    }

    fn certain_sign(&self) -> Option<Sign> {
        self.is_constant().then(|| self.term(0).sign())
    }
}

impl Neg for Polynomial {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(self.terms.into_iter().map(Neg::neg))
    }
}

ring_operators!(Polynomial);

impl fmt::Debug for Polynomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let coefficients: Vec<_> = self.coefficients().iter().map(Rational::to_string).collect();
        write!(f, "Polynomial[{}]", coefficients.join(", "))
    }
}
