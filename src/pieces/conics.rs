//! Where arcs of conics meet other pieces, and where points lie on them.

use super::conic_cache::{ConicHit, ConicHits};
use super::point::{LazyPoint, Recipe};
use super::view::ConicPair;
use super::{PairRef, PieceId, PieceRef, Pieces};
use crate::number::{Ring, Sign};
use crate::planar::conic::{Conic, MonotoneArc, OtherCurve};
use crate::planar::{Axis, End, ExactPoint, SupportLine};
use crate::point::Point;
use std::cmp::Ordering;
use std::sync::Arc;

/// Where a point is on a piece that holds it.
#[derive(Clone, Copy)]
pub(super) enum OnPiece {
    Interior,
    At(End),
}

impl Pieces {
    /// Where the whole conic of an arc meets the whole line or conic of the other piece.
    pub(super) fn conic_hits(&self, pair: &ConicPair<'_>) -> ConicHits {
        let key = pair.ids.map(|id| self.siblings(id).start);
        if key[0] == key[1] {
            return ConicHits::SameConic;
        }
        self.cache.get(key, || {
            let other_curve = match pair.other {
                PieceRef::Conic(other) => OtherCurve::Conic(Arc::clone(&other.conic)),
                PieceRef::Straight(straight) => OtherCurve::Line(straight.linear().support.clone()),
            };
            let hit = |(point, multiplicity): (ExactPoint, u32)| {
                let half = |arc: &MonotoneArc| arc.conic.facing(&point, Axis::Y);
                let halves = [half(pair.arc), pair.other.as_arc().map_or(Sign::Zero, half)];
                ConicHit { halves, crosses: multiplicity % 2 == 1, point }
            };
            match pair.arc.conic.intersect_knowing(&other_curve, || self.shared_end(pair.ids)) {
                Some(points) => ConicHits::Points(points.into_iter().map(hit).collect()),
                None => ConicHits::SameConic,
            }
        })
    }

    /// The point that a [`Recipe::Root`] names.
    pub(super) fn root(&self, a: PieceId, b: PieceId, index: u8) -> ExactPoint {
        if let PairRef::Conic(pair) = self.view_pair(a, b)
            && let ConicHits::Points(hits) = self.conic_hits(&pair)
        {
            return hits[usize::from(index)].point.clone();
        }
        unreachable!("a root is a common point of a conic and another support")
    }

    /// Whether two pieces are arcs of one conic, however each was defined.
    pub fn are_on_one_conic(&self, a: PieceId, b: PieceId) -> bool {
        match self.view_pair(a, b) {
            PairRef::Conic(pair) => matches!(self.conic_hits(&pair), ConicHits::SameConic),
            PairRef::Straight(_) => false,
        }
    }

    /// A rational end that the arcs or straight pieces of `a` and `b` both have.
    fn shared_end(&self, [a, b]: [PieceId; 2]) -> Option<ExactPoint> {
        let ends = |id| {
            let all = self.siblings(id).flat_map(|id| End::BOTH.map(|end| self.exact_end(id, end)));
            all.flatten().filter(|end| !end.is_root())
        };
        ends(a).find(|ours| ends(b).any(|theirs| theirs == *ours)).map(std::borrow::Cow::into_owned)
    }

    /// Where a point of the piece's support is on the piece, or `None` if it is off the piece. For a
    /// conic, `half` is the half that the point is on.
    pub(super) fn locate(&self, id: PieceId, point: &ExactPoint, half: Sign) -> Option<OnPiece> {
        if self.view(id).as_arc().is_some_and(|arc| half == -arc.half) {
            return None;
        }
        let order = |end| self.exact_end(id, end).map(|end| point.cmp(&end));
        match order(End::Start) {
            Some(Ordering::Less) => return None,
            Some(Ordering::Equal) => return Some(OnPiece::At(End::Start)),
            Some(Ordering::Greater) | None => {}
        }
        match order(End::End) {
            Some(Ordering::Less) | None => Some(OnPiece::Interior),
            Some(Ordering::Equal) => Some(OnPiece::At(End::End)),
            Some(Ordering::Greater) => None,
        }
    }

    /// Whether the filter is sure that a piece is a segment strictly inside a conic.
    pub(super) fn is_surely_enclosed(&self, id: PieceId, conic: &Conic) -> bool {
        let piece = &self[id];
        piece.is_plain()
            && conic.surely_encloses(piece.corners.start)
            && conic.surely_encloses(piece.corners.end)
    }

    /// Those common points of the pair's supports that are on both pieces.
    pub(super) fn on_both(
        &self,
        pair: &ConicPair<'_>,
        hits: &[ConicHit],
    ) -> impl Iterator<Item = LazyPoint> {
        let [first, second] = pair.ids;
        (0..).zip(hits).filter_map(move |(index, &ConicHit { ref point, crosses, halves })| match (
            self.locate(first, point, halves[0])?,
            self.locate(second, point, halves[1])?,
        ) {
            (_, OnPiece::At(end)) => self.end_point([second, first], end),
            (OnPiece::At(end), _) => self.end_point([first, second], end),
            (OnPiece::Interior, OnPiece::Interior) => Some(LazyPoint::new(
                point.point(),
                [first, second],
                Recipe::Root { index, crosses },
            )),
        })
    }

    /// Floats below and above every rounded y of an arc from `left` to `right`.
    pub(super) fn enclose_arc_heights(
        &self,
        id: PieceId,
        arc: &MonotoneArc,
        left: f64,
        right: f64,
    ) -> [f64; 2] {
        let (start, end) = (arc.start.point(), arc.end.point());
        // If floats cannot round the point at x, one a little further out gives a valid bound too.
        let step = (end.x - start.x) / 1024.0;
        let at = |x: f64, outward: f64, otherwise: Point| {
            let mut inside = [x, x + outward].into_iter().take_while(|&x| start.x < x && x < end.x);
            inside
                .find_map(|x| arc.rounded_point_on(&SupportLine::vertical(x)))
                .map_or(otherwise, |on| on.0)
        };
        let (from, to, bounds) = (at(left, -step, start), at(right, step, end), self[id].bounds());
        // Unless the arc surely rises all the way or falls all the way, its apex may be between.
        let [first, last] = [from, to].map(|point| arc.tangent(point).y.certain_sign());
        let (low, high) = (from.y.min(to.y), from.y.max(to.y));
        match arc.half {
            _ if first.is_some() && first == last => [low, high],
            Sign::Positive => [low, bounds.max.y],
            _ => [bounds.min.y, high],
        }
    }
}
