//! Another tool's points: a table of x and y, or the geometry of any file of features.

use super::table::header::has_header;
use super::table::points::Table;
use super::{detect, read_input};
use crate::data::{Counts, Dataset, Format, Note, Request};
use crate::error::{Cause, Result, ensure, malformed};
use crate::input::Input;
use std::collections::HashSet;
use std::path::Path;
use toleft::topology::Geometry;
use toleft::{Pen, Point};

/// The points that another tool found, which need not be finite.
pub struct PointList {
    /// What messages call the file.
    pub name: String,
    /// In the file's order.
    pub points: Vec<Point>,
    /// What was not read as written, as lines of text for people.
    pub remarks: Vec<String>,
}

impl PointList {
    /// Reads a table of x and y, or the vertices of any file of features.
    pub fn read(path: &Path) -> Result<Self> {
        let request =
            Request { keeps_geometries: true, allows_not_finite: true, ..Request::default() };
        let input = Input::open(path)?;
        let format = detect::format_of(&input)?;
        // A bare list of numbers may be detected as any of these formats.
        if matches!(format, Format::Csv | Format::Crossroad | Format::Scene) {
            let mut data = Dataset::new(input.name.clone(), Some(Format::Csv), request.clone());
            let text = input.text(&mut data);
            let header = Table::by_header(&text.body);
            if header.is_some() || !has_header(&text.body) {
                let table = header.unwrap_or_else(|| Table::of_two_columns(&text.body));
                let points = table.read(&text, &mut data.notes)?;
                data.notes.add(Note::NoPoints, points.is_empty().into());
                return Ok(Self { points, remarks: data.remarks(), name: data.name });
            }
        }
        let mut data = read_input(input, format, request)?;
        ensure!(
            data.triangles.is_none(),
            malformed!("this is a mesh, and not a list of points").at(&data.name, None)
        );
        let points = Vertices::of(&mut data);
        let mut remarks = data.remarks();
        remarks.extend(data.curves.is_empty().then(|| "there are no curves in this file".into()));
        Ok(Self { points, remarks, name: data.name })
    }
}

/// Collects the points of a dataset. A tool may report an overlap as a line, with no points for its
/// ends, so the vertices of lines are collected too.
#[derive(Default)]
struct Vertices {
    points: Vec<Point>,
    of_lines: Vec<Point>,
    lines: usize,
    curved: usize,
}

impl Vertices {
    fn of(data: &mut Dataset) -> Vec<Point> {
        let mut pen = Self::default();
        for (curve, geometry) in data.curves.iter().zip(&data.geometries) {
            let strokes = |pen: &Self| pen.points.len() + pen.lines + pen.curved;
            let before = strokes(&pen);
            curve.draw(&mut pen);
            if strokes(&pen) == before {
                pen.add_without_curve(geometry, &mut data.skipped);
            }
        }
        data.notes.add(Note::LineAsPoints, pen.lines);
        data.skipped.add("arcs and rays", pen.curved);
        let bits = |point: &Point| [point.x, point.y].map(f64::to_bits);
        let mut seen: HashSet<_> = pen.points.iter().map(bits).collect();
        pen.points.extend(pen.of_lines.into_iter().filter(|vertex| seen.insert(bits(vertex))));
        pen.points
    }

    /// A feature has no curve if it is empty, or if any of its numbers is not finite.
    fn add_without_curve(&mut self, geometry: &Geometry, skipped: &mut Counts) {
        match geometry {
            Geometry::Points(points) if !points.is_empty() => self.points.extend(points),
            Geometry::Collection(parts) if !parts.is_empty() => {
                parts.iter().for_each(|part| self.add_without_curve(part, skipped));
            }
            _ => skipped.add("empty geometries, or lines in a feature that is not finite", 1),
        }
    }
}

impl Pen for Vertices {
    fn chain(&mut self, points: &[Point]) {
        match *points {
            [start, end] if start == end => self.points.push(start),
            _ => {
                self.lines += 1;
                self.of_lines.extend(points);
            }
        }
    }

    fn arc(&mut self, _: Point, _: [[f64; 2]; 2], _: f64) {
        self.curved += 1;
    }

    fn ray(&mut self, _: Point, _: [f64; 2]) {
        self.curved += 1;
    }
}
