//! Sampling that is the same on every run.

/// A fixed stand-in for a random number below 2^32.
pub(crate) fn scatter(seed: usize) -> usize {
    let mixed = (seed as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((mixed ^ (mixed >> 29)).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32) as usize
}
