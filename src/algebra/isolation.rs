//! Isolating real roots, by halving until a Sturm sequence counts one.

use super::sturm::changes;
use super::{Polynomial, RealAlgebraic, SturmSequence};
use crate::number::{Dyadic, Ring, Sign};
use std::sync::Arc;

impl Polynomial {
    /// The real roots, ascending, each with its multiplicity. `None` for the zero polynomial, of
    /// which every number is a root.
    pub fn real_roots(&self) -> Option<Vec<(RealAlgebraic, u32)>> {
        self.degree()?;
        let sequence = SturmSequence::of(self);
        let Some(repeated) = sequence.repeated_part() else {
            return Some(sequence.roots().into_iter().map(|root| (root, 1)).collect());
        };
        let mut roots = Vec::new();
        for (factor, power) in self.factors_given(repeated) {
            roots.extend(SturmSequence::of(&factor).roots().into_iter().map(|root| (root, power)));
        }
        roots.sort();
        Some(roots)
    }
}

/// A point of the real line, and the number of sign changes in the Sturm sequence there.
#[derive(Clone)]
struct Probe {
    at: Dyadic,
    changes: usize,
    sign: Sign,
}

impl SturmSequence {
    /// The distinct real roots, ascending.
    pub(super) fn roots(&self) -> Vec<RealAlgebraic> {
        let mut roots = Vec::new();
        if self.count_roots() == 0 {
            return roots;
        }
        let polynomial = Arc::new(self.polynomials()[0].clone());
        let [least, most] = root_magnitudes(&polynomial);
        let bound = Dyadic::power_of_two(most);
        let mut low = self.probe(-bound.clone());
        let mut highs = vec![self.probe(bound), self.probe(Dyadic::default())];
        while let Some(high) = highs.pop() {
            let count = low.changes - high.changes;
            let wide_split = geometric_middle(&low.at, &high.at, least);
            if count == 1 && high.sign == Sign::Zero {
                roots.push(RealAlgebraic::between(&polynomial, &high.at, &high.at));
            } else if count == 1 && low.sign != Sign::Zero && wide_split.is_none() {
                roots.push(RealAlgebraic::between(&polynomial, &low.at, &high.at));
            } else if count > 0 {
                let middle = wide_split.unwrap_or_else(|| low.at.plus(&high.at).shifted(-1));
                highs.extend([high, self.probe(middle)]);
                continue;
            }
            low = high;
        }
        roots
    }

    fn probe(&self, at: Dyadic) -> Probe {
        let signs: Vec<_> =
            self.polynomials().iter().map(|polynomial| polynomial.at(&at).sign()).collect();
        Probe { at, sign: signs[0], changes: changes(signs.into_iter()) }
    }
}

/// Every root but zero is strictly between these two powers of two in size, by Cauchy's bound.
pub(super) fn root_magnitudes(polynomial: &Polynomial) -> [i64; 2] {
    let terms = polynomial.terms().iter().filter(|term| !term.is_zero());
    let sizes: Vec<_> = terms.map(Dyadic::magnitude).collect();
    let largest = sizes.iter().copied().fold(i64::MIN, i64::max);
    [sizes[0] - largest - 2, largest - sizes[sizes.len() - 1] + 2]
}

/// A power of two between ends of one sign that differ widely in size, where zero counts as
/// 2^`least`. Roots may be 2^±2000, which halving would take thousands of steps to reach.
pub(super) fn geometric_middle(low: &Dyadic, high: &Dyadic, least: i64) -> Option<Dyadic> {
    let is_negative = low.sign() == Sign::Negative;
    let (near, far) = if is_negative { (high, low) } else { (low, high) };
    let (near, far) = (if near.is_zero() { least } else { near.magnitude() }, far.magnitude());
    let middle = (far - near > 2).then(|| Dyadic::power_of_two((near + far).div_euclid(2)))?;
    Some(if is_negative { -middle } else { middle })
}
