//! Curves split into x-monotone pieces, and every exact question about those pieces.
//!
//! A *piece* runs from left to right, or upwards if it is vertical. A *plain* piece is a segment
//! between two float points, which is stored inline and takes the fastest paths. A *chain* is the
//! pieces of one connected curve, and the *siblings* of a piece are the pieces of its arc or conic.
//! Code that depends on what a piece is matches on a [`PieceRef`].
//!
//! | Files | Hold |
//! |---|---|
//! | `build`, `view`, `legs` | curves split into pieces, what each piece is, and the way back to legs |
//! | `point`, `kind` | a lazy point, and the kinds of point |
//! | `intersect`, `conics`, `conic_cache` | where two pieces meet |
//! | `certified`, `joints` | filters that spare most pairs the exact arithmetic |
//! | `predicates`, `ordering` | the sweep's questions about pieces and points |
//! | `vertices`, `tree` | an arrangement's questions, and point location |

mod build;
mod certified;
mod conic_cache;
mod conics;
mod intersect;
mod joints;
pub(crate) mod kind;
pub(crate) mod legs;
mod ordering;
pub(crate) mod point;
mod predicates;
mod tree;
mod vertices;
mod view;

use crate::planar::conic::MonotoneArc;
use crate::planar::{Aabb, End, FloatSegment, LinearPiece, MappedSegment};
use crate::point::Point;
use conic_cache::Cache;
pub(crate) use intersect::{CoincidentPair, Sink};
use std::ops::{Index, Range};
pub(crate) use tree::{PieceTree, Sighting};
pub(crate) use vertices::Goal;
pub(crate) use view::{PairRef, PieceRef, Straight};

/// A piece's index in [`Pieces`]. A chain's pieces are consecutive, in the order drawn.
pub(crate) type PieceId = u32;

/// Which way a piece is followed from one of its points. Up a vertical piece is rightward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Heading {
    #[default]
    Rightward,
    Leftward,
}

impl Heading {
    /// The heading that leads into a piece from one of its ends.
    #[inline(always)]
    pub fn from(end: End) -> Self {
        end.pick(Self::Rightward, Self::Leftward)
    }

    /// The end of a piece that lies ahead.
    #[inline(always)]
    pub fn end_ahead(self) -> End {
        if self == Self::Rightward { End::End } else { End::Start }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    /// The left and the right corner of a diagonal of the rounded bounding box. Those of a bounded
    /// straight piece are its rounded ends, so those of a plain piece are the piece itself.
    pub corners: FloatSegment,
    /// The curve's index, which counts through the first layer and on into the second.
    pub curve: u32,
    /// The low bits are flags. The rest is zero for a plain piece, and otherwise one more than the
    /// piece's index in [`Pieces::details`].
    pub marks: u32,
}

/// The exact geometry of a piece that is not plain. The large kinds are boxed, so that it fits a cache line.
#[derive(Debug)]
pub(crate) enum Detail {
    Straight(Box<LinearPiece>),
    Mapped(MappedSegment),
    Curved {
        arc: Box<MonotoneArc>,
        /// All pieces of the same arc or whole conic.
        siblings: Range<PieceId>,
    },
}

/// A piece's *start* and *end* are its left and right ends. Its *head* is the one at which its curve
/// enters it, and its *tail* is the other. The flags say how those are joined.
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

    /// Stands in for a piece that a filter does not apply to: no filter is ever sure of a NaN.
    pub const NOT_PLAIN: FloatSegment =
        FloatSegment { start: Point::new(f64::NAN, f64::NAN), end: Point::new(f64::NAN, f64::NAN) };

    #[inline(always)]
    pub fn has(&self, flag: u32) -> bool {
        self.marks & flag != 0
    }

    /// The end at which the curve enters the piece.
    #[inline(always)]
    pub fn head(&self) -> End {
        if self.has(Self::REVERSED) { End::End } else { End::Start }
    }

    /// Whether this is a segment between two float points.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        Self::are_plain_marks(self.marks)
    }

    #[inline(always)]
    pub fn are_plain_marks(marks: u32) -> bool {
        marks >> Self::FLAG_BITS == 0
    }

    /// The piece if it is plain, and otherwise [`Self::NOT_PLAIN`].
    #[inline(always)]
    pub fn plain_segment(&self) -> FloatSegment {
        if self.is_plain() { self.corners } else { Self::NOT_PLAIN }
    }

    /// Holds every rounded point of the piece.
    #[inline(always)]
    pub fn bounds(&self) -> Aabb {
        Aabb::spanning(self.corners.start, self.corners.end)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Pieces {
    pub all: Vec<Piece>,
    pub details: Vec<Detail>,
    pub cache: Cache,
    pub curves: u32,
    pub has_empty_curve: bool,
    /// If it is false, a piece can be taken as straight without fetching its detail.
    pub has_arcs: bool,
    /// The first piece and the first curve of the second layer, if there is one.
    pub second_layer: Option<(PieceId, u32)>,
    /// Whether [`Self::label`] is the piece id itself. A survey and an arrangement ask for that. It is
    /// also set when each curve is one piece, to save fetching the piece from memory.
    pub labels_are_piece_ids: bool,
    pub goal: Goal,
    /// Whether a search may leave out the points where only ends of lone segments meet. Noding seeks
    /// what is not yet noded, and a noded network is full of those.
    pub may_skip_ends: bool,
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

    #[inline(always)]
    pub fn are_all_plain(&self) -> bool {
        self.details.is_empty()
    }

    /// What the results list for a piece: normally its curve. Pieces are stored curve by curve, so
    /// sorted pieces give sorted labels.
    #[inline(always)]
    pub fn label(&self, id: PieceId) -> u32 {
        if self.labels_are_piece_ids { id } else { self[id].curve }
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
    fn detail(&self, id: PieceId) -> Option<&Detail> {
        let index = (self[id].marks >> Piece::FLAG_BITS).checked_sub(1)?;
        Some(&self.details[index as usize])
    }

    /// The pieces that were one arc or conic; for a straight piece, itself.
    #[inline]
    pub fn siblings(&self, id: PieceId) -> Range<PieceId> {
        match self.detail(id) {
            Some(Detail::Curved { siblings, .. }) => siblings.clone(),
            Some(Detail::Straight(_) | Detail::Mapped(_)) | None => id..id + 1,
        }
    }
}
