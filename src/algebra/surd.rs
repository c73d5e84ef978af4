//! Numbers with one square root: every length, and every coordinate on a sphere.

use crate::number::{Dyadic, Ring, Sign, order_from_cmp};
use std::cmp::Ordering;

/// `(whole + factor·√square) / weight`. The weight is positive, and the square is not negative.
#[derive(Clone, Debug)]
pub(crate) struct Surd<N> {
    pub whole: N,
    /// The factor and the square.
    pub root: Option<[N; 2]>,
    pub weight: N,
}

impl<N: Ring> Surd<N> {
    #[inline(always)]
    pub fn ratio(whole: N, weight: N) -> Self {
        Self { whole, root: None, weight }
    }

    #[inline(always)]
    pub fn new(whole: N, factor: N, square: N, weight: N) -> Self {
        Self { whole, root: Some([factor, square]), weight }
    }

    /// `value / √square`, for a positive square.
    #[inline(always)]
    pub fn over_root(value: N, square: &N) -> Self {
        Self::new(N::from_f64(0.0), value, square.clone(), square.clone())
    }

    /// `(offset + scale·self) / divisor`, for a positive divisor.
    #[inline(always)]
    pub fn affine(&self, offset: &N, scale: &N, divisor: &N) -> Self {
        Self {
            whole: offset.times(&self.weight) + scale.times(&self.whole),
            root: self.root.as_ref().map(|[factor, square]| [factor.times(scale), square.clone()]),
            weight: self.weight.times(divisor),
        }
    }

    /// The sign of `self - value`.
    pub fn side_of(&self, value: f64) -> Option<Sign> {
        let whole = self.whole.minus(&self.weight.times(&N::from_f64(value)));
        let Some([factor, square]) = &self.root else { return whole.certain_sign() };
        let balance = || (whole.times(&whole) - factor.times(factor).times(square)).certain_sign();
        sign_of_sum(whole.certain_sign()?, factor.certain_sign()? * square.certain_sign()?, balance)
    }
}

/// The sign of a sum, from those of its terms and that of the first's square less the second's.
fn sign_of_sum(first: Sign, second: Sign, balance: impl FnOnce() -> Option<Sign>) -> Option<Sign> {
    match first * second {
        Sign::Negative => Some(first * balance()?),
        _ => Some(if first == Sign::Zero { second } else { first }),
    }
}

impl Ord for Surd<Dyadic> {
    fn cmp(&self, other: &Self) -> Ordering {
        // Mirror images give the same terms, and are the commonest tie.
        if self.whole == other.whole && self.weight == other.weight && self.root == other.root {
            return Ordering::Equal;
        }
        // With the weights cleared, the difference is `ours` less a multiple of the other's root.
        let ours = self.affine(&-other.whole.clone(), &other.weight, &1.into());
        let [factor, square] = other.root.clone().unwrap_or_default();
        let factor = factor.times(&self.weight);
        let balance = || {
            let (whole, [our_factor, our_square]) =
                (&ours.whole, ours.root.clone().unwrap_or_default());
            let rest = our_factor.power(2).times(&our_square) - factor.power(2).times(&square);
            let cross_term = whole.times(&our_factor).doubled();
            Surd::new(whole.power(2) + rest, cross_term, our_square, 1.into()).side_of(0.0)
        };
        let sign = ours
            .side_of(0.0)
            .and_then(|ours| sign_of_sum(ours, -factor.sign() * square.sign(), balance));
        sign.expect("exact arithmetic is never unsure").into()
    }
}

order_from_cmp!(Surd<Dyadic>);
