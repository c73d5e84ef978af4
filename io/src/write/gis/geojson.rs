//! A GeoJSON feature collection, one feature a line.

use super::tree::{Tree, Type};
use crate::data::{Attribute, Notes};
use crate::print::{Number, Real, quoted, write_number};
use crate::write::encoder::{Encoder, Record};
use crate::write::schema::Schema;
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
            let name = quoted(urn.as_deref().or(crs.spelled_out()).unwrap_or_default());
            write!(out, "\"crs\":{{\"type\":\"name\",\"properties\":{{\"name\":{name}}}}},")?;
        }
        out.write_all(b"\"features\":[")?;
        let keys = schema.fields.iter().map(|(name, _)| quoted(name) + ":").collect();
        Ok(Self { keys, is_first: true })
    }
}

/// JSON has no infinity and no NaN, so they are written as text.
fn write_value(out: &mut impl Write, value: &Attribute) -> io::Result<()> {
    match value {
        Attribute::Number(number) if number.is_finite() => write!(out, "{}", Real(*number)),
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

fn write_list<T, W: Write>(
    out: &mut W,
    items: &[T],
    write: impl Fn(&mut W, &T) -> io::Result<()>,
) -> io::Result<()> {
    for (index, item) in items.iter().enumerate() {
        out.write_all(if index == 0 { b"[" } else { b"," })?;
        write(out, item)?;
    }
    out.write_all(b"]")
}

fn write_coordinates<W: Write>(out: &mut W, tree: &Tree<'_>) -> io::Result<()> {
    match tree.kind {
        Type::Point => write_position(out, tree.points[0]),
        Type::LineString if tree.heights.is_some() => {
            let positions: Vec<_> = tree.positions().map(Vec::from_iter).collect();
            write_list(out, &positions, |out, at| {
                write_list(out, at, |out, &it| write_number(out, it))
            })
        }
        Type::LineString => write_list(out, &tree.points, |out, &point| write_position(out, point)),
        _ => write_list(out, &tree.members, write_coordinates),
    }
}

fn write_geometry<W: Write>(out: &mut W, tree: &Tree<'_>) -> io::Result<()> {
    write!(out, "{{\"type\":\"{}\",", tree.kind.name())?;
    if tree.kind == Type::GeometryCollection {
        out.write_all(b"\"geometries\":")?;
        write_list(out, &tree.members, write_geometry)?;
    } else {
        out.write_all(b"\"coordinates\":")?;
        write_coordinates(out, tree)?;
    }
    out.write_all(b"}")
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
        // JSON has no infinity, so an unbounded feature keeps its ends as text in its properties.
        let mut separator = if self.keys.is_empty() { "" } else { "," };
        for (end, suffix) in record.ends.into_iter().zip(["", "2"]) {
            if let Some([x, y]) = end.map(|end| [end.x, end.y].map(Number)) {
                write!(out, "{separator}\"x{suffix}\":\"{x}\",\"y{suffix}\":\"{y}\"")?;
                separator = ",";
            }
        }
        out.write_all(b"},\"geometry\":")?;
        match Tree::of(record.parts) {
            Some(tree) => write_geometry(out, &tree.raised(record.heights)),
            None => out.write_all(b"null"),
        }?;
        out.write_all(b"}")
    }

    fn end(&mut self, out: &mut W, _: &Schema) -> io::Result<()> {
        out.write_all(b"\n]}\n")
    }
}
