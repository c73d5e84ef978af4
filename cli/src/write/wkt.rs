//! Well-known text, one geometry a line. It has no room for kinds and curves.

use super::Destination;
use super::features::{FeatureFormat, Geometry};
use super::text::Number;
use crate::read::Crs;
use std::io::{self, Write};

pub struct Wkt<'a>(pub Option<&'a Crs>);

impl FeatureFormat for Wkt<'_> {
    const UNBOUNDED: &'static str = "written as empty geometries";

    fn begin(&mut self, _: &mut Destination) -> io::Result<()> {
        Ok(())
    }

    fn feature(
        &mut self,
        out: &mut Destination,
        _: &str,
        _: &str,
        geometry: Geometry<'_>,
    ) -> io::Result<()> {
        // Many readers refuse the prefix, so the commonest system goes without, as in GeoJSON.
        if let Some(number) = self.0.filter(|crs| !crs.is_wgs84()).and_then(Crs::epsg_number) {
            write!(out, "SRID={number};")?;
        }
        match geometry {
            Geometry::Point(point) => {
                writeln!(out, "POINT ({} {})", Number(point.x), Number(point.y))
            }
            Geometry::Line(points) => {
                for (i, point) in points.iter().enumerate() {
                    let before = if i == 0 { "LINESTRING (" } else { ", " };
                    write!(out, "{before}{} {}", Number(point.x), Number(point.y))?;
                }
                writeln!(out, ")")
            }
            Geometry::Unbounded(_) => writeln!(out, "GEOMETRYCOLLECTION EMPTY"),
        }
    }

    fn end(&mut self, _: &mut Destination) -> io::Result<()> {
        Ok(())
    }
}
