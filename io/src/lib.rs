#![doc = include_str!("../README.md")]
// The formats share their helpers, so a build with only some formats leaves a few of those unused.
#![cfg_attr(not(feature = "all-formats"), allow(unused))]

mod calendar;
mod data;
mod error;
mod input;
#[cfg(feature = "geoparquet")]
mod parquet;
mod print;
mod read;
mod ring;
#[cfg(feature = "geopackage")]
mod sqlite;
pub mod write;

pub use data::{
    Attribute, Attributes, Counts, Crs, Dataset, Family, Feature, FieldType, Format, Note, Notes,
    Units,
};
pub use error::{Error, ErrorKind, Position, Result};
pub use input::Encoding;
pub use read::Reader;
#[doc(no_inline)]
pub use write::Writer;

/// Reads the curves, geometries and attributes of a file, whose format is told by its extension or
/// else by its content.
///
/// A [`Reader`] can choose layers, and takes less time and memory if only the curves are needed.
pub fn read(path: impl AsRef<std::path::Path>) -> Result<Dataset> {
    Reader::new().geometries(true).attributes(true).path(path)
}

/// What the `toleft` program shares with the readers and writers. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::input::{LineReader, Words, is_dash, number};
    #[cfg(feature = "geojson")]
    pub use crate::print::quoted;
    pub use crate::print::{Number, Real, printable, write_number};
    #[cfg(feature = "csv")]
    pub use crate::read::PointList;
    #[cfg(feature = "shapefile")]
    pub use crate::read::companions;
    #[cfg(feature = "scene")]
    pub use crate::read::ellipse;
    #[cfg(feature = "wkb")]
    pub use crate::write::wkb::to_wkb;
    #[cfg(feature = "wkt")]
    pub use crate::write::wkt::write_wkt;
}
