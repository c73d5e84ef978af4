//! A shortcut to exactness for floats of similar size: one power of two scales them all to machine integers.

use super::{Dyadic, Ring, Sign, power_of_two, ring_operators};
use std::ops::Neg;

/// The most bits that a scaled float has. A difference has one more. A product gets one 64-bit limb
/// for each factor, which leaves two spare bits in each limb for the sums and the sign.
const BITS: i32 = 61;

/// Every float of this size or more is a whole number.
const WHOLE: f64 = power_of_two(52);

/// An integer modulo 2^(64·`LIMBS`), from the lowest limb up. It is made from whole floats below
/// 2^61, and is exact for a formula that has fewer than 2^(2·`LIMBS` - 1) products of `LIMBS` differences.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fixed<const LIMBS: usize>([u64; LIMBS]);

/// Scales the values by one power of two to below 2^61, and says whether all are then whole.
#[inline(always)]
pub(crate) fn scale_to_whole(values: &mut [f64]) -> bool {
    let largest = values.iter().map(|value| value.abs().to_bits()).max().unwrap_or(0);
    let shift = (BITS + 1022 - (largest >> 52) as i32).min(1022);
    let (up, down) = (power_of_two(shift), power_of_two(-shift));
    let mut are_whole = largest < f64::INFINITY.to_bits();
    for value in values {
        let scaled = *value * up;
        // Adding 2^52 rounds a smaller number to a whole one.
        let size = if scaled.abs() < WHOLE { scaled.abs() } else { 0.0 };
        are_whole &= (size + WHOLE - WHOLE == size) & (scaled * down == *value);
        *value = scaled;
    }
    are_whole
}

impl<const LIMBS: usize> Fixed<LIMBS> {
    #[inline(always)]
    fn of(value: i64) -> Self {
        let mut limbs = [(value >> 63) as u64; LIMBS];
        limbs[0] = value as u64;
        Self(limbs)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_limbs(&self, other: [u64; LIMBS], carry: bool) -> Self {
        let (mut limbs, mut carry) = (self.0, u128::from(carry));
        for (limb, other) in limbs.iter_mut().zip(other) {
            let sum = u128::from(*limb) + u128::from(other) + carry;
            (*limb, carry) = (sum as u64, sum >> 64);
        }
        Self(limbs)
    }
}

impl<const LIMBS: usize> Ring for Fixed<LIMBS> {
    #[inline(always)]
    fn from_f64(value: f64) -> Self {
        Self::of(value as i64)
    }

    fn from_dyadic(_: &Dyadic) -> Self {
        unreachable!("machine integers are made only from floats that were scaled to be whole")
    }

    #[inline(always)]
    fn difference(a: f64, b: f64) -> Self {
        Self::of(a as i64 - b as i64)
    }

    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        self.add_limbs(other.0, false)
    }

    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        self.add_limbs(other.0.map(|limb| !limb), true)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn times(&self, other: &Self) -> Self {
        let mut limbs = [0; LIMBS];
        for i in 0..LIMBS {
            let mut carry = 0;
            for j in 0..LIMBS - i {
                let sum = u128::from(self.0[i]) * u128::from(other.0[j])
                    + u128::from(limbs[i + j])
                    + carry;
                (limbs[i + j], carry) = (sum as u64, sum >> 64);
            }
        }
        Self(limbs)
    }

    #[inline(always)]
    fn certain_sign(&self) -> Option<Sign> {
        let any = self.0.iter().fold(0, |any, limb| any | limb);
        Some((self.0[LIMBS - 1] as i64 | i64::from(any != 0)).cmp(&0).into())
    }
}

impl<const LIMBS: usize> Neg for Fixed<LIMBS> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::of(0).minus(&self)
    }
}

ring_operators!(Fixed<LIMBS>, const LIMBS);
