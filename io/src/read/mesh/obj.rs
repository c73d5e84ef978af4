//! Wavefront OBJ.

use super::{Vertex, statements, vertex};
use crate::data::Dataset;
use crate::error::{Result, ensure, quote};
use crate::input::Text;

/// A face of more than three corners is a fan from its first.
pub fn read(text: &Text<'_>, data: &mut Dataset) -> Result<()> {
    let (mut vertices, mut triangles, mut corners) = (Vec::new(), Vec::new(), Vec::new());
    for (keyword, mut words) in statements(text) {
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
    text.note_if_unended(&mut data.notes);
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
