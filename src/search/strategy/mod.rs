//! The three ways to find the points where pieces meet, and the policy that chooses among them.

pub(crate) mod auto;
pub(crate) mod box_scan;
pub(crate) mod brute;
pub(crate) mod few;
pub(crate) mod hits;
pub(crate) mod sweep;
