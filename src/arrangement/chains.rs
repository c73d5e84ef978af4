//! The first step: segments that are drawn more than once are kept once.
//!
//! In a coverage nearly every segment belongs to two polygons. Left alone, each such pair would be
//! an overlap for the search, and each of its ends a vertex. Merged, a whole border between two
//! polygons is one chain, which may become one edge.

use super::ids::Direction;
use crate::pieces::{Piece, PieceId, Pieces};
use crate::util::hash::hash_words;
use crate::util::lists::Lists;
use std::ops::Range;

/// Up to this many pieces, the search finds equal segments sooner than a hash table is set up.
const FEW_PIECES: u32 = 24;

/// From this many pieces on, one in about [`STRIDE`] is looked at first.
const MANY_PIECES: u32 = 1 << 13;
const STRIDE: u64 = 64;

/// This many slots of that table are looked up at a time.
const BATCH: usize = 32;

/// One time that a curve runs along a whole chain.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traversal {
    pub curve: u32,
    pub chain: u32,
    pub direction: Direction,
    /// The curve comes here from the end of the traversal before this one.
    pub follows: bool,
}

/// The distinct pieces, in runs that are joined end to end and that the same curves follow.
#[derive(Debug, Default)]
pub(super) struct Chains {
    /// The first piece of each chain, and then the number of pieces.
    starts: Vec<PieceId>,
    /// By curve, in the order drawn.
    pub by_curve: Lists<Traversal>,
    /// By chain, in the order of the curves.
    pub by_chain: Lists<Traversal>,
}

impl Chains {
    /// Removes the repeated segments from `pieces`, and breaks their chains wherever curves part.
    pub fn merge(pieces: &mut Pieces) -> Self {
        if !may_have_copies(pieces) {
            return Self::as_drawn(pieces);
        }
        let originals = find_originals(pieces);
        let goes_on = find_common_joints(pieces, &originals);

        let (mut starts, mut traversals) = (vec![0], Vec::new());
        // The chain of each original that is the first or the last of its chain.
        let mut chain_at = vec![0; originals.len()];
        let mut id = 0;
        while id < originals.len() {
            let (piece, original) = (&pieces.all[id], originals[id] as usize);
            if original == id {
                let length = 1 + goes_on[id..].iter().take_while(|&&goes_on| goes_on).count();
                let chain = starts.len() - 1;
                (chain_at[id], chain_at[id + length - 1]) = (chain as u32, chain as u32);
                starts.push(starts[chain] + length as PieceId);
            }
            let chain = chain_at[original];
            let direction = direction_along(piece, &pieces.all[original]);
            let follows = piece.has(Piece::FOLLOWS);
            traversals.push(Traversal { curve: piece.curve, chain, direction, follows });
            id += (starts[chain as usize + 1] - starts[chain as usize]) as usize;
        }

        let chains = Self::of(starts, &traversals, pieces.curves);
        pieces.rechain(|id| originals[id] as usize == id, |id| goes_on[id]);
        chains
    }

    /// [`Self::merge`], where nothing is to be removed.
    fn as_drawn(pieces: &mut Pieces) -> Self {
        let curves = pieces.curves;
        let mut starts = Vec::with_capacity(curves as usize + 1);
        let mut traversals = Vec::with_capacity(curves as usize);
        pieces.number_chains(|start, curve| {
            traversals.push(Traversal {
                curve,
                chain: starts.len() as u32,
                ..Traversal::default()
            });
            starts.push(start);
        });
        starts.push(pieces.len());
        Self::of(starts, &traversals, curves)
    }

    fn of(starts: Vec<PieceId>, traversals: &[Traversal], curves: u32) -> Self {
        Self {
            by_curve: Lists::grouped(curves as usize, traversals.iter().map(|t| (t.curve, *t))),
            by_chain: Lists::grouped(starts.len() - 1, traversals.iter().map(|t| (t.chain, *t))),
            starts,
        }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn pieces(&self, chain: usize) -> Range<PieceId> {
        self.starts[chain]..self.starts[chain + 1]
    }
}

/// Whether a piece's curve runs the same way as that of an equal piece.
#[inline]
fn direction_along(piece: &Piece, original: &Piece) -> Direction {
    Direction::reversed_if(piece.has(Piece::REVERSED) != original.has(Piece::REVERSED))
}

#[inline]
fn hash_of(Piece { corners, .. }: &Piece) -> u64 {
    hash_words([corners.start.bits(), corners.end.bits()].as_flattened())
}

/// Whether merging is worth its table. Copies that stay cost time, but change no answer: the search
/// finds them as it does any overlap.
///
/// A sample by hash has all the copies of a segment or none, so it shows if many segments have a
/// copy. A sample by position shows if a few segments have many.
fn may_have_copies(pieces: &Pieces) -> bool {
    if pieces.len() < MANY_PIECES {
        return pieces.len() > FEW_PIECES;
    }
    let plain = pieces.all.iter().enumerate().filter(|(_, piece)| piece.is_plain());
    let mut sample: Vec<_> = plain
        .map(|(id, piece)| (id, hash_of(piece)))
        .filter(|&(id, hash)| hash.is_multiple_of(STRIDE) || id.is_multiple_of(STRIDE as usize + 3))
        .map(|(_, hash)| hash)
        .collect();
    sample.sort_unstable();
    sample.windows(2).any(|pair| pair[0] == pair[1])
}

/// For each piece, the first that is the same float segment. Any other piece is its own original.
fn find_originals(pieces: &Pieces) -> Vec<PieceId> {
    // An open-addressing table. A slot holds half of a hash, and one more than a piece's id.
    let mask = (pieces.all.len() * 3 / 2).next_power_of_two() - 1;
    let mut slots = vec![[0_u32; 2]; mask + 1];
    let mut originals = Vec::with_capacity(pieces.all.len());
    for (batch, first) in pieces.all.chunks(BATCH).zip((0..).step_by(BATCH)) {
        let mut hashes = [0; BATCH];
        batch.iter().zip(&mut hashes).for_each(|(piece, hash)| *hash = hash_of(piece));
        // The slots are all over memory. A loop with no branch has many of them fetched at once.
        let homes = hashes.map(|hash| slots[hash as usize & mask]);
        for (((piece, hash), home), id) in batch.iter().zip(hashes).zip(homes).zip(first..) {
            let tag = (hash >> 32) as u32;
            let is_equal = |[held_tag, held]: [u32; 2]| {
                held_tag == tag && held != 0 && pieces[held - 1].corners == piece.corners
            };
            originals.push(if !piece.is_plain() {
                id
            } else if is_equal(home) {
                home[1] - 1
            } else {
                let mut slot = hash as usize & mask;
                while slots[slot][1] != 0 && !is_equal(slots[slot]) {
                    slot = (slot + 1) & mask;
                }
                if slots[slot][1] == 0 {
                    slots[slot] = [tag, id + 1];
                }
                slots[slot][1] - 1
            });
        }
    }
    originals
}

/// For each original, whether the next piece is an original too, and every curve that runs along
/// either one goes on along the other.
fn find_common_joints(pieces: &Pieces, originals: &[PieceId]) -> Vec<bool> {
    // For each original: its copies, and those of them that are joined to a copy of the next piece.
    let mut counts = vec![[0_u32; 2]; originals.len()];
    let copies = (0..originals.len()).filter(|&id| originals[id] as usize != id);
    for id in copies {
        let (piece, original) = (&pieces.all[id], originals[id] as usize);
        let direction = direction_along(piece, &pieces.all[original]);
        let neighbour = match direction {
            Direction::Forward => piece.has(Piece::CONTINUES).then(|| id + 1),
            Direction::Backward => piece.has(Piece::FOLLOWS).then(|| id - 1),
        };
        let keeps_company = neighbour.is_some_and(|neighbour| {
            originals[neighbour] as usize == original + 1
                && direction_along(&pieces.all[neighbour], &pieces.all[original + 1]) == direction
        });
        counts[original][0] += 1;
        counts[original][1] += u32::from(keeps_company);
    }
    let goes_on = |id: usize| {
        pieces.all[id].has(Piece::CONTINUES)
            && originals[id + 1] as usize == id + 1
            && counts[id] == [counts[id + 1][0]; 2]
    };
    (0..originals.len()).map(goes_on).collect()
}
