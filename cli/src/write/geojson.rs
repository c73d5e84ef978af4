//! A GeoJSON feature collection, one feature a line.

use super::lines::{LabelledLine, join};
use super::text::write_number;
use super::{Destination, Labels, Report, remark};
use std::io::{self, Write};
use toleft::{IntersectionPoint, Overlap, Point};

/// GeoJSON has no arcs, so a curved overlap is drawn through points this close in its parameter.
const STEPS_PER_TURN: u32 = 360;

pub struct GeoJson {
    labels: Labels,
    is_first: bool,
    stretches: Vec<LabelledLine>,
    without_geometry: usize,
}

impl GeoJson {
    pub fn new(labels: Labels) -> Self {
        Self { labels, is_first: true, stretches: Vec::new(), without_geometry: 0 }
    }

    /// Writes a feature as far as its last property.
    fn open_feature(&mut self, out: &mut Destination, kind: &str, curves: &[u8]) -> io::Result<()> {
        let separator = if std::mem::take(&mut self.is_first) { "" } else { "," };
        write!(
            out,
            "{separator}\n{{\"type\":\"Feature\",\"properties\":{{\"kind\":\"{kind}\",\"curves\":\""
        )?;
        out.write_all(curves)?;
        out.write_all(b"\"")
    }

    /// JSON has no infinity, so such a row keeps its coordinates as text in its properties.
    fn close_without_geometry(
        &mut self,
        out: &mut Destination,
        points: &[Option<Point>],
    ) -> io::Result<()> {
        self.without_geometry += 1;
        for (point, suffix) in points.iter().zip(["", "2"]) {
            for (axis, value) in point.iter().flat_map(|point| [("x", point.x), ("y", point.y)]) {
                write!(out, ",\"{axis}{suffix}\":\"")?;
                write_number(out, value)?;
                out.write_all(b"\"")?;
            }
        }
        out.write_all(b"},\"geometry\":null}")
    }
}

fn write_position(out: &mut Destination, point: Point) -> io::Result<()> {
    out.write_all(b"[")?;
    write_number(out, point.x)?;
    out.write_all(b",")?;
    write_number(out, point.y)?;
    out.write_all(b"]")
}

impl Report for GeoJson {
    fn begin(&mut self, out: &mut Destination) -> io::Result<()> {
        out.write_all(b"{\"type\":\"FeatureCollection\",\"features\":[")
    }

    fn point(&mut self, out: &mut Destination, row: IntersectionPoint<'_>) -> io::Result<()> {
        let mut curves = Vec::new();
        self.labels.write(&mut curves, row.curves())?;
        self.open_feature(out, row.kind().name(), &curves)?;
        if !row.point().is_finite() {
            return self.close_without_geometry(out, &[Some(row.point())]);
        }
        out.write_all(b"},\"geometry\":{\"type\":\"Point\",\"coordinates\":")?;
        write_position(out, row.point())?;
        out.write_all(b"}}")
    }

    fn overlap(&mut self, out: &mut Destination, row: Overlap<'_>) -> io::Result<()> {
        let mut curves = Vec::new();
        self.labels.write(&mut curves, row.curves())?;
        match row.exact().flatten(STEPS_PER_TURN) {
            Some(points) if points.iter().all(|point| point.is_finite()) => {
                self.stretches.push(LabelledLine { points, curves });
                Ok(())
            }
            _ => {
                self.open_feature(out, "overlap", &curves)?;
                self.close_without_geometry(out, &[row.start(), row.end()])
            }
        }
    }

    fn end(&mut self, out: &mut Destination) -> io::Result<()> {
        for line in join(&self.stretches) {
            self.open_feature(out, "overlap", &line.curves)?;
            out.write_all(b"},\"geometry\":{\"type\":\"LineString\",\"coordinates\":")?;
            for (i, &point) in line.points.iter().enumerate() {
                out.write_all(if i == 0 { b"[" } else { b"," })?;
                write_position(out, point)?;
            }
            out.write_all(b"]}}")?;
        }
        if self.without_geometry > 0 {
            remark(format_args!(
                "note: rows that reach infinity, written with a null geometry: {}",
                self.without_geometry
            ));
        }
        out.write_all(b"\n]}\n")
    }
}
