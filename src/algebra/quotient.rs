//! A quotient of polynomials at an algebraic number: a coordinate of a point on a conic.

use super::division::pseudo_remainder;
use super::{Polynomial, RealAlgebraic};
use crate::number::{Dyadic, Ring, Sign};
use std::cmp::Ordering;

/// `bottom` must be positive wherever the quotient is taken.
#[derive(Clone, Copy)]
pub(crate) struct Quotient<'a> {
    pub top: &'a Polynomial,
    pub bottom: &'a Polynomial,
}

impl Quotient<'_> {
    pub fn is_constant(self) -> bool {
        self.top.is_constant() && self.bottom.is_constant()
    }

    /// How the value at `at` compares with `value`.
    pub fn compare(self, at: &RealAlgebraic, value: &Dyadic) -> Ordering {
        at.sign_of(&self.top.minus(&self.bottom.scaled(value))).into()
    }

    /// The value at `at`, correctly rounded. `at` is left refined.
    pub fn round(self, at: &mut RealAlgebraic) -> f64 {
        let mut may_be_zero = true;
        loop {
            if let Some([below, above]) = self.round_bounds(at) {
                if below == above {
                    return below;
                }
                // Refining never ends if the value is a tie, and is slow to end if it is zero.
                if below.next_up() == above {
                    let tie = Dyadic::halfway(below, above);
                    return match self.compare(at, &tie) {
                        Ordering::Less => below,
                        Ordering::Equal => tie.rounded(),
                        Ordering::Greater => above,
                    };
                }
                let is_narrow = at.high.minus(&at.low).shifted(24) < at.low.abs();
                if below <= 0.0
                    && 0.0 <= above
                    && is_narrow
                    && std::mem::take(&mut may_be_zero)
                    && at.sign_of(self.top) == Sign::Zero
                {
                    return 0.0;
                }
            }
            at.refine();
        }
    }

    fn round_bounds(self, at: &RealAlgebraic) -> Option<[f64; 2]> {
        let [least, most] = self.bottom.enclose(&at.low, &at.high);
        let [low, high] = self.top.enclose(&at.low, &at.high);
        (least.sign() == Sign::Positive).then(|| {
            let below = low.rounded_over(if low.sign() == Sign::Negative { &least } else { &most });
            [below, high.rounded_over(if high.sign() == Sign::Negative { &most } else { &least })]
        })
    }

    /// A number that tends to the value at `at` as `bits` grows. `at` is left refined.
    pub fn approximate(self, at: &mut RealAlgebraic, bits: i64) -> Dyadic {
        while at.high.minus(&at.low).shifted(bits) > at.low.abs().max(at.high.abs()) {
            at.refine();
        }
        let (top, bottom) = (self.top.at(&at.low), self.bottom.at(&at.low));
        top.truncated_over(&bottom, top.magnitude() - bottom.magnitude() - bits)
    }

    /// A number within 2^`exponent` of the value at `at`, which is left refined.
    pub fn within(self, at: &mut RealAlgebraic, exponent: i64) -> Dyadic {
        loop {
            let [least, most] = self.bottom.enclose(&at.low, &at.high);
            let [low, high] = self.top.enclose(&at.low, &at.high);
            // Every quotient of the two enclosures is within `spread / least²` of `low / least`.
            let spread = high.minus(&low).times(&least) + low.abs().times(&most.minus(&least));
            if least.sign() == Sign::Positive && spread <= least.power(2).shifted(exponent - 1) {
                return low.truncated_over(&least, exponent - 1);
            }
            at.refine();
        }
    }

    /// The value at `at`, as a root of its own polynomial. Either `top` has degree one and `bottom`
    /// is constant; or `bottom` has degree two, `top` no more, and they share no complex root.
    pub fn image(self, at: &RealAlgebraic) -> RealAlgebraic {
        self.root_of(&self.resultant(at.polynomial()), at)
    }

    /// As [`Self::image`], for any degrees, by a slower method. The degree of `at` must be small.
    pub fn value(self, at: &RealAlgebraic) -> RealAlgebraic {
        let modulus = at.polynomial().exact_quotient(&at.polynomial().gcd(self.bottom));
        let modulus: Vec<_> = modulus.terms().iter().map(Polynomial::from_dyadic).collect();
        let length = self.top.terms().len().max(self.bottom.terms().len()).max(modulus.len());
        // The value is an X for which multiplying by top - X·bottom, modulo that, is singular.
        let row = |shift: usize| {
            let terms =
                (0..length).map(|i| Polynomial::new([self.top.term(i), -self.bottom.term(i)]));
            let zeros = (0..shift).map(|_| Polynomial::from_f64(0.0));
            pseudo_remainder(zeros.chain(terms).collect(), &modulus)
        };
        let rows: Vec<_> = (0..modulus.len() - 1).map(row).collect();
        self.root_of(&determinant(&rows), at)
    }

    /// The root of `polynomial` that is the value at `at`.
    fn root_of(self, polynomial: &Polynomial, at: &RealAlgebraic) -> RealAlgebraic {
        let mut roots =
            polynomial.sturm_sequence().into_iter().flat_map(|sequence| sequence.roots());
        roots
            .find(|root| self.compare(at, &root.high).is_le())
            .expect("the value is one of the roots")
    }

    /// Its roots are each X for which top - X·bottom shares a root with `polynomial`.
    fn resultant(self, polynomial: &Polynomial) -> Polynomial {
        let divisor = [0, 1, 2]
            .map(|power| Polynomial::new([self.top.term(power), -self.bottom.term(power)]));
        let terms: Vec<_> = polynomial.terms().iter().map(Polynomial::from_dyadic).collect();
        if self.bottom.is_constant() {
            return pseudo_remainder(terms, &divisor[..2]).remove(0);
        }
        let (length, rest) = (terms.len(), pseudo_remainder(terms, &divisor));
        let ([c, b, a], r0, r1) = (&divisor, &rest[0], &rest[1]);
        let multiple = (a.times(r0) - b.times(r1)).times(r0) + c.times(r1).times(r1);
        (2..length).fold(multiple, |multiple, _| multiple.exact_quotient(a))
    }
}

/// By expansion along the first row, which suits the four rows of a quartic.
fn determinant(rows: &[Vec<Polynomial>]) -> Polynomial {
    let Some((first, rest)) = rows.split_first() else { return Polynomial::from_f64(1.0) };
    (0..rows.len()).rev().fold(Polynomial::from_f64(0.0), |sum, column| {
        let without = |row: &Vec<Polynomial>| [&row[..column], &row[column + 1..]].concat();
        first[column].times(&determinant(&rest.iter().map(without).collect::<Vec<_>>())) - sum
    })
}
