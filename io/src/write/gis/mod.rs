//! The formats of maps.

#[cfg(feature = "flatgeobuf")]
pub mod flatgeobuf;
#[cfg(feature = "geojson")]
pub mod geojson;
#[cfg(feature = "geopackage")]
pub mod geopackage;
#[cfg(feature = "geoparquet")]
pub mod geoparquet;
#[cfg(feature = "shapefile")]
pub mod shapefile;
mod tree;
#[cfg(feature = "wkb")]
pub mod wkb;
#[cfg(feature = "wkt")]
pub mod wkt;
