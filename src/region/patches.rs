//! A layer of areas as a coverage: its faces, grouped by the features that cover them.

use super::label::Labelled;
use super::set::Region;
use super::trace::Tracer;
use crate::arrangement::{FaceId, HalfEdgeId, UNBOUNDED};
use crate::util::lists::Lists;
use crate::util::union_find::UnionFind;

/// A *patch* is a largest connected set of faces that the same operands cover. A line or a spike
/// parts faces, but no patch. A patch has the number of its lowest face.
pub(crate) struct Patches<'a> {
    labelled: &'a Labelled,
    /// By face, the operands that cover it, ascending.
    covers: Lists<u32>,
    of_face: Vec<FaceId>,
    /// By patch, its bounded faces as [`Labelled::visit_faces`] gives them.
    faces: Lists<HalfEdgeId>,
    /// All bounded faces, in the same way.
    pub tour: Vec<HalfEdgeId>,
}

impl<'a> Patches<'a> {
    pub fn of(labelled: &'a Labelled) -> Self {
        let (arrangement, count) = (&labelled.arrangement, labelled.arrangement.face_count());
        let (mut tour, mut covering) = (Vec::new(), Vec::new());
        labelled.visit_faces(|face, operands| {
            tour.push(face);
            covering.extend(operands.iter().map(|&operand| (arrangement.left_of(face), operand)));
        });
        let mut covers = Lists::grouped(count, covering.iter().copied());
        (0..count).for_each(|face| covers[face].sort_unstable());

        let mut sets = UnionFind::new(count);
        for half in (0..arrangement.graph.edge_count()).map(|edge| HalfEdgeId::at(2 * edge)) {
            let [left, right] = [half, half.twin()].map(|side| arrangement.left_of(side));
            if covers[left as usize] == covers[right as usize] {
                sets.unite(left, right);
            }
        }
        let of_face: Vec<_> = (0..count as FaceId).map(|face| sets.root(face)).collect();
        let numbered = tour.iter().map(|&face| (of_face[arrangement.left_of(face) as usize], face));
        let faces = Lists::grouped(count, numbered);
        Self { labelled, covers, of_face, faces, tour }
    }

    /// The bounded patches, ascending.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let is_patch = |&face: &usize| self.of_face[face] as usize == face;
        (UNBOUNDED as usize + 1..self.of_face.len()).filter(is_patch)
    }

    /// The operands that cover a patch, ascending.
    pub fn cover(&self, patch: usize) -> &[u32] {
        &self.covers[patch]
    }

    pub fn left_of(&self, half: HalfEdgeId) -> usize {
        self.of_face[self.labelled.arrangement.left_of(half) as usize] as usize
    }

    /// The half-edges that have a patch on their left, each with the other patch on its right.
    pub fn border(&self, patch: usize) -> impl Iterator<Item = (HalfEdgeId, usize)> {
        let arrangement = &self.labelled.arrangement;
        let faces = self.faces[patch].iter().map(|&face| arrangement.left_of(face));
        let sides = faces.flat_map(|face| arrangement.boundary(face));
        sides
            .map(|half| (half, self.left_of(half.twin())))
            .filter(move |&(_, other)| other != patch)
    }

    /// The bounded patches that nothing covers, and whose [area](Region::area) is below `limit`.
    pub fn gaps(&self, limit: Option<f64>) -> impl Iterator<Item = (usize, Region)> {
        let mut tracer = Tracer::new(&self.labelled.arrangement);
        let gaps = self.iter().filter(|&patch| self.cover(patch).is_empty()).map(move |patch| {
            let contours = tracer.add_area(&self.faces[patch]);
            (patch, Region::bounded_by(tracer.outline(contours)))
        });
        gaps.filter(move |(_, region)| limit.is_none_or(|limit| region.area() < limit))
    }
}
