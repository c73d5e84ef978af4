//! JSON: the rows of the CSV as objects, one a line.

use super::wkt::WktColumn;
use super::{Report, Setting};
use crate::text::{Number, Real, quoted, write_number};
use crate::write::{Cell, Destination, Holds, Labels, Layout, Row};
use serde_json::Value;
use std::io::{self, Write};
use toleft_io::Crs;

pub struct Json<'a> {
    /// Each column's place, and its name as a key.
    keys: Vec<(usize, String)>,
    layout: &'a Layout,
    labels: Labels<'a>,
    wkt: WktColumn,
    crs: Option<&'a Crs>,
    is_first: bool,
}

impl<'a> Json<'a> {
    pub fn new(&Setting { layout, labels, crs, flatten, .. }: &Setting<'a>) -> Self {
        let keys = layout.shown().map(|(place, column)| (place, key(&column.name))).collect();
        Self { keys, layout, labels, wkt: WktColumn::new(flatten), crs, is_first: true }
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
        let members = self.keys.iter().filter(|(place, _)| row.cells[*place] != Cell::Absent);
        for (i, &(place, ref key)) in members.enumerate() {
            out.write_all(if i == 0 { b"" } else { b"," })?;
            out.write_all(key.as_bytes())?;
            match (&row.cells[place], self.layout.columns[place].holds) {
                (Cell::Wkt, _) => write!(out, "\"{}\"", self.wkt.text(row.shape)?),
                (&Cell::Number(value), Holds::Attribute(_)) if value.is_finite() => {
                    write!(out, "{}", Real(value))
                }
                (cell, _) => write_value(out, cell, self.labels),
            }?;
        }
        out.write_all(b"}")
    }

    fn end(&mut self, out: &mut Destination) -> io::Result<()> {
        self.wkt.print_notes();
        out.write_all(b"\n]}\n")
    }
}
