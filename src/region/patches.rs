//! A layer of areas as a coverage: its faces, grouped by the operands that cover them.
//!
//! Where n operands nest, their faces have n²/2 operands in all. So a face lists only a few, and the
//! rest is known by what changes across each edge.

use super::label::Labelled;
use super::set::Region;
use super::trace::Tracer;
use crate::arrangement::{Arrangement, FaceId, HalfEdgeId, Move, UNBOUNDED};
use crate::util::lists::Lists;
use crate::util::union_find::UnionFind;
use std::collections::BTreeSet;

/// A face lists this many of its operands at most. One that has more is *crowded*.
const MOST_LISTED: usize = 16;

/// A *patch* is a largest connected set of faces that the same operands cover. A line or a spike
/// parts faces, but no patch. A patch has the number of its lowest face.
pub(crate) struct Patches<'a> {
    arrangement: &'a Arrangement,
    /// As [`Labelled::borders`].
    borders: Lists<u32>,
    /// By face, how many operands cover it.
    depths: Vec<usize>,
    /// By face, the lowest of those operands, ascending.
    listed: Lists<u32>,
    of_face: Vec<FaceId>,
    /// By patch, its bounded faces as [`Labelled::visit_faces`] gives them.
    faces: Lists<HalfEdgeId>,
    /// All bounded faces, in the same way.
    pub tour: Vec<HalfEdgeId>,
}

impl<'a> Patches<'a> {
    pub fn of(labelled: &'a Labelled) -> Self {
        let (arrangement, borders) = (&labelled.arrangement, labelled.borders());
        let (mut tour, mut listed) = (Vec::new(), Vec::new());
        let (mut cover, mut depths) = (BTreeSet::new(), vec![0; arrangement.face_count()]);
        for step in arrangement.tour() {
            let (Move::Enter(half) | Move::Return(half)) = step;
            borders[half.twin().index()].iter().for_each(|operand| _ = cover.remove(operand));
            cover.extend(borders[half.index()].iter().copied());
            if let Move::Enter(_) = step {
                let face = arrangement.left_of(half);
                tour.push(half);
                depths[face as usize] = cover.len();
                listed.extend(cover.iter().take(MOST_LISTED).map(|&operand| (face, operand)));
            }
        }
        let listed = Lists::grouped(depths.len(), listed.iter().copied());
        let (of_face, faces) = connect(arrangement, &tour, |side| borders[side.index()].is_empty());
        Self { arrangement, borders, depths, listed, of_face, faces, tour }
    }

    /// The bounded patches, ascending.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let is_patch = |&face: &usize| self.of_face[face] as usize == face;
        (UNBOUNDED as usize + 1..self.of_face.len()).filter(is_patch)
    }

    /// How many operands cover a patch.
    pub fn depth(&self, patch: usize) -> usize {
        self.depths[patch]
    }

    /// The lowest operand that covers a patch.
    pub fn first(&self, patch: usize) -> Option<u32> {
        self.listed[patch].first().copied()
    }

    /// The operands that cover a patch, ascending, unless it is crowded.
    pub fn cover(&self, patch: usize) -> Option<&[u32]> {
        (self.depths[patch] <= MOST_LISTED).then(|| &self.listed[patch])
    }

    /// The operands that cover the patch on the left of a half-edge but not that on its right, ascending.
    pub fn ending_at(&self, half: HalfEdgeId) -> &[u32] {
        &self.borders[half.index()]
    }

    pub fn left_of(&self, half: HalfEdgeId) -> usize {
        self.of_face[self.arrangement.left_of(half) as usize] as usize
    }

    /// The half-edges that have a patch on their left, each with the other patch on its right.
    pub fn border(&self, patch: usize) -> impl Iterator<Item = (HalfEdgeId, usize)> {
        let arrangement = self.arrangement;
        let faces = self.faces[patch].iter().map(|&face| arrangement.left_of(face));
        let sides = faces.flat_map(|face| arrangement.boundary(face));
        sides
            .map(|half| (half, self.left_of(half.twin())))
            .filter(move |&(_, other)| other != patch)
    }

    /// The bounded patches that nothing covers, and whose [area](Region::area) is below `limit`.
    pub fn gaps(&self, limit: Option<f64>) -> impl Iterator<Item = (usize, Region)> {
        let mut tracer = Tracer::new(self.arrangement);
        let gaps = self.iter().filter(|&patch| self.depth(patch) == 0).map(move |patch| {
            let contours = tracer.add_area(&self.faces[patch]);
            (patch, Region::bounded_by(tracer.outline(contours)))
        });
        gaps.filter(move |(_, region)| limit.is_none_or(|limit| region.area() < limit))
    }

    /// For each largest connected set of crowded faces: the operands that cover any of it, ascending,
    /// and its faces.
    pub fn crowds(&self) -> Vec<(Vec<u32>, Vec<HalfEdgeId>)> {
        let arrangement = self.arrangement;
        let is_crowded = |half| self.cover(self.left_of(half)).is_none();
        let crowded: Vec<_> = self.tour.iter().copied().filter(|&face| is_crowded(face)).collect();
        let crowd = |faces: &[HalfEdgeId]| {
            // An operand of the crowd covers the face from which the tour enters, or has a border
            // within the crowd or around it.
            let outside = faces.first()?.twin();
            let mut operands = self.cover(self.left_of(outside))?.to_vec();
            operands.retain(|operand| !self.ending_at(outside).contains(operand));
            let sides =
                faces.iter().flat_map(|&face| arrangement.boundary(arrangement.left_of(face)));
            operands.extend(sides.flat_map(|half| self.ending_at(half)));
            operands.sort_unstable();
            operands.dedup();
            Some((operands, faces.to_vec()))
        };
        connect(arrangement, &crowded, is_crowded).1.iter().filter_map(crowd).collect()
    }
}

/// Joins faces across each edge that `is_open` says so of from both sides. Gives the lowest face of
/// each face's set; and by that lowest face, those of `tour` that are in the set.
fn connect(
    arrangement: &Arrangement,
    tour: &[HalfEdgeId],
    is_open: impl Fn(HalfEdgeId) -> bool,
) -> (Vec<FaceId>, Lists<HalfEdgeId>) {
    let count = arrangement.face_count();
    let mut sets = UnionFind::new(count);
    for half in (0..arrangement.graph.edge_count()).map(|edge| HalfEdgeId::at(2 * edge)) {
        if is_open(half) && is_open(half.twin()) {
            sets.unite(arrangement.left_of(half), arrangement.left_of(half.twin()));
        }
    }
    let lowest: Vec<_> = (0..count as FaceId).map(|face| sets.root(face)).collect();
    let numbered = tour.iter().map(|&face| (lowest[arrangement.left_of(face) as usize], face));
    let faces = Lists::grouped(count, numbered);
    (lowest, faces)
}
