//! General tools that know no geometry.

pub(crate) mod cancel;
pub(crate) mod hash;
pub(crate) mod lists;
pub(crate) mod radix_sort;
pub(crate) mod threads;
pub(crate) mod union_find;
