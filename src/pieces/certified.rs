//! The box scan's test of a pair that is not plain.
//!
//! Most pairs with a conic cross cleanly or not at all. Their certified, rounded points show that,
//! so no exact point is constructed.

use super::point::{LazyPoint, Recipe};
use super::view::ConicPair;
use super::{PairRef, PieceId, PieceRef, Pieces, Sink, Straight};
use crate::planar::conic::certified;
use crate::point::Point;
use arrayvec::ArrayVec;

/// What its rounding tells of a point of the support of some siblings.
enum RoundedLocation {
    StrictlyInside(PieceId),
    Outside,
    Unsure,
}

impl Pieces {
    /// [`Pieces::meet`] for each sibling of `a` with each sibling of `b`.
    pub fn meet_with_siblings(&self, a: PieceId, b: PieceId, sink: &mut impl Sink) {
        if self.images_under_one_map(a, b).is_some() {
            return self.meet(a, b, sink);
        }
        let (ours, theirs) = (self.siblings(a), self.siblings(b));
        // The box of a ray or a line says little, so its supporting line is tried too.
        let line_misses = |line: PieceId, other: PieceId| match self.view(line) {
            PieceRef::Straight(Straight::General(linear)) => {
                self.siblings(other).all(|id| linear.support.surely_misses(&self[id].bounds()))
            }
            PieceRef::Straight(Straight::Plain(_) | Straight::Mapped(_)) | PieceRef::Conic(_) => {
                false
            }
        };
        if ours == theirs || line_misses(a, b) || line_misses(b, a) {
            return;
        } else if let Some(joint) = self.only_common_end(a, b) {
            return sink.add_point(joint);
        }
        if let PairRef::Conic(pair) = self.view_pair(a, b)
            && let Some(points) = self.clean_crossings(&pair)
        {
            return points.into_iter().for_each(|point| sink.add_point(point));
        }
        for a in ours {
            let near = theirs.clone().filter(|&b| self[a].bounds().meets(&self[b].bounds()));
            near.for_each(|b| self.meet(a, b, sink));
        }
    }

    /// The common points, if floats are sure of each, and that none is at a piece's end.
    fn clean_crossings(&self, pair: &ConicPair<'_>) -> Option<ArrayVec<LazyPoint, 4>> {
        let ([first, second], conic) = (pair.ids, &pair.arc.conic);
        let roots = match pair.other {
            PieceRef::Conic(other) => certified::intersect_conic(conic, &other.conic)?,
            PieceRef::Straight(_) if self.is_surely_enclosed(second, conic) => ArrayVec::new(),
            PieceRef::Straight(Straight::Plain(segment)) if segment.is_point() => return None,
            PieceRef::Straight(straight) => {
                certified::intersect_support_line(conic, &straight.support_line())?
            }
        };
        let mut points = ArrayVec::new();
        'roots: for (index, &(rounded, is_float)) in (0..).zip(&roots) {
            let mut ids = [first, second];
            for id in &mut ids {
                match self.locate_rounded(*id, rounded) {
                    RoundedLocation::StrictlyInside(sibling) => *id = sibling,
                    RoundedLocation::Outside => continue 'roots,
                    RoundedLocation::Unsure => return None,
                }
            }
            // A float is cheaper to merge with the points of other pairs.
            let recipe =
                if is_float { Recipe::Float } else { Recipe::Root { index, crosses: true } };
            points.push(LazyPoint::new(rounded, ids, recipe));
        }
        Some(points)
    }

    /// Locates a point of a piece's support among that piece's siblings. Rounding is monotone, so
    /// where rounded coordinates differ, the exact ones are in the same order.
    #[inline]
    fn locate_rounded(&self, id: PieceId, point: Point) -> RoundedLocation {
        match self.view(id) {
            PieceRef::Straight(_) => {
                let bounds = self[id].bounds();
                if (bounds.min.x < point.x && point.x < bounds.max.x)
                    || (bounds.min.y < point.y && point.y < bounds.max.y)
                {
                    RoundedLocation::StrictlyInside(id)
                } else if bounds.contains(point) {
                    RoundedLocation::Unsure
                } else {
                    RoundedLocation::Outside
                }
            }
            PieceRef::Conic(arc) => {
                let Some(half) = arc.conic.floats().half(point) else {
                    return RoundedLocation::Unsure;
                };
                let is_on_half =
                    |&id: &PieceId| self.view(id).as_arc().is_some_and(|arc| arc.half == half);
                for id in self.siblings(id).filter(is_on_half) {
                    let (left, right) = (self[id].corners.start.x, self[id].corners.end.x);
                    if left < point.x && point.x < right {
                        return RoundedLocation::StrictlyInside(id);
                    } else if left == point.x || point.x == right {
                        return RoundedLocation::Unsure;
                    }
                }
                RoundedLocation::Outside
            }
        }
    }
}
