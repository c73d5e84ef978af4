//! Regions, and the jobs on whole layers of features.

mod elementwise;
mod geometries;
mod jobs;
mod offset;
mod operand;
mod options;
mod region;
mod relate;

pub use elementwise::combine_pairs;
pub use geometries::Geometries;
pub use jobs::{Job, heal};
pub use offset::OffsetStyle;
pub use operand::Operand;
pub use region::Region;
pub use relate::relate_pairs;
