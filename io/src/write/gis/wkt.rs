//! Well-known text, one geometry a line. It has no room for attributes.

use super::tree::{Tree, Type};
use crate::data::{Crs, Notes};
use crate::print::write_number;
use crate::write::arcs::Arcs;
use crate::write::encoder::{Encoder, Geometry, Record};
use crate::write::parts::{Converter, Part, Role, straight};
use std::io::{self, Write};

pub struct Wkt;

/// Writes one geometry as well-known text, for the cell of a table. `flatten` is as in
/// [`Schema::flatten`](crate::write::Schema::flatten).
pub fn write_wkt(
    out: &mut impl Write,
    geometry: Geometry<'_>,
    flatten: Option<f64>,
    notes: &mut Notes,
) -> io::Result<()> {
    // A network has millions of short lines, so a line is written with no list of parts.
    if let Geometry::Line(points) = geometry {
        let line = [Part::Line(straight(points, Role::Line)?)];
        return write_parts(out, &line, None);
    }
    let parts = Converter { arcs: Arcs::Circular, flatten, notes }.parts(geometry)?;
    write_parts(out, &parts, geometry.heights())
}

fn write_parts(
    out: &mut impl Write,
    parts: &[Part<'_>],
    heights: Option<[f64; 4]>,
) -> io::Result<()> {
    match Tree::of(parts) {
        Some(tree) => write_tree(out, &tree.raised(heights), None),
        None => out.write_all(b"GEOMETRYCOLLECTION EMPTY"),
    }
}

/// Within anything but a collection of mixed types, only the curved types are named.
fn write_tree(out: &mut impl Write, tree: &Tree<'_>, parent: Option<Type>) -> io::Result<()> {
    if tree.kind.is_curved() || matches!(parent, None | Some(Type::GeometryCollection)) {
        out.write_all(tree.kind.keyword().as_bytes())?;
        out.write_all(if tree.heights.is_some() { b" Z " } else { b" " })?;
    }
    out.write_all(b"(")?;
    for (index, point) in tree.points.iter().enumerate() {
        if index > 0 {
            out.write_all(b", ")?;
        }
        write_number(out, point.x)?;
        out.write_all(b" ")?;
        write_number(out, point.y)?;
        if let Some(heights) = tree.heights {
            out.write_all(b" ")?;
            write_number(out, heights[index])?;
        }
    }
    for (index, member) in tree.members.iter().enumerate() {
        if index > 0 {
            out.write_all(b", ")?;
        }
        write_tree(out, member, Some(tree.kind))?;
    }
    out.write_all(b")")
}

impl<W: Write> Encoder<W> for Wkt {
    fn feature(&mut self, out: &mut W, record: Record<'_>, _: &mut Notes) -> io::Result<()> {
        // Many readers refuse the prefix, so the commonest system goes without, as in GeoJSON.
        if let Some(number) =
            record.schema.crs.as_ref().filter(|crs| !crs.is_wgs84()).and_then(Crs::epsg_number)
        {
            write!(out, "SRID={number};")?;
        }
        write_parts(out, record.parts, record.heights)?;
        out.write_all(b"\n")
    }
}
