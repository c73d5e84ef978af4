//! The ends of a survey's chains, and which of them meet something.

use crate::pieces::point::LazyPoint;
use crate::pieces::{Piece, PieceId, Pieces};
use crate::planar::End;
use crate::search::{Survey, UnionFind};
use crate::topology::proximity::contact::{Component, Side};
use crate::topology::proximity::subdivision::Subdivision;

/// An end of a chain, named by the leg that has it.
#[derive(Clone, Copy)]
pub(super) struct ChainEnd {
    pub leg: PieceId,
    pub end: End,
}

impl ChainEnd {
    /// The ends that a leg has of its chain. A closed chain has none, and nor has a point.
    #[inline]
    pub fn all_of(pieces: &Pieces, leg: PieceId) -> impl Iterator<Item = Self> {
        let joints = [Piece::FOLLOWS | Piece::OPENS_LOOP, Piece::CONTINUES | Piece::CLOSES_LOOP];
        End::BOTH.into_iter().map(move |end| Self { leg, end }).filter(move |this| {
            !pieces[this.piece(pieces)].has(this.end.pick(joints[0], joints[1]))
                && !pieces.is_point(leg)
        })
    }

    #[inline]
    fn piece(self, pieces: &Pieces) -> PieceId {
        self.end.pick(self.leg, pieces.siblings(self.leg).end - 1)
    }

    /// `None` at infinity.
    #[inline]
    pub fn point(self, pieces: &Pieces) -> Option<LazyPoint> {
        let id = self.piece(pieces);
        let head = pieces[id].head();
        pieces.end_point([id; 2], self.end.pick(head, head.other()))
    }

    /// A number below twice that of the pieces.
    #[inline]
    pub fn index(self) -> usize {
        2 * self.leg as usize + self.end.pick(0, 1)
    }
}

/// For each end's index, whether it lies exactly on another pass. A curve of zero length cannot be seen
/// in a drawing, so it does not count.
pub(super) fn attached_exactly(survey: &Survey) -> Vec<bool> {
    let pieces = survey.pieces();
    let mut attached = vec![false; 2 * pieces.len() as usize];
    for meeting in survey.meetings().filter(|meeting| !meeting.is_bare_crossing()) {
        let visible = || meeting.members().iter().copied().filter(|&id| !pieces.is_point(id));
        if visible().nth(1).is_some() {
            for end in visible().flat_map(|id| ChainEnd::all_of(pieces, pieces.siblings(id).start))
            {
                attached[end.index()] |= end
                    .point(pieces)
                    .is_some_and(|at| pieces.are_one_point(&at, &meeting.lazy_point()));
            }
        }
    }
    attached
}

/// For each end's index, whether it is in a contact.
///
/// A tiny chain cannot be seen, so it attaches an end only if it bridges a gap: it, or a cluster of
/// tiny chains in contact, must also be in contact with some other end or curve.
pub(super) fn attached_by(
    components: &[Component<'_>],
    subdivision: &Subdivision,
    pieces: &Pieces,
) -> Vec<bool> {
    let mut attached = vec![false; 2 * pieces.len() as usize];
    let mut clusters = UnionFind::new(subdivision.chains.len());
    // Each contact of a tiny chain with a larger one, with the ends of the larger one there.
    let mut bridged: Vec<(u32, Vec<usize>)> = Vec::new();
    for component in components {
        let chains = component.chains();
        let is_tiny = |side: Side| subdivision.chains[side.of(chains)].is_tiny;
        for side in Side::BOTH {
            let ends = component.ends().filter(|held| held.side == side).map(|held| {
                ChainEnd { leg: subdivision.parts[held.part].leg as PieceId, end: held.tip }.index()
            });
            if is_tiny(side.other()) && !is_tiny(side) {
                bridged.push((side.other().of(chains) as u32, ends.collect()));
            } else {
                ends.for_each(|end| attached[end] = true);
            }
        }
        if Side::BOTH.into_iter().all(is_tiny) {
            clusters.unite(chains[0] as u32, chains[1] as u32);
        }
    }
    bridged.iter_mut().for_each(|(chain, _)| *chain = clusters.root(*chain));
    bridged.sort_by_key(|&(cluster, _)| cluster);
    for contacts in bridged.chunk_by(|a, b| a.0 == b.0) {
        if contacts.iter().any(|(_, ends)| ends.first() != contacts[0].1.first()) {
            contacts.iter().flat_map(|(_, ends)| ends).for_each(|&end| attached[end] = true);
        }
    }
    attached
}
