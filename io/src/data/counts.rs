//! Tallies by name.

use crate::terminal::remark;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Counts(pub BTreeMap<String, usize>);

impl Counts {
    pub fn add(&mut self, name: &str, count: usize) {
        if count == 0 {
            return;
        }
        match self.0.get_mut(name) {
            Some(total) => *total += count,
            None => drop(self.0.insert(name.into(), count)),
        }
    }

    /// As notes on a file, one a line.
    pub fn print(&self, file: &str) {
        self.0
            .iter()
            .for_each(|(what, count)| remark(format_args!("{file}: note: {what}: {count}")));
    }

    /// Such as `3 HATCH, 12 TEXT`.
    pub fn summary(&self) -> String {
        let items = self.0.iter().map(|(name, count)| format!("{count} {}", name.escape_debug()));
        items.collect::<Vec<_>>().join(", ")
    }
}
