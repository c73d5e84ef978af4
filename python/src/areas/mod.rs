//! Regions, and the jobs on whole layers of features.

mod geometries;
mod jobs;
mod offset;
mod operand;
mod options;
mod region;

pub use geometries::Geometries;
pub use jobs::{Job, heal};
pub use offset::OffsetStyle;
pub use operand::Operand;
pub use region::Region;
