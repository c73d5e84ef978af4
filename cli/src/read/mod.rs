//! Files to curves. Every error names the file, the place and the cause.

mod crossroad;
mod geojson;
mod scene;
mod source;
mod words;

pub use scene::ellipse;
pub use source::{Source, is_dash};
pub use words::{Words, number};

use crate::write::remark;
use anyhow::Result;
use toleft::Curve;

/// Reads one curve for each feature. The format is told by the extension, or else by the content.
pub fn curves(mut source: Source) -> Result<Vec<Curve>> {
    let name = source.name();
    let curves = match (source.extension().as_str(), source.first_visible_byte()?) {
        ("scene", _) => scene::read(source),
        ("geojson" | "json", _) | (_, Some(b'{' | b'[')) => geojson::read(source),
        (_, Some(b'/' | b'0'..=b'9')) => crossroad::read(source),
        _ => scene::read(source),
    }?;
    if curves.is_empty() {
        remark(format_args!("{name}: note: there are no curves in this file"));
    }
    Ok(curves)
}
