//! A root of a polynomial, held as the polynomial and an interval that has no other.

use super::{Polynomial, Quotient, Surd};
use crate::number::{Dyadic, Rational, Ring, Sign, order_from_cmp};
use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

/// Enough, as a rule, to round what is made of a square root.
const ROOT_BITS: i64 = 120;

/// A real root of an integer polynomial. Such numbers compare exactly, and round correctly.
///
/// ```
/// use toleft::algebra::Polynomial;
/// let largest = |terms: &[i64]| Polynomial::from_integers(terms.to_vec()).real_roots()?.pop();
/// let (root_of_two, _) = largest(&[-2, 0, 1]).unwrap();
/// assert_eq!(root_of_two, largest(&[-4, 0, 0, 0, 1]).unwrap().0);
/// assert_eq!(root_of_two.to_rational(), None);
/// ```
#[derive(Clone)]
pub struct RealAlgebraic {
    /// Has no repeated root.
    polynomial: Arc<Polynomial>,
    /// Either both are the root, or the polynomial has opposite signs at them.
    pub(super) low: Dyadic,
    pub(super) high: Dyadic,
    /// The next refinement tries to gain this many bits.
    ambition: i64,
}

impl RealAlgebraic {
    /// The nearest float, ties to even; infinite beyond the range of `f64`.
    pub fn to_f64(&self) -> f64 {
        let (top, bottom) = (Polynomial::from_integers([0, 1]), Polynomial::from_integers([1]));
        Quotient { top: &top, bottom: &bottom }.round(&mut self.clone())
    }

    /// The value, if it is rational.
    pub fn to_rational(&self) -> Option<Rational> {
        self.to_quotient().map(|[top, bottom]| Rational::quotient(&top, &bottom))
    }

    /// A polynomial that has this root, and no repeated one. It need not be the minimal one.
    pub fn polynomial(&self) -> &Polynomial {
        &self.polynomial
    }

    /// The sign of `polynomial` at this number.
    pub fn sign_of(&self, polynomial: &Polynomial) -> Sign {
        if let Some(square) = self.square() {
            // Horner's rule, on numbers of the form whole + factor·√square.
            let step = |[whole, factor]: [Dyadic; 2], term: &Dyadic| {
                [factor.times(&square).plus(term), whole]
            };
            let [whole, factor] = polynomial.terms().iter().rfold(Default::default(), step);
            return Surd::new(whole, factor, square, 1.into()).side_of(0.0).expect("it is exact");
        }
        let plain_sign = |number: &Self| {
            let [below, above] =
                polynomial.enclose(&number.low, &number.high).map(|end| end.sign());
            (below == above).then_some(below)
        };
        if let Some(sign) = plain_sign(self) {
            return sign;
        }
        // No refinement can show a zero, but a common factor can.
        if changes_sign(&self.polynomial.gcd(polynomial), &self.low, &self.high) {
            return Sign::Zero;
        }
        let mut refined = self.clone();
        loop {
            refined.refine();
            if let Some(sign) = plain_sign(&refined) {
                return sign;
            }
        }
    }

    pub(super) fn between(polynomial: &Arc<Polynomial>, low: &Dyadic, high: &Dyadic) -> Self {
        Self {
            polynomial: Arc::clone(polynomial),
            low: low.clone(),
            high: high.clone(),
            ambition: 2,
        }
    }

    pub(crate) fn zero() -> Self {
        let zero = Dyadic::default();
        Self::between(&Arc::new(Polynomial::from_integers([0, 1])), &zero, &zero)
    }

    /// The square must be positive.
    pub(crate) fn square_root(square: &Dyadic) -> Self {
        let polynomial = Arc::new(Polynomial::new([-square.clone(), 0.into(), 1.into()]));
        let [low, high] = square.enclose_square_root(ROOT_BITS);
        Self { ambition: ROOT_BITS / 2, ..Self::between(&polynomial, &low, &high) }
    }

    /// The number's square, if its polynomial shows that it is the positive square root of that.
    pub(crate) fn square(&self) -> Option<Dyadic> {
        let [constant, slope, leading] = self.polynomial.terms() else { return None };
        let is_monic = leading.magnitude() == 1 && *leading == 1.into();
        (slope.is_zero() && self.low.sign() == Sign::Positive && is_monic)
            .then(|| -constant.clone())
    }

    /// A numerator and a denominator, if they are known without a search.
    pub(crate) fn evident_quotient(&self) -> Option<[Dyadic; 2]> {
        match self.polynomial.terms() {
            _ if self.low == self.high => Some([self.low.clone(), 1.into()]),
            [constant, slope] => Some([-constant.clone(), slope.clone()]),
            _ => None,
        }
    }

    /// A rational root's denominator divides the leading coefficient, so a narrow enough interval
    /// holds just one candidate.
    pub(crate) fn to_quotient(&self) -> Option<[Dyadic; 2]> {
        let (bottom, one) = (self.polynomial.primitive().leading(), Dyadic::from(1));
        let mut narrow = self.clone();
        while narrow.high.minus(&narrow.low).times(&bottom) >= one {
            narrow.refine();
        }
        let [low, high] = [narrow.low, narrow.high].map(|end| end.times(&bottom));
        let top = low.truncated_over(&one, 0);
        let top = if top < low { top + one } else { top };
        let degree = self.polynomial.terms().len();
        (top <= high && self.polynomial.at_quotient(&top, &bottom, degree).is_zero())
            .then_some([top, bottom])
    }

    /// Narrows the interval, by Abbott's quadratic refinement: the secant proposes one cell of a
    /// fine grid, and only a change of sign accepts it. Success makes the next grid finer.
    pub(super) fn refine(&mut self) {
        if self.low == self.high {
            return;
        }
        let (at_low, at_high) = (self.polynomial.at(&self.low), self.polynomial.at(&self.high));
        let width = self.high.minus(&self.low);
        let fraction = at_low.truncated_over(&at_low.minus(&at_high), -self.ambition);
        let from = self.low.plus(&width.times(&fraction));
        let cell = width.shifted(-self.ambition);
        for probe in [from.clone(), from.plus(&cell)] {
            if self.low < probe && probe < self.high {
                match self.polynomial.at(&probe).sign() * at_low.sign() {
                    Sign::Positive => self.low = probe,
                    Sign::Negative => self.high = probe,
                    Sign::Zero => (self.low, self.high) = (probe.clone(), probe),
                }
            }
        }
        let succeeded = self.high.minus(&self.low) <= cell;
        self.ambition = if succeeded { 2 * self.ambition } else { (self.ambition / 2).max(1) };
    }

    /// The order, if the intervals show it.
    fn evident_order(&self, other: &Self) -> Option<Ordering> {
        match (self.high <= other.low, other.high <= self.low) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Less),
            (false, true) => Some(Ordering::Greater),
            (false, false) => None,
        }
    }
}

/// Whether a factor of an isolating polynomial has a root from `low` to `high`.
fn changes_sign(factor: &Polynomial, low: &Dyadic, high: &Dyadic) -> bool {
    factor.at(low).sign() * factor.at(high).sign() != Sign::Positive
}

impl Ord for RealAlgebraic {
    fn cmp(&self, other: &Self) -> Ordering {
        if let Some(order) = self.evident_order(other) {
            return order;
        }
        let (low, high) = ((&self.low).max(&other.low), (&self.high).min(&other.high));
        if changes_sign(&self.polynomial.gcd(&other.polynomial), low, high) {
            return Ordering::Equal;
        }
        let (mut ours, mut theirs) = (self.clone(), other.clone());
        loop {
            let ours_is_wider = ours.high.minus(&ours.low) > theirs.high.minus(&theirs.low);
            if ours_is_wider { &mut ours } else { &mut theirs }.refine();
            if let Some(order) = ours.evident_order(&theirs) {
                return order;
            }
        }
    }
}

order_from_cmp!(RealAlgebraic);

impl From<&Rational> for RealAlgebraic {
    fn from(value: &Rational) -> Self {
        let [top, bottom] = value.to_parts();
        let roots = Polynomial::new([-top, bottom]).real_roots();
        roots.and_then(|mut roots| roots.pop()).expect("a line has a root").0
    }
}

impl fmt::Debug for RealAlgebraic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RealAlgebraic").field(&self.to_f64()).finish()
    }
}
