//! CSV and its kin, with a column of geometries or with x1, y1, x2 and y2.

use super::{geometry, wkb, wkt};
use crate::read::text::{Text, plain_number};
use crate::read::{Dataset, not_finite, number};
use crate::write::Cell;
use anyhow::{Context, Result, bail, ensure};
use csv::{Reader, ReaderBuilder, StringRecord};
use toleft::{Point, Segment};

/// The header must be among this many first lines.
const MOST_TITLE_LINES: usize = 50;

const DELIMITERS: [u8; 4] = *b",;\t|";

/// In lower case and without punctuation, the likeliest first.
const GEOMETRY_NAMES: [&str; 8] =
    ["wkt", "wktgeom", "wktgeometry", "wkb", "wkbgeometry", "geometry", "geom", "thegeom"];

enum Columns {
    Geometry(usize),
    Ends([usize; 4]),
}

struct Header {
    offset: usize,
    delimiter: u8,
    names: StringRecord,
    columns: Columns,
}

pub fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

pub fn has_header(text: &str) -> bool {
    // In a scene, such a line is a comment.
    Header::candidates(text).any(|header| !text[header.offset..].starts_with('#'))
}

impl Header {
    /// A title may well hold the word "geometry", but hardly the names of all four ends.
    fn find(text: &str) -> Option<Self> {
        let mut by_ends =
            Self::candidates(text).filter(|header| matches!(header.columns, Columns::Ends(_)));
        by_ends.next().or_else(|| Self::candidates(text).next())
    }

    fn candidates(text: &str) -> impl Iterator<Item = Self> {
        let lines = text.split(['\n', '\r']).filter(|line| !line.is_empty());
        lines.take(MOST_TITLE_LINES).filter_map(|line| {
            let offset = line.as_ptr().addr() - text.as_ptr().addr();
            // A header of one column shows no delimiter. WKT holds no tab, so that one is harmless.
            let is_plain = !line.bytes().any(|byte| DELIMITERS.contains(&byte));
            DELIMITERS.into_iter().filter(|&mark| !is_plain || mark == b'\t').find_map(
                |delimiter| {
                    let names = reader(line, delimiter).into_records().next()?.ok()?;
                    Some(Self { offset, delimiter, columns: Columns::among(&names)?, names })
                },
            )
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

    fn among(names: &StringRecord) -> Option<Self> {
        let plain = |name: &str| name.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        let names: Vec<_> = names.iter().map(plain).collect();
        let place = |wanted: &str| names.iter().position(|name| name == wanted);
        let ends = || Some(Self::Ends([place("x1")?, place("y1")?, place("x2")?, place("y2")?]));
        GEOMETRY_NAMES.into_iter().find_map(place).map(Self::Geometry).or_else(ends)
    }
}

pub fn read(text: &Text<'_>, data: &mut Dataset) -> Result<()> {
    let Some(header) = Header::find(&text.body) else {
        return Err(text.error_at(
            0,
            "there is no header that names a column WKT or geometry, or columns x1, y1, x2 and y2",
        ));
    };
    let titles = text.body[..header.offset].split(['\n', '\r']);
    data.notes.add(
        "lines above the header, ignored",
        titles.filter(|line| line.contains(char::is_alphanumeric)).count(),
    );
    let label = data.declare_fields(header.names.iter().map(str::trim));
    let mut rows = reader(&text.body[header.offset..], header.delimiter);
    let mut decimals = Decimals { mark: None, is_comma_usual: header.delimiter == b';' };
    let mut row = StringRecord::new();
    rows.read_record(&mut row).context(text.name.to_owned())?;
    loop {
        let place = text.body[header.offset + rows.position().byte() as usize..].trim_start();
        if !rows.read_record(&mut row).map_err(|cause| text.error(place, cause))? {
            return Ok(());
        }
        if row.iter().any(|cell| !cell.trim().is_empty()) {
            let label = label.and_then(|column| row.get(column)).map(|cell| cell.trim().into());
            let is_blank = matches!(header.columns, Columns::Geometry(i) if row.get(i).is_some_and(|cell| cell.trim().is_empty()));
            data.notes.add("rows whose geometry column is empty", is_blank.into());
            let added = add_row(&header, &row, label, &mut decimals, data);
            added.map_err(|cause| text.error(place, format!("{cause:#}")))?;
            let cells = header.names.iter().zip(&row).enumerate();
            let value =
                |cell: &str| if cell.is_empty() { Cell::Null } else { cell.to_owned().into() };
            // A separator at the end of each line makes a column of nothing.
            let fields = cells.filter(|&(column, (name, cell))| {
                !header.columns.include(column) && name.len() + cell.len() > 0
            });
            data.describe(fields.map(|(_, (name, cell))| (name.trim(), value(cell))));
        }
    }
}

fn add_row(
    header: &Header,
    row: &StringRecord,
    label: Option<String>,
    decimals: &mut Decimals,
    data: &mut Dataset,
) -> Result<()> {
    let width = header.names.len();
    ensure!(
        row.len() >= width && row.iter().skip(width).all(|cell| cell.trim().is_empty()),
        "this row has {} cells, but the header has {width}; a cell that holds {:?} needs quotes",
        row.len(),
        char::from(header.delimiter)
    );
    // Else a quote that is never closed would swallow the rows after it in silence.
    let lines = |cell: &str| {
        cell.split(['\n', '\r'])
            .skip(1)
            .filter(|line| line.split(char::from(header.delimiter)).count() >= width)
            .count()
    };
    if width > 1 && memchr::memchr2(b'\n', b'\r', row.as_slice().as_bytes()).is_some() {
        data.notes.add(
            "lines inside quoted cells that look like rows, read as text",
            row.iter().map(lines).sum(),
        );
    }
    let in_column = |column: usize| format!("column {:?}", &header.names[column]);
    match header.columns {
        Columns::Geometry(column) => {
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
                let raw = data.wants_geometries().then(|| not_finite(cell)).flatten();
                raw.map_or_else(|| decimals.read(cell), Ok).with_context(|| in_column(column))
            });
            let ends = [Point::new(x1?, y1?), Point::new(x2?, y2?)];
            match ends.into_iter().find(|end| !end.is_finite()) {
                Some(place) => data.push_not_finite("segment", place, label),
                None => data.push("segment", Segment::new(ends[0], ends[1])?.into(), label),
            }
            Ok(())
        }
    }
}

/// A table has one decimal mark, so that a mark between thousands is never taken for it.
pub struct Decimals {
    pub mark: Option<char>,
    pub is_comma_usual: bool,
}

impl Decimals {
    pub fn read(&mut self, cell: &str) -> Result<f64> {
        if self.mark == Some('.')
            && let Some(value) = plain_number(cell.as_bytes())
        {
            return Ok(value);
        }
        let Some(mark) = [',', '.'].into_iter().find(|&mark| cell.contains(mark)) else {
            return number(cell);
        };
        let (whole, fraction) = cell.split_once(mark).unwrap_or_default();
        if cell.contains('.') && mark == ',' || fraction.contains(mark) {
            bail!("\"{cell:.40}\" is not a number: write it with no mark between thousands");
        }
        let whole = whole.trim_start_matches(['-', '+']);
        let may_be_thousands =
            fraction.len() == 3 && (1..=3).contains(&whole.len()) && whole != "0";
        ensure!(
            !(mark == ',' && may_be_thousands && self.mark.is_none() && !self.is_comma_usual),
            "the comma in {cell:?} may mark decimals or thousands: use a point for decimals, or semicolons between cells"
        );
        ensure!(
            *self.mark.get_or_insert(mark) == mark,
            "\"{cell:.40}\" has another decimal mark than the numbers before it"
        );
        if mark == ',' { number(&cell.replace(',', ".")) } else { number(cell) }
    }
}
