//! What an arrangement asks of its pieces.

use super::point::{LazyPoint, Recipe};
use super::{Detail, Heading, PairRef, Piece, PieceId, PieceRef, Pieces, Straight};
use crate::number::Sign;
use crate::planar::{Aabb, End, ExactPoint, FloatSegment, Support, Turn};

/// Which points a search of the pieces reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Those where passes meet, each with its kind.
    #[default]
    Intersections,
    /// Those of [`Pieces::vertex_at`].
    Vertices,
}

impl Pieces {
    /// Keeps only the pieces that `keeps` picks, which must include every curved one, and breaks
    /// each chain after the pieces of which `goes_on` is false. Each chain becomes a curve, and a
    /// search then reports vertices, with the pieces through each.
    pub fn rechain(&mut self, keeps: impl Fn(usize) -> bool, goes_on: impl Fn(usize) -> bool) {
        const LOOP: u32 = Piece::OPENS_LOOP | Piece::CLOSES_LOOP;
        let (mut kept, mut first, mut chains) = (0, 0, 0);
        for id in (0..self.all.len()).filter(|&id| keeps(id)) {
            let mut piece = Piece { curve: chains, ..self.all[id] };
            piece.marks &= !(Piece::FOLLOWS | Piece::CONTINUES);
            piece.marks |= if kept > first { Piece::FOLLOWS } else { 0 };
            piece.marks |= if goes_on(id) { Piece::CONTINUES } else { 0 };
            if let Some(index) = (piece.marks >> Piece::FLAG_BITS).checked_sub(1)
                && let Detail::Curved { siblings, .. } = &mut self.details[index as usize]
            {
                let removed = (id - kept) as PieceId;
                *siblings = siblings.start - removed..siblings.end - removed;
            }
            self.all[kept] = piece;
            kept += 1;
            if !goes_on(id) {
                if !(self.all[first].has(Piece::OPENS_LOOP) && piece.has(Piece::CLOSES_LOOP)) {
                    self.all[first].marks &= !LOOP;
                    self.all[kept - 1].marks &= !LOOP;
                }
                (first, chains) = (kept, chains + 1);
            }
        }
        self.all.truncate(kept);
        (self.curves, self.labels_are_piece_ids, self.goal) = (chains, true, Goal::Vertices);
    }

    /// [`Self::rechain`], where every piece and every joint is kept. `visit` is told the first piece
    /// of each chain, and the curve that it was a part of.
    pub fn number_chains(&mut self, mut visit: impl FnMut(PieceId, u32)) {
        let mut chains = 0;
        for (id, piece) in (0..).zip(&mut self.all) {
            if !piece.has(Piece::FOLLOWS) {
                visit(id, piece.curve);
                chains += 1;
            }
            piece.curve = chains - 1;
        }
        (self.curves, self.labels_are_piece_ids, self.goal) = (chains, true, Goal::Vertices);
    }

    /// The point, unless its ascending `members` are one piece, or only form a joint of a chain.
    /// A crossing that is exactly a float is given as one.
    #[inline(always)]
    pub fn vertex_at(&self, point: &LazyPoint, members: &[PieceId]) -> Option<LazyPoint> {
        let LazyPoint { rounded, provenance, .. } = *point;
        match *members {
            [] | [_] => return None,
            [a, b] if !point.is_crossing() && self.is_joint(a, b, point) => return None,
            _ => {}
        }
        let holds = |id| match self.straight(id) {
            // Rounding keeps a point on a line along an axis.
            Straight::Plain(segment @ FloatSegment { start, end }) => {
                start.x == end.x || start.y == end.y || segment.side(rounded) == Sign::Zero
            }
            Straight::General(_) | Straight::Mapped(_) => {
                self.side_of_point(id, &ExactPoint::float(rounded)) == Sign::Zero
            }
        };
        let is_float = provenance.recipe == Recipe::Crossing
            && rounded.is_finite()
            && provenance.pieces.into_iter().all(holds);
        let recipe = if is_float { Recipe::Float } else { provenance.recipe };
        Some(LazyPoint::new(rounded, provenance.pieces, recipe))
    }

    /// Whether a chain goes from one of two ascending pieces to the other at `point`, without
    /// turning back along itself.
    fn is_joint(&self, a: PieceId, b: PieceId, point: &LazyPoint) -> bool {
        let (first, second) = (&self[a], &self[b]);
        let joins_at = |ours: End, theirs: End| {
            let heading = Heading::from(ours);
            self.end_point([a; 2], ours).is_some_and(|end| self.are_one_point(&end, point))
                && (ours != theirs || self.order_around(a, b, point, heading).is_ne())
        };
        let is_seam = first.has(Piece::OPENS_LOOP) && second.has(Piece::CLOSES_LOOP);
        first.curve == second.curve
            && ((b == a + 1 && joins_at(first.head().other(), second.head()))
                || (is_seam && joins_at(first.head(), second.head().other())))
    }

    /// The line or conic of a piece, directed from left to right along it.
    pub fn support(&self, id: PieceId) -> Support {
        match self.view(id) {
            PieceRef::Straight(straight) => Support::Line(straight.support_line().into_owned()),
            PieceRef::Conic(arc) => Support::Conic {
                conic: arc.conic.clone(),
                turn: Turn::counter_clockwise_if(arc.half == Sign::Negative),
            },
        }
    }

    /// Whether two pieces are parts of one leg as it was first drawn, which takes no arithmetic to see.
    #[inline]
    pub fn have_one_support(&self, a: PieceId, b: PieceId) -> bool {
        // With only plain pieces, neither has to be fetched.
        if a == b || self.details.is_empty() {
            return a == b;
        }
        match self.view_pair(a, b) {
            PairRef::Straight([Straight::Plain(_), _] | [_, Straight::Plain(_)]) => false,
            PairRef::Straight([a, b]) => a.support_line().is_written_as(&b.support_line()),
            PairRef::Conic(pair) => {
                pair.other.as_arc().is_some_and(|other| other.conic.form == pair.arc.conic.form)
            }
        }
    }

    /// Holds every rounded point of every piece from `first` on; `None` if there is none.
    pub fn bounds_from(&self, first: usize) -> Option<Aabb> {
        self.all[first..].iter().map(Piece::bounds).reduce(Aabb::union)
    }
}
