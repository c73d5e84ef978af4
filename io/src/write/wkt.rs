//! Well-known text, one geometry a line. It has no room for columns.

use super::Destination;
use super::features::{FeatureFormat, Geometry, Record};
use crate::read::Crs;
use crate::text::Number;
use std::fmt;
use std::io::{self, Write};
use toleft::Point;

pub struct Wkt<'a>(pub Option<&'a Crs>);

pub struct LineString<'a>(pub &'a [Point]);

impl fmt::Display for LineString<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (i, point) in self.0.iter().enumerate() {
            let before = if i == 0 { "LINESTRING (" } else { ", " };
            write!(f, "{before}{} {}", Number(point.x), Number(point.y))?;
        }
        f.write_str(")")
    }
}

impl FeatureFormat for Wkt<'_> {
    const UNBOUNDED: &'static str = "written as empty geometries";

    fn feature(&mut self, out: &mut Destination, record: Record<'_>) -> io::Result<()> {
        // Many readers refuse the prefix, so the commonest system goes without, as in GeoJSON.
        if let Some(number) = self.0.filter(|crs| !crs.is_wgs84()).and_then(Crs::epsg_number) {
            write!(out, "SRID={number};")?;
        }
        match record.geometry {
            Geometry::Point(point) => {
                writeln!(out, "POINT ({} {})", Number(point.x), Number(point.y))
            }
            Geometry::Line(points) => writeln!(out, "{}", LineString(points)),
            Geometry::Unbounded(_) | Geometry::Unplaced(_) => {
                writeln!(out, "GEOMETRYCOLLECTION EMPTY")
            }
        }
    }
}
