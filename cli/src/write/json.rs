//! JSON: the rows of the CSV as objects, one a line.

use super::text::{Number, write_number};
use super::{Destination, Labels, Report};
use crate::read::Crs;
use serde_json::Value;
use std::io::{self, Write};
use toleft::{CurveId, IntersectionPoint, Overlap, Point};

pub struct Json<'a> {
    labels: Labels<'a>,
    crs: Option<&'a Crs>,
    is_first: bool,
}

impl<'a> Json<'a> {
    pub fn new(labels: Labels<'a>, crs: Option<&'a Crs>) -> Self {
        Self { labels, crs, is_first: true }
    }

    fn row(
        &mut self,
        out: &mut Destination,
        kind: &str,
        ends: &[Option<Point>],
        curves: impl Iterator<Item = CurveId>,
    ) -> io::Result<()> {
        let separator = if std::mem::take(&mut self.is_first) { "" } else { "," };
        write!(out, "{separator}\n{{\"kind\":\"{kind}\"")?;
        let values =
            ends.iter().flat_map(|end| [end.map(|point| point.x), end.map(|point| point.y)]);
        for (name, value) in ["x", "y", "x2", "y2"].into_iter().zip(values) {
            write!(out, ",\"{name}\":")?;
            match value {
                None => out.write_all(b"null"),
                Some(value) if value.is_finite() => write_number(out, value),
                Some(infinite) => write!(out, "\"{}\"", Number(infinite)),
            }?;
        }
        let names = curves.map(|curve| self.labels.name(Labels::file_of(curve), curve.index()));
        write!(out, ",\"curves\":{}}}", names.collect::<Value>())
    }
}

impl Report for Json<'_> {
    fn begin(&mut self, out: &mut Destination) -> io::Result<()> {
        write!(out, "{{\"crs\":{},\"rows\":[", Value::from(self.crs.map(Crs::identifier)))
    }

    fn point(&mut self, out: &mut Destination, point: IntersectionPoint<'_>) -> io::Result<()> {
        self.row(out, point.kind().name(), &[Some(point.point())], point.curves())
    }

    fn overlap(&mut self, out: &mut Destination, overlap: Overlap<'_>) -> io::Result<()> {
        self.row(out, "overlap", &[overlap.start(), overlap.end()], overlap.curves())
    }

    fn end(&mut self, out: &mut Destination) -> io::Result<()> {
        out.write_all(b"\n]}\n")
    }
}
