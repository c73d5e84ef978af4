//! Triangulations, against an oracle in whole numbers that shares no code with them.

mod constraints;
mod control;
mod heights;
mod oracle;
mod points;
mod refinement;
mod sketch;
#[path = "../support/mod.rs"]
mod support;
