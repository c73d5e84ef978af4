//! Files to curves. Every error names the file, the place and the cause.

mod geojson;
mod scene;
mod source;
mod words;

pub use source::{Source, is_dash};
pub use words::{Words, number};

use anyhow::Result;
use toleft::Curve;

/// Reads one curve for each feature. The format is told by the extension, or else by the content.
pub fn curves(mut source: Source) -> Result<Vec<Curve>> {
    let is_geojson = match source.extension().as_str() {
        "scene" => false,
        "geojson" | "json" => true,
        _ => source.first_visible_byte()?.is_some_and(|byte| b"{[".contains(&byte)),
    };
    if is_geojson { geojson::read(source) } else { scene::read(source) }
}
