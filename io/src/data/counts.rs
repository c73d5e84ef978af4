//! Counts by name.

use std::collections::BTreeMap;
use std::fmt;

/// How many things there are of each name. It is displayed as `3 HATCH, 12 TEXT`.
#[derive(Clone, Debug, Default)]
pub struct Counts(BTreeMap<String, usize>);

impl Counts {
    pub(crate) fn add(&mut self, name: &str, count: usize) {
        if count == 0 {
            return;
        }
        match self.0.get_mut(name) {
            Some(total) => *total += count,
            None => drop(self.0.insert(name.into(), count)),
        }
    }

    /// Each name with its count, which is above zero, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, usize)> {
        self.0.iter().map(|(name, &count)| (name.as_str(), count))
    }

    /// Whether nothing was counted.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = self.iter().map(|(name, count)| format!("{count} {}", name.escape_debug()));
        f.write_str(&items.collect::<Vec<_>>().join(", "))
    }
}
