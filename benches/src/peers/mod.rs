//! The same jobs, done by other code.

pub mod drivers;
pub mod hilbert;
pub mod quartic;
