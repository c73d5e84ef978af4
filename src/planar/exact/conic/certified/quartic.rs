//! Two conics that are not both circles: floats propose the roots of their quartic, and each is certified.

use super::{FloatConic, Proposal, Proposals, count_crossings};
use crate::number::{DoubleDouble, Interval, Ring, Rung, TINY, Vec2};
use crate::planar::conic::{equation, guess};
use crate::point::Point;
use crate::simd::fused;
use std::hint::black_box;

pub(super) fn intersect_ellipse(floats: &FloatConic, other: &FloatConic) -> Option<Proposals> {
    fused(
        #[inline(always)]
        || {
            let count = count_crossings(floats, other, &floats.seen_from(other))
                .or_else(|| either_keeps_clear(floats, other).then_some(0));
            if Rung::Float.tried(count) == Some(0) {
                return Some(Proposals::new());
            }
            let seen = floats.seen_from::<DoubleDouble>(other);
            let terms = equation::quartic(&seen);
            let count = match count {
                Some(count) => count,
                None => equation::count_simple_roots(&terms)?,
            };
            solve_quartic(floats, terms, count)
        },
    )
}

#[cold]
fn either_keeps_clear(a: &FloatConic, b: &FloatConic) -> bool {
    [a.seen_from(b), b.seen_from(a)].iter().any(|seen| equation::keeps_clear(seen, Interval::max))
}

/// Certifies `count` roots. If their points round to different floats, the roots are distinct, so
/// none has been missed.
#[inline(always)]
fn solve_quartic(
    floats: &FloatConic,
    mut terms: [DoubleDouble; 5],
    count: usize,
) -> Option<Proposals> {
    // Roots near t = π have a huge u. If the quartic is smaller at t = π than at t = 0, solve
    // for 1/u = tan((π - t)/2) instead.
    let mirrored = Interval::from(terms[0]).value.abs() > Interval::from(terms[4]).value.abs();
    if mirrored {
        terms.reverse();
    }
    let found = guess::quartic_roots(terms.map(|term| Interval::from(term).value));
    if found.len() != count {
        return None;
    }
    // With no branch in it, this loop takes all four guesses at once. Spare ones repeat the first.
    let guesses: [f64; 4] =
        std::array::from_fn(|i| found.get(i).or(found.first()).copied().unwrap_or(0.0));
    let ([mut xs, mut ys], way) = ([[0.0; 4]; 2], if mirrored { -1.0 } else { 1.0 });
    let (a, b) = (floats.axes[0].convert(|component| component.times_float(way)), &floats.axes[1]);
    let half_turn = floats.centre.minus(&a);
    // The compiler vectorises the loop only if it cannot see that there are just four iterations.
    for ((&guess, rounded_x), rounded_y) in
        black_box(&guesses[..]).iter().zip(black_box(&mut xs[..])).zip(black_box(&mut ys[..]))
    {
        let u = certify_root(&terms, guess);
        let scale = DoubleDouble::from_f64(2.0).over(DoubleDouble::from_f64(1.0) + u * u);
        let Vec2 { x, y } = a.plus(&b.scaled(&u)).scaled(&scale).plus(&half_turn);
        (*rounded_x, *rounded_y) =
            (x.rounded().unwrap_or(f64::NAN), y.rounded().unwrap_or(f64::NAN));
    }
    let point = |i: usize| {
        Rung::Wide
            .tried(Some(Point::new(xs[i], ys[i])).filter(|point| point.is_finite()))
            .map(Proposal::Rounded)
    };
    (0..count).map(point).collect()
}

/// A step of the interval Newton method. If the step stays within the interval on which the slope
/// was bounded, the quartic changes sign there, once, and the step encloses that root.
/// Otherwise the error is NaN.
#[inline(always)]
fn certify_root(terms: &[DoubleDouble; 5], guess: f64) -> DoubleDouble {
    // Horner's rule is written out, since a loop here would keep the caller's from vectorising.
    let [e, d, c, b, a] = *terms;
    let value = (((a.times_float(guess) + b).times_float(guess) + c).times_float(guess) + d)
        .times_float(guess)
        + e;
    let by = |power: f64, term: DoubleDouble| Interval::from(term) * Interval::from_f64(power);
    let (value, [a, b, c, d]) =
        (Interval::from(value), [by(4.0, a), by(3.0, b), by(2.0, c), d.into()]);
    let slope_at_guess = ((a.value * guess + b.value) * guess + c.value) * guess + d.value;
    let reach = 2.0 * (value.value.abs() + value.error()) / slope_at_guess.abs() + TINY.sqrt();
    let around = Interval::new(guess, reach);
    let slope = ((a * around + b) * around + c) * around + d;
    let step = value.over(slope);
    let is_enclosed = step.value.abs() + step.error() < reach;
    DoubleDouble::new(guess, -step.value, if is_enclosed { step.error() } else { f64::NAN })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::Polynomial;
    use crate::number::shares::{exact, float_below, worst_share};
    use crate::number::{Dyadic, Sign};

    #[test]
    fn a_certified_root_takes_its_whole_bound() {
        let worst = worst_share("root of a quartic", 300, |rng| {
            let mut terms = [0; 5].map(|exponent| float_below(rng, exponent));
            let root = float_below(rng, 1);
            terms[0] = -terms[1..].iter().rfold(0.0, |sum, term| (sum + term) * root);
            let [doubt, miss] =
                [rng.i32(-110..-5), rng.i32(-53..0)].map(|exponent| float_below(rng, exponent));
            let mut doubles = terms.map(DoubleDouble::from_f64);
            doubles[0] = DoubleDouble::new(terms[0], 0.0, doubt.abs());
            let ([high, low], error) = certify_root(&doubles, root + miss).parts();
            if !error.is_finite() {
                return 0.0;
            }
            let holds = |fraction: f64| {
                let ends = [-fraction, fraction].map(|fraction| {
                    Dyadic::difference(high, -low) + exact(fraction) * exact(error)
                });
                let values = ends.map(|end| Polynomial::new(terms.map(exact)).at(&end));
                [-doubt, doubt].map(exact).iter().all(|doubt| {
                    values[0].plus(doubt).sign() * values[1].plus(doubt).sign() != Sign::Positive
                })
            };
            assert!(holds(1.0), "{terms:?}");
            [0.99, 0.5].into_iter().find(|&fraction| !holds(fraction)).unwrap_or(0.0)
        });
        assert!(worst > 0.5);
    }
}
