//! Checks, contacts and noding, against oracles that share no code with them.

mod checks;
mod contacts;
mod noding;
mod split;
#[path = "../support/mod.rs"]
mod support;
