//! Files of features: one curve for each, whatever its parts.

pub mod archive;
mod crs;
mod dbase;
pub mod flatgeobuf;
pub mod geojson;
mod geometry;
pub mod geopackage;
mod raw;
mod rings;
pub mod shapefile;
mod sqlite;
pub mod table;
pub mod wkb;
pub mod wkt;

pub use crs::Crs;
pub use shapefile::companions;
