//! Remainders, common factors and repeated factors, all without fractions.

use super::Polynomial;
use crate::number::{Dyadic, Ring, Sign};

impl Polynomial {
    /// The greatest common divisor, with coprime integer coefficients and a positive leading one.
    /// It is zero only if both are.
    pub fn gcd(&self, other: &Self) -> Self {
        let (high, low) =
            if self.degree() >= other.degree() { (self, other) } else { (other, self) };
        remainder_sequence(high, low).last().map_or_else(Self::default, Self::primitive)
    }

    /// Factors with no repeated root, and with none in common, each with its power. Their product
    /// is the polynomial, up to a constant. The powers ascend, and the factors are scaled as by
    /// [`Self::gcd`].
    pub fn square_free_factors(&self) -> Vec<(Self, u32)> {
        self.factors_given(self.gcd(&self.derivative()))
    }

    /// The square-free factors, given the gcd with the derivative.
    pub(super) fn factors_given(&self, mut repeated: Self) -> Vec<(Self, u32)> {
        let mut factors = Vec::new();
        if self.is_constant() {
            return factors;
        }
        // `distinct` has each root that is left once. Each round takes one power from `repeated`.
        let mut distinct = self.exact_quotient(&repeated);
        for power in 1.. {
            let still_repeated = distinct.gcd(&repeated);
            let factor = distinct.exact_quotient(&still_repeated);
            if !factor.is_constant() {
                factors.push((factor.primitive(), power));
            }
            if still_repeated.is_constant() {
                break;
            }
            repeated = repeated.exact_quotient(&still_repeated);
            distinct = still_repeated;
        }
        factors
    }

    /// The multiple with coprime integer coefficients and a positive leading one.
    pub(super) fn primitive(&self) -> Self {
        if self.degree() == Some(0) {
            return Self::from_integers([1]);
        }
        let content =
            self.terms().iter().fold(Dyadic::default(), |content, term| content.gcd(term));
        let content = if self.leading().sign() == Sign::Negative { -content } else { content };
        self.exact_over(&content)
    }

    pub(super) fn leading(&self) -> Dyadic {
        self.terms().last().cloned().unwrap_or_default()
    }

    fn exact_over(&self, divisor: &Dyadic) -> Self {
        Self::new(self.terms().iter().map(|term| term.exact_over(divisor)))
    }

    /// The quotient by a factor. By Gauss's lemma, a primitive factor leaves no fractions.
    pub(super) fn exact_quotient(&self, factor: &Self) -> Self {
        let (mut rest, lead) = (self.terms().to_vec(), factor.leading());
        let mut quotient = Vec::new();
        while rest.len() >= factor.terms().len() {
            let term = rest[rest.len() - 1].exact_over(&lead);
            cancel_top(&mut rest, &term, factor.terms());
            quotient.push(term);
        }
        Self::new(quotient.into_iter().rev())
    }
}

/// Takes `times` the divisor, aligned at the top, from `rest`, and drops the term that cancels.
fn cancel_top<N: Ring>(rest: &mut Vec<N>, times: &N, divisor: &[N]) {
    rest.pop();
    for (term, below) in rest.iter_mut().rev().zip(divisor.iter().rev().skip(1)) {
        *term = term.minus(&below.times(times));
    }
}

/// The remainder of `rest`, after it is multiplied by the divisor's leading term once for each
/// step of the division. The terms may be polynomials themselves.
pub(super) fn pseudo_remainder<N: Ring>(mut rest: Vec<N>, divisor: &[N]) -> Vec<N> {
    while rest.len() >= divisor.len() {
        let (top, lead) = (rest[rest.len() - 1].clone(), &divisor[divisor.len() - 1]);
        rest.iter_mut().for_each(|term| *term = term.times(lead));
        cancel_top(&mut rest, &top, divisor);
    }
    rest
}

/// `first`, `second`, and then a positive multiple of each negated remainder, up to the last that
/// is not zero. The degree of `second` must not be the higher.
///
/// The multiples are the subresultants, up to sign. Their size grows only linearly, with no gcd.
pub(super) fn remainder_sequence(first: &Polynomial, second: &Polynomial) -> Vec<Polynomial> {
    let mut sequence = vec![first.clone(), second.clone()];
    let (mut lead, mut scale) = (Dyadic::from(1), Dyadic::from(1));
    while let [.., dividend, divisor] = &sequence[..]
        && !divisor.is_constant()
    {
        let gap = dividend.terms().len() - divisor.terms().len();
        let rest = Polynomial::new(pseudo_remainder(dividend.terms().to_vec(), divisor.terms()));
        let was_negated = divisor.leading().sign() == Sign::Negative && gap % 2 == 0;
        let rest = rest.exact_over(&(lead * scale.power(gap)));
        lead = divisor.leading().abs();
        scale = lead.power(gap).times(&scale).exact_over(&scale.power(gap));
        sequence.push(if was_negated { rest } else { -rest });
    }
    sequence.retain(|polynomial| polynomial.degree().is_some());
    sequence
}
