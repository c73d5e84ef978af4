//! A GeoJSON feature collection, one feature a line.

use super::encoder::{Encoder, Geometry, Record};
use super::schema::Schema;
use crate::data::{Attribute, Notes};
use crate::print::{Number, printable, write_number};
use std::io::{self, Write};
use toleft::Point;

pub struct GeoJson {
    /// Each field's name as a JSON key, with its colon.
    keys: Vec<String>,
    is_first: bool,
}

impl GeoJson {
    pub fn begin(out: &mut impl Write, schema: &Schema) -> io::Result<Self> {
        out.write_all(b"{\"type\":\"FeatureCollection\",")?;
        // WGS 84 is the standard's default, so it is not named.
        if let Some(crs) = schema.crs.as_ref().filter(|crs| !crs.is_wgs84()) {
            let urn = crs
                .code()
                .map(|(authority, number)| format!("urn:ogc:def:crs:{authority}::{number}"));
            let name = quoted(urn.as_deref().or(crs.definition()).unwrap_or_default());
            write!(out, "\"crs\":{{\"type\":\"name\",\"properties\":{{\"name\":{name}}}}},")?;
        }
        out.write_all(b"\"features\":[")?;
        let keys = schema.fields.iter().map(|(name, _)| quoted(name) + ":").collect();
        Ok(Self { keys, is_first: true })
    }
}

fn quoted(text: &str) -> String {
    printable(&serde_json::Value::from(text).to_string()).into()
}

/// JSON has no infinity and no NaN, so they are written as text.
fn write_value(out: &mut impl Write, value: &Attribute) -> io::Result<()> {
    match value {
        Attribute::Number(number) if number.is_finite() => write_number(out, *number),
        Attribute::Integer(number) => write!(out, "{number}"),
        Attribute::Boolean(truth) => write!(out, "{truth}"),
        _ => Ok(serde_json::to_writer(out, &value.text().as_deref())?),
    }
}

fn write_position(out: &mut impl Write, point: Point) -> io::Result<()> {
    out.write_all(b"[")?;
    write_number(out, point.x)?;
    out.write_all(b",")?;
    write_number(out, point.y)?;
    out.write_all(b"]")
}

/// JSON has no infinity, so such a feature keeps its coordinates as text in its properties.
fn write_without_geometry(out: &mut impl Write, ends: [Option<Point>; 2]) -> io::Result<()> {
    for (end, suffix) in ends.into_iter().zip(["", "2"]) {
        if let Some(Point { x, y }) = end {
            write!(out, ",\"x{suffix}\":\"{}\",\"y{suffix}\":\"{}\"", Number(x), Number(y))?;
        }
    }
    out.write_all(b"},\"geometry\":null}")
}

impl<W: Write> Encoder<W> for GeoJson {
    fn feature(&mut self, out: &mut W, record: Record<'_>, _: &mut Notes) -> io::Result<()> {
        let separator = if std::mem::take(&mut self.is_first) { "" } else { "," };
        write!(out, "{separator}\n{{\"type\":\"Feature\",\"properties\":{{")?;
        for (i, (key, value)) in self.keys.iter().zip(record.attributes).enumerate() {
            out.write_all(if i == 0 { b"" } else { b"," })?;
            out.write_all(key.as_bytes())?;
            write_value(out, value)?;
        }
        match record.geometry {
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
            Geometry::Null => write_without_geometry(out, [None; 2]),
        }
    }

    fn end(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b"\n]}\n")
    }
}
