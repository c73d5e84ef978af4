//! Tests that need the search's insides. Those that need only its surface are in `tests/`.

mod agreement;
mod crowds;
mod parts;
mod rungs;
mod work;
