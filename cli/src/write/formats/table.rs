//! A table for people, with a summary.

use super::wkt::WktColumn;
use super::{Report, Setting, Tally};
use crate::text::{counted, printable};
use crate::write::{Cell, Column, Destination, Holds, Labels, Layout, Row};
use std::borrow::Cow;
use std::io::{self, Write};
use toleft_io::FieldType;

const SHORT_ROWS: usize = 20;

pub struct Table<'a> {
    layout: &'a Layout,
    labels: Labels<'a>,
    most_rows: usize,
    rows: usize,
    tally: Tally<'a>,
    wkt: WktColumn,
}

impl<'a> Table<'a> {
    pub fn new(&Setting { layout, labels, flatten, is_short, .. }: &Setting<'a>) -> Self {
        let most_rows = if is_short { SHORT_ROWS } else { usize::MAX };
        Self {
            layout,
            labels,
            most_rows,
            rows: 0,
            tally: Tally::new(layout),
            wkt: WktColumn::new(flatten),
        }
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
                Holds::Number
                | Holds::Coordinate
                | Holds::Integer
                | Holds::Attribute(FieldType::Number | FieldType::Integer | FieldType::Integer32) =>
                {
                    format!(" {text:>width$}")
                }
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

/// WKT is ASCII, so it can be cut anywhere.
fn shortened(wkt: &str) -> String {
    if wkt.len() <= Column::WKT_WIDTH {
        wkt.into()
    } else {
        wkt[..Column::WKT_WIDTH - 3].to_owned() + "..."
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
        let has_wkt = self.layout.shown().any(|(place, _)| matches!(row.cells[place], Cell::Wkt));
        let wkt = if has_wkt { shortened(self.wkt.text(row.shape)?) } else { String::new() };
        let text = |place: usize, column: &Column| {
            let blank = match column.holds {
                Holds::Coordinate => "no end",
                Holds::Wkt => &wkt,
                _ => "",
            };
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
