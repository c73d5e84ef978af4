//! The pieces of a search, each of which runs from left to right, in one flat array.

mod build;
mod certified;
pub(crate) mod conic_cache;
mod conics;
mod intersect;
pub(crate) mod kind;
pub(crate) mod legs;
mod ordering;
pub(crate) mod point;
mod predicates;

use crate::planar::conic::MonotoneArc;
use crate::planar::{Aabb, FloatSegment, LinearPiece};
use crate::point::Point;
use conic_cache::Cache;
use std::ops::{Index, Range};

/// A piece's place in [`Pieces`]. A chain's pieces are consecutive, in the order drawn.
pub(crate) type PieceId = u32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    /// The piece itself if it is plain. Otherwise, the corners of its rounded bounding box.
    pub edge: FloatSegment,
    /// Counts through the first layer and on into the second.
    pub curve: u32,
    /// The flags below; above them, zero for a plain piece, else one more than its detail's place.
    pub marks: u32,
}

/// What a piece that is not plain is.
#[derive(Debug)]
pub(crate) enum Detail {
    Straight(LinearPiece),
    Curved {
        part: MonotoneArc,
        /// All parts of the same arc or whole conic.
        siblings: Range<PieceId>,
    },
}

/// A piece has a head, where its curve enters it, and a tail. Flags say how those are joined.
impl Piece {
    /// The curve runs from the piece's end to its start.
    pub const REVERSED: u32 = 1;
    /// The head is the tail of the piece before.
    pub const FOLLOWS: u32 = 2;
    /// The tail is the head of the piece after.
    pub const CONTINUES: u32 = 4;
    /// The head is the tail of the chain's last piece.
    pub const OPENS_LOOP: u32 = 8;
    /// The tail is the head of the chain's first piece.
    pub const CLOSES_LOOP: u32 = 16;
    pub const FLAG_BITS: u32 = 5;

    pub const NOT_PLAIN: FloatSegment =
        FloatSegment { start: Point::new(f64::NAN, f64::NAN), end: Point::new(f64::NAN, f64::NAN) };

    #[inline(always)]
    pub fn has(&self, flag: u32) -> bool {
        self.marks & flag != 0
    }

    /// Whether this is a segment between two float points.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        Self::mean_plain(self.marks)
    }

    #[inline(always)]
    pub fn mean_plain(marks: u32) -> bool {
        marks >> Self::FLAG_BITS == 0
    }

    /// The edge of a plain piece. For any other it is NaN, of which no filter is ever sure.
    #[inline(always)]
    pub fn plain_edge(&self) -> FloatSegment {
        if self.is_plain() { self.edge } else { Self::NOT_PLAIN }
    }

    /// Holds every rounded point of the piece.
    #[inline(always)]
    pub fn bounds(&self) -> Aabb {
        Aabb::spanning(self.edge.start, self.edge.end)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Pieces {
    pub all: Vec<Piece>,
    pub details: Vec<Detail>,
    pub cache: Cache,
    pub curves: u32,
    pub has_empty_curve: bool,
    /// The first piece and the first curve of the second layer, if there is one.
    pub second_layer: Option<(PieceId, u32)>,
    /// Rows list the numbers of pieces, not of curves. A survey wants that, and where the two are
    /// the same it spares fetching the pieces.
    pub label_themselves: bool,
}

impl Index<PieceId> for Pieces {
    type Output = Piece;

    #[inline(always)]
    fn index(&self, id: PieceId) -> &Piece {
        &self.all[id as usize]
    }
}

impl Pieces {
    pub fn len(&self) -> u32 {
        self.all.len() as u32
    }

    /// What a row lists for a piece. It never falls as the piece rises.
    #[inline(always)]
    pub fn label(&self, id: PieceId) -> u32 {
        if self.label_themselves { id } else { self[id].curve }
    }

    #[inline(always)]
    pub fn has_two_layers(&self) -> bool {
        self.second_layer.is_some()
    }

    #[inline(always)]
    pub fn is_in_second_layer(&self, id: PieceId) -> bool {
        self.second_layer.is_some_and(|(first_piece, _)| id >= first_piece)
    }

    /// Whether the search is asked about this pair: always, or with two layers if one is of each.
    #[inline(always)]
    pub fn are_opposed(&self, a: PieceId, b: PieceId) -> bool {
        !self.has_two_layers() || self.is_in_second_layer(a) != self.is_in_second_layer(b)
    }

    /// Whether the search is asked about some pair among these ascending pieces.
    #[inline]
    pub fn hold_opposed_pair(&self, ids: &[PieceId]) -> bool {
        matches!(ids, [first, .., last] if self.are_opposed(*first, *last))
    }

    /// The number of the second layer's first curve, or one beyond all curves.
    #[inline]
    pub fn first_layer_curves(&self) -> u32 {
        self.second_layer.map_or(self.curves, |(_, first_curve)| first_curve)
    }

    #[inline(always)]
    pub fn detail(&self, id: PieceId) -> Option<&Detail> {
        let place = (self[id].marks >> Piece::FLAG_BITS).checked_sub(1)?;
        Some(&self.details[place as usize])
    }

    /// The span of a straight piece that is not plain.
    #[inline(always)]
    pub fn span(&self, id: PieceId) -> Option<&LinearPiece> {
        if let Detail::Straight(span) = self.detail(id)? { Some(span) } else { None }
    }

    #[inline(always)]
    pub fn part(&self, id: PieceId) -> Option<&MonotoneArc> {
        if let Detail::Curved { part, .. } = self.detail(id)? { Some(part) } else { None }
    }

    #[inline(always)]
    pub fn is_either_curved(&self, a: PieceId, b: PieceId) -> bool {
        self.part(a).is_some() || self.part(b).is_some()
    }

    /// The pieces that were one arc or conic; for a straight piece, itself.
    #[inline]
    pub fn siblings(&self, id: PieceId) -> Range<PieceId> {
        match self.detail(id) {
            Some(Detail::Curved { siblings, .. }) => siblings.clone(),
            _ => id..id + 1,
        }
    }
}
