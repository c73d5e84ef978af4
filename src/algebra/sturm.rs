//! Counting real roots.

use super::Polynomial;
use super::division::remainder_sequence;
use crate::number::{Rational, Sign};

/// The Sturm sequence of a polynomial with no repeated root. The number of its changes of sign
/// falls by one at each real root, and nowhere else.
///
/// ```
/// use toleft::{Rational, algebra::Polynomial};
/// let sequence = Polynomial::from_integers([0, -1, 0, 1]).sturm_sequence().unwrap(); // x³ - x
/// assert_eq!(sequence.count_roots(), 3);
/// let [low, high] = [-1.0, 1.0].map(|end| Rational::from_f64(end).unwrap());
/// assert_eq!(sequence.count_roots_between(&low, &high), 2);
/// ```
#[derive(Clone, Debug)]
pub struct SturmSequence(Vec<Polynomial>);

impl Polynomial {
    /// The Sturm sequence of the polynomial with each repeated factor taken once. `None` for the
    /// zero polynomial, of which every number is a root.
    pub fn sturm_sequence(&self) -> Option<SturmSequence> {
        self.degree()?;
        let sequence = SturmSequence::of(self);
        Some(match sequence.repeated_part() {
            Some(repeated) => SturmSequence::of(&self.exact_quotient(&repeated)),
            None => sequence,
        })
    }
}

impl SturmSequence {
    /// The polynomial, its derivative, and a positive multiple of each negated remainder.
    pub fn polynomials(&self) -> &[Polynomial] {
        &self.0
    }

    /// The number of distinct real roots.
    pub fn count_roots(&self) -> usize {
        let far_right = |p: &Polynomial| p.leading().sign();
        let far_left = |p: &Polynomial| {
            if p.terms().len().is_multiple_of(2) { -far_right(p) } else { far_right(p) }
        };
        changes(self.0.iter().map(far_left)) - changes(self.0.iter().map(far_right))
    }

    /// The number of distinct roots that are above `low` and at most `high`.
    pub fn count_roots_between(&self, low: &Rational, high: &Rational) -> usize {
        let changes_at = |x| changes(self.0.iter().map(|polynomial| polynomial.sign_at(x)));
        changes_at(low).saturating_sub(changes_at(high))
    }

    pub(super) fn of(polynomial: &Polynomial) -> Self {
        Self(remainder_sequence(polynomial, &polynomial.derivative()))
    }

    /// The gcd of the polynomial and its derivative, unless it is constant.
    pub(super) fn repeated_part(&self) -> Option<Polynomial> {
        self.0.last().filter(|last| !last.is_constant()).map(Polynomial::primitive)
    }
}

pub(super) fn changes(signs: impl Iterator<Item = Sign>) -> usize {
    let mut last = Sign::Zero;
    let signs = signs.filter(|&sign| sign != Sign::Zero);
    signs.filter(|&sign| std::mem::replace(&mut last, sign) == -sign).count()
}
