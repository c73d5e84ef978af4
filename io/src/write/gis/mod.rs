//! The formats of maps.

#[cfg(feature = "geojson")]
pub mod geojson;
#[cfg(feature = "geopackage")]
pub mod geopackage;
mod tree;
#[cfg(feature = "wkt")]
pub mod wkt;
