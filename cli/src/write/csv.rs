//! CSV, in which no text can pass for a formula.

use super::{Cell, Destination, Labels, Layout, Report, Row};
use crate::text::{quoted, write_number};
use std::io::{self, Write};

pub struct Csv<'a> {
    layout: &'a Layout,
    labels: Labels<'a>,
    places: Vec<usize>,
}

impl<'a> Csv<'a> {
    pub fn new(layout: &'a Layout, labels: Labels<'a>) -> Self {
        Self { layout, labels, places: layout.shown().map(|(place, _)| place).collect() }
    }
}

fn write_field(out: &mut Destination, text: &str) -> io::Result<()> {
    // A spreadsheet may also split at semicolons and tabs, and would take what follows for a cell.
    if text.bytes().any(|byte| matches!(byte, b'"' | b',' | b';' | b'\t' | b'\n' | b'\r')) {
        write!(out, "\"{}\"", text.replace('"', "\"\""))
    } else {
        out.write_all(text.as_bytes())
    }
}

/// What a spreadsheet would run gets quotes of its own, as such a label does.
fn write_text(out: &mut Destination, text: &str) -> io::Result<()> {
    // Some spreadsheets trim a cell first.
    let is_formula = text.starts_with(['\t', '\r'])
        || (text.trim_start().starts_with(['=', '+', '-', '@'])
            && !text.trim().parse().is_ok_and(f64::is_finite));
    if is_formula { write_field(out, &quoted(text)) } else { write_field(out, text) }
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
                Cell::Number(value) => write_number(out, *value),
                Cell::Curves(curves) if self.labels.are_numbers() => self.labels.write(out, curves),
                other => write_field(out, &other.text(self.labels).unwrap_or_default()),
            }?;
        }
        out.write_all(b"\n")
    }
}
