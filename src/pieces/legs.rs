//! Pieces put together again as the segments and arcs that were drawn.

use super::point::LazyPoint;
use super::{Piece, PieceId, PieceRef, Pieces, Straight};
use crate::number::Sign;
use crate::planar::{Subcurve, Support};

/// A leg of a curve, with its number in a search.
pub(crate) struct NumberedLeg {
    /// The index of its first piece. Numbers rise along a chain, but may leave gaps.
    pub number: usize,
    pub curve: usize,
    /// It runs from left to right if it is straight, and otherwise counter-clockwise.
    pub subcurve: Subcurve,
    /// The curve runs against the subcurve.
    pub is_reversed: bool,
    pub is_last_in_chain: bool,
    pub closes_chain: bool,
}

impl Pieces {
    pub fn legs(&self) -> impl Iterator<Item = NumberedLeg> {
        (0..self.len()).filter(|&id| self.siblings(id).start == id).map(|id| self.leg(id))
    }

    fn leg(&self, first: PieceId) -> NumberedLeg {
        let (piece, last) = (&self[first], &self[self.siblings(first).end - 1]);
        let (subcurve, is_reversed) = match self.view(first) {
            PieceRef::Conic(arc) => {
                let ends = self.arc_ends(first).map(|ends| ends.map(|end| Some(self.exact(&end))));
                let ([start, end], support) =
                    (ends.unwrap_or_default(), Support::counter_clockwise(&arc.conic));
                (Subcurve::new(support, start, end), self.runs_clockwise(first))
            }
            PieceRef::Straight(Straight::Plain(segment)) => {
                (segment.linear_piece().into(), piece.has(Piece::REVERSED))
            }
            PieceRef::Straight(Straight::General(linear)) => {
                (linear.clone().into(), piece.has(Piece::REVERSED))
            }
        };
        NumberedLeg {
            number: first as usize,
            curve: piece.curve as usize,
            subcurve,
            is_reversed,
            is_last_in_chain: !last.has(Piece::CONTINUES),
            closes_chain: last.has(Piece::CLOSES_LOOP),
        }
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
