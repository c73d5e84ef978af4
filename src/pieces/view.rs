//! What a piece is, and what a pair of pieces is.
//!
//! Every match on these types is exhaustive, so the compiler lists the code that a new kind of
//! piece must be added to.

use super::{Detail, PieceId, Pieces};
use crate::planar::conic::MonotoneArc;
use crate::planar::{FloatSegment, LinearPiece, MappedSegment, SupportLine};
use std::borrow::Cow;

#[derive(Clone, Copy)]
pub(crate) enum PieceRef<'a> {
    Straight(Straight<'a>),
    Conic(&'a MonotoneArc),
}

#[derive(Clone, Copy)]
pub(crate) enum Straight<'a> {
    Plain(&'a FloatSegment),
    /// A ray, a line, or a segment with an end that is not a float.
    General(&'a LinearPiece),
    /// The image of a plain segment, with an end that is not a float.
    Mapped(&'a MappedSegment),
}

pub(crate) enum PairRef<'a> {
    /// Two straight pieces, in the order given.
    Straight([Straight<'a>; 2]),
    Conic(ConicPair<'a>),
}

/// An arc and any other piece, in an order that does not depend on the one given.
#[derive(Clone, Copy)]
pub(crate) struct ConicPair<'a> {
    /// The ids of `arc` and of `other`.
    pub ids: [PieceId; 2],
    pub arc: &'a MonotoneArc,
    pub other: PieceRef<'a>,
}

impl<'a> PieceRef<'a> {
    #[inline(always)]
    pub fn as_arc(self) -> Option<&'a MonotoneArc> {
        match self {
            Self::Conic(arc) => Some(arc),
            Self::Straight(_) => None,
        }
    }
}

impl<'a> Straight<'a> {
    /// The supporting line, which points rightwards. The piece must not be a point.
    #[inline(always)]
    pub fn support_line(self) -> Cow<'a, SupportLine> {
        match self {
            Self::Plain(segment) => Cow::Owned(segment.support_line()),
            Self::General(linear) => Cow::Borrowed(&linear.support),
            Self::Mapped(image) => Cow::Borrowed(&image.linear().support),
        }
    }

    pub fn linear(self) -> Cow<'a, LinearPiece> {
        match self {
            Self::Plain(segment) => Cow::Owned(segment.linear_piece()),
            Self::General(linear) => Cow::Borrowed(linear),
            Self::Mapped(image) => Cow::Borrowed(image.linear()),
        }
    }
}

impl Pieces {
    #[inline(always)]
    pub fn view(&self, id: PieceId) -> PieceRef<'_> {
        match self.detail(id) {
            None => PieceRef::Straight(Straight::Plain(&self[id].corners)),
            Some(Detail::Straight(linear)) => PieceRef::Straight(Straight::General(linear)),
            Some(Detail::Mapped(image)) => PieceRef::Straight(Straight::Mapped(image)),
            Some(Detail::Curved { arc, .. }) => PieceRef::Conic(arc),
        }
    }

    #[inline(always)]
    pub fn view_pair(&self, a: PieceId, b: PieceId) -> PairRef<'_> {
        let conic = |ids, arc, other| PairRef::Conic(ConicPair { ids, arc, other });
        match (self.view(a), self.view(b)) {
            (PieceRef::Straight(ours), PieceRef::Straight(theirs)) => {
                PairRef::Straight([ours, theirs])
            }
            (other @ PieceRef::Conic(_), PieceRef::Conic(arc)) if b < a => {
                conic([b, a], arc, other)
            }
            (PieceRef::Conic(arc), other) => conic([a, b], arc, other),
            (other, PieceRef::Conic(arc)) => conic([b, a], arc, other),
        }
    }

    /// Two pieces, if they are images under one map. Every tie between them is then one between their sources.
    #[inline(always)]
    pub fn images_under_one_map(&self, a: PieceId, b: PieceId) -> Option<[&MappedSegment; 2]> {
        match (self.detail(a)?, self.detail(b)?) {
            (Detail::Mapped(a), Detail::Mapped(b)) if a.has_map_of(b) => Some([a, b]),
            _ => None,
        }
    }

    /// A piece that the caller knows to be straight.
    #[inline(always)]
    pub fn straight(&self, id: PieceId) -> Straight<'_> {
        match self.view(id) {
            PieceRef::Straight(straight) => straight,
            PieceRef::Conic(_) => unreachable!("the piece is known to be straight"),
        }
    }

    /// The supporting line of a straight piece that is not a point.
    #[inline(always)]
    pub fn support_line(&self, id: PieceId) -> SupportLine {
        self.straight(id).support_line().into_owned()
    }
}
