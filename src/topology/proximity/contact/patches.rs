//! The parts of all cells, and which of them are connected.

use super::cell::{self, Meeting, Part};
use crate::index::answer_all;
use crate::planar::Tolerance;
use crate::search::{self, Cancelled, Place, Runner, Survey, UnionFind};
use crate::topology::proximity::subdivision::Strands;
use crate::topology::proximity::subdivision::shape::Strand;
use std::collections::BTreeMap;

/// A part of the cell of two links.
pub(in crate::topology) struct Patch {
    /// In a connected set, the first links of all patches are along one curve, or one pass of it.
    pub links: [usize; 2],
    pub part: Part,
    /// The links that are near from tip to tip, through this patch and its neighbours.
    pub lapped: [Option<usize>; 2],
    /// The first patch of its connected set.
    pub set: u32,
}

impl Patch {
    /// The side and the tip of each vertex that it holds.
    pub fn tips(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let tips = self.part.tips;
        [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().filter(move |&(side, end)| tips[side][end])
    }

    fn swap_sides(&mut self) {
        self.links.reverse();
        self.part.tips.reverse();
        self.part.turns.iter_mut().for_each(|(side, _)| *side = 1 - *side);
    }
}

impl Strands {
    /// Sorted by set.
    pub(in crate::topology) fn patches(
        &self,
        survey: &Survey,
        tolerance: Tolerance,
        runner: &Runner,
    ) -> Result<Vec<Patch>, Cancelled> {
        let meetings = self.meetings(survey);
        let from_link = |&first: &usize| {
            let met = meetings.range([first, 0]..[first + 1, 0]).map(|(&[_, second], _)| second);
            let (link, mut others): (_, Vec<_>) = (&self.links[first], met.collect());
            if runner.check().is_ok() {
                self.tree.search(link.strand.hull(), tolerance.distance(), |second| {
                    others.push(second);
                    tolerance.distance()
                });
            }
            others.retain(|&second| {
                first <= second && survey.are_opposed(link.leg, self.links[second].leg)
            });
            others.sort_unstable();
            others.dedup();
            let parts = |second: usize| {
                let links = [first, second];
                let parts = if first == second {
                    vec![Part { tips: [[true; 2]; 2], ..Part::default() }]
                } else {
                    let strands = links.map(|link| &self.links[link].strand);
                    cell::parts(strands, meetings.get(&links).map_or(&[], Vec::as_slice), tolerance)
                };
                parts.into_iter().map(move |part| Patch { links, part, lapped: [None; 2], set: 0 })
            };
            others.into_iter().flat_map(parts).collect::<Vec<_>>()
        };
        let all: Vec<_> = (0..self.links.len()).collect();
        let mut patches: Vec<_> =
            runner.install(|| answer_all(&all, from_link)).into_iter().flatten().collect();
        runner.check()?;
        self.join(&mut patches);
        patches.sort_by_key(|patch| patch.set);
        Ok(patches)
    }

    /// The exact meetings, by cell. Those at a vertex of both matter only if they cross.
    fn meetings(&self, survey: &Survey) -> BTreeMap<[usize; 2], Vec<Meeting>> {
        let mut by_cell: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for meeting in survey.meetings() {
            let (point, passes) = (meeting.point(), meeting.ranked_passes());
            let mut links = vec![None; passes.len()];
            let mut link =
                |i: usize| *links[i].get_or_insert_with(|| self.link_at(passes[i].leg, &meeting));
            for (i, j) in (0..passes.len()).flat_map(|i| (0..i).map(move |j| (i, j))) {
                let crosses = passes[i].crosses(&passes[j]);
                if crosses || passes[i].place == Place::Inside || passes[j].place == Place::Inside {
                    let [a, b] = [link(i), link(j)];
                    by_cell
                        .entry([a.min(b), a.max(b)])
                        .or_default()
                        .push(Meeting { point, crosses });
                }
            }
        }
        by_cell
    }

    /// The first link of a leg that holds a point of it.
    fn link_at(&self, leg: usize, meeting: &search::Meeting<'_>) -> usize {
        let links = self.links_of_leg(leg);
        let holds = |&link: &usize| matches!(&self.links[link].strand, Strand::Bow(bow) if bow.holds(meeting.point(), || meeting.exact()));
        (links.start..links.end - 1).find(holds).unwrap_or(links.end - 1)
    }

    /// Patches are joined where they hold one vertex against one link.
    fn join(&self, patches: &mut [Patch]) {
        // A node of a forest is one side of a patch.
        let mut doors = Vec::new();
        for (place, patch) in (0..).zip(&*patches) {
            let door = |(side, end): (usize, usize)| {
                let vertex = self.links[patch.links[side]].vertices[end];
                ((vertex, patch.links[1 - side]), 2 * place + 1 - side as u32)
            };
            doors.extend(patch.tips().map(door));
        }
        doors.sort_unstable();
        let [mut along_curve, mut along_link] = [(); 2].map(|()| UnionFind::new(2 * patches.len()));
        for pair in doors.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let (ours, theirs) = (pair[0].1, pair[1].1);
            along_link.unite(ours, theirs);
            along_curve.unite(ours, theirs);
            along_curve.unite(ours ^ 1, theirs ^ 1);
        }
        let mut reached = vec![[false; 2]; 2 * patches.len()];
        for (place, patch) in (0..).zip(&*patches) {
            for (side, end) in patch.tips() {
                reached[along_link.root(2 * place + side as u32) as usize][end] = true;
            }
        }
        for ((place, patch), reached) in (0..).zip(patches).zip(reached.as_chunks::<2>().0) {
            patch.lapped =
                [0, 1].map(|side| (reached[side] == [true; 2]).then_some(patch.links[side]));
            let root = along_curve.root(2 * place);
            patch.set = root / 2;
            if root % 2 == 1 {
                patch.swap_sides();
            }
        }
    }
}
