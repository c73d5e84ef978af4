//! Exact numbers that keep their float enclosure, so that a filter does no big-integer work.

use super::{DoubleDouble, Dyadic, Ring, Vec3};
use std::sync::OnceLock;

/// The homogeneous coordinates of a point, or the coefficients of a line.
#[derive(Debug)]
pub(crate) struct CachedVec3 {
    pub exact: Vec3<Dyadic>,
    enclosure: OnceLock<Vec3<DoubleDouble>>,
}

impl CachedVec3 {
    pub fn new(exact: Vec3<Dyadic>) -> Self {
        Self { exact, enclosure: OnceLock::new() }
    }

    #[inline(always)]
    pub fn lift<N: Ring>(&self) -> Vec3<N> {
        Vec3::from_either(
            || *self.enclosure.get_or_init(|| self.exact.lift()),
            || self.exact.lift(),
        )
    }
}

impl<N: Ring> Vec3<N> {
    /// Converts `enclosure` if this arithmetic is a filter, and otherwise calls `exact`.
    #[inline(always)]
    pub fn from_either(
        enclosure: impl FnOnce() -> Vec3<DoubleDouble>,
        exact: impl FnOnce() -> Self,
    ) -> Self {
        let Some(convert) = N::FROM_ENCLOSURE else { return exact() };
        let Vec3 { x, y, z } = enclosure();
        Self { x: convert(x), y: convert(y), z: convert(z) }
    }
}
