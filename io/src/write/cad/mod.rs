//! The formats of drawings.

#[cfg(feature = "dxf")]
pub mod dxf;
#[cfg(feature = "scene")]
pub mod scene;
#[cfg(feature = "svg")]
pub mod svg;
