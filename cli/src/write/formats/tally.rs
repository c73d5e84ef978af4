//! How many rows there are of each kind.

use super::Report;
use crate::text::counted;
use crate::write::{Destination, Kind, Layout, Row};
use std::io::{self, Write};

pub struct Tally<'a> {
    layout: &'a Layout,
    counts: Vec<usize>,
}

impl<'a> Tally<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self { layout, counts: vec![0; layout.kinds.len()] }
    }

    #[inline]
    pub fn add(&mut self, row: &Row<'_>) {
        self.counts[row.kind] += 1;
    }

    /// The kinds that have rows.
    pub fn found(&self) -> impl Iterator<Item = (&'a Kind, usize)> + Clone {
        self.layout.kinds.iter().zip(self.counts.iter().copied()).filter(|&(_, count)| count > 0)
    }

    /// Such as `3 points (2 cross, 1 end), 0 overlaps`.
    pub fn summary(&self) -> String {
        self.layout.nouns.iter().map(|noun| self.total(noun)).collect::<Vec<_>>().join(", ")
    }

    fn total(&self, noun: &str) -> String {
        let counts = self.found().filter(|(kind, _)| kind.noun == noun);
        let total = counted(counts.clone().map(|(_, count)| count).sum(), noun);
        let listed = counts.filter(|(kind, _)| kind.name != noun && kind.meaning.is_empty());
        let kinds: Vec<_> = listed.map(|(kind, count)| format!("{count} {}", kind.name)).collect();
        if kinds.is_empty() { total } else { format!("{total} ({})", kinds.join(", ")) }
    }
}

/// As a report, it is only the number of rows, or of point rows if the layout has those.
impl Report for Tally<'_> {
    fn row(&mut self, _: &mut Destination, row: &Row<'_>) -> io::Result<()> {
        self.add(row);
        Ok(())
    }

    fn end(&mut self, out: &mut Destination) -> io::Result<()> {
        let has_points = self.layout.point_layer.is_some();
        let counted = self.found().filter(|(kind, _)| !(has_points && kind.is_line));
        writeln!(out, "{}", counted.map(|(_, count)| count).sum::<usize>())
    }
}
