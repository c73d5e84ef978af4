//! The repair of a coverage: each overlap and each small gap goes to one feature.

use super::cutting::trace_lines;
use super::features::Features;
use super::rows::{Label, Rows};
use crate::arrangement::{Arrangement, HalfEdge, HalfEdgeId};
use crate::region::{Patches, Precision, Reading, RegionError};
use crate::util::lists::Lists;
use std::collections::BTreeMap;

impl Features<'_> {
    /// Each feature, mended so that no two overlap and no gap has an area below `max_gap`. With zero,
    /// every gap stays. Lines and points are kept, and share a vertex with each border that they meet.
    ///
    /// An overlap goes to that one of its features which has the longest border with it, and a gap
    /// to the neighbour that has. Lengths are compared as they are computed in floats, and a tie
    /// goes to the first feature. One that lies wholly inside another gives no row.
    ///
    /// Rounded arcs that were tangent may cross by a hair. [Flatten](Self::flatten) them if the result
    /// must pass an exact check.
    pub fn repair_coverage(self, max_gap: f64) -> Result<Rows, RegionError> {
        let (precision, runner) = (self.precision, self.controls.runner.clone());
        let Rows { rows, mending, invalid } = self.settle(max_gap)?;
        if max_gap <= 0.0 || (mending.places() == 0 && precision == Precision::default()) {
            return Ok(Rows { rows, mending, invalid });
        }
        // Snapping or flattening can pinch off an inlet, which is then a gap. The rows are noded by
        // now, so settling them again moves nothing.
        let (labels, moved): (Vec<_>, Vec<_>) =
            rows.into_iter().map(|row| (row.label, row.geometry)).unzip();
        let again = Features::new(&moved).threads(runner.threads).cancel_with(&runner.cancel);
        let mut rows = again.settle(max_gap)?.rows;
        rows.iter_mut().for_each(|row| row.label = labels[row.label.sources[0]].clone());
        Ok(Rows { rows, mending, invalid })
    }

    fn settle(self, max_gap: f64) -> Result<Rows, RegionError> {
        let count = self.features.len();
        let input = self.read_first(Reading::Whole, |index| index)?;
        self.run(input, |labelled, tracer| {
            let patches = Patches::of(labelled);
            let mut owners = Owners::new(&labelled.arrangement, &patches);
            owners.settle_overlaps();
            owners.settle_gaps(max_gap);
            let owned = |&face| Some((owners.by_patch[patches.left_of(face)]?, face));
            let faces = Lists::grouped(count, patches.tour.iter().filter_map(owned));
            let row = |(feature, faces)| {
                let first = tracer.add_area(faces).start;
                trace_lines(labelled, tracer, feature);
                (Label::of(feature), first..tracer.len())
            };
            faces.iter().enumerate().map(row).collect()
        })
    }
}

/// The feature that each patch has been given to.
struct Owners<'a> {
    arrangement: &'a Arrangement,
    patches: &'a Patches<'a>,
    by_patch: Vec<Option<u32>>,
}

impl<'a> Owners<'a> {
    /// Each feature starts with what it alone covers.
    fn new(arrangement: &'a Arrangement, patches: &'a Patches<'a>) -> Self {
        let mut by_patch = vec![None; arrangement.face_count()];
        for patch in patches.iter().filter(|&patch| patches.depth(patch) == 1) {
            by_patch[patch] = patches.first(patch);
        }
        Self { arrangement, patches, by_patch }
    }

    /// Features grow into their overlaps in rounds, so that each stays connected, and the order of
    /// the patches within a round does not matter.
    fn settle_overlaps(&mut self) {
        let patches = self.patches;
        let mut overlaps: Vec<_> =
            patches.iter().filter(|&patch| patches.depth(patch) > 1).collect();
        // A feature starts afresh where it has the fewest rivals, so one that is nested cannot start.
        overlaps.sort_by_key(|&patch| patches.depth(patch));
        let (mut due, mut unreached) = (overlaps.clone(), overlaps.into_iter());
        // The owner of the patch on the left of a half-edge covers that on its right too, or ends there.
        let reaches_across = |half, owner| patches.ending_at(half).binary_search(&owner).is_err();
        loop {
            let claim = |&patch: &usize| Some((patch, self.longest_border(patch, reaches_across)?));
            let mut claims: Vec<_> = due.iter().filter_map(claim).collect();
            if claims.is_empty() {
                // No feature has land of its own beside what is left, as with two equal polygons.
                let Some(patch) = unreached.find(|&patch| self.by_patch[patch].is_none()) else {
                    return;
                };
                claims.extend(patches.first(patch).map(|feature| (patch, feature)));
            }
            claims.iter().for_each(|&(patch, feature)| self.by_patch[patch] = Some(feature));
            due.clear();
            for (patch, owner) in claims {
                let reached =
                    patches.border(patch).filter(|&(half, _)| reaches_across(half, owner));
                due.extend(reached.map(|(_, other)| other));
            }
            due.retain(|&patch| self.by_patch[patch].is_none());
            due.sort_unstable();
            due.dedup();
        }
    }

    /// No gap borders on another, so their order does not matter.
    fn settle_gaps(&mut self, max_gap: f64) {
        for (gap, _) in self.patches.gaps(Some(max_gap)) {
            self.by_patch[gap] = self.longest_border(gap, |_, _| true);
        }
    }

    /// Of the owners of the neighbouring patches, the one with the longest border. Only those
    /// half-edges of theirs count that `admits` picks.
    fn longest_border(
        &self,
        patch: usize,
        admits: impl Fn(HalfEdgeId, u32) -> bool,
    ) -> Option<u32> {
        let mut lengths = BTreeMap::<u32, f64>::new();
        for (id, other) in self.patches.border(patch) {
            if let Some(owner) = self.by_patch[other].filter(|&owner| admits(id.twin(), owner)) {
                let legs = HalfEdge { arrangement: self.arrangement, id }.legs();
                *lengths.entry(owner).or_default() += legs.map(|leg| leg.0.length()).sum::<f64>();
            }
        }
        lengths.into_iter().min_by(|a, b| b.1.total_cmp(&a.1)).map(|(owner, _)| owner)
    }
}
