//! A scene, with each feature's attributes in a comment.

use super::encoder::{Encoder, Geometry, Record};
use crate::data::Notes;
use crate::print::{Number, printable};
use std::io::{self, Write};

pub struct Scene;

impl<W: Write> Encoder<W> for Scene {
    fn feature(&mut self, out: &mut W, record: Record<'_>, _: &mut Notes) -> io::Result<()> {
        let points = match record.geometry {
            Geometry::Point(point) => &[point; 2][..],
            Geometry::Line(points) => points,
            Geometry::Null | Geometry::Unbounded(_) => &[],
        };
        if !points.is_empty() {
            out.write_all(if points.len() == 2 { b"segment " } else { b"polyline " })?;
        }
        for point in points {
            write!(out, "{} {} ", Number(point.x), Number(point.y))?;
        }
        let attributes = record.texts().map(|(name, text)| format!("{name}={text}"));
        let comment = attributes.collect::<Vec<_>>().join("; ");
        // A line break would end the comment.
        writeln!(out, "# {}", printable(&comment))
    }
}
