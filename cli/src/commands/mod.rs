//! One module for each subcommand.

pub mod areas;
pub mod audit;
pub mod check;
pub mod completions;
pub mod eval;
pub mod heal;
pub mod info;
pub mod intersect;
mod layers;
pub mod node;
mod tolerance;
pub mod triangulate;
pub mod window;
mod work;

/// How a command ended, if nothing was wrong with its input.
pub enum Outcome {
    Done,
    /// It looked for faults, and found some.
    Found,
}

impl Outcome {
    fn of_faults(count: usize) -> Self {
        if count == 0 { Self::Done } else { Self::Found }
    }
}

impl From<()> for Outcome {
    fn from((): ()) -> Self {
        Self::Done
    }
}
