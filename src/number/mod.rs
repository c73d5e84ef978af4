//! The number ladder.
//!
//! A formula is written once, generic over [`Ring`], and [`climb!`] runs it in one arithmetic after
//! another, each called a *rung*, until the answer is certain. Rung 1 is a floating-point filter
//! ([`Filtered`], or [`Interval`] for deep formulas), rung 2 is [`DoubleDouble`], and rung 3 is
//! [`Dyadic`], which is exact.
//!
//! | Files | Hold |
//! |---|---|
//! | `sign`, `ring`, `vector` | what formulas are written in |
//! | `ladder`, `tally` | the driver that tries each rung, and a count of its decisions for tests |
//! | `filtered`, `interval`, `cached` | rung 1, and exact numbers that keep their enclosure for the filters |
//! | `error_free`, `double_double`, `fixed` | rung 2, and machine integers for floats of similar size |
//! | `integer`, `dyadic` | rung 3 |
//! | `rounding`, `rational`, `order` | exact numbers as floats, as public fractions, and in a total order |

mod cached;
mod double_double;
mod dyadic;
pub(crate) mod error_free;
mod filtered;
mod fixed;
mod integer;
mod interval;
mod ladder;
mod order;
mod rational;
mod ring;
mod rounding;
mod sign;
mod tally;
#[cfg(test)]
mod tests;
mod vector;

pub(crate) use cached::CachedVec3;
pub(crate) use double_double::DoubleDouble;
pub(crate) use dyadic::Dyadic;
pub(crate) use filtered::Filtered;
pub(crate) use fixed::{Fixed, scale_to_whole};
use integer::Integer;
pub(crate) use interval::Interval;
pub(crate) use ladder::{climb, sign_of};
pub(crate) use order::order_from_cmp;
pub use rational::Rational;
pub(crate) use ring::{Ring, ring_operators};
pub use sign::Sign;
pub(crate) use tally::Rung;
#[cfg(test)]
pub(crate) use tests::shares;
pub(crate) use vector::{Vec2, Vec3};

/// The largest relative error of one rounding, 2^-53. Derivations call it `u`.
pub(crate) const ROUNDOFF: f64 = f64::EPSILON / 2.0;

/// Stands in for whatever underflow loses, which is at most 2^-1075 an operation. It is far
/// larger than that so that bounds stay clear of subnormals, which are slow on some processors.
pub(crate) const TINY: f64 = power_of_two(-960);

/// Error bounds are themselves computed in floats. This factor covers their own rounding, for
/// formulas up to 2^30 operations deep.
const SLACK: f64 = 1.0 + power_of_two(-20);

/// 2^`exponent`, for an exponent in -1022..=1023.
pub(crate) const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}
