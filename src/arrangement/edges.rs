//! The third step: the portions are sorted around each vertex, and those that coincide become one edge.

use super::ids::{Direction, HalfEdgeId, VertexId};
use super::portions::Noded;
use crate::pieces::point::LazyPoint;
use crate::pieces::{Heading, Piece, PieceId, Pieces};
use crate::search::{Cancelled, Runner};
use crate::util::lists::Lists;
use crate::util::threads::Threads;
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
        let threads = runner.threads_for(portions.len());
        let mut around = Lists::grouped_on(&threads, noded.vertices.len(), branches);
        around.try_update(&threads, |vertex, branches| {
            let point = &noded.vertices[vertex];
            if !sort_around_crossing(pieces, point, branches) {
                sort_counter_clockwise(pieces, point, branches);
            }
            runner.check()
        })?;
        let (next, along) = link(around, &threads);
        Ok(Self::renumbered(noded, next, along, &threads))
    }

    /// Numbers the edges without the gaps that the later of coincident portions would leave.
    fn renumbered(
        noded: &Noded,
        mut next: Vec<HalfEdgeId>,
        mut along: Vec<HalfEdgeId>,
        threads: &Threads,
    ) -> Self {
        let (mut origin, mut first_piece) =
            (threads.with_capacity(next.len()), threads.with_capacity(next.len()));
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
        let portions = along.iter().zip(noded.portions.items());
        let chains =
            portions.map(|(half, portion)| (half.edge() as u32, (portion.chain, half.direction())));
        let (chains, leaving) = threads.join(
            || Lists::grouped(origin.len() / 2, chains),
            || {
                if origin.len() < next.len() {
                    next.truncate(origin.len());
                    next.iter_mut().for_each(|it| *it = along[it.edge()].facing(it.direction()));
                }
                let mut leaving = vec![None; noded.vertices.len()];
                for (index, &vertex) in origin.iter().enumerate() {
                    leaving[vertex as usize] = Some(HalfEdgeId::at(index));
                }
                leaving
            },
        );
        Self { next, origin, leaving, first_piece, chains, along }
    }
}

/// From the sorted branches of each vertex: by half of a portion, the next one around its face, and
/// by portion, the half of the first coincident portion that runs as it does.
fn link(around: Lists<Branch>, threads: &Threads) -> (Vec<HalfEdgeId>, Vec<HalfEdgeId>) {
    let halves = around.items().len();
    let find_next = || {
        let mut next = vec![HalfEdgeId::default(); halves];
        for branches in around.iter() {
            // A face's boundary arrives along one branch, and leaves by the next one clockwise.
            let distinct = branches.iter().filter(|it| !it.repeats).map(|it| it.half);
            let Some(mut clockwise) = distinct.clone().next_back() else { continue };
            for half in distinct {
                next[half.twin().index()] = std::mem::replace(&mut clockwise, half);
            }
        }
        next
    };
    let find_along = || {
        let mut along: Vec<_> =
            (0..halves / 2).map(|index| HalfEdgeId::new(index, Direction::Forward)).collect();
        for coincident in around.items().chunk_by(|_, branch| branch.repeats) {
            for Branch { half, .. } in &coincident[1..] {
                along[half.edge()] = coincident[0].half.facing(half.direction());
            }
        }
        along
    };
    threads.join(find_next, find_along)
}

/// Sorts the branches counter-clockwise if the vertex is where two pieces cross, and says whether it
/// is. Most vertices are, and one comparison then does for a sort.
#[inline]
fn sort_around_crossing(pieces: &Pieces, point: &LazyPoint, branches: &mut [Branch]) -> bool {
    let (&[ours, theirs], []) = branches.as_chunks::<2>() else { return false };
    let (a, b) = (ours[0].piece, theirs[0].piece);
    let cross = point.is_crossing() || (pieces[a].is_plain() && pieces[b].is_plain());
    if !cross || ours[1].piece != a || theirs[1].piece != b {
        return false;
    }
    let order = pieces.order_around(a, b, point, Heading::Rightward);
    let first = usize::from(ours[0].heading == Heading::Leftward);
    let second = usize::from((theirs[0].heading == Heading::Leftward) != order.is_gt());
    if order.is_ne() {
        branches.copy_from_slice(&[
            ours[first],
            theirs[second],
            ours[1 - first],
            theirs[1 - second],
        ]);
    }
    order.is_ne()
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
