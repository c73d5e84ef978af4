//! A table for people, with a summary.

use super::{Report, Tally};
use crate::text::{counted, printable};
use crate::write::{Cell, Column, Destination, Holds, Labels, Layout, Row};
use std::borrow::Cow;
use std::io::{self, Write};

const SHORT_ROWS: usize = 20;

pub struct Table<'a> {
    layout: &'a Layout,
    labels: Labels<'a>,
    most_rows: usize,
    rows: usize,
    tally: Tally<'a>,
}

impl<'a> Table<'a> {
    /// One that `is_short` shows only its first rows.
    pub fn new(layout: &'a Layout, labels: Labels<'a>, is_short: bool) -> Self {
        let most_rows = if is_short { SHORT_ROWS } else { usize::MAX };
        Self { layout, labels, most_rows, rows: 0, tally: Tally::new(layout) }
    }

    /// `text` is given a column and the place of its cell.
    fn line<'b>(
        &self,
        out: &mut Destination,
        mut text: impl FnMut(usize, &'a Column) -> Cow<'b, str>,
    ) -> io::Result<()> {
        let mut line = String::new();
        let columns =
            self.layout.shown().filter(|(_, column)| column.holds != Holds::FarCoordinate);
        for (place, column) in columns {
            let text = text(place, column);
            let text = printable(&text);
            let width = column.width.max(column.name.chars().count());
            line += &match column.holds {
                Holds::Number | Holds::Coordinate | Holds::Integer => format!(" {text:>width$}"),
                Holds::Kind => {
                    let names = self.layout.kinds.iter().map(|kind| kind.name.len());
                    format!("  {text:<0$}", names.fold(width, usize::max))
                }
                _ => format!("  {text:<width$}"),
            };
        }
        writeln!(out, "{}", line.strip_prefix("  ").unwrap_or(&line).trim_end())
    }
}

impl Report for Table<'_> {
    fn row(&mut self, out: &mut Destination, row: &Row<'_>) -> io::Result<()> {
        if self.rows == 0 {
            self.line(out, |_, column| column.name.as_str().into())?;
        }
        self.rows += 1;
        self.tally.add(row);
        if self.rows > self.most_rows {
            return Ok(());
        }
        let text = |place: usize, column: &Column| {
            let blank = if column.holds == Holds::Coordinate { "no end" } else { "" };
            row.cells[place].text(self.labels).unwrap_or(blank.into())
        };
        self.line(out, text)?;
        let far = self.layout.shown().filter(|&(place, column)| {
            column.holds == Holds::FarCoordinate && !matches!(row.cells[place], Cell::Absent)
        });
        let mut far = far.map(|(place, _)| place).peekable();
        if far.peek().is_none() {
            return Ok(());
        }
        self.line(out, |place, column| match column.holds {
            Holds::Kind => "     to".into(),
            Holds::Coordinate => text(far.next().unwrap_or(place), column),
            Holds::Curves => text(place, column),
            _ => "".into(),
        })
    }

    fn end(&mut self, out: &mut Destination) -> io::Result<()> {
        if self.rows > self.most_rows {
            let hidden = counted(self.rows - self.most_rows, "more row");
            writeln!(out, "... and {hidden}; --format table shows all")?;
        }
        writeln!(out, "{}", self.tally.summary())?;
        for (kind, count) in self.tally.found().filter(|(kind, _)| !kind.meaning.is_empty()) {
            writeln!(out, "  {count} {}: {}", kind.name, kind.meaning)?;
        }
        Ok(())
    }
}
