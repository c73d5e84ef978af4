//! Searches and their shapes, through the public interface.

mod allocations;
mod control;
mod shapes;
#[path = "../support/mod.rs"]
mod support;
mod symmetry;
