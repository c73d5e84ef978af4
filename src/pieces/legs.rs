//! Pieces put together again as the segments and arcs that were drawn.

use super::point::LazyPoint;
use super::{Piece, PieceId, PieceRef, Pieces, Straight};
use crate::number::Sign;
use crate::planar::conic::Conic;
use crate::planar::{ExactPoint, FloatSegment, LinearPiece};
use std::sync::Arc as Shared;

/// The part of a curve from one vertex to the next.
pub(crate) struct Leg<'a> {
    /// Numbers rise along a chain, but may leave gaps.
    pub number: usize,
    pub curve: usize,
    pub course: Course<'a>,
    /// The curve runs against the course.
    pub is_reversed: bool,
    pub is_last_in_chain: bool,
    pub closes_chain: bool,
}

/// A straight course runs from left to right, and a round one counter-clockwise.
pub(crate) enum Course<'a> {
    Edge(FloatSegment),
    LinearPiece(&'a LinearPiece),
    /// A whole conic has no ends.
    Round(&'a Shared<Conic>, Option<[ExactPoint; 2]>),
}

impl Pieces {
    pub fn legs(&self) -> impl Iterator<Item = Leg<'_>> {
        (0..self.len()).filter(|&id| self.siblings(id).start == id).map(|id| self.leg(id))
    }

    fn leg(&self, first: PieceId) -> Leg<'_> {
        let (piece, last) = (&self[first], &self[self.siblings(first).end - 1]);
        let (course, is_reversed) = match self.view(first) {
            PieceRef::Conic(part) => {
                let ends = self.arc_ends(first).map(|ends| ends.map(|end| self.exact(&end)));
                (Course::Round(&part.conic, ends), self.runs_clockwise(first))
            }
            PieceRef::Straight(Straight::Plain(segment)) => {
                (Course::Edge(*segment), piece.has(Piece::REVERSED))
            }
            PieceRef::Straight(Straight::General(linear)) => {
                (Course::LinearPiece(linear), piece.has(Piece::REVERSED))
            }
        };
        Leg {
            number: first as usize,
            curve: piece.curve as usize,
            course,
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
            .is_some_and(|part| self[id].has(Piece::REVERSED) != (part.half == Sign::Positive))
    }
}
