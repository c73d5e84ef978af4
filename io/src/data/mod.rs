//! What every reader fills in: a dataset of features, with their attributes and notes.

mod attributes;
mod counts;
mod crs;
mod dataset;
mod encoding;
mod feature;
mod format;
mod notes;
mod request;
mod units;

pub use attributes::{Attribute, Attributes, FieldType};
pub use counts::Counts;
pub use crs::Crs;
pub use dataset::Dataset;
pub use encoding::Encoding;
pub use feature::Feature;
pub use format::{Family, Format};
pub use notes::{Note, Notes};
pub(crate) use request::{Request, is_same_name};
pub use units::Units;
