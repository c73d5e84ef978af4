//! The columns `a` and `b`, by which rows can be joined back to the features of a file.

use crate::write::{Cell, Column, Holds, Labels};
use toleft_io::Dataset;

/// The numbers of a file's features, or their labels if it has the field that `--id` names.
#[derive(Clone, Copy)]
pub struct Keys<'a>(Option<Labels<'a>>);

impl<'a> Keys<'a> {
    pub fn of(file: &'a Dataset) -> Self {
        Self(file.label_field().map(|_| Labels::of(std::slice::from_ref(file))))
    }

    pub fn column(self, name: &str) -> Column {
        Column::new(name, if self.0.is_some() { Holds::Text } else { Holds::Integer })
    }

    pub fn cell(self, feature: usize) -> Cell<'static> {
        self.0.map_or(Cell::Integer(feature as i64), |labels| labels.name(feature.into()).into())
    }
}
