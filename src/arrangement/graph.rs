//! The vertices and edges of an arrangement, and the geometry along them.

use super::chains::{Chains, Traversal};
use super::edges::Edges;
use super::ids::{Direction, HalfEdgeId, VertexId};
use super::portions::{Noded, end_as_drawn};
use crate::pieces::point::LazyPoint;
use crate::pieces::{Piece, PieceId, Pieces};
use crate::planar::{End, Subcurve};
use crate::point::Point;
use crate::search::{Cancelled, Controls};
use std::iter::successors;

/// An arrangement without its faces.
#[derive(Debug)]
pub(crate) struct Graph {
    pub pieces: Pieces,
    pub(super) chains: Chains,
    pub(super) noded: Noded,
    pub(super) edges: Edges,
}

/// A point from which a walk along edges follows a piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Departure {
    pub point: LazyPoint,
    pub piece: PieceId,
    /// Along the piece, which runs from left to right.
    pub direction: Direction,
}

impl Graph {
    /// Every piece must be bounded.
    pub(super) fn of(mut pieces: Pieces, controls: &mut Controls<'_>) -> Result<Self, Cancelled> {
        let chains = Chains::merge(&mut pieces);
        let noded = Noded::of(&pieces, &chains, controls)?;
        let edges = Edges::of(&pieces, &noded, &controls.runner)?;
        Ok(Self { pieces, chains, noded, edges })
    }

    /// Frees how the edges link up and which curves run along them. What is left serves only
    /// to count them, and to follow the geometry of half-edges that are known.
    pub fn into_geometry(self) -> Self {
        let Edges { origin, first_piece, .. } = self.edges;
        Self {
            pieces: self.pieces,
            chains: Chains::default(),
            noded: Noded { vertices: self.noded.vertices, ..Noded::default() },
            edges: Edges { origin, first_piece, ..Edges::default() },
        }
    }

    pub fn vertex_count(&self) -> usize {
        self.noded.vertices.len()
    }

    pub fn edge_count(&self) -> usize {
        self.edges.origin.len() / 2
    }

    #[inline]
    pub fn point(&self, vertex: VertexId) -> &LazyPoint {
        &self.noded.vertices[vertex as usize]
    }

    #[inline]
    pub fn origin(&self, half: HalfEdgeId) -> VertexId {
        self.edges.origin[half.index()]
    }

    #[inline]
    pub fn next(&self, half: HalfEdgeId) -> HalfEdgeId {
        self.edges.next[half.index()]
    }

    /// The half-edges around a face, from `first` to the one before it.
    #[inline]
    pub fn cycle(&self, first: HalfEdgeId) -> impl Iterator<Item = HalfEdgeId> + Clone {
        successors(Some(first), move |&half| Some(self.next(half)).filter(|&next| next != first))
    }

    /// The half-edges that start at a vertex, clockwise.
    pub fn leaving(&self, vertex: VertexId) -> impl Iterator<Item = HalfEdgeId> + Clone {
        let first = self.edges.leaving[vertex as usize];
        successors(first, move |half| {
            Some(self.next(half.twin())).filter(|&next| Some(next) != first)
        })
    }

    /// Each time that a curve runs along a half-edge: the curve, and which way it runs.
    #[inline]
    pub fn sources(&self, half: HalfEdgeId) -> impl Iterator<Item = (u32, Direction)> {
        self.edges.chains[half.edge()].iter().flat_map(move |&(chain, direction)| {
            let (way, traversals) =
                (direction.within(half.direction()), &self.chains.by_chain[chain as usize]);
            traversals.iter().map(move |each| (each.curve, each.direction.within(way)))
        })
    }

    /// The chains that a curve runs along, in the order drawn.
    pub fn traversals(&self, curve: usize) -> &[Traversal] {
        &self.chains.by_curve[curve]
    }

    /// The half-edges of a traversal, in order. There are none if its chain is a point.
    #[inline]
    pub fn half_edges(&self, traversal: &Traversal) -> impl Iterator<Item = HalfEdgeId> + use<'_> {
        let Traversal { chain, direction, .. } = *traversal;
        let along = &self.edges.along[self.noded.portions.range(chain as usize)];
        direction.order(along.iter()).map(move |half| half.facing(direction))
    }

    /// The vertex of a traversal whose chain is a point.
    pub fn lone_vertex(&self, traversal: &Traversal) -> Option<VertexId> {
        let chain = traversal.chain as usize;
        self.noded.portions[chain].is_empty().then(|| self.noded.starts[chain])
    }

    /// The piece on which a half-edge starts.
    #[inline]
    pub fn first_piece(&self, half: HalfEdgeId) -> PieceId {
        self.edges.first_piece[half.index()]
    }

    /// A half-edge's origin, and then each joint inside it at which a new leg begins.
    #[inline]
    pub fn departures(&self, half: HalfEdgeId) -> impl Iterator<Item = Departure> {
        let (ours, theirs, way) =
            (self.first_piece(half), self.first_piece(half.twin()), half.direction());
        let (first, last) = (ours.min(theirs), ours.max(theirs));
        let entrance = if way == Direction::Forward { End::Start } else { End::End };
        let mut previous = None;
        way.order(first..last + 1).filter_map(move |piece| {
            let point = match previous.replace(piece) {
                None => *self.point(self.origin(half)),
                Some(previous) if self.pieces.siblings(piece).contains(&previous) => return None,
                Some(_) => end_as_drawn(&self.pieces, piece, entrance),
            };
            let drawn = Direction::reversed_if(self.pieces[piece].has(Piece::REVERSED));
            Some(Departure { point, piece, direction: way.within(drawn) })
        })
    }

    /// The joints inside a half-edge whose pieces are plain, in order.
    #[inline]
    pub fn joints(&self, half: HalfEdgeId) -> impl Iterator<Item = Point> {
        let (ours, theirs) = (self.first_piece(half), self.first_piece(half.twin()));
        (0..ours.abs_diff(theirs)).map(move |step| {
            let piece = &self.pieces[if ours < theirs { ours + step + 1 } else { ours - step }];
            let ends = [piece.corners.start, piece.corners.end];
            ends[usize::from(piece.has(Piece::REVERSED))]
        })
    }

    /// From a departure along the line or conic of its piece to `end`. With no end, it is the
    /// whole conic.
    pub fn subcurve(&self, from: &Departure, end: Option<&LazyPoint>) -> Subcurve {
        let support = self.pieces.support(from.piece);
        let [start, end] =
            [end.and(Some(&from.point)), end].map(|end| end.map(|end| self.pieces.exact(end)));
        match from.direction {
            Direction::Forward => Subcurve::new(support, start, end),
            Direction::Backward => Subcurve::new(support.reversed(), start, end),
        }
    }

    /// The half-edge that runs along a piece from left to right, just after `point` in the order by
    /// x, then y. The point need not be on the piece.
    pub(super) fn rightward_along(&self, piece: PieceId, point: &LazyPoint) -> HalfEdgeId {
        let all = self.noded.portions.items();
        let first = all.partition_point(|portion| portion.pieces[1] < piece);
        let count = all[first..].partition_point(|portion| portion.pieces[0] <= piece);
        let is_reversed = self.pieces[piece].has(Piece::REVERSED);
        let passed = all[first..first + count - 1].partition_point(|portion| {
            self.pieces.compare(self.point(portion.vertices[1]), point).is_le() != is_reversed
        });
        self.edges.along[first + passed].facing(Direction::reversed_if(is_reversed))
    }
}
