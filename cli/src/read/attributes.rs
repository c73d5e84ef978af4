//! The attributes of all features, kept on request.

use crate::write::Cell;
use std::collections::HashMap;

#[derive(Default)]
pub struct Attributes {
    /// In the order in which the file first gives them.
    pub names: Vec<String>,
    places: HashMap<String, usize>,
    /// By feature: each value that is not null, after the place of its name.
    values: Vec<Vec<(usize, Cell<'static>)>>,
}

impl Attributes {
    /// A name that a feature gives twice, as a table may, is two attributes.
    pub(super) fn set<N: AsRef<str>>(
        &mut self,
        feature: usize,
        values: impl IntoIterator<Item = (N, Cell<'static>)>,
    ) {
        let (mut row, mut repeats) = (Vec::new(), HashMap::new());
        for (name, value) in values {
            let first = self.place(name.as_ref());
            let count = repeats.entry(first).and_modify(|count| *count += 1).or_insert(1);
            let place = match count {
                1 => first,
                _ => self.place(&format!("{}_{count}", name.as_ref())),
            };
            row.extend((value != Cell::Null).then_some((place, value)));
        }
        self.values.resize_with(feature, Vec::new);
        self.values.push(row);
    }

    fn place(&mut self, name: &str) -> usize {
        self.places.get(name).copied().unwrap_or_else(|| {
            self.places.insert(name.into(), self.names.len());
            self.names.push(name.into());
            self.names.len() - 1
        })
    }

    /// Each value that is not null, after the place of its name.
    pub fn of(&self, feature: usize) -> &[(usize, Cell<'static>)] {
        self.values.get(feature).map_or(&[], Vec::as_slice)
    }
}
