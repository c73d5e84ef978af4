//! Numbers with one square root: every length, and every coordinate on a sphere.

use super::{Polynomial, Quotient};
use crate::number::{Double, Dyadic, Ring, Sign, Vec3, order_from_cmp};
use crate::point::Point3;
use std::cmp::Ordering;

/// `(whole + factor·√square) / weight`. The weight is positive, and the square is not negative.
#[derive(Clone, Debug)]
pub(crate) struct Surd<N> {
    pub whole: N,
    /// The factor and the square.
    pub root: Option<[N; 2]>,
    pub weight: N,
}

/// A rung that is precise enough to round.
pub(crate) trait Precise: Ring {
    /// The nearest float, if that is certain.
    fn round(value: &Surd<Self>) -> Option<f64>;
}

/// As `climb!`, for an attempt that rounds, which rung 1 never can.
macro_rules! construct {
    (|$N:ident| $attempt:expr) => {
        $crate::simd::fused($crate::number::climb!(@on Double, $N, $attempt))
            .or_else($crate::number::climb!(@on Dyadic, $N, $attempt))
            .expect("exact arithmetic is never unsure")
    };
}
pub(crate) use construct;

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

impl<N: Precise> Surd<N> {
    #[inline(always)]
    pub fn round(&self) -> Option<f64> {
        N::round(self)
    }

    /// The first float that is at least as far from zero.
    pub fn round_away(&self) -> Option<f64> {
        let nearest = self.round()?;
        if nearest.is_infinite() {
            return Some(nearest);
        }
        Some(match (self.side_of(0.0)?, self.side_of(nearest)?) {
            (Sign::Positive, Sign::Positive) => nearest.next_up(),
            (Sign::Negative, Sign::Negative) => nearest.next_down(),
            _ => nearest,
        })
    }
}

impl<N: Precise> Vec3<N> {
    /// The point whose coordinates are `coordinate` of each axis, rounded.
    #[inline(always)]
    pub fn round_each(coordinate: impl Fn(usize) -> Surd<N>) -> Option<Point3> {
        Some(Point3::new(coordinate(0).round()?, coordinate(1).round()?, coordinate(2).round()?))
    }

    /// The vector over a positive weight, rounded.
    #[inline(always)]
    pub fn round_over(&self, weight: &N) -> Option<Point3> {
        Self::round_each(|axis| Surd::ratio(self[axis].clone(), weight.clone()))
    }

    /// The unit vector along one that is not zero, rounded.
    pub fn round_unit(&self) -> Option<Point3> {
        let square = self.dot(self);
        Self::round_each(|axis| Surd::over_root(self[axis].clone(), &square))
    }
}

impl Precise for Double {
    #[inline]
    fn round(&Surd { whole, root, weight }: &Surd<Self>) -> Option<f64> {
        crate::simd::fused(
            #[inline(always)]
            || match root {
                Some([factor, square]) if square.certain_sign()? == Sign::Positive => {
                    (whole + factor * square.sqrt()).over(weight).rounded()
                }
                _ => whole.over(weight).rounded(),
            },
        )
    }
}

impl Precise for Dyadic {
    fn round(Surd { whole, root, weight }: &Surd<Self>) -> Option<f64> {
        let Some([factor, square]) = root.as_ref().filter(|root| !root.iter().any(Self::is_zero))
        else {
            return Some(whole.rounded_over(weight));
        };
        let (mut root, _) =
            Polynomial::new([-square.clone(), 0.into(), 1.into()]).real_roots()?.pop()?;
        let top = Polynomial::new([whole.clone(), factor.clone()]);
        Some(Quotient { top: &top, bottom: &Polynomial::from_dyadic(weight) }.round(&mut root))
    }
}

impl Ord for Surd<Dyadic> {
    fn cmp(&self, other: &Self) -> Ordering {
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
