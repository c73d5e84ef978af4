//! A scene, with each row's columns in a comment.

use super::features::{FeatureFormat, Geometry, Record};
use super::{Column, Destination, Labels, Layout};
use crate::text::{Number, printable};
use std::io::{self, Write};

pub struct Scene<'a>(pub &'a Layout, pub Labels<'a>);

impl FeatureFormat for Scene<'_> {
    const UNBOUNDED: &'static str = "written as comments";

    fn feature(&mut self, out: &mut Destination, record: Record<'_>) -> io::Result<()> {
        let Record { cells, geometry, .. } = record;
        let points = match geometry {
            Geometry::Point(point) => &[point; 2][..],
            Geometry::Line(points) => points,
            Geometry::Unbounded(_) | Geometry::Unplaced(_) => &[],
        };
        if !points.is_empty() {
            out.write_all(if points.len() == 2 { b"segment " } else { b"polyline " })?;
        }
        for point in points {
            write!(out, "{} {} ", Number(point.x), Number(point.y))?;
        }
        let property = |(place, column): (usize, &Column)| {
            Some(format!("{}={}", column.name, cells[place].text(self.1)?))
        };
        let comment = self.0.properties().filter_map(property).collect::<Vec<_>>().join("; ");
        // A line break would end the comment.
        writeln!(out, "# {}", printable(&comment))
    }
}
