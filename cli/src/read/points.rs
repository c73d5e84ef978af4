//! Another tool's points: a table of x and y, or the geometry of any file of features.

use super::format::Format;
use super::gis::table::{Decimals, has_header, reader};
use super::input::Input;
use super::options::{Keep, Request};
use super::text::Text;
use super::{Counts, Dataset, dataset_of};
use crate::write::remark;
use anyhow::{Context, Result, anyhow, ensure};
use csv::StringRecord;
use std::collections::HashSet;
use std::path::Path;
use toleft::topology::Geometry;
use toleft::{Pen, Point};

/// The header must be among this many first lines.
const MOST_TITLE_LINES: usize = 50;

/// In lower case, the likeliest first.
const NAMES: [[&str; 2]; 5] = [
    ["x", "y"],
    ["lon", "lat"],
    ["lng", "lat"],
    ["longitude", "latitude"],
    ["easting", "northing"],
];

/// The comma comes last, since beside any of the others it may mark decimals.
const DELIMITERS: [u8; 4] = *b"\t;|,";

/// Says on standard error what was not read as written.
pub fn points(path: &Path) -> Result<Vec<Point>> {
    let request =
        || Request { keep: Keep::Geometries, id: None, layers: Vec::new(), spline_tolerance: None };
    let input = Input::open(path)?;
    let mut data = Dataset::new(input.name.clone(), Format::Table, request());
    // A list of numbers looks like any of these.
    if matches!(Format::of(&input), Format::Table | Format::Crossroad | Format::Scene) {
        let text = input.text(&mut data);
        let header = Table::by_header(&text.body);
        if header.is_some() || !has_header(&text.body) {
            let table = header.unwrap_or_else(|| Table::of_two_columns(&text.body));
            let points = table.read(&text, &mut data.notes)?;
            data.notes.0.iter().for_each(|(what, count)| {
                remark(format_args!("{}: note: {what}: {count}", data.name));
            });
            return Ok(points);
        }
    }
    let mut data = dataset_of(input, path, request())?;
    ensure!(data.triangles.is_none(), "{}: this is a mesh, and not a list of points", data.name);
    let points = Vertices::of(&mut data);
    data.print_notes();
    Ok(points)
}

struct Table {
    /// Where the header starts, or the first row if there is no header.
    offset: usize,
    has_header: bool,
    delimiter: u8,
    width: usize,
    columns: [usize; 2],
    /// The column in which our own output marks its overlaps.
    kind: Option<usize>,
}

/// Without the space, it may be a name such as `#12`, or a spreadsheet's `#DIV/0!`.
fn is_comment(text: &str) -> bool {
    let rest = text.trim_start_matches('#');
    text.starts_with('#') && rest.chars().next().is_none_or(char::is_whitespace)
}

/// The lines that are neither blank nor comments, each after its offset.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    let lines = lines.filter(|line| !is_comment(line));
    lines.map(|line| (line.as_ptr().addr() - text.as_ptr().addr(), line))
}

fn delimiter_of(line: &str) -> u8 {
    DELIMITERS.into_iter().find(|&mark| line.trim().as_bytes().contains(&mark)).unwrap_or(b' ')
}

fn cells(row: &StringRecord, delimiter: u8) -> Vec<&str> {
    row.iter().map(str::trim).filter(|cell| delimiter != b' ' || !cell.is_empty()).collect()
}

impl Table {
    fn by_header(text: &str) -> Option<Self> {
        lines(text).take(MOST_TITLE_LINES).find_map(|(offset, line)| {
            let delimiter = delimiter_of(line);
            let row = reader(&line.to_lowercase(), delimiter).into_records().next()?.ok()?;
            let names = cells(&row, delimiter);
            let place = |wanted: &str| names.iter().position(|&name| name == wanted);
            let columns = NAMES.iter().find_map(|[x, y]| Some([place(x)?, place(y)?]))?;
            let (width, kind) = (names.len(), place("kind"));
            Some(Self { offset, has_header: true, delimiter, width, columns, kind })
        })
    }

    fn of_two_columns(text: &str) -> Self {
        let (offset, line) = lines(text).next().unwrap_or((text.len(), ""));
        let delimiter = delimiter_of(line);
        Self { offset, has_header: false, delimiter, width: 2, columns: [0, 1], kind: None }
    }

    fn read(&self, text: &Text<'_>, notes: &mut Counts) -> Result<Vec<Point>> {
        let (titles, body) = text.body.split_at(self.offset);
        notes.add("lines above the header, ignored", lines(titles).count());
        let mut rows = reader(body, self.delimiter);
        let mut decimals = Decimals { mark: None, is_comma_usual: self.delimiter == b';' };
        let (mut row, mut points) = (StringRecord::new(), Vec::new());
        if self.has_header {
            rows.read_record(&mut row).context(text.name.to_owned())?;
        }
        loop {
            let place = body[rows.position().byte() as usize..].trim_start_matches(['\n', '\r']);
            if !rows.read_record(&mut row).map_err(|cause| text.error(place, cause))? {
                return Ok(points);
            }
            let cells = cells(&row, self.delimiter);
            if self.kind.and_then(|column| cells.get(column)) == Some(&"overlap") {
                notes.add("overlap rows, which are not judged", 1);
            } else if !is_comment(place) && cells.iter().any(|cell| !cell.is_empty()) {
                let point = self.point(&cells, &mut decimals);
                points.push(point.map_err(|cause| text.error(place, format!("{cause:#}")))?);
            }
        }
    }

    fn point(&self, cells: &[&str], decimals: &mut Decimals) -> Result<Point> {
        let hint = "a table of points has a header that names x and y, or just those two columns";
        ensure!(
            cells.len() >= self.width && cells[self.width..].iter().all(|cell| cell.is_empty()),
            "expected {} cells, but this row has {}; {hint}",
            self.width,
            cells.len()
        );
        // Else a quote that is never closed would swallow the rows after it in silence.
        let mut inner_lines = cells.iter().flat_map(|cell| cell.split(['\n', '\r']).skip(1));
        let is_a_row = |line: &str| line.split(char::from(self.delimiter)).count() >= self.width;
        ensure!(!inner_lines.any(is_a_row), "a quote is not closed before the next row");
        let [x, y] = self.columns.map(|column| match cells[column].parse::<f64>() {
            // A tool's NaN or infinity is an answer to judge.
            Ok(value) if !cells[column].contains(|c: char| c.is_ascii_digit()) => Ok(value),
            _ if self.has_header => decimals.read(cells[column]),
            _ => decimals.read(cells[column]).map_err(|cause| anyhow!("{cause}; {hint}")),
        });
        Ok(Point::new(x.context("x")?, y.context("y")?))
    }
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
