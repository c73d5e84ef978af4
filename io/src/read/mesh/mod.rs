//! Meshes, as lists of triangles.

#[cfg(feature = "obj")]
pub mod obj;
#[cfg(feature = "obj")]
mod polygon;
#[cfg(feature = "stl")]
pub mod stl;

use crate::error::Result;
use crate::input::{Text, line_ranges, not_finite};
use std::ops::Range;

type Vertex = [f64; 3];

/// The range of each line, without its comment.
fn lines<'a>(text: &'a Text<'_>) -> impl Iterator<Item = Range<usize>> + 'a {
    let bytes = text.body.as_bytes();
    let is_inside_crlf = |line: &Range<usize>| {
        line.is_empty() && bytes[line.start.saturating_sub(1)..].starts_with(b"\r\n")
    };
    line_ranges(bytes, *b"\n\r").filter(move |line| !is_inside_crlf(line)).map(|line| {
        let comment = memchr::memchr(b'#', &bytes[line.clone()]);
        line.start..comment.map_or(line.end, |offset| line.start + offset)
    })
}

fn vertex<'a>(
    text: &Text<'_>,
    keyword: &str,
    words: &mut impl Iterator<Item = &'a str>,
    allows_not_finite: bool,
) -> Result<Vertex> {
    let mut next = || {
        let word = words.next().ok_or_else(|| text.error(keyword, "a vertex needs 3 numbers"))?;
        allows_not_finite.then(|| not_finite(word)).flatten().map_or_else(|| text.number(word), Ok)
    };
    Ok([next()?, next()?, next()?])
}
