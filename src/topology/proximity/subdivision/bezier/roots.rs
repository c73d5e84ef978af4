//! Roots of polynomials between 0 and 1, in floats. They only propose where to measure.

use arrayvec::ArrayVec;

const MOST_TERMS: usize = 13;

pub(super) type Roots = ArrayVec<f64, MOST_TERMS>;

/// Where the polynomial with these terms, from the constant up, changes sign; ascending.
pub(super) fn sign_changes(terms: &[f64]) -> Roots {
    sign_changes_by(terms, |t| value(terms, t))
}

/// The same, given a way to evaluate the polynomial that loses less than its terms do.
pub(super) fn sign_changes_by(terms: &[f64], at: impl Fn(f64) -> f64) -> Roots {
    if terms.len() < 2 {
        return Roots::new();
    }
    // It is monotone between the roots of its derivative.
    let stops: Roots = sign_changes(&derivative(terms)).into_iter().chain([1.0]).collect();
    let (mut roots, mut from) = (Roots::new(), 0.0);
    for to in stops {
        let is_negative = at(from) < 0.0;
        if is_negative != (at(to) < 0.0) {
            roots.push(bisect([from, to], |t| (at(t) < 0.0) == is_negative));
        }
        from = to;
    }
    roots
}

pub(super) fn derivative(terms: &[f64]) -> ArrayVec<f64, MOST_TERMS> {
    terms.iter().zip(0..).skip(1).map(|(term, power)| term * f64::from(power)).collect()
}

pub(super) fn value(terms: &[f64], t: f64) -> f64 {
    terms.iter().rev().fold(0.0, |sum, term| sum * t + term)
}

fn bisect([mut low, mut high]: [f64; 2], is_below_root: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = (low + high) / 2.0;
        (low, high) = if is_below_root(middle) { (middle, high) } else { (low, middle) };
    }
    low
}
