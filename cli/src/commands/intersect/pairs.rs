//! `--pairs`: each row once for every two of its features, with the attributes of both.

use crate::records::{Inheritance, Shared, key, key_column};
use crate::write::{Cell, Column, Feature};
use anyhow::Result;
use toleft::{Aabb, Cancelled, CurveId, IntersectionPoint, Kind, Search};
use toleft_io::Dataset;

/// The names of the columns that an attribute must not take.
const TAKEN: [&str; 8] = ["kind", "x", "y", "x2", "y2", "gap", "a", "b"];

pub struct Pairs<'a> {
    /// The files of `a` and of `b`, which may be the same.
    sides: [&'a Dataset; 2],
    is_one_file: bool,
    pub inheritance: Inheritance<'a>,
}

impl<'a> Pairs<'a> {
    pub fn of(files: &'a [Dataset]) -> Self {
        let sides = [&files[0], &files[files.len() - 1]];
        let inheritance =
            Inheritance::new(sides, &TAKEN, Shared::First, std::iter::empty::<&[_]>());
        Self { sides, is_one_file: files.len() == 1, inheritance }
    }

    pub fn columns(&self) -> impl Iterator<Item = Column> {
        let keys = [key_column("a", self.sides[0]), key_column("b", self.sides[1])];
        keys.into_iter().chain(self.inheritance.columns())
    }

    /// One for each column.
    pub fn cells(&self, pair: [Feature; 2]) -> impl Iterator<Item = Cell<'a>> {
        let sides = [0, 1].map(|file| Feature { file, index: pair[file].index });
        let keys = sides.map(|Feature { file, index }| key(self.sides[file], index));
        keys.into_iter().chain(self.inheritance.cells(&sides))
    }

    /// The pairs among the features of a row. A feature that meets only itself is both of a pair.
    pub fn among(&self, curves: impl Iterator<Item = CurveId>) -> Vec<[Feature; 2]> {
        let features: &[_] = &Vec::from_iter(curves.map(Feature::from));
        if let [only] = *features {
            return vec![[only; 2]];
        }
        let with_later =
            |(place, &a): (usize, &Feature)| features[place + 1..].iter().map(move |&b| [a, b]);
        let pairs = features.iter().enumerate().flat_map(with_later);
        pairs.filter(|[a, b]| self.is_one_file || a.file != b.file).collect()
    }

    /// The kind that a point would have if there were no other features than these two. `None` if
    /// they only run through it together.
    pub fn kind_at(&self, row: &IntersectionPoint<'_>, pair: [Feature; 2]) -> Result<Option<Kind>> {
        if row.curves().len() <= 2 {
            return Ok(Some(row.kind()));
        }
        let curves = [0, 1].map(|side| self.sides[side].curves()[pair[side].index].clone());
        let search = if self.is_one_file {
            Search::within(&curves)
        } else {
            Search::between(&curves[..1], &curves[1..])
        };
        Ok(kind_in(search, row)?)
    }
}

/// The kind that a point has in a search of fewer curves. `None` if it is no point of that one.
pub fn kind_in(search: Search<'_>, row: &IntersectionPoint<'_>) -> Result<Option<Kind>, Cancelled> {
    // A point beyond the range of floats has no box.
    let window = Aabb::new(row.point(), row.point());
    let (found, exact) = (window.into_iter().fold(search, Search::window).run()?, row.exact());
    Ok(found.points().find(|own| own.exact() == exact).map(|own| own.kind()))
}
