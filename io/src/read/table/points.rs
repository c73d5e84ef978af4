//! A table of x and y.

use super::decimals::Decimals;
use super::rows::{self, Layout, Row};
use crate::data::{Note, Notes};
use crate::error::{Context, Result, ensure, malformed};
use crate::input::Text;
use csv::StringRecord;
use toleft::Point;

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

pub struct Table {
    pub(super) layout: Layout,
    pub(super) columns: [usize; 2],
    /// The column in which our own output marks its overlaps.
    kind: Option<usize>,
}

/// Without the space, it may be a name such as `#12`, or a spreadsheet's `#DIV/0!`.
pub(super) fn is_comment(text: &str) -> bool {
    let rest = text.trim_start_matches('#');
    text.starts_with('#') && rest.chars().next().is_none_or(char::is_whitespace)
}

/// The lines that are neither blank nor comments, each after its offset.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    rows::lines(text).filter(|(_, line)| !is_comment(line))
}

fn delimiter_of(line: &str) -> u8 {
    DELIMITERS.into_iter().find(|&mark| line.trim().as_bytes().contains(&mark)).unwrap_or(b' ')
}

pub(super) fn cells(row: &StringRecord, delimiter: u8) -> Vec<&str> {
    row.iter().map(str::trim).filter(|cell| delimiter != b' ' || !cell.is_empty()).collect()
}

impl Table {
    pub fn by_header(text: &str) -> Option<Self> {
        rows::possible_headers(lines(text)).find_map(|(offset, line)| {
            let delimiter = delimiter_of(line);
            let row = rows::cells_of(&line.to_lowercase(), delimiter)?;
            let names = cells(&row, delimiter);
            let index = |wanted: &str| names.iter().position(|&name| name == wanted);
            let columns = NAMES.iter().find_map(|[x, y]| Some([index(x)?, index(y)?]))?;
            let layout = Layout { offset, has_header: true, delimiter, width: names.len() };
            Some(Self { layout, columns, kind: index("kind") })
        })
    }

    pub fn of_two_columns(text: &str) -> Self {
        let (offset, line) = lines(text).next().unwrap_or((text.len(), ""));
        let layout = Layout { offset, has_header: false, delimiter: delimiter_of(line), width: 2 };
        Self { layout, columns: [0, 1], kind: None }
    }

    /// The cells of the header, or of the first row if there is none, in lower case.
    pub(super) fn first_row(&self, text: &str) -> Vec<String> {
        let line = rows::possible_headers(lines(&text[self.layout.offset..])).next();
        let row = line.and_then(|(_, line)| rows::cells_of(line, self.layout.delimiter));
        let cells = row.iter().flat_map(|row| cells(row, self.layout.delimiter));
        cells.map(str::to_lowercase).collect()
    }

    /// The column that has the first of these names.
    pub(super) fn column(&self, text: &str, names: &[&str]) -> Option<usize> {
        let header = self.first_row(text);
        names.iter().find_map(|wanted| header.iter().position(|name| name == wanted))
    }

    pub fn read(&self, text: &Text<'_>, notes: &mut Notes) -> Result<Vec<Point>> {
        let titles = lines(&text.body[..self.layout.offset]);
        notes.add(Note::LineAboveHeader, titles.count());
        text.note_if_unended(notes);
        let (mut decimals, mut points) = (Decimals::new(self.layout.delimiter), Vec::new());
        self.layout.for_each_row(text, |row| {
            let cells = cells(row.cells, self.layout.delimiter);
            if self.kind.and_then(|column| cells.get(column)) == Some(&"overlap") {
                notes.add(Note::OverlapRow, 1);
            } else if !is_comment(row.onward) && !row.is_totals(notes) {
                points.push(self.point(&row, &cells, &mut decimals)?);
            }
            Ok(())
        })?;
        Ok(points)
    }

    fn point(&self, row: &Row<'_>, cells: &[&str], decimals: &mut Decimals) -> Result<Point> {
        let hint = "a table of points has a header that names x and y, or just those two columns";
        ensure!(
            self.layout.fits(cells.iter().copied()),
            "expected {} cells, but this row has {}; {hint}",
            self.layout.width,
            cells.len()
        );
        ensure!(self.layout.swallowed_rows(row) == 0, "a quote is not closed before the next row");
        let [x, y] = self.columns.map(|column| match cells[column].parse::<f64>() {
            // A tool's NaN or infinity is an answer to judge.
            Ok(value) if !cells[column].contains(|c: char| c.is_ascii_digit()) => Ok(value),
            _ if self.layout.has_header => decimals.read(cells[column]),
            _ => decimals.read(cells[column]).map_err(|cause| malformed!("{cause}; {hint}")),
        });
        Ok(Point::new(x.context("x")?, y.context("y")?))
    }
}
