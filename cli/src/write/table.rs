//! A table for people, with a summary.

use super::text::write_number;
use super::{Destination, Labels, Report};
use std::collections::BTreeMap;
use std::io::{self, Write};
use toleft::{CurveId, IntersectionPoint, Kind, Overlap, Point};

const SHORT_ROWS: u64 = 20;

/// Fits the longest number, such as -2.2250738585072014e-308.
const NUMBER_WIDTH: usize = 24;

pub struct Table<'a> {
    labels: Labels<'a>,
    most_rows: u64,
    rows: u64,
    points: BTreeMap<Kind, u64>,
}

impl<'a> Table<'a> {
    pub fn whole(labels: Labels<'a>) -> Self {
        Self { labels, most_rows: u64::MAX, rows: 0, points: BTreeMap::new() }
    }

    pub fn short(labels: Labels<'a>) -> Self {
        Self { most_rows: SHORT_ROWS, ..Self::whole(labels) }
    }

    /// Counts a row, and says whether it is shown.
    fn admit(&mut self, out: &mut Destination) -> io::Result<bool> {
        if self.rows == 0 {
            writeln!(out, "{:<7} {:>NUMBER_WIDTH$} {:>NUMBER_WIDTH$}  curves", "kind", "x", "y")?;
        }
        self.rows += 1;
        Ok(self.rows <= self.most_rows)
    }

    fn line(
        &self,
        out: &mut Destination,
        kind: &str,
        point: Option<Point>,
        curves: impl Iterator<Item = CurveId>,
    ) -> io::Result<()> {
        write!(out, "{kind:<7}")?;
        for coordinate in [point.map(|p| p.x), point.map(|p| p.y)] {
            let mut text = Vec::new();
            match coordinate {
                Some(value) => write_number(&mut text, value)?,
                None => text.extend(b"no end"),
            }
            write!(out, " {:>NUMBER_WIDTH$}", String::from_utf8_lossy(&text))?;
        }
        out.write_all(b"  ")?;
        self.labels.write(out, curves)?;
        writeln!(out)
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Report for Table<'_> {
    fn begin(&mut self, _: &mut Destination) -> io::Result<()> {
        Ok(())
    }

    fn point(&mut self, out: &mut Destination, point: IntersectionPoint<'_>) -> io::Result<()> {
        *self.points.entry(point.kind()).or_default() += 1;
        if self.admit(out)? {
            self.line(out, point.kind().name(), Some(point.point()), point.curves())?;
        }
        Ok(())
    }

    fn overlap(&mut self, out: &mut Destination, overlap: Overlap<'_>) -> io::Result<()> {
        if self.admit(out)? {
            self.line(out, "overlap", overlap.start(), overlap.curves())?;
            self.line(out, "     to", overlap.end(), overlap.curves())?;
        }
        Ok(())
    }

    fn end(&mut self, out: &mut Destination) -> io::Result<()> {
        if self.rows > self.most_rows {
            let hidden = counted(self.rows - self.most_rows, "more row");
            writeln!(out, "... and {hidden}; --format table shows all")?;
        }
        let points = self.points.values().sum();
        let kinds: Vec<_> =
            self.points.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
        let kinds =
            if kinds.is_empty() { String::new() } else { format!(" ({})", kinds.join(", ")) };
        writeln!(
            out,
            "{}{kinds}, {}",
            counted(points, "point"),
            counted(self.rows - points, "overlap")
        )
    }
}
