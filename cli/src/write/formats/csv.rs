//! CSV, in which no text can pass for a formula.

use super::wkt::WktColumn;
use super::{Report, Setting};
use crate::text::{Real, quoted, write_number};
use crate::write::{Cell, Destination, Holds, Labels, Layout, Row};
use std::io::{self, Write};

pub struct Csv<'a> {
    layout: &'a Layout,
    labels: Labels<'a>,
    places: Vec<usize>,
    wkt: WktColumn,
}

impl<'a> Csv<'a> {
    pub fn new(&Setting { layout, labels, flatten, .. }: &Setting<'a>) -> Self {
        let places = layout.shown().map(|(place, _)| place).collect();
        Self { layout, labels, places, wkt: WktColumn::new(flatten) }
    }
}

fn write_field(out: &mut Destination, text: &str) -> io::Result<()> {
    let has_quote = text.contains('"');
    if !has_quote && !text.bytes().any(|byte| matches!(byte, b',' | b'\n' | b'\r')) {
        return out.write_all(text.as_bytes());
    }
    let escaped = has_quote.then(|| text.replace('"', "\"\""));
    ["\"", escaped.as_deref().unwrap_or(text), "\""]
        .iter()
        .try_for_each(|part| out.write_all(part.as_bytes()))
}

/// WKT has no quote and no line break, so only the search for its first comma is left.
fn write_wkt(out: &mut Destination, wkt: &[u8]) -> io::Result<()> {
    if !wkt.contains(&b',') {
        return out.write_all(wkt);
    }
    out.write_all(b"\"")?;
    out.write_all(wkt)?;
    out.write_all(b"\"")
}

const FORMULA_MARKS: [char; 4] = ['=', '+', '-', '@'];

/// Some spreadsheets drop these before they look at a cell.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || c.is_control()
}

/// A spreadsheet that splits at semicolons or tabs does not see our quotes, so to it a cell may
/// start after one of those, or after a line break.
fn hides_formula(text: &str) -> bool {
    let mut parts = text.split([';', '\t', '\n', '\r']).skip(1);
    let is_dropped = |c: char| c == '"' || is_blank(c);
    parts.any(|part| part.trim_start_matches(is_dropped).starts_with(FORMULA_MARKS))
}

/// For text whose only semicolons are in JSON strings.
fn write_escaped(out: &mut Destination, text: &str) -> io::Result<()> {
    write_field(out, &text.replace(';', "\\u003b"))
}

/// What a spreadsheet would run gets quotes of its own, as such a label does.
fn write_text(out: &mut Destination, text: &str) -> io::Result<()> {
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return out.write_all(text.as_bytes());
    }
    let is_formula = text.starts_with(['\t', '\r'])
        || (text.trim_start_matches(is_blank).starts_with(FORMULA_MARKS)
            && !text.trim().parse().is_ok_and(f64::is_finite));
    if is_formula || hides_formula(text) {
        write_escaped(out, &quoted(text))
    } else {
        write_field(out, text)
    }
}

impl Report for Csv<'_> {
    fn begin(&mut self, out: &mut Destination) -> io::Result<()> {
        for (i, (_, column)) in self.layout.shown().enumerate() {
            out.write_all(if i == 0 { b"" } else { b"," })?;
            write_text(out, &column.name)?;
        }
        out.write_all(b"\n")
    }

    fn row(&mut self, out: &mut Destination, row: &Row<'_>) -> io::Result<()> {
        for (i, &place) in self.places.iter().enumerate() {
            if i > 0 {
                out.write_all(b",")?;
            }
            match &row.cells[place] {
                Cell::Absent | Cell::Null => Ok(()),
                Cell::Text(text) => write_text(out, text),
                Cell::Wkt => write_wkt(out, self.wkt.bytes(row.shape)?),
                Cell::Number(value)
                    if matches!(self.layout.columns[place].holds, Holds::Attribute(_)) =>
                {
                    write!(out, "{}", Real(*value))
                }
                Cell::Number(value) => write_number(out, *value),
                Cell::Curves(curves) if self.labels.are_numbers() => self.labels.write(out, curves),
                other => write_escaped(out, &other.text(self.labels).unwrap_or_default()),
            }?;
        }
        out.write_all(b"\n")
    }

    fn end(&mut self, _: &mut Destination) -> io::Result<()> {
        self.wkt.print_notes();
        Ok(())
    }
}
