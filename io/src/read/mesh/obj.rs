//! Wavefront OBJ.

use super::{Vertex, lines, polygon, vertex};
use crate::data::Dataset;
use crate::error::{Result, ensure, quote};
use crate::input::Text;

pub fn read(text: &Text<'_>, data: &mut Dataset) -> Result<()> {
    let (mut vertices, mut triangles, mut corners) = (Vec::new(), Vec::new(), Vec::new());
    for statement in statements(text) {
        let words = statement.split_ascii_whitespace().map(|word| word.trim_end_matches('\\'));
        let mut words = words.filter(|word| !word.is_empty());
        let Some(keyword) = words.next() else { continue };
        match keyword {
            "v" | "V" => {
                vertices.push(vertex(text, keyword, &mut words, data.allows_not_finite())?)
            }
            "f" | "F" => {
                corners.clear();
                for word in words {
                    let corner = corner(word, &vertices).ok_or_else(|| {
                        let (word_shown, count) = (quote(word), vertices.len());
                        text.error(
                            word,
                            format!("{word_shown} names none of the {count} vertices so far"),
                        )
                    })?;
                    corners.push(corner);
                }
                ensure!(corners.len() >= 3, text.error(keyword, "a face needs 3 or more corners"));
                polygon::triangulate(&corners, &mut triangles);
            }
            "vt" | "vn" | "vp" | "o" | "g" | "s" | "mtllib" | "usemtl" => {}
            _ if keyword.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') => {
                data.skipped.add(keyword, 1)
            }
            _ => return Err(text.error(keyword, "this is not a statement of OBJ")),
        }
    }
    text.note_if_unended(&mut data.notes);
    data.triangles = Some(triangles);
    Ok(())
}

/// A statement is a line, and goes on in the next line if it ends in a backslash.
fn statements<'a>(text: &'a Text<'_>) -> impl Iterator<Item = &'a str> {
    let mut lines = lines(text);
    std::iter::from_fn(move || {
        let mut last = lines.next()?;
        let start = last.start;
        while text.body[last.clone()].trim_ascii_end().ends_with('\\')
            && let Some(next) = lines.next()
        {
            last = next;
        }
        Some(&text.body[start..last.end])
    })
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
