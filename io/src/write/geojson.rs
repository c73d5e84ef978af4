//! A GeoJSON feature collection, one feature a line.

use super::features::{FeatureFormat, Geometry, Record};
use super::json::{key, write_value};
use super::{Cell, Destination, Labels, Layout};
use crate::read::Crs;
use crate::text::{Number, quoted, write_number};
use std::io::{self, Write};
use toleft::Point;

pub struct GeoJson<'a> {
    /// Each property's place, and its name as a key.
    keys: Vec<(usize, String)>,
    labels: Labels<'a>,
    crs: Option<&'a Crs>,
    is_first: bool,
}

impl<'a> GeoJson<'a> {
    pub fn new(layout: &Layout, labels: Labels<'a>, crs: Option<&'a Crs>) -> Self {
        let keys = layout.properties().map(|(place, column)| (place, key(&column.name))).collect();
        Self { keys, labels, crs, is_first: true }
    }
}

fn write_position(out: &mut Destination, point: Point) -> io::Result<()> {
    out.write_all(b"[")?;
    write_number(out, point.x)?;
    out.write_all(b",")?;
    write_number(out, point.y)?;
    out.write_all(b"]")
}

/// JSON has no infinity, so such a row keeps its coordinates as text in its properties.
fn write_without_geometry(out: &mut Destination, ends: [Option<Point>; 2]) -> io::Result<()> {
    for (end, suffix) in ends.into_iter().zip(["", "2"]) {
        if let Some(Point { x, y }) = end {
            write!(out, ",\"x{suffix}\":\"{}\",\"y{suffix}\":\"{}\"", Number(x), Number(y))?;
        }
    }
    out.write_all(b"},\"geometry\":null}")
}

impl FeatureFormat for GeoJson<'_> {
    const UNBOUNDED: &'static str = "written with a null geometry";

    fn begin(&mut self, out: &mut Destination) -> io::Result<()> {
        out.write_all(b"{\"type\":\"FeatureCollection\",")?;
        // WGS 84 goes without saying.
        if let Some(Crs { code, definition }) = self.crs.filter(|crs| !crs.is_wgs84()) {
            let urn = code
                .as_ref()
                .map(|(authority, number)| format!("urn:ogc:def:crs:{authority}::{number}"));
            let name = quoted(urn.as_ref().or(definition.as_ref()).map_or("", String::as_str));
            write!(out, "\"crs\":{{\"type\":\"name\",\"properties\":{{\"name\":{name}}}}},")?;
        }
        out.write_all(b"\"features\":[")
    }

    fn feature(&mut self, out: &mut Destination, record: Record<'_>) -> io::Result<()> {
        let Record { cells, geometry, .. } = record;
        let separator = if std::mem::take(&mut self.is_first) { "" } else { "," };
        write!(out, "{separator}\n{{\"type\":\"Feature\",\"properties\":{{")?;
        for (i, (place, key)) in self.keys.iter().enumerate() {
            out.write_all(if i == 0 { b"" } else { b"," })?;
            out.write_all(key.as_bytes())?;
            match &cells[*place] {
                // Many programs have no field for a list.
                Cell::Curves(curves) => {
                    Ok(serde_json::to_writer(&mut *out, &self.labels.list(curves))?)
                }
                cell => write_value(out, cell, self.labels),
            }?;
        }
        match geometry {
            Geometry::Point(point) => {
                out.write_all(b"},\"geometry\":{\"type\":\"Point\",\"coordinates\":")?;
                write_position(out, point)?;
                out.write_all(b"}}")
            }
            Geometry::Line(points) => {
                out.write_all(b"},\"geometry\":{\"type\":\"LineString\",\"coordinates\":")?;
                for (i, &point) in points.iter().enumerate() {
                    out.write_all(if i == 0 { b"[" } else { b"," })?;
                    write_position(out, point)?;
                }
                out.write_all(b"]}}")
            }
            Geometry::Unbounded(ends) => write_without_geometry(out, ends),
            Geometry::Unplaced(point) => write_without_geometry(out, [Some(point), None]),
        }
    }

    fn end(&mut self, out: &mut Destination) -> io::Result<()> {
        out.write_all(b"\n]}\n")
    }
}
