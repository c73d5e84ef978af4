//! Regions, and the jobs on whole layers of features.

mod elementwise;
mod geometries;
mod healing;
mod jobs;
mod offset;
mod operand;
mod options;
mod region;
mod relate;

pub use elementwise::combine_pairs;
pub use geometries::Geometries;
pub use healing::heal;
pub use jobs::Job;
pub use offset::OffsetStyle;
pub use operand::Operand;
pub use region::Region;
pub use relate::{holds_for_pairs, relate_pairs};
