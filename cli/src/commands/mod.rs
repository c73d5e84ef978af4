//! One module for each subcommand.

pub mod eval;
pub mod intersect;
