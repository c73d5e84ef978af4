//! Polynomials over the rationals, and the signs of one at the real roots of another.

use crate::support::floats::exact;
use num_rational::BigRational;
use num_traits::{Signed, Zero};
use std::ops::{Add, Mul, Sub};

/// From the constant term up. The last coefficient is not zero.
#[derive(Clone)]
pub struct Polynomial(Vec<BigRational>);

/// The one root that a polynomial has between two numbers, neither of which is a root.
pub struct Root<'a>(&'a Polynomial, [BigRational; 2]);

impl Polynomial {
    pub fn new(coefficients: impl IntoIterator<Item = BigRational>) -> Self {
        let mut all = Vec::from_iter(coefficients);
        all.truncate(all.iter().rposition(|each| !each.is_zero()).map_or(0, |last| last + 1));
        Self(all)
    }

    pub fn of(coefficients: &[f64]) -> Self {
        Self::new(coefficients.iter().copied().map(exact))
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn derivative(&self) -> Self {
        Self::new((1..self.0.len()).map(|power| &self.0[power] * exact(power as f64)))
    }

    fn term(&self, power: usize) -> BigRational {
        self.0.get(power).cloned().unwrap_or_default()
    }

    fn at(&self, t: &BigRational) -> BigRational {
        self.0.iter().rfold(exact(0.0), |sum, coefficient| sum * t + coefficient)
    }

    fn remainder(mut self, divisor: &Self) -> Self {
        while let Some(shift) = self.0.len().checked_sub(divisor.0.len()) {
            let factor = &self.0[self.0.len() - 1] / &divisor.0[divisor.0.len() - 1];
            let multiple = Self::new(vec![exact(0.0); shift].into_iter().chain([factor]));
            self = &self - &(&multiple * divisor);
        }
        self
    }

    /// The sum of the signs of `other` at the distinct roots between two numbers, by the theorem of
    /// Sturm and Tarski.
    fn sum_of_signs(&self, other: &Self, ends: &[BigRational; 2]) -> i32 {
        let mut sequence = vec![self.clone(), (&self.derivative() * other).remainder(self)];
        while let [.., before, last] = &sequence[..]
            && !last.is_zero()
        {
            sequence.push(&Self::of(&[]) - &before.clone().remainder(last));
        }
        let changes = |t| {
            let values = sequence.iter().map(|each| each.at(t)).filter(|value| !value.is_zero());
            let signs: Vec<_> = values.map(|value| value.is_positive()).collect();
            signs.windows(2).filter(|pair| pair[0] != pair[1]).count() as i32
        };
        changes(&ends[0]) - changes(&ends[1])
    }

    /// Every root from -1 to 1, and maybe some beyond. The polynomial is not zero.
    pub fn roots(&self) -> Vec<Root<'_>> {
        let is_no_root = |t: &BigRational| !self.at(t).is_zero();
        let beyond =
            |sign: f64| (2..).map(|t| exact(sign * f64::from(t))).find(is_no_root).unwrap();
        let (mut pending, mut roots) = (vec![[beyond(-1.0), beyond(1.0)]], Vec::new());
        while let Some(ends) = pending.pop() {
            match self.sum_of_signs(&Self::of(&[1.0]), &ends) {
                0 => {}
                1 => roots.push(Root(self, ends)),
                _ => {
                    let [low, high] = ends;
                    let mut splits =
                        (2..).map(|parts| &low + (&high - &low) / exact(f64::from(parts)));
                    let split = splits.find(is_no_root).unwrap();
                    pending.extend([[low, split.clone()], [split, high]]);
                }
            }
        }
        roots
    }
}

impl Root<'_> {
    pub fn sign_of(&self, other: &Polynomial) -> i32 {
        self.0.sum_of_signs(other, &self.1)
    }

    pub fn multiplicity(&self) -> usize {
        let derivatives =
            std::iter::successors(Some(self.0.clone()), |each| Some(each.derivative()));
        derivatives.take_while(|each| self.sign_of(each) == 0).count()
    }
}

impl Add for &Polynomial {
    type Output = Polynomial;

    fn add(self, other: Self) -> Polynomial {
        Polynomial::new((0..self.0.len().max(other.0.len())).map(|i| self.term(i) + other.term(i)))
    }
}

impl Sub for &Polynomial {
    type Output = Polynomial;

    fn sub(self, other: Self) -> Polynomial {
        Polynomial::new((0..self.0.len().max(other.0.len())).map(|i| self.term(i) - other.term(i)))
    }
}

impl Mul for &Polynomial {
    type Output = Polynomial;

    #[expect(clippy::suspicious_arithmetic_impl, reason = "the powers of two terms add up")]
    fn mul(self, other: Self) -> Polynomial {
        let term = |power: usize| (0..=power).map(|i| self.term(i) * other.term(power - i)).sum();
        Polynomial::new((0..self.0.len() + other.0.len()).map(term))
    }
}
