//! From rows to files: what a row is, the formats that hold rows, and where the bytes go.

mod destination;
mod flattening;
mod formats;
mod rows;

pub use destination::{Destination, print};
pub use flattening::default_distance;
pub use formats::{Format, Setting, Sheet, Sink, Tally};
pub use rows::{
    Cell, Column, Feature, Holds, Kind, Labels, Layout, Row, Shape, outline, point_key,
};
