//! Delimited text, with a column of geometries or with x1, y1, x2 and y2.

use super::decimals::Decimals;
use super::rows::{self, Layout, Row};
use crate::data::{Attribute, Dataset, Note};
use crate::error::{Context, Result, ensure};
use crate::input::{Text, not_finite};
use crate::read::gis::{geometry, wkb, wkt};
use csv::StringRecord;
use toleft::{Point, Segment};

const DELIMITERS: [u8; 4] = *b",;\t|";

/// In lower case and without punctuation, the likeliest first.
const GEOMETRY_NAMES: [&str; 8] =
    ["wkt", "wktgeom", "wktgeometry", "wkb", "wkbgeometry", "geometry", "geom", "thegeom"];

enum Columns {
    Geometry(usize),
    Ends([usize; 4]),
}

struct Header {
    layout: Layout,
    names: StringRecord,
    columns: Columns,
}

pub fn has_header(text: &str) -> bool {
    // In a scene, such a line is a comment.
    Header::candidates(text).any(|header| !text[header.layout.offset..].starts_with('#'))
}

impl Header {
    /// A title may well hold the word "geometry", but hardly the names of all four ends.
    fn find(text: &str) -> Option<Self> {
        Self::candidates(text).min_by_key(|header| matches!(header.columns, Columns::Geometry(_)))
    }

    fn candidates(text: &str) -> impl Iterator<Item = Self> {
        rows::possible_headers(rows::lines(text)).filter_map(|(offset, line)| {
            // A header of one column shows no delimiter. WKT holds no tab, so that one is harmless.
            let shown = DELIMITERS.into_iter().filter(|mark| line.as_bytes().contains(mark));
            let unshown = shown.clone().next().is_none().then_some(b'\t');
            shown.chain(unshown).find_map(|delimiter| {
                let names = rows::cells_of(line, delimiter)?;
                let layout = Layout { offset, has_header: true, delimiter, width: names.len() };
                Some(Self { layout, columns: Columns::among(&names)?, names })
            })
        })
    }
}

impl Columns {
    fn include(&self, column: usize) -> bool {
        match self {
            Self::Geometry(ours) => *ours == column,
            Self::Ends(ours) => ours.contains(&column),
        }
    }

    /// Whether the row could be a row of totals. One that has a geometry never is.
    fn may_be_summed(&self, row: &StringRecord) -> bool {
        let Self::Geometry(column) = *self else { return true };
        row.get(column).is_none_or(|cell| !cell.contains('(') && !wkb::is_hex(cell.trim()))
    }

    fn among(names: &StringRecord) -> Option<Self> {
        let plain = |name: &str| name.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        let names: Vec<_> = names.iter().map(plain).collect();
        let index = |wanted: &str| names.iter().position(|name| name == wanted);
        let ends = || Some(Self::Ends([index("x1")?, index("y1")?, index("x2")?, index("y2")?]));
        GEOMETRY_NAMES.into_iter().find_map(index).map(Self::Geometry).or_else(ends)
    }
}

pub fn read(text: &Text<'_>, data: &mut Dataset) -> Result<()> {
    let Some(header) = Header::find(&text.body) else {
        return Err(rows::overlong_header(text).unwrap_or_else(|| text.error_at(0, "there is no header that names a column WKT or geometry, or columns x1, y1, x2 and y2")));
    };
    let titles = rows::lines(&text.body[..header.layout.offset]);
    let titles = titles.filter(|(_, line)| line.contains(char::is_alphanumeric));
    data.notes.add(Note::LineAboveHeader, titles.count());
    text.note_if_unended(&mut data.notes);
    let label = data.declare_fields(header.names.iter().map(str::trim));
    let mut decimals = Decimals::new(header.layout.delimiter);
    header.layout.for_each_row(text, |row| {
        if header.columns.may_be_summed(row.cells) && row.is_totals(&mut data.notes) {
            return Ok(());
        }
        let label = label.and_then(|column| row.cells.get(column)).map(|cell| cell.trim().into());
        add_row(&header, &row, label, &mut decimals, data)?;
        let cells = header.names.iter().zip(row.cells).enumerate();
        let value =
            |cell: &str| if cell.is_empty() { Attribute::Null } else { cell.to_owned().into() };
        // A separator at the end of each line makes a column of nothing.
        let fields = cells.filter(|&(column, (name, cell))| {
            !header.columns.include(column) && name.len() + cell.len() > 0
        });
        data.describe(fields.map(|(_, (name, cell))| (name.trim(), value(cell))));
        Ok(())
    })
}

fn add_row(
    header: &Header,
    row: &Row<'_>,
    label: Option<String>,
    decimals: &mut Decimals,
    data: &mut Dataset,
) -> Result<()> {
    let (layout, swallowed, row) = (header.layout, header.layout.swallowed_rows(row), row.cells);
    ensure!(
        layout.fits(row.iter()),
        "this row has {} cells, but the header has {}; a cell that holds {:?} needs quotes",
        row.len(),
        layout.width,
        char::from(layout.delimiter)
    );
    data.notes.add(Note::RowInsideQuotes, swallowed);
    let in_column = |column: usize| format!("column {:?}", &header.names[column]);
    match header.columns {
        Columns::Geometry(column) => {
            let is_blank = row[column].trim().is_empty();
            data.notes.add(Note::EmptyGeometryCell, is_blank.into());
            let geometry = match row[column].trim() {
                "" | "NULL" | "\\N" => Ok(None),
                cell if wkb::is_hex(cell) => wkb::parse_hex(cell, data).map(Some),
                cell => wkt::parse(cell, data).map(Some),
            };
            geometry::push(data, geometry.with_context(|| in_column(column))?, label)
        }
        Columns::Ends(columns) if columns.iter().all(|&column| row[column].trim().is_empty()) => {
            geometry::push(data, None, label)
        }
        Columns::Ends(columns) => {
            let [x1, y1, x2, y2] = columns.map(|column| {
                let cell = row[column].trim();
                let raw = data.allows_not_finite().then(|| not_finite(cell)).flatten();
                raw.map_or_else(|| decimals.read(cell), Ok).with_context(|| in_column(column))
            });
            let ends = [Point::new(x1?, y1?), Point::new(x2?, y2?)];
            match ends.into_iter().find(|end| !end.is_finite()) {
                Some(point) => data.push_not_finite("segment", point, label),
                None => data.push("segment", Segment::new(ends[0], ends[1])?.into(), label),
            }
            Ok(())
        }
    }
}
