//! The one place where an instruction set is chosen.
//!
//! No answer depends on the choice: every set runs the same IEEE 754 operations, and
//! `f64::mul_add` rounds once whether it is an instruction or a library call.

pub(crate) use fearless_simd::Level;

/// Runs `work` where `f64::mul_add` is one instruction, if this processor has it.
///
/// Only code that is inlined into `work` gains.
#[inline(always)]
pub(crate) fn fused<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = Level::new().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}

/// Every instruction set that this processor can run.
#[cfg(test)]
pub(crate) fn available_levels() -> Vec<Level> {
    let mut levels = vec![Level::fallback(), Level::baseline(), Level::new()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(Level::new().as_sse4_2().map(Level::Sse4_2));
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
    }
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}
