//! The index's test of a pair that is not plain. Most pairs with a conic cross cleanly or not at all,
//! which their rounded points show, so no exact point is made.

use crate::pieces::point::{LazyPoint, Recipe};
use crate::pieces::{PieceId, Pieces};
use crate::planar::conic::certified;
use crate::point::Point;
use crate::search::strategy::hits::Hits;
use arrayvec::ArrayVec;

enum Holder {
    Piece(PieceId),
    Nobody,
}

impl Pieces {
    /// [`Pieces::meet`] for all parts of the two arcs or straight pieces.
    pub fn meet_with_siblings(&self, a: PieceId, b: PieceId, hits: &mut Hits) {
        let (ours, theirs) = (self.siblings(a), self.siblings(b));
        let clears = |line: PieceId, other: PieceId| {
            self.span(line).is_some_and(|span| {
                self.siblings(other).all(|id| span.carrier.surely_misses(&self[id].bounds()))
            })
        };
        if ours == theirs || clears(a, b) || clears(b, a) {
            return;
        }
        if let Some(sites) =
            self.is_either_curved(a, b).then(|| self.clean_crossings(a, b)).flatten()
        {
            return sites.into_iter().for_each(|site| hits.add(site));
        }
        for a in ours {
            let near = theirs.clone().filter(|&b| self[a].bounds().meets(&self[b].bounds()));
            near.for_each(|b| self.meet(a, b, hits));
        }
    }

    /// `None` unless floats are sure of every common point, and that it is at no piece's end.
    fn clean_crossings(&self, a: PieceId, b: PieceId) -> Option<ArrayVec<LazyPoint, 4>> {
        let ([first, second], part) = self.curved_first(a, b);
        let points = match self.part(second) {
            Some(other) => certified::cut_by_conic(&part.conic, &other.conic),
            None if self.is_surely_enclosed(second, &part.conic) => return Some(ArrayVec::new()),
            None if self[second].is_plain() && self[second].edge.is_point() => None,
            None => certified::cut_by_support_line(&part.conic, &self.support_line(second)),
        }?;
        let mut sites = ArrayVec::new();
        for (index, &(point, is_float)) in (0..).zip(&points) {
            if let Holder::Piece(first) = self.holder(first, point)?
                && let Holder::Piece(second) = self.holder(second, point)?
            {
                // A float is cheap to merge with the sites of other pairs.
                let recipe =
                    if is_float { Recipe::Float } else { Recipe::Root { index, crosses: true } };
                sites.push(LazyPoint::new(point, [first, second], recipe));
            }
        }
        Some(sites)
    }

    /// Which of the siblings of a piece has a point of their line or conic strictly inside it, if any;
    /// `None` if the point's rounding cannot tell. Rounding is monotone, so strict order is true order.
    #[inline]
    fn holder(&self, id: PieceId, point: Point) -> Option<Holder> {
        let Some(part) = self.part(id) else {
            let bounds = self[id].bounds();
            let is_inside = (bounds.min.x < point.x && point.x < bounds.max.x)
                || (bounds.min.y < point.y && point.y < bounds.max.y);
            return (is_inside || !bounds.contains(point)).then_some(if is_inside {
                Holder::Piece(id)
            } else {
                Holder::Nobody
            });
        };
        let half = part.conic.floats().half(point)?;
        for id in
            self.siblings(id).filter(|&id| self.part(id).is_some_and(|part| part.half == half))
        {
            let (left, right) = (self[id].edge.start.x, self[id].edge.end.x);
            if left <= point.x && point.x <= right {
                return (left < point.x && point.x < right).then_some(Holder::Piece(id));
            }
        }
        Some(Holder::Nobody)
    }
}
