//! Support for tests of error bounds. The *share* of a bound is the true error divided by it.
//!
//! A bound is right if no share is above one. If some share is above one half, it cannot be halved.
//! `--nocapture` prints the worst shares.

use crate::number::{Dyadic, Ring};
use crate::support::floats::{scaled, seeded};
use fastrand::Rng;

pub(crate) fn exact(value: f64) -> Dyadic {
    Dyadic::from_f64(value)
}

/// Panics if the error is beyond the bound.
#[track_caller]
pub(crate) fn share(error: &Dyadic, bound: &Dyadic) -> f64 {
    assert!(error.abs() <= *bound, "{:e} is beyond {:e}", error.rounded(), bound.rounded());
    if error.is_zero() { 0.0 } else { error.abs().rounded_over(bound) }
}

/// The largest share among seeded cases. `PROPTEST_CASES` may raise their number.
pub(crate) fn worst_share(name: &str, cases: u32, mut case: impl FnMut(&mut Rng) -> f64) -> f64 {
    let mut rng = Rng::with_seed(0x70_1EF7);
    let worst = (0..cases.max(seeded(cases).cases)).map(|_| case(&mut rng)).fold(0.0, f64::max);
    println!("{name}: {worst:.4} of the bound");
    worst
}

/// A float of either sign, from 2^`exponent` to twice that. Most are near the lower end, where a
/// rounding loses the most for the size.
pub(crate) fn hard_float(rng: &mut Rng, exponent: i32) -> f64 {
    let mantissa = 1.0 + rng.f64() / if rng.u8(..4) == 0 { 1.0 } else { 64.0 };
    scaled(if rng.bool() { mantissa } else { -mantissa }, exponent)
}

/// A float of either sign, below 2^`exponent` in size, all of whose bits are random.
pub(crate) fn float_below(rng: &mut Rng, exponent: i32) -> f64 {
    scaled(rng.i64(..) as f64, exponent - 63)
}
