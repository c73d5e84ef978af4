//! `--pairs`: each row once for every two of its features, with the attributes of both.

use super::self_meetings::SelfMeetings;
use crate::records::{Inheritance, Keys, Shared};
use crate::write::{Cell, Column, Feature};
use anyhow::Result;
use std::cell::OnceCell;
use toleft::{Aabb, Cancelled, CurveId, IntersectionPoint, Kind, Overlap, Search};
use toleft_io::Dataset;

/// The names of the columns that an attribute must not take.
const TAKEN: [&str; 8] = ["kind", "x", "y", "x2", "y2", "gap", "a", "b"];

pub struct Pairs<'a> {
    /// The files of `a` and of `b`, which may be the same.
    sides: [&'a Dataset; 2],
    keys: [Keys<'a>; 2],
    is_one_file: bool,
    window: Option<Aabb>,
    /// With one file, where each feature meets itself. A row lists a feature once, so it cannot tell.
    self_meetings: Vec<OnceCell<SelfMeetings>>,
    pub inheritance: Inheritance<'a>,
}

impl<'a> Pairs<'a> {
    pub fn of(files: &'a [Dataset], window: Option<Aabb>) -> Self {
        let (sides, is_one_file) = ([&files[0], &files[files.len() - 1]], files.len() == 1);
        let inheritance =
            Inheritance::new(sides, &TAKEN, Shared::First, std::iter::empty::<&[_]>());
        let self_meetings =
            sides[0].curves().iter().filter(|_| is_one_file).map(|_| OnceCell::new());
        let (keys, self_meetings) = (sides.map(Keys::of), self_meetings.collect());
        Self { sides, keys, is_one_file, window, self_meetings, inheritance }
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

    /// The pairs among the features of a row. A feature is both of a pair if it is the only one, or
    /// if `meets_itself` holds of it.
    pub fn among(
        &self,
        curves: impl Iterator<Item = CurveId>,
        meets_itself: impl Fn(Feature) -> bool,
    ) -> Vec<[Feature; 2]> {
        let (features, mut pairs) = (Vec::from_iter(curves.map(Feature::from)), Vec::new());
        for (place, &a) in features.iter().enumerate() {
            if self.is_one_file && (features.len() == 1 || meets_itself(a)) {
                pairs.push([a, a]);
            }
            let later = features[place + 1..].iter().map(|&b| [a, b]);
            pairs.extend(later.filter(|[a, b]| self.is_one_file || a.file != b.file));
        }
        pairs
    }

    /// The pairs that meet at a point, each with the kind that its own meeting has.
    pub fn at(&self, row: &IntersectionPoint<'_>) -> Result<Vec<([Feature; 2], Kind)>> {
        let pairs =
            self.among(row.curves(), |feature| self.self_meetings(feature).kind_at(row).is_some());
        if let ([pair], ..=2) = (&pairs[..], row.curves().len()) {
            return Ok(vec![(*pair, row.kind())]);
        }
        let mut found = Vec::new();
        for pair @ [a, b] in pairs {
            let curve =
                |side: usize| std::slice::from_ref(&self.sides[side].curves()[pair[side].index]);
            // Two features that only run through the point together do not meet there.
            let kind = if a == b {
                self.self_meetings(a).kind_at(row)
            } else {
                kind_in(Search::between(curve(0), curve(1)), row)?
            };
            found.extend(kind.map(|kind| (pair, kind)));
        }
        Ok(found)
    }

    /// The pairs that share a stretch.
    pub fn along(&self, row: &Overlap<'_>) -> Vec<[Feature; 2]> {
        self.among(row.curves(), |feature| self.self_meetings(feature).covers_twice(row))
    }

    fn self_meetings(&self, feature: Feature) -> &SelfMeetings {
        let curve = &self.sides[0].curves()[feature.index];
        self.self_meetings[feature.index].get_or_init(|| SelfMeetings::of(curve, self.window))
    }
}

/// The kind that a point has in a search of fewer curves. `None` if it is no point of that one.
pub fn kind_in(search: Search<'_>, row: &IntersectionPoint<'_>) -> Result<Option<Kind>, Cancelled> {
    // A point beyond the range of floats has no box.
    let window = Aabb::new(row.point(), row.point());
    let (found, exact) = (window.into_iter().fold(search, Search::window).run()?, row.exact());
    Ok(found.points().find(|own| own.exact() == exact).map(|own| own.kind()))
}
