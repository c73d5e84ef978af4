//! Rows as points and lines, for the formats that hold geometry.

use super::lines::{LabelledLine, join};
use crate::terminal::remark;
use crate::write::{Cell, Destination, Holds, Kind, Labels, Layout, Row, Shape};
use std::io;
use toleft::Point;
use toleft_io::write::{FieldType, Geometry, GeometryType, Schema};
use toleft_io::{Attribute, Crs, Format, Note, Writer};

/// A curved overlap is drawn through points this close in its parameter.
const STEPS_PER_TURN: u32 = 360;

pub struct Features<'a> {
    writer: Writer<Destination>,
    format: Format,
    layout: &'a Layout,
    labels: Labels<'a>,
    /// For each field of the output, the index of its cell in a row.
    cells: Vec<usize>,
    /// Overlaps wait until the end, when those that continue one another are joined.
    overlaps: Vec<LabelledLine>,
    /// The kind and the attributes of each of those.
    held: Vec<(usize, Vec<Attribute>)>,
    unbounded: usize,
    unplaced: usize,
}

/// A kind with no noun is only marked on plots, and has no rows.
fn has_rows(kind: &&Kind) -> bool {
    !kind.noun.is_empty()
}

fn are_finite(points: &[Point]) -> bool {
    points.iter().all(|point| point.is_finite())
}

/// DXF has a layer for each kind of row. Other formats have one for points and one for lines.
fn layers(format: Format, layout: &Layout) -> Vec<(String, GeometryType)> {
    if format == Format::Dxf {
        let name = |kind: &Kind| kind.name.to_uppercase().replace([' ', '-'], "_");
        let kinds = layout.kinds.iter().filter(has_rows);
        return kinds.map(|kind| (format!("TOLEFT_{}", name(kind)), GeometryType::Any)).collect();
    }
    let layers =
        [(layout.point_layer, GeometryType::Point), (layout.line_layer, GeometryType::Line)];
    layers.into_iter().filter_map(|(name, holds)| Some((name?.into(), holds))).collect()
}

impl<'a> Features<'a> {
    pub fn begin(
        format: Format,
        out: Destination,
        layout: &'a Layout,
        labels: Labels<'a>,
        crs: Option<&Crs>,
    ) -> io::Result<Self> {
        let (mut schema, mut cells) = (Schema::new().crs(crs.cloned()), Vec::new());
        for (name, holds) in layers(format, layout) {
            schema = schema.layer(name, holds);
        }
        for (index, column) in layout.properties() {
            let name = column.name.as_str();
            schema = match column.holds {
                // In DXF the layer tells the kind, and the curves are listed without a name.
                Holds::Kind if format == Format::Dxf => continue,
                Holds::Curves if format == Format::Dxf => schema.field("", FieldType::Text),
                Holds::Number => schema.field(name, FieldType::Number),
                Holds::Integer => schema.field(name, FieldType::Integer),
                Holds::Boolean => schema.field(name, FieldType::Boolean),
                _ => schema.field(name, FieldType::Text),
            };
            cells.push(index);
        }
        let (writer, (overlaps, held)) = (Writer::new(format, out, schema)?, Default::default());
        Ok(Self {
            writer,
            format,
            layout,
            labels,
            cells,
            overlaps,
            held,
            unbounded: 0,
            unplaced: 0,
        })
    }

    pub fn row(&mut self, row: &Row<'_>) -> io::Result<()> {
        let attributes = self.cells.iter().map(|&index| row.cells[index].to_attribute(self.labels));
        let attributes: Vec<_> = attributes.collect();
        let geometry = match row.shape {
            Shape::Point(point) if point.is_finite() => Geometry::Point(point),
            Shape::Point(point) => Geometry::Unbounded([Some(point), None]),
            Shape::Line(points) if are_finite(points) => Geometry::Line(points),
            Shape::Line(points) => {
                Geometry::Unbounded([points.first().copied(), points.last().copied()])
            }
            Shape::Overlap(overlap) => match overlap.exact().flatten(STEPS_PER_TURN) {
                Some(points) if are_finite(&points) => {
                    let lists = row.cells.iter().filter(|cell| matches!(cell, Cell::Curves(_)));
                    let curves = lists.filter_map(|cell| cell.text(self.labels)).collect();
                    self.overlaps.push(LabelledLine { points, curves });
                    self.held.push((row.kind, attributes));
                    return Ok(());
                }
                _ => Geometry::Unbounded([overlap.start(), overlap.end()]),
            },
            // Every format must keep such a row, and a DXF entity needs a position.
            Shape::Unplaced(_) if self.format == Format::Dxf => {
                Geometry::Point(Point::new(0.0, 0.0))
            }
            Shape::Unplaced(point) => Geometry::Unbounded([Some(point), None]),
        };
        match (row.shape, geometry) {
            (Shape::Unplaced(_), _) => self.unplaced += 1,
            (_, Geometry::Unbounded(_)) => self.unbounded += 1,
            _ => {}
        }
        self.writer.feature(self.layer(row.kind, geometry), geometry, &attributes)
    }

    /// The index in [`layers`] of a row's layer.
    fn layer(&self, kind: usize, geometry: Geometry<'_>) -> usize {
        if self.format == Format::Dxf {
            return self.layout.kinds[..kind].iter().filter(has_rows).count();
        }
        let is_line = match geometry {
            Geometry::Point(_) => false,
            Geometry::Line(_) => true,
            _ => self.layout.kinds[kind].is_line,
        };
        usize::from(is_line && self.layout.point_layer.is_some())
    }

    pub fn end(mut self) -> io::Result<Destination> {
        for (first, points) in join(&self.overlaps) {
            let ((kind, attributes), line) = (&self.held[first], Geometry::Line(&points));
            self.writer.feature(self.layer(*kind, line), line, attributes)?;
        }
        let [unbounded, unplaced] = match self.format {
            Format::Dxf => ["left out", "marked at the origin"],
            Format::Scene => ["written as comments"; 2],
            Format::Wkt => ["written as empty geometries"; 2],
            _ => ["written with a null geometry"; 2],
        };
        let cut = self.writer.notes().count(&Note::AttributesCut);
        for (rows, fate, count) in [
            ("rows that reach infinity", unbounded, self.unbounded),
            ("rows with no finite place", unplaced, self.unplaced),
            ("rows whose columns are too long for DXF", "cut", cut),
        ] {
            if count > 0 {
                remark(format_args!("note: {rows}, {fate}: {count}"));
            }
        }
        self.writer.finish()
    }
}
