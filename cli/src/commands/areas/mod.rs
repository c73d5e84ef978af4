//! The commands that make areas. Each opens a [`Job`], makes one call to the library, and lets the
//! job write the rows with their notes and statistics.

pub mod clip;
pub mod dissolve;
mod job;
pub mod join;
mod notes;
pub mod offset;
mod operand;
mod options;
pub mod overlay;
pub mod polygonize;
pub mod repair;
pub mod split;

pub use job::{Input, Job, Naming, Plan};
pub use notes::{invalid as invalid_note, of_operand as operand_notes};
pub use operand::{Operand, Taken};
pub use options::{Filling, Options, TwoFiles, Unsnapped};
