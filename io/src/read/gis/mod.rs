//! GIS formats. Each feature becomes one curve, however many parts it has.

#[cfg(feature = "flatgeobuf")]
pub mod flatgeobuf;
#[cfg(feature = "geojson")]
pub mod geojson;
pub mod geometry;
#[cfg(feature = "geopackage")]
pub mod geopackage;
#[cfg(feature = "geoparquet")]
pub mod geoparquet;
#[cfg(feature = "shapefile")]
pub mod shapefile;
#[cfg(feature = "wkb")]
pub mod wkb;
#[cfg(feature = "wkt")]
pub mod wkt;
