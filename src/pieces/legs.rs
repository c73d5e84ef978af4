//! Pieces put together again as the segments and arcs that were drawn.

use super::point::LazyPoint;
use super::{Piece, PieceId, PieceRef, Pieces};
use crate::number::Sign;
use crate::planar::{End, Subcurve, Support};
use std::ops::Range;

/// A leg of a curve, with its number in a search.
pub(crate) struct NumberedLeg {
    /// The index of its first piece. Numbers rise along a chain, but may leave gaps.
    pub number: usize,
    /// It runs from left to right if it is straight, and otherwise counter-clockwise.
    pub subcurve: Subcurve,
    /// The curve runs against the subcurve.
    pub is_reversed: bool,
}

impl Pieces {
    pub fn legs(&self) -> impl Iterator<Item = NumberedLeg> {
        self.legs_among(0..self.len()).map(|id| self.leg(id))
    }

    /// Those of `ids` that are the first piece of a leg.
    pub fn legs_among(&self, ids: Range<PieceId>) -> impl Iterator<Item = PieceId> {
        ids.filter(|&id| !self.has_arcs || self.siblings(id).start == id)
    }

    /// The pieces of each chain.
    pub fn chains(&self) -> impl Iterator<Item = Range<PieceId>> {
        let ends = (0..self.len()).filter(|&id| !self[id].has(Piece::CONTINUES)).map(|id| id + 1);
        ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end))
    }

    /// Whether a piece has no length. It is then a whole chain.
    #[inline]
    pub fn is_point(&self, id: PieceId) -> bool {
        self[id].corners.is_point()
            && matches!(self.finite_ends(id), [Some(start), Some(end)] if self.are_one_point(&start, &end))
    }

    /// The end at which the chain enters a leg that runs from left to right, or counter-clockwise.
    pub fn entry(&self, leg: PieceId) -> End {
        match self.view(leg) {
            PieceRef::Straight(_) => self[leg].head(),
            PieceRef::Conic(_) if self.runs_clockwise(leg) => End::End,
            PieceRef::Conic(_) => End::Start,
        }
    }

    pub fn leg(&self, first: PieceId) -> NumberedLeg {
        let piece = &self[first];
        let (subcurve, is_reversed) = match self.view(first) {
            PieceRef::Conic(arc) => {
                let ends = self.arc_ends(first).map(|ends| ends.map(|end| Some(self.exact(&end))));
                let ([start, end], support) =
                    (ends.unwrap_or_default(), Support::counter_clockwise(&arc.conic));
                (Subcurve::new(support, start, end), self.runs_clockwise(first))
            }
            PieceRef::Straight(straight) => {
                (straight.linear().into_owned().into(), piece.has(Piece::REVERSED))
            }
        };
        NumberedLeg { number: first as usize, subcurve, is_reversed }
    }

    /// The ends of the arc that starts with the piece `first`, in counter-clockwise order; `None`
    /// for a whole conic.
    pub fn arc_ends(&self, first: PieceId) -> Option<[LazyPoint; 2]> {
        let last = self.siblings(first).end - 1;
        if self[first].has(Piece::OPENS_LOOP) && self[last].has(Piece::CLOSES_LOOP) {
            return None;
        }

        let head = self.end_point([first; 2], self[first].head())?;
        let tail = self.end_point([last; 2], self[last].head().other())?;
        Some(if self.runs_clockwise(first) { [tail, head] } else { [head, tail] })
    }

    fn runs_clockwise(&self, id: PieceId) -> bool {
        self.view(id)
            .as_arc()
            .is_some_and(|arc| self[id].has(Piece::REVERSED) != (arc.half == Sign::Positive))
    }
}
