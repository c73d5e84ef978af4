//! Tests that need the search's insides. Those that need only its surface are in `tests/`.

mod agreement;
mod algorithms;
mod crowds;
mod everyday;
mod inexact_ends;
mod rungs;
mod work;
