//! One module for each subcommand.

pub mod audit;
pub mod check;
pub mod completions;
pub mod eval;
pub mod info;
pub mod intersect;
pub mod node;
mod tolerance;

/// How a command ended, if nothing was wrong with its input.
pub enum Outcome {
    Done,
    /// It looked for faults, and found some.
    Found,
}

impl From<()> for Outcome {
    fn from((): ()) -> Self {
        Self::Done
    }
}
