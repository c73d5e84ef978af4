//! The report that is only the number of point rows.

use super::{Destination, Layout, Report, Row};
use std::io::{self, Write};

pub struct Count<'a> {
    layout: &'a Layout,
    points: u64,
}

impl<'a> Count<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self { layout, points: 0 }
    }
}

impl Report for Count<'_> {
    fn row(&mut self, _: &mut Destination, row: &Row<'_>) -> io::Result<()> {
        self.points += u64::from(!self.layout.kinds[row.kind].is_line);
        Ok(())
    }

    fn end(&mut self, out: &mut Destination) -> io::Result<()> {
        writeln!(out, "{}", self.points)
    }
}
