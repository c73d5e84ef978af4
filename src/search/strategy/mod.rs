//! The three ways to find the points where pieces meet.

pub(crate) mod box_scan;
pub(crate) mod brute;
pub(crate) mod hits;
pub(crate) mod sweep;
