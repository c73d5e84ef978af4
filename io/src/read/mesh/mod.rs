//! Meshes, as lists of triangles.

#[cfg(feature = "obj")]
pub mod obj;
#[cfg(feature = "stl")]
pub mod stl;

use crate::error::Result;
use crate::input::{Text, line_ranges, not_finite};

type Vertex = [f64; 3];

/// The first word of each line that has one, and the words after it.
fn statements<'a>(
    text: &'a Text<'_>,
) -> impl Iterator<Item = (&'a str, std::str::SplitAsciiWhitespace<'a>)> {
    line_ranges(text.body.as_bytes(), *b"\n\r").filter_map(|range| {
        let line = &text.body[range];
        let comment = memchr::memchr(b'#', line.as_bytes()).unwrap_or(line.len());
        let mut words = line[..comment].split_ascii_whitespace();
        Some((words.next()?, words))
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
