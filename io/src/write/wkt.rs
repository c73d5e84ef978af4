//! Well-known text, one geometry a line. It has no room for attributes.

use super::encoder::{Encoder, Geometry, Record};
use crate::data::{Crs, Notes};
use crate::print::Number;
use std::fmt;
use std::io::{self, Write};
use toleft::Point;

pub(super) struct Wkt;

/// Displays one or more points as a `LINESTRING`.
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

impl<W: Write> Encoder<W> for Wkt {
    fn feature(&mut self, out: &mut W, record: Record<'_>, _: &mut Notes) -> io::Result<()> {
        // Many readers refuse the prefix, so the commonest system goes without, as in GeoJSON.
        if let Some(number) =
            record.schema.crs.as_ref().filter(|crs| !crs.is_wgs84()).and_then(Crs::epsg_number)
        {
            write!(out, "SRID={number};")?;
        }
        match record.geometry {
            Geometry::Point(point) => {
                writeln!(out, "POINT ({} {})", Number(point.x), Number(point.y))
            }
            Geometry::Line(points) => writeln!(out, "{}", LineString(points)),
            Geometry::Null | Geometry::Unbounded(_) => {
                writeln!(out, "GEOMETRYCOLLECTION EMPTY")
            }
        }
    }
}
