//! An arrangement with its faces, and the walk through them.

use super::faces::Faces;
use super::graph::Graph;
use super::ids::{FaceId, HalfEdgeId, UNBOUNDED, VertexId};
use crate::pieces::{PieceTree, Pieces};
use crate::search::{Cancelled, Controls};
use std::sync::OnceLock;

/// The vertices, edges and faces that some curves make. Nothing in it is rounded, and it is the
/// same on any strategy and thread count. See [the module](super) for the terms.
#[derive(Debug)]
pub struct Arrangement {
    pub(crate) graph: Graph,
    pub(super) faces: Faces,
    /// It is built for the first point that is located.
    pub(super) tree: OnceLock<PieceTree>,
}

/// A move of a [tour](Arrangement::tour), into the face on the left of a half-edge from that on its right.
#[derive(Clone, Copy)]
pub(crate) enum Move {
    /// The face is visited for the first time.
    Enter(HalfEdgeId),
    Return(HalfEdgeId),
}

impl Arrangement {
    /// Every piece must be bounded.
    pub(crate) fn of_pieces(
        pieces: Pieces,
        controls: &mut Controls<'_>,
    ) -> Result<Self, Cancelled> {
        let graph = Graph::of(pieces, controls)?;
        let faces = Faces::of(&graph, &controls.runner)?;
        Ok(Self { graph, faces, tree: OnceLock::new() })
    }

    pub(crate) fn face_count(&self) -> usize {
        self.faces.cycles.len()
    }

    #[inline]
    pub(crate) fn left_of(&self, half: HalfEdgeId) -> FaceId {
        self.faces.left[half.index()]
    }

    /// The half-edges that have a face on their left, those of its holes included.
    #[inline]
    pub(crate) fn boundary(&self, face: FaceId) -> impl Iterator<Item = HalfEdgeId> {
        let cycles = self.faces.cycles[face as usize].iter();
        cycles.flat_map(|&[start, end]| &self.faces.sides[start as usize..end as usize]).copied()
    }

    /// The faces that touch a vertex. One may come more than once.
    pub(crate) fn faces_around(&self, vertex: VertexId) -> impl Iterator<Item = FaceId> {
        let isolated = &self.faces.isolated;
        let holder = isolated.binary_search_by_key(&vertex, |&(vertex, _)| vertex).ok();
        let beside = self.graph.leaving(vertex).map(|half| self.left_of(half));
        beside.chain(holder.map(|index| isolated[index].1))
    }

    /// Walks from the unbounded face to every other and back, across one edge at a time, depth first.
    /// So whatever is known of a face can be updated by what each edge changes, and is never stored.
    pub(crate) fn tour(&self) -> impl Iterator<Item = Move> {
        let (mut is_due, mut moves) = (vec![false; self.face_count()], Vec::with_capacity(32));
        let mut look_around = move |face: FaceId, moves: &mut Vec<Move>| {
            is_due[face as usize] = true;
            self.boundary(face).map(HalfEdgeId::twin).for_each(|across| {
                if !std::mem::replace(&mut is_due[self.left_of(across) as usize], true) {
                    moves.push(Move::Enter(across));
                }
            });
        };
        look_around(UNBOUNDED, &mut moves);
        std::iter::from_fn(move || {
            let next = moves.pop()?;
            if let Move::Enter(half) = next {
                moves.push(Move::Return(half.twin()));
                look_around(self.left_of(half), &mut moves);
            }
            Some(next)
        })
    }
}
