//! Checks, contacts, healing and noding, against oracles that share no code with them.

mod checks;
mod contacts;
mod control;
mod graph;
mod heal;
mod noding;
mod split;
#[path = "../support/mod.rs"]
mod support;
