//! `--pairs`: each row once for every two of its features, with the attributes of both.

use super::pairing::Pairing;
use crate::records::{Inheritance, Keys, Shared};
use crate::write::{Cell, Column, Feature};
use toleft::{Aabb, Curve};
use toleft_io::Dataset;

/// The names of the columns that an attribute must not take.
const TAKEN: [&str; 8] = ["kind", "x", "y", "x2", "y2", "gap", "a", "b"];

pub struct Pairs<'a> {
    pub pairing: Pairing<'a, Curve, Curve>,
    keys: [Keys<'a>; 2],
    pub inheritance: Inheritance<'a>,
}

impl<'a> Pairs<'a> {
    pub fn of(files: &'a [Dataset], window: Option<Aabb>) -> Self {
        let sides = [&files[0], &files[files.len() - 1]];
        let inheritance =
            Inheritance::new(sides, &TAKEN, Shared::First, std::iter::empty::<&[_]>());
        let pairing = Pairing::new(files[0].curves(), files.get(1).map(Dataset::curves), window);
        Self { pairing, keys: sides.map(Keys::of), inheritance }
    }

    pub fn columns(&self) -> impl Iterator<Item = Column> {
        let keys = [self.keys[0].column("a"), self.keys[1].column("b")];
        keys.into_iter().chain(self.inheritance.columns())
    }

    /// One for each column.
    pub fn cells(&self, pair: [Feature; 2]) -> impl Iterator<Item = Cell<'a>> {
        let sides = [0, 1].map(|file| Feature { file, index: pair[file].index });
        let keys = sides.map(|Feature { file, index }| self.keys[file].cell(index));
        keys.into_iter().chain(self.inheritance.cells(&sides))
    }
}
