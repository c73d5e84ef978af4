//! The rows of a CSV file, whatever its columns mean.

use crate::data::{Note, Notes};
use crate::error::{Error, Result, ensure, limit};
use crate::input::Text;
use csv::{Reader, ReaderBuilder, StringRecord};

/// The header must be among this many first lines.
const MAX_TITLE_LINES: usize = 50;
/// A longer line is not tried as a header, since that takes memory of many times its size.
const MAX_HEADER_BYTES: usize = 1 << 20;

/// What spreadsheets call a row of sums, in lower case.
const TOTALS: [&str; 9] =
    ["total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "totale", "totaal"];

/// Where the rows of a table lie, and how they are divided.
#[derive(Clone, Copy)]
pub struct Layout {
    /// Where the header starts, or the first row if there is no header.
    pub offset: usize,
    pub has_header: bool,
    pub delimiter: u8,
    pub width: usize,
}

pub struct Row<'a> {
    pub cells: &'a StringRecord,
    /// The file from the row's start on.
    pub onward: &'a str,
    /// The file from the row's end on.
    after: &'a str,
}

pub fn reader(text: &[u8], delimiter: u8) -> Reader<&[u8]> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text)
}

/// The lines that are not blank, each with its offset.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    lines.map(|line| (line.as_ptr().addr() - text.as_ptr().addr(), line))
}

pub fn possible_headers<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> impl Iterator<Item = (usize, &'a str)> {
    lines.take(MAX_TITLE_LINES).filter(|(_, line)| line.len() <= MAX_HEADER_BYTES)
}

/// The error for a table with no header, if a line that is too long may be why.
pub fn overlong_header(text: &Text<'_>) -> Option<Error> {
    let mut first = lines(&text.body).take(MAX_TITLE_LINES);
    let (offset, _) = first.find(|(_, line)| line.len() > MAX_HEADER_BYTES)?;
    let limit = MAX_HEADER_BYTES >> 20;
    Some(text.error_at(offset, limit!("there is no header, or it is longer than {limit} MiB")))
}

pub fn cells_of(line: &str, delimiter: u8) -> Option<StringRecord> {
    // Making a parser takes far longer than a line does, and many lines are tried.
    if !line.contains('"') {
        return Some(line.split(char::from(delimiter)).collect());
    }
    reader(line.as_bytes(), delimiter).into_records().next()?.ok()
}

impl Layout {
    /// Visits each row below the header that is not blank, and gives any error its position.
    pub fn for_each_row(
        self,
        text: &Text<'_>,
        mut visit: impl FnMut(Row<'_>) -> Result<()>,
    ) -> Result<()> {
        let body = &text.body[self.offset..];
        let (mut rows, mut cells) = (reader(body.as_bytes(), self.delimiter), StringRecord::new());
        let (mut after, mut is_header) = (body, self.has_header);
        loop {
            let onward = after.trim_start_matches(['\n', '\r']);
            if !rows
                .read_record(&mut cells)
                .map_err(|cause| text.error(onward, cause.to_string()))?
            {
                return Ok(());
            }
            after = &body[rows.position().byte() as usize..];
            ensure!(
                !after.is_empty() || self.are_quotes_closed(onward),
                text.error(onward, "a quote is not closed before the file ends")
            );
            if !std::mem::take(&mut is_header) && cells.iter().any(|cell| !cell.trim().is_empty()) {
                visit(Row { cells: &cells, onward, after })
                    .map_err(|cause| text.error(onward, cause))?;
            }
        }
    }

    /// The parser accepts a quote that is still open at the end of the file. To detect one, a row
    /// is appended: an open quote swallows it.
    fn are_quotes_closed(self, last_row: &str) -> bool {
        !last_row.contains('"')
            || reader(format!("{last_row}\nx").as_bytes(), self.delimiter).byte_records().count()
                > 1
    }

    /// Whether a row has as many cells as the header. Further cells are allowed if they are empty.
    pub fn fits<'a>(self, mut cells: impl Iterator<Item = &'a str>) -> bool {
        cells.nth(self.width - 1).is_some() && cells.all(|cell| cell.trim().is_empty())
    }

    /// The lines inside quoted cells that look like rows, as when a quote is closed too late.
    pub fn swallowed_rows(self, row: &Row<'_>) -> usize {
        if self.width == 1
            || memchr::memchr2(b'\n', b'\r', row.cells.as_slice().as_bytes()).is_none()
        {
            return 0;
        }
        let lines = row.cells.iter().flat_map(|cell| cell.split(['\n', '\r']).skip(1));
        lines.filter(|line| line.split(char::from(self.delimiter)).count() >= self.width).count()
    }
}

impl Row<'_> {
    /// Whether to pass over this row as a spreadsheet's sums. A feature may be called Total too, so
    /// only the last row is passed over, and any such row is noted.
    pub fn is_totals(&self, notes: &mut Notes) -> bool {
        let first = self.cells.iter().map(str::trim).find(|cell| !cell.is_empty());
        let label = first.unwrap_or_default().trim_end_matches(':');
        if !TOTALS.iter().any(|total| total.eq_ignore_ascii_case(label)) {
            return false;
        }
        let is_last = !self.after.contains(char::is_alphanumeric);
        notes.add(if is_last { Note::TotalsLeftOut } else { Note::TotalsRead }, 1);
        is_last
    }
}
