//! Spares healing the pairs of legs that only share a vertex, where many legs do.
//!
//! A *spoke* is a segment between floats that ends where many others end. Every two spokes of one
//! vertex are in contact, but that leaves nothing to heal. Two spokes miss each other only where an end
//! of one is near the other without being its end too, so their pairs are found from their ends.

use super::tree::{Hull, LegTree};
use crate::pieces::{PieceId, Pieces};
use crate::point::Point;
use crate::search::{Cancelled, Runner};
use crate::util::hash::WordMap;

/// Up to this many ends at one point are paired as any others are.
const FEW_ENDS: usize = 16;

pub(super) struct Spokes<'a> {
    pieces: &'a Pieces,
    is_spoke: Vec<bool>,
}

impl<'a> Spokes<'a> {
    pub fn of(pieces: &'a Pieces) -> Self {
        let mut degrees = WordMap::<_, usize>::default();
        for end in (0..pieces.len()).flat_map(|id| float_ends(pieces, id)) {
            *degrees.entry(end.bits()).or_default() += 1;
        }
        let is_spoke = |id| float_ends(pieces, id).any(|end| degrees[&end.bits()] > FEW_ENDS);
        Self { pieces, is_spoke: (0..pieces.len()).map(is_spoke).collect() }
    }

    pub fn has(&self, leg: PieceId) -> bool {
        self.is_spoke[leg as usize]
    }

    /// At least the pairs of spokes that miss each other by `reach` or less, and those that follow
    /// one another in a chain. `tree` has all legs.
    pub fn pairs(
        &self,
        tree: &LegTree<'_>,
        reach: f64,
        runner: &Runner,
    ) -> Result<Vec<[PieceId; 2]>, Cancelled> {
        let (pieces, mut pairs) = (self.pieces, Vec::new());
        for chain in pieces.chains() {
            let following = chain.clone().skip(1).chain([chain.start]);
            let joints = chain.zip(following).map(<[PieceId; 2]>::from);
            pairs.extend(joints.filter(|&[a, b]| a != b && self.has(a) && self.has(b)));
        }
        let spokes = (0..pieces.len()).filter(|&id| self.has(id));
        let mut ends: Vec<_> =
            spokes.flat_map(|id| float_ends(pieces, id).map(move |end| (end, id))).collect();
        ends.sort_unstable_by(|a, b| a.0.order(b.0));
        for vertex in ends.chunk_by(|a, b| a.0 == b.0) {
            runner.check()?;
            let point = vertex[0].0;
            let pair_with = |other: PieceId| {
                if self.has(other) && !pieces[other].corners.has_end(point) {
                    pairs.extend(vertex.iter().map(|&(_, spoke)| [spoke, other]));
                }
                reach
            };
            tree.search(&Hull::of_point(point), reach, |_| false, pair_with);
        }
        Ok(pairs)
    }
}

/// The ends of a piece, if it is a segment between floats.
fn float_ends(pieces: &Pieces, id: PieceId) -> impl Iterator<Item = Point> {
    let piece = &pieces[id];
    piece.is_plain().then_some([piece.corners.start, piece.corners.end]).into_iter().flatten()
}
