//! Another tool's points: a table of x and y, or the geometry of any file of features.

mod table;

use super::format::Format;
use super::gis::table::has_header;
use super::input::Input;
use super::options::{Keep, Request};
use super::{Counts, Dataset, dataset_of};
use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::path::Path;
use table::Table;
use toleft::topology::Geometry;
use toleft::{Pen, Point};

/// Says on standard error what was not read as written.
pub fn points(path: &Path) -> Result<Vec<Point>> {
    let request = || Request::keeping(Keep::Geometries);
    let input = Input::open(path)?;
    let mut data = Dataset::new(input.name.clone(), Format::Table, request());
    // A list of numbers looks like any of these.
    if matches!(Format::of(&input), Format::Table | Format::Crossroad | Format::Scene) {
        let text = input.text(&mut data);
        let header = Table::by_header(&text.body);
        if header.is_some() || !has_header(&text.body) {
            let table = header.unwrap_or_else(|| Table::of_two_columns(&text.body));
            let points = table.read(&text, &mut data.notes)?;
            data.notes.add("files with no points", points.is_empty().into());
            data.notes.print(&data.name);
            return Ok(points);
        }
    }
    let mut data = dataset_of(input, path, request())?;
    ensure!(data.triangles.is_none(), "{}: this is a mesh, and not a list of points", data.name);
    let points = Vertices::of(&mut data);
    data.print_notes();
    Ok(points)
}

/// A tool that gives an overlap as a line gives no points for its ends, so its vertices stand in.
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
        data.notes.add("lines, whose vertices are taken as points, each once", pen.lines);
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
