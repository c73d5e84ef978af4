//! JSON: the rows of the CSV as objects, one a line.

use super::Report;
use crate::text::{Number, quoted, write_number};
use crate::write::{Cell, Destination, Labels, Layout, Row};
use serde_json::Value;
use std::io::{self, Write};
use toleft_io::Crs;

pub struct Json<'a> {
    /// Each column's place, and its name as a key.
    keys: Vec<(usize, String)>,
    labels: Labels<'a>,
    crs: Option<&'a Crs>,
    is_first: bool,
}

impl<'a> Json<'a> {
    pub fn new(layout: &Layout, labels: Labels<'a>, crs: Option<&'a Crs>) -> Self {
        let keys = layout.shown().map(|(place, column)| (place, key(&column.name))).collect();
        Self { keys, labels, crs, is_first: true }
    }
}

fn key(name: &str) -> String {
    quoted(name) + ":"
}

/// JSON has no infinity and no NaN, so they are text.
fn write_value(out: &mut Destination, cell: &Cell<'_>, labels: Labels<'_>) -> io::Result<()> {
    match cell {
        Cell::Number(value) if value.is_finite() => write_number(out, *value),
        Cell::Number(value) => write!(out, "\"{}\"", Number(*value)),
        Cell::Integer(value) => write!(out, "{value}"),
        Cell::Boolean(value) => write!(out, "{value}"),
        Cell::Curves(curves) => {
            write!(out, "{}", curves.iter().map(|&curve| labels.name(curve)).collect::<Value>())
        }
        _ => Ok(serde_json::to_writer(out, &cell.text(labels).as_deref())?),
    }
}

impl Report for Json<'_> {
    fn begin(&mut self, out: &mut Destination) -> io::Result<()> {
        write!(out, "{{\"crs\":{},\"rows\":[", Value::from(self.crs.map(Crs::identifier)))
    }

    fn row(&mut self, out: &mut Destination, row: &Row<'_>) -> io::Result<()> {
        out.write_all(if std::mem::take(&mut self.is_first) { b"\n{" } else { b",\n{" })?;
        let members = self.keys.iter().map(|(place, key)| (key, &row.cells[*place]));
        for (i, (key, cell)) in
            members.filter(|(_, cell)| !matches!(cell, Cell::Absent)).enumerate()
        {
            out.write_all(if i == 0 { b"" } else { b"," })?;
            out.write_all(key.as_bytes())?;
            write_value(out, cell, self.labels)?;
        }
        out.write_all(b"}")
    }

    fn end(&mut self, out: &mut Destination) -> io::Result<()> {
        out.write_all(b"\n]}\n")
    }
}
