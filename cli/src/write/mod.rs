//! From rows to files: what a row is, the formats that hold rows, and where the bytes go.

mod destination;
mod formats;
mod rows;

pub use destination::{Destination, print};
pub use formats::{Format, Sink, Tally};
pub use rows::{Cell, Column, Feature, Holds, Kind, Labels, Layout, Row, Shape, point_key};
