//! Finds the header of a table of features, and the columns that hold its geometry.

use super::rows::{self, Layout};
use crate::read::gis::{wkb, wkt};
use csv::StringRecord;

const DELIMITERS: [u8; 4] = *b",;\t|";

/// In lower case and without punctuation, the likeliest first.
const GEOMETRY_NAMES: [&str; 8] =
    ["wkt", "wktgeom", "wktgeometry", "wkb", "wkbgeometry", "geometry", "geom", "thegeom"];

/// How databases, R, pandas and spreadsheets write a missing value.
const MISSING: [&str; 8] = ["", "NULL", "\\N", "NA", "<NA>", "N/A", "#N/A", "None"];

/// A column's first value is looked for in this much of the table.
const SAMPLE_BYTES: usize = 1 << 18;

/// The hexadecimal digits of a point in WKB. A shorter run of digits is more likely an id.
const POINT_DIGITS: usize = 42;

pub enum Columns {
    Geometry(usize),
    Ends([usize; 4]),
}

pub struct Header {
    pub layout: Layout,
    pub names: StringRecord,
    pub columns: Columns,
    /// Other columns that hold geometries, if no name says which one is meant.
    pub rivals: Vec<usize>,
}

pub fn is_missing(cell: &str) -> bool {
    MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell.trim()))
}

/// What pandas leaves where a geometry was lost, as in a join or by arithmetic.
pub fn is_nan(cell: &str) -> bool {
    cell.trim().eq_ignore_ascii_case("nan")
}

fn is_geometry(cell: &str) -> bool {
    wkt::starts_geometry(cell) || cell.len() >= POINT_DIGITS && wkb::is_hex(cell.trim())
}

pub fn has_header(text: &str) -> bool {
    // In a scene, such a line is a comment.
    let is_no_comment = |header: Header| !text[header.layout.offset..].starts_with('#');
    Header::by_names(text).any(is_no_comment) || Header::by_values(text).is_some_and(is_no_comment)
}

/// Each line that may be the header, split by each delimiter that it may have.
fn candidates(text: &str) -> impl Iterator<Item = (Layout, StringRecord)> {
    rows::possible_headers(rows::lines(text)).flat_map(|(offset, line)| {
        // A header of one column shows no delimiter. WKT holds no tab, so that one is harmless.
        let shown = DELIMITERS.into_iter().filter(|mark| line.as_bytes().contains(mark));
        let unshown = shown.clone().next().is_none().then_some(b'\t');
        shown.chain(unshown).filter_map(move |delimiter| {
            let names = rows::cells_of(line, delimiter)?;
            Some((Layout { offset, has_header: true, delimiter, width: names.len() }, names))
        })
    })
}

fn sample(text: &str, offset: usize) -> &[u8] {
    &text.as_bytes()[offset..text.len().min(offset + SAMPLE_BYTES)]
}

/// For each column, whether its first value is a geometry. `None` if it has no value in the sample.
fn hold_geometries(text: &str, layout: Layout) -> Vec<Option<bool>> {
    let mut verdicts = vec![None; layout.width];
    let mut rows = rows::reader(sample(text, layout.offset), layout.delimiter);
    for row in rows.records().skip(1).flatten() {
        for (verdict, cell) in verdicts.iter_mut().zip(&row) {
            *verdict =
                verdict.or_else(|| (!is_missing(cell) && !is_nan(cell)).then(|| is_geometry(cell)));
        }
        if !verdicts.contains(&None) {
            break;
        }
    }
    verdicts
}

impl Header {
    pub fn find(text: &str) -> Option<Self> {
        // A title may well hold the word "geometry", but hardly the names of all four ends.
        let named = Self::by_names(text).min_by_key(|header| !header.has_ends());
        let Some(header) = named else { return Self::by_values(text) };
        let Columns::Geometry(column) = header.columns else { return Some(header) };
        if hold_geometries(text, header.layout)[column] != Some(false) {
            return Some(header);
        }
        // The column holds something else, such as the name of each geometry's type.
        match Columns::ends(&plain(&header.names)) {
            Some(columns) => Some(Self { columns, ..header }),
            None => Self::by_values(text).or(Some(header)),
        }
    }

    fn has_ends(&self) -> bool {
        Columns::ends(&plain(&self.names)).is_some()
    }

    fn by_names(text: &str) -> impl Iterator<Item = Self> {
        candidates(text).filter_map(|(layout, names)| {
            let plain = plain(&names);
            let column = GEOMETRY_NAMES.into_iter().find_map(|name| index(&plain, name));
            let columns = column.map(Columns::Geometry).or_else(|| Columns::ends(&plain))?;
            Some(Self { layout, names, columns, rivals: Vec::new() })
        })
    }

    /// The first line that has a name above a column of geometries.
    fn by_values(text: &str) -> Option<Self> {
        // Most text that gets here is a scene, which this spares the parsing of many samples.
        // WKT has a parenthesis, and hexadecimal WKB has a run of zeros in its type.
        let has = |mark: &[u8]| memchr::memmem::find(sample(text, 0), mark).is_some();
        if !has(b"(") && !has(b"00000") {
            return None;
        }
        let mut above_rows =
            candidates(text).take_while(|(_, names)| !names.iter().any(is_geometry));
        above_rows.find_map(|(layout, names)| {
            let verdicts = hold_geometries(text, layout);
            let mut found = (0..layout.width)
                .filter(|&column| verdicts[column] == Some(true) && !is_missing(&names[column]));
            let (columns, rivals) = (Columns::Geometry(found.next()?), found.collect());
            Some(Self { layout, names, columns, rivals })
        })
    }
}

fn plain(names: &StringRecord) -> Vec<String> {
    names
        .iter()
        .map(|name| name.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase())
        .collect()
}

fn index(names: &[String], wanted: &str) -> Option<usize> {
    names.iter().position(|name| name == wanted)
}

impl Columns {
    fn ends(names: &[String]) -> Option<Self> {
        let [x1, y1, x2, y2] = ["x1", "y1", "x2", "y2"].map(|name| index(names, name));
        Some(Self::Ends([x1?, y1?, x2?, y2?]))
    }

    pub fn include(&self, column: usize) -> bool {
        match self {
            Self::Geometry(ours) => *ours == column,
            Self::Ends(ours) => ours.contains(&column),
        }
    }

    /// Whether the row could be a row of totals. One that has a geometry never is.
    pub fn may_be_summed(&self, row: &StringRecord) -> bool {
        let Self::Geometry(column) = *self else { return true };
        row.get(column).is_none_or(|cell| !cell.contains('(') && !wkb::is_hex(cell.trim()))
    }
}
