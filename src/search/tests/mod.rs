//! Tests that need the search's insides. Those that need only its surface are in `tests/`.

mod agreement;
mod crowds;
mod inexact_ends;
mod parts;
mod rungs;
mod work;
