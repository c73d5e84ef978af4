//! General tools that know no geometry.

pub(crate) mod boundaries;
pub(crate) mod cancel;
pub(crate) mod hash;
pub(crate) mod lists;
#[cfg(feature = "parallel")]
pub(crate) mod pool;
pub(crate) mod radix_sort;
pub(crate) mod runner;
pub(crate) mod scatter;
pub(crate) mod threads;
pub(crate) mod union_find;
