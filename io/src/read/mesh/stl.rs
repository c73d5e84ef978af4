//! STL, in binary or in text.

use super::{Vertex, lines, vertex};
use crate::data::Dataset;
use crate::error::{Result, ensure, quote};
use crate::input::{Encoding, Input, Text};

const HEADER_BYTES: usize = 80;
const TRIANGLE_BYTES: usize = 50;

/// A binary file may start with `solid` too, so it is known by its length.
pub fn is_binary(bytes: &[u8]) -> bool {
    let counted = bytes.get(HEADER_BYTES..).and_then(<[u8]>::split_first_chunk);
    counted.is_some_and(|(count, rest)| {
        u64::from(u32::from_le_bytes(*count)) * TRIANGLE_BYTES as u64 == rest.len() as u64
    })
}

pub fn read(input: &Input, data: &mut Dataset) -> Result<()> {
    let is_binary = is_binary(&input.bytes)
        || (Encoding::of_signature(&input.bytes).is_none() && input.bytes.contains(&0));
    let allows_not_finite = data.allows_not_finite();
    data.triangles = Some(if is_binary {
        binary_triangles(input, allows_not_finite)?
    } else {
        text_triangles(&input.text(data), allows_not_finite)?
    });
    Ok(())
}

fn binary_triangles(input: &Input, allows_not_finite: bool) -> Result<Vec<[Vertex; 3]>> {
    let mut file = input.cursor();
    file.take(HEADER_BYTES)?;
    let mut triangles = vec![[[0f64; 3]; 3]; file.count(TRIANGLE_BYTES)?];
    for triangle in &mut triangles {
        // A normal comes first, and two spare bytes last.
        let mut record = file.section(TRIANGLE_BYTES)?;
        record.take(12)?;
        for value in triangle.as_flattened_mut() {
            *value = f32::from_le_bytes(record.little()?).into();
            ensure!(
                allows_not_finite || value.is_finite(),
                record.error_at(record.offset - 4, toleft::Error::NotFinite)
            );
        }
    }
    ensure!(
        file.rest().iter().all(|&byte| byte == 0),
        file.error("more follows the triangles that the header counts")
    );
    Ok(triangles)
}

fn text_triangles(text: &Text<'_>, allows_not_finite: bool) -> Result<Vec<[Vertex; 3]>> {
    let (mut triangles, mut corners, mut is_ended) = (Vec::new(), Vec::new(), false);
    for line in lines(text) {
        let mut words = text.body[line].split_ascii_whitespace();
        let Some(keyword) = words.next() else { continue };
        let is = |name: &str| keyword.eq_ignore_ascii_case(name);
        if is("vertex") {
            corners.push(vertex(text, keyword, &mut words, allows_not_finite)?);
            ensure!(words.next().is_none(), text.error(keyword, "a vertex has only 3 numbers"));
        } else if is("endloop") {
            let found = corners.len();
            let triangle = corners[..].try_into();
            triangles.push(triangle.map_err(|_| {
                text.error(keyword, format!("a facet needs 3 vertices, but has {found}"))
            })?);
            corners.clear();
        } else {
            let is_known = ["facet", "outer", "endfacet", "solid", "endsolid"].into_iter().any(is);
            ensure!(
                is_known,
                text.error(keyword, format!("{} is not a word of STL", quote(keyword)))
            );
            ensure!(corners.is_empty(), text.error(keyword, "expected vertex or endloop"));
            ensure!(
                !words.any(|word| word == "vertex") || is("solid") || is("endsolid"),
                text.error(keyword, "a vertex needs a line of its own")
            );
        }
        is_ended = is("endsolid");
    }
    ensure!(is_ended, text.error_at(text.body.len(), "the file ends before endsolid"));
    Ok(triangles)
}
