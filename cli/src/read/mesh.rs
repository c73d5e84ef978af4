//! STL and OBJ, as lists of triangles.

use super::input::{Input, marked_encoding};
use super::text::{Text, line_ranges};
use super::{Dataset, not_finite};
use anyhow::{Result, ensure};

type Vertex = [f64; 3];

const STL_HEADER_BYTES: usize = 80;
const STL_TRIANGLE_BYTES: usize = 50;

/// A binary file may start with `solid` too, so it is known by its length.
pub fn is_binary_stl(bytes: &[u8]) -> bool {
    let counted = bytes.get(STL_HEADER_BYTES..).and_then(<[u8]>::split_first_chunk);
    counted.is_some_and(|(count, rest)| {
        u64::from(u32::from_le_bytes(*count)) * STL_TRIANGLE_BYTES as u64 == rest.len() as u64
    })
}

pub fn read_stl(input: &Input, data: &mut Dataset) -> Result<()> {
    let is_binary = is_binary_stl(&input.bytes)
        || (marked_encoding(&input.bytes).is_none() && input.bytes.contains(&0));
    let is_raw = data.wants_geometries();
    data.triangles = Some(if is_binary {
        binary_stl(input, is_raw)?
    } else {
        text_stl(&input.text(data), is_raw)?
    });
    Ok(())
}

/// With `is_raw`, numbers need not be finite.
fn binary_stl(input: &Input, is_raw: bool) -> Result<Vec<[Vertex; 3]>> {
    let mut file = input.cursor();
    file.take(STL_HEADER_BYTES)?;
    let mut triangles = vec![[[0f64; 3]; 3]; file.count(STL_TRIANGLE_BYTES)?];
    for triangle in &mut triangles {
        // A normal comes first, and two spare bytes last.
        let mut record = file.section(STL_TRIANGLE_BYTES)?;
        record.take(12)?;
        for value in triangle.as_flattened_mut() {
            *value = f32::from_le_bytes(record.little()?).into();
            ensure!(
                is_raw || value.is_finite(),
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
    is_raw: bool,
) -> Result<Vertex> {
    let mut next = || {
        let word = words.next().ok_or_else(|| text.error(keyword, "a vertex needs 3 numbers"))?;
        is_raw.then(|| not_finite(word)).flatten().map_or_else(|| text.number(word), Ok)
    };
    Ok([next()?, next()?, next()?])
}

fn text_stl(text: &Text<'_>, is_raw: bool) -> Result<Vec<[Vertex; 3]>> {
    let (mut triangles, mut corners, mut is_ended) = (Vec::new(), Vec::new(), false);
    for (keyword, mut words) in statements(text) {
        let is = |name: &str| keyword.eq_ignore_ascii_case(name);
        if is("vertex") {
            corners.push(vertex(text, keyword, &mut words, is_raw)?);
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
                text.error(keyword, format!("{:?} is not a word of STL", format!("{keyword:.40}")))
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

/// A face of more than three corners is a fan from its first.
pub fn read_obj(text: &Text<'_>, data: &mut Dataset) -> Result<()> {
    let (mut vertices, mut triangles, mut corners) = (Vec::new(), Vec::new(), Vec::new());
    for (keyword, mut words) in statements(text) {
        match keyword {
            "v" | "V" => vertices.push(vertex(text, keyword, &mut words, data.wants_geometries())?),
            "f" | "F" => {
                corners.clear();
                for word in words {
                    let corner = corner(word, &vertices).ok_or_else(|| {
                        text.error(
                            word,
                            format!(
                                "{:?} names none of the {} vertices so far",
                                format!("{word:.40}"),
                                vertices.len()
                            ),
                        )
                    })?;
                    corners.push(corner);
                }
                ensure!(corners.len() >= 3, text.error(keyword, "a face needs 3 or more corners"));
                triangles
                    .extend(corners[1..].windows(2).map(|side| [corners[0], side[0], side[1]]));
            }
            "vt" | "vn" | "vp" | "o" | "g" | "s" | "mtllib" | "usemtl" => {}
            _ if keyword.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') => {
                data.skipped.add(keyword, 1)
            }
            _ => return Err(text.error(keyword, "this is not a statement of OBJ")),
        }
    }
    data.triangles = Some(triangles);
    Ok(())
}

/// Vertices count from 1, or back from -1. What follows a slash is texture and shading.
fn corner(word: &str, vertices: &[Vertex]) -> Option<Vertex> {
    let number: isize = word.split('/').next()?.parse().ok()?;
    let base = if number < 0 {
        vertices.len().checked_add_signed(number)
    } else {
        number.unsigned_abs().checked_sub(1)
    };
    vertices.get(base?).copied()
}
