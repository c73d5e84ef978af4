//! Files to curves. Every error names the file, the place and the cause.

mod geojson;
mod scene;
mod source;
mod words;

pub use source::{Source, is_dash};
pub use words::{Words, number};

use crate::write::remark;
use anyhow::Result;
use toleft::Curve;

/// Reads one curve for each feature. The format is told by the extension, or else by the content.
pub fn curves(mut source: Source) -> Result<Vec<Curve>> {
    let is_geojson = match source.extension().as_str() {
        "scene" => false,
        "geojson" | "json" => true,
        _ => source.first_visible_byte()?.is_some_and(|byte| b"{[".contains(&byte)),
    };
    let name = source.name();
    let curves = if is_geojson { geojson::read(source) } else { scene::read(source) }?;
    if curves.is_empty() {
        remark(format_args!("{name}: note: there are no curves in this file"));
    }
    Ok(curves)
}
