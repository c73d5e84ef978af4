//! Where parts of conics are cut, and where points lie on them.

use super::conic_cache::{Cut, Cuts};
use super::point::{LazyPoint, Recipe};
use super::{PieceId, Pieces};
use crate::number::{Ring, Sign};
use crate::planar::conic::{Conic, Cutter, MonotoneArc};
use crate::planar::{Axis, ExactPoint, SupportLine};
use crate::point::Point;
use std::cmp::Ordering;
use std::sync::Arc;

impl Pieces {
    /// The pair with a curved piece first, in an order that does not depend on the one given, and
    /// that piece's part.
    pub fn curved_first(&self, a: PieceId, b: PieceId) -> ([PieceId; 2], &MonotoneArc) {
        let (low, high) = (a.min(b), a.max(b));
        match (self.part(low), self.part(high)) {
            (Some(part), _) => ([low, high], part),
            (None, part) => ([high, low], part.expect("one of the pair is curved")),
        }
    }

    /// Where the whole conic of one piece meets the whole line or conic of the other.
    pub fn cuts(&self, a: PieceId, b: PieceId) -> Cuts {
        let (pair, part) = self.curved_first(a, b);
        let key = pair.map(|id| self.siblings(id).start);
        if key[0] == key[1] {
            return None;
        }
        self.cache.get(key, || {
            let other = self.part(pair[1]).map(|other| &other.conic);
            let cutter = match other {
                Some(conic) => Cutter::Conic(Arc::clone(conic)),
                None => Cutter::Line(self.as_span(pair[1]).carrier.clone()),
            };
            let cut = |(point, multiplicity): (ExactPoint, u32)| {
                let half = |conic: Option<&Arc<Conic>>| {
                    conic.map_or(Sign::Zero, |conic| conic.facing(&point, Axis::Y))
                };
                Cut {
                    halves: [half(Some(&part.conic)), half(other)],
                    crosses: multiplicity % 2 == 1,
                    point,
                }
            };
            Some(
                part.conic
                    .cut_knowing(&cutter, || self.shared_end(a, b))?
                    .into_iter()
                    .map(cut)
                    .collect(),
            )
        })
    }

    /// An end that the arcs or straight pieces of `a` and `b` both have.
    fn shared_end(&self, a: PieceId, b: PieceId) -> Option<ExactPoint> {
        let ends = |id| {
            let all = self.siblings(id).flat_map(|id| [0, 1].map(|end| self.exact_end(id, end)));
            all.flatten().filter(|end| !end.is_root())
        };
        ends(a).find(|ours| ends(b).any(|theirs| theirs == *ours)).map(std::borrow::Cow::into_owned)
    }

    /// Where a point of the piece's line or conic is along it: `Some(Some(end))` at its start (0)
    /// or end (1), `Some(None)` between them, and `None` off it.
    pub fn locate(&self, id: PieceId, point: &ExactPoint, half: Sign) -> Option<Option<usize>> {
        if self.part(id).is_some_and(|part| half == -part.half) {
            return None;
        }
        let (start, end) = (self.exact_end(id, 0), self.exact_end(id, 1));
        let from_start = start.map_or(Ordering::Greater, |start| point.cmp(&start));
        if from_start.is_le() {
            return from_start.is_eq().then_some(Some(0));
        }
        let to_end = end.map_or(Ordering::Less, |end| point.cmp(&end));
        to_end.is_le().then_some(to_end.is_eq().then_some(1))
    }

    /// Whether rung 1 is sure that a piece is a segment strictly inside a conic.
    pub fn is_surely_enclosed(&self, id: PieceId, conic: &Conic) -> bool {
        let piece = &self[id];
        piece.is_plain()
            && conic.surely_encloses(piece.edge.start)
            && conic.surely_encloses(piece.edge.end)
    }

    /// Visits the points where two pieces meet, and says whether they are on one conic, in which
    /// case it visits none.
    pub fn visit_cuts(&self, a: PieceId, b: PieceId, mut visit: impl FnMut(LazyPoint)) -> bool {
        let ([first, second], part) = self.curved_first(a, b);
        if self.is_surely_enclosed(second, &part.conic) {
            return false;
        }
        let Some(cuts) = self.cuts(a, b) else { return true };
        for (index, Cut { point, crosses, halves }) in (0..).zip(cuts.iter()) {
            let Some(on_first) = self.locate(first, point, halves[0]) else { continue };
            let Some(on_second) = self.locate(second, point, halves[1]) else { continue };
            let at_end = |pair: [PieceId; 2], end: Option<usize>| self.site_at_end(pair, end?);
            let inside = LazyPoint::new(
                point.point(),
                [first, second],
                Recipe::Root { index, crosses: *crosses },
            );
            visit(
                at_end([second, first], on_second)
                    .or(at_end([first, second], on_first))
                    .unwrap_or(inside),
            );
        }
        false
    }

    /// Positive if `point` is above the piece, given that it is between the piece's ends.
    pub fn side_of_point(&self, id: PieceId, point: &ExactPoint) -> Sign {
        self.part(id).map_or_else(|| point.side_of(&self.support_line(id)), |part| part.side(point))
    }

    /// Floats below and above every rounded y of a curved piece from `left` to `right`.
    pub fn enclose_curved_heights(
        &self,
        id: PieceId,
        part: &MonotoneArc,
        left: f64,
        right: f64,
    ) -> [f64; 2] {
        let (start, end) = (part.start.point(), part.end.point());
        // Any x further out will do, so a point that floats cannot round is never worked for.
        let step = (end.x - start.x) / 1024.0;
        let at = |x: f64, outward: f64, otherwise: Point| {
            let mut inside = [x, x + outward].into_iter().take_while(|&x| start.x < x && x < end.x);
            inside
                .find_map(|x| part.rounded_point_on(&SupportLine::vertical(x)))
                .map_or(otherwise, |on| on.0)
        };
        let (from, to, bounds) = (at(left, -step, start), at(right, step, end), self[id].bounds());
        // Unless the part surely rises all the way or falls all the way, its apex may be between.
        let [first, last] = [from, to].map(|point| part.tangent(point).y.certain_sign());
        let (low, high) = (from.y.min(to.y), from.y.max(to.y));
        match part.half {
            _ if first.is_some() && first == last => [low, high],
            Sign::Positive => [low, bounds.max.y],
            _ => [bounds.min.y, high],
        }
    }
}
