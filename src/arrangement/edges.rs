//! The third step: the portions are sorted around each vertex, and those that coincide become one edge.

use super::ids::{Direction, HalfEdgeId, VertexId};
use super::portions::Noded;
use crate::pieces::point::LazyPoint;
use crate::pieces::{Heading, Piece, PieceId, Pieces};
use crate::search::{Cancelled, Runner};
use crate::util::lists::Lists;
use std::cmp::Ordering;

/// The half-edges, and how they follow each other. That is all the geometry that faces need.
#[derive(Debug, Default)]
pub(super) struct Edges {
    /// By half-edge, the next one around the face on its left.
    pub next: Vec<HalfEdgeId>,
    pub origin: Vec<VertexId>,
    /// By vertex, a half-edge that starts there, unless the vertex is isolated.
    pub leaving: Vec<Option<HalfEdgeId>>,
    /// By half-edge, the piece on which it starts. Of coincident portions, an edge follows the first.
    pub first_piece: Vec<PieceId>,
    /// By edge, the chain of each portion that it is made of, and which way that runs along it.
    pub chains: Lists<(u32, Direction)>,
    /// By portion, the half-edge that runs as it does.
    pub along: Vec<HalfEdgeId>,
}

/// A portion as it leaves one of its two vertices.
#[derive(Clone, Copy, Default)]
struct Branch {
    /// What its half-edge would be if no portions coincided.
    half: HalfEdgeId,
    piece: PieceId,
    heading: Heading,
    /// It coincides with the branch before it around the vertex.
    repeats: bool,
}

impl Edges {
    pub fn of(pieces: &Pieces, noded: &Noded, runner: &Runner) -> Result<Self, Cancelled> {
        let portions = noded.portions.items();
        let branches = portions.iter().enumerate().flat_map(|(index, portion)| {
            let branch = |direction: Direction| {
                let (half, piece) =
                    (HalfEdgeId::new(index, direction), portion.pieces[direction as usize]);
                let is_leftward =
                    pieces[piece].has(Piece::REVERSED) != (direction == Direction::Backward);
                let heading = if is_leftward { Heading::Leftward } else { Heading::Rightward };
                (
                    portion.vertices[direction as usize],
                    Branch { half, piece, heading, repeats: false },
                )
            };
            [branch(Direction::Forward), branch(Direction::Backward)]
        });
        let mut around = Lists::grouped(noded.vertices.len(), branches);

        let mut next = vec![HalfEdgeId::default(); 2 * portions.len()];
        // By portion, the half of the first coincident portion that runs as it does.
        let mut along: Vec<_> =
            (0..portions.len()).map(|index| HalfEdgeId::new(index, Direction::Forward)).collect();
        let mut distinct = Vec::new();
        for (vertex, point) in noded.vertices.iter().enumerate() {
            runner.check()?;
            let branches = &mut around[vertex];
            if let Some(order) = around_crossing(pieces, point, branches) {
                (0..4).for_each(|i| next[order[(i + 1) % 4].twin().index()] = order[i]);
                continue;
            }
            sort_counter_clockwise(pieces, point, branches);
            distinct.clear();
            for coincident in branches.chunk_by(|_, branch| branch.repeats) {
                let first = coincident[0].half;
                for Branch { half, .. } in &coincident[1..] {
                    along[half.edge()] = first.facing(half.direction());
                }
                distinct.push(first);
            }
            // A face's boundary arrives along one branch, and leaves by the next one clockwise.
            let clockwise = distinct.last().into_iter().chain(&distinct);
            for (arriving, leaving) in distinct.iter().zip(clockwise) {
                next[arriving.twin().index()] = *leaving;
            }
        }
        drop(around);
        Ok(Self::renumbered(noded, next, along))
    }

    /// Numbers the edges without the gaps that the later of coincident portions would leave.
    fn renumbered(noded: &Noded, mut next: Vec<HalfEdgeId>, mut along: Vec<HalfEdgeId>) -> Self {
        let (mut origin, mut first_piece) =
            (Vec::with_capacity(next.len()), Vec::with_capacity(next.len()));
        for (index, portion) in noded.portions.items().iter().enumerate() {
            let first = along[index];
            along[index] = if first.edge() == index {
                let edge = origin.len() / 2;
                origin.extend(portion.vertices);
                first_piece.extend(portion.pieces);
                next.copy_within(2 * index..2 * index + 2, 2 * edge);
                HalfEdgeId::new(edge, Direction::Forward)
            } else {
                along[first.edge()].facing(first.direction())
            };
        }
        if origin.len() < next.len() {
            next.truncate(origin.len());
            next.iter_mut().for_each(|half| *half = along[half.edge()].facing(half.direction()));
        }
        let portions = along.iter().zip(noded.portions.items());
        let chains =
            portions.map(|(half, portion)| (half.edge() as u32, (portion.chain, half.direction())));
        let chains = Lists::grouped(origin.len() / 2, chains);
        let mut leaving = vec![None; noded.vertices.len()];
        for (index, &vertex) in origin.iter().enumerate() {
            leaving[vertex as usize] = Some(HalfEdgeId::at(index));
        }
        Self { next, origin, leaving, first_piece, chains, along }
    }
}

/// The half-edges counter-clockwise, if the vertex is where two pieces cross. Most vertices are, and
/// one comparison then does for a sort.
#[inline]
fn around_crossing(
    pieces: &Pieces,
    point: &LazyPoint,
    branches: &[Branch],
) -> Option<[HalfEdgeId; 4]> {
    let ([ours, theirs], []) = branches.as_chunks::<2>() else { return None };
    let (a, b) = (ours[0].piece, theirs[0].piece);
    let cross = point.is_crossing() || (pieces[a].is_plain() && pieces[b].is_plain());
    if !cross || ours[1].piece != a || theirs[1].piece != b {
        return None;
    }
    let order = pieces.order_around(a, b, point, Heading::Rightward);
    let first = usize::from(ours[0].heading == Heading::Leftward);
    let second = usize::from((theirs[0].heading == Heading::Leftward) != order.is_gt());
    let halves =
        [ours[first].half, theirs[second].half, ours[1 - first].half, theirs[1 - second].half];
    order.is_ne().then_some(halves)
}

/// Sorts branches from straight down, and marks those that coincide with the one before. The sort
/// is stable, so the first of coincident branches belongs to the same portion at both of its ends.
#[inline]
fn sort_counter_clockwise(pieces: &Pieces, point: &LazyPoint, branches: &mut [Branch]) {
    let order = |a: &Branch, b: &Branch| pieces.order_around(a.piece, b.piece, point, a.heading);
    branches.sort_by_key(|branch| branch.heading);
    for side in branches.chunk_by_mut(|a, b| a.heading == b.heading) {
        if let [a, b] = side {
            // Most vertices have two branches to a side, and comparing tangent arcs is slow.
            match order(a, b) {
                Ordering::Less => {}
                Ordering::Equal => b.repeats = true,
                Ordering::Greater => std::mem::swap(a, b),
            }
        } else {
            side.sort_by(order);
            (1..side.len()).for_each(|i| side[i].repeats = order(&side[i - 1], &side[i]).is_eq());
        }
    }
}
