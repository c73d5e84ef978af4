//! One module for each subcommand.

pub mod completions;
pub mod eval;
pub mod info;
pub mod intersect;
