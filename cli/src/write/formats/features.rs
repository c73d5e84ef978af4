//! Rows as features, for the formats that hold geometry.

use super::lines::{LabelledLine, join};
use super::{Setting, Sheet};
use crate::terminal::remark;
use crate::write::{Cell, Column, Destination, Holds, Kind, Labels, Layout, Row, Shape};
use std::collections::HashMap;
use std::io;
use toleft::Point;
use toleft_io::write::{FieldType, Geometry, GeometryType, Schema};
use toleft_io::{Attribute, Family, Format, Note, Writer};

/// A curved overlap is drawn through points this close in its parameter.
const STEPS_PER_TURN: u32 = 360;

pub struct Features<'a> {
    writer: Writer<Destination>,
    format: Format,
    layout: &'a Layout,
    labels: Labels<'a>,
    /// For each field of the output, the index of its cell in a row.
    cells: Vec<usize>,
    /// The index of each layer that rows may name.
    named_layers: HashMap<String, usize>,
    /// Overlaps wait until the end, when those that continue one another are joined.
    overlaps: Vec<LabelledLine>,
    /// The kind and the attributes of each overlap that waits.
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

fn is_drawing(format: Format) -> bool {
    format.family() == Family::Drawing
}

/// A drawing has a layer for each kind of row, and then those of the sheet. Other formats have one
/// for points and one for the rest.
fn layers(format: Format, layout: &Layout, sheet: &Sheet) -> Vec<(String, GeometryType)> {
    if is_drawing(format) {
        let name =
            |kind: &Kind| format!("TOLEFT_{}", kind.name.to_uppercase().replace([' ', '-'], "_"));
        let names = layout.kinds.iter().filter(has_rows).map(name).chain(sheet.layers.clone());
        return names.map(|name| (name, GeometryType::Any)).collect();
    }
    let layers = [(layout.point_layer, GeometryType::Point), (layout.line_layer, sheet.holds)];
    layers.into_iter().filter_map(|(name, holds)| Some((name?.into(), holds))).collect()
}

/// The name and the type of a column's field. `None` if the format needs none for it.
fn field(format: Format, column: &Column) -> Option<(&str, FieldType)> {
    Some(match column.holds {
        // In DXF the layer tells the kind, and the curves are listed without a name.
        Holds::Kind if format == Format::Dxf => return None,
        Holds::Curves if format == Format::Dxf => ("", FieldType::Text),
        Holds::Number => (&column.name, FieldType::Number),
        Holds::Integer => (&column.name, FieldType::Integer),
        Holds::Boolean => (&column.name, FieldType::Boolean),
        Holds::Attribute(holds) => (&column.name, holds),
        _ => (&column.name, FieldType::Text),
    })
}

impl<'a> Features<'a> {
    pub fn begin(format: Format, mut out: Destination, setting: Setting<'a>) -> io::Result<Self> {
        let Setting { layout, labels, crs, units, is_y_down, flatten, sheet, .. } = setting;
        let mut schema =
            Schema::new().crs(crs.cloned()).units(units).y_down(is_y_down).flatten(flatten);
        let layers = layers(format, layout, &sheet);
        for (name, holds) in &layers {
            schema = schema.layer(name, *holds);
        }
        let mut cells = Vec::new();
        for (index, column) in layout.properties() {
            if let Some((name, holds)) = field(format, column) {
                schema = match layers.iter().position(|(name, _)| column.layer == Some(name)) {
                    Some(layer) => schema.field_of(layer, name, holds),
                    None => schema.field(name, holds),
                };
                cells.push(index);
            }
        }
        let writer = match format {
            Format::GeoPackage => Writer::updating(out.existing_database()?, out, schema),
            _ => Writer::new(format, out, schema),
        }?;
        let first_named = layout.kinds.iter().filter(has_rows).count();
        Ok(Self {
            writer,
            format,
            layout,
            labels,
            cells,
            named_layers: sheet.layers.into_iter().zip(first_named..).collect(),
            overlaps: Vec::new(),
            held: Vec::new(),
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
            Shape::Geometry { geometry, layer } => {
                let geometry = Geometry::Any(geometry);
                let named = layer.filter(|_| is_drawing(self.format));
                let named = named.and_then(|name| self.named_layers.get(name).copied());
                let layer = named.unwrap_or_else(|| self.layer(row.kind, geometry));
                return self.writer.feature(layer, geometry, &attributes);
            }
            Shape::Triangle(corners) => Geometry::Triangle(corners),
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
            // Every format must keep such a row, and an entity of a drawing needs a position.
            Shape::Unplaced(_) if is_drawing(self.format) => Geometry::Point(Point::new(0.0, 0.0)),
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
        if is_drawing(self.format) {
            return self.layout.kinds[..kind].iter().filter(has_rows).count();
        }
        let is_line = match geometry {
            Geometry::Point(_) => false,
            Geometry::Line(_) | Geometry::Any(_) => true,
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
            Format::Dxf | Format::Svg => ["left out", "marked at the origin"],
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
        // The notes above have said these in the words of rows.
        let is_said = |note: &Note| matches!(note, Note::AttributesCut | Note::NoGeometry);
        for (note, count) in self.writer.notes().iter().filter(|(note, _)| !is_said(note)) {
            remark(format_args!("note: {note}: {count}"));
        }
        let (mut out, companions) = self.writer.finish_with_companions()?;
        out.fill_companions(companions).map(|()| out)
    }
}
