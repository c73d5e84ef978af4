//! Floats that are hard on geometry, and their exact values. Unit tests share this file.

use num_rational::BigRational;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Seeded, so that every run tries the same cases. `PROPTEST_CASES` overrides their number.
pub fn seeded(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |text| text.parse().unwrap());
    let rng_seed = RngSeed::Fixed(0x70_1EF7);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub fn exact(value: f64) -> BigRational {
    BigRational::from_float(value).unwrap()
}

/// `value · 2^exponent`, kept finite.
pub fn scaled(value: f64, exponent: i32) -> f64 {
    let half = exponent / 2;
    (value * 2f64.powi(half) * 2f64.powi(exponent - half)).clamp(f64::MIN, f64::MAX)
}

/// The float `ulps` steps away, kept finite.
pub fn nudged(value: f64, ulps: i32) -> f64 {
    let step = if ulps < 0 { f64::next_down } else { f64::next_up };
    (0..ulps.abs()).fold(value, |value, _| step(value)).clamp(f64::MIN, f64::MAX)
}

/// Mostly none.
pub fn nudge() -> impl Strategy<Value = i32> + Clone {
    prop_oneof![5 => Just(0), 1 => -2..=2]
}

/// Mostly moderate; else where some product underflows or overflows.
pub fn exponent() -> impl Strategy<Value = i32> + Clone {
    prop_oneof![6 => -3..3, 2 => -560..520, 1 => -1080..-1000, 1 => 990..1020]
}

/// Any finite float, with short mantissas and the ends of the range well represented.
pub fn any_float() -> impl Strategy<Value = f64> + Clone {
    let mantissa = prop_oneof![(-8..=8).prop_map(f64::from), -2.0..2.0];
    (mantissa, exponent(), nudge()).prop_map(|(m, e, ulps)| nudged(scaled(m, e), ulps))
}

/// A map from small integers to floats. The images of a lattice's degeneracies are exact if the
/// unit is short, and otherwise miss by a rounding.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    unit: f64,
    offset: f64,
    exponent: i32,
}

impl Frame {
    pub fn place(self, step: i32, ulps: i32) -> f64 {
        nudged(scaled(self.offset + self.unit * f64::from(step), self.exponent), ulps) + 0.0
    }
}

pub fn frame() -> impl Strategy<Value = Frame> + Clone {
    let unit = prop_oneof![4 => Just(1.0), 1 => Just(0.1), 1 => Just(f64::EPSILON), 1 => 0.5..2.0];
    let offset =
        prop_oneof![4 => Just(0.0), 1 => Just(1.0), 1 => Just(5_400_000.25), 1 => -9.0..9.0];
    (unit, offset, exponent()).prop_map(|(unit, offset, exponent)| Frame { unit, offset, exponent })
}
