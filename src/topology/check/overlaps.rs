//! Exact overlaps, put together into the stretches that a person would name.

use crate::planar::ExactPoint;
use crate::point::Point;
use crate::search::{LegOverlap, Survey, UnionFind};
use std::collections::BTreeMap;

/// An arc of a finding is drawn with this many chords for a whole turn.
const STEPS_PER_TURN: u32 = 64;

/// One or more overlaps of the same curves that continue one another.
pub(super) struct OverlapRun<'a>(Vec<LegOverlap<'a>>);

impl OverlapRun<'_> {
    pub fn point(&self) -> Point {
        self.0[0].point()
    }

    pub fn curves(&self) -> Vec<usize> {
        self.0[0].curves()
    }

    /// Polylines to draw its bounded overlaps.
    pub fn polylines(&self) -> Vec<Vec<Point>> {
        self.0.iter().filter_map(|overlap| overlap.exact().flatten(STEPS_PER_TURN)).collect()
    }
}

pub(super) fn exact_ends(overlap: LegOverlap<'_>) -> impl Iterator<Item = ExactPoint> + use<> {
    let stretch = overlap.exact();
    [stretch.start().cloned(), stretch.end().cloned()].into_iter().flatten()
}

pub(super) fn joined_overlaps(survey: &Survey) -> Vec<OverlapRun<'_>> {
    let overlaps: Vec<_> = survey.overlaps().collect();
    let (mut sets, mut first_at) = (UnionFind::new(overlaps.len()), BTreeMap::new());
    for (index, &overlap) in (0..).zip(&overlaps) {
        for end in exact_ends(overlap) {
            sets.unite(index, *first_at.entry((overlap.curves(), end)).or_insert(index));
        }
    }
    let mut runs: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (index, overlap) in (0..).zip(overlaps) {
        runs.entry(sets.root(index)).or_default().push(overlap);
    }
    runs.into_values().map(OverlapRun).collect()
}
