//! Exact questions about pairs of pieces of which one or both are parts of conics.

use super::cache::{Cut, Cuts};
use super::findings::Findings;
use super::pieces::{PieceId, Pieces};
use super::site::{Recipe, Site};
use crate::number::{Double, Enclosure, Ring, Sign, Vec2};
use crate::planar::conic::{Conic, Cutter, Part};
use crate::planar::{Axis, Carrier, ExactPoint};
use crate::point::Point;
use std::cmp::Ordering;
use std::sync::Arc;

impl Pieces {
    /// The pair with a curved piece first, in an order that does not depend on the one given, and
    /// that piece's part.
    pub fn curved_first(&self, a: PieceId, b: PieceId) -> ([PieceId; 2], &Part) {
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
    fn locate(&self, id: PieceId, point: &ExactPoint, half: Sign) -> Option<Option<usize>> {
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
    pub fn visit_cuts(&self, a: PieceId, b: PieceId, mut visit: impl FnMut(Site)) -> bool {
        let ([first, second], part) = self.curved_first(a, b);
        if self.is_surely_enclosed(second, &part.conic) {
            return false;
        }
        let Some(cuts) = self.cuts(a, b) else { return true };
        for (index, Cut { point, crosses, halves }) in (0..).zip(cuts.iter()) {
            let Some(on_first) = self.locate(first, point, halves[0]) else { continue };
            let Some(on_second) = self.locate(second, point, halves[1]) else { continue };
            let at_end = |pair: [PieceId; 2], end: Option<usize>| self.site_at_end(pair, end?);
            let inside = Site::new(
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

    /// [`Pieces::meet`], for a pair with a curved piece.
    pub fn meet_curved(&self, a: PieceId, b: PieceId, findings: &mut Findings) {
        // The parts of one arc meet only at their joints.
        if self.siblings(a) == self.siblings(b) || !self.visit_cuts(a, b, |site| findings.add(site))
        {
            return;
        }
        let (Some(ours), Some(theirs)) = (self.part(a), self.part(b)) else { return };
        for (pair, part) in [([a, b], ours), ([b, a], theirs)] {
            for (end, point) in [&part.start, &part.end].into_iter().enumerate() {
                let half = if ours.half == theirs.half {
                    part.half
                } else {
                    part.conic.facing(point, Axis::Y)
                };
                if self.locate(pair[1], point, half).is_some() {
                    self.site_at_end(pair, end).into_iter().for_each(|site| findings.add(site));
                }
            }
        }
        if ours.half == theirs.half && ours.start < theirs.end && theirs.start < ours.end {
            findings.links.push([a, b]);
        }
    }

    /// Positive if `point` is above the piece, given that it is between the piece's ends.
    pub fn side_of_point(&self, id: PieceId, point: &ExactPoint) -> Sign {
        self.part(id).map_or_else(|| point.side_of(&self.carrier(id)), |part| part.side(point))
    }

    /// Which piece is lower on a vertical line that both reach, and the curved piece's point there.
    fn order_on(&self, a: PieceId, b: PieceId, vertical: Carrier) -> (Ordering, ExactPoint) {
        let ([first, second], part) = self.curved_first(a, b);
        let point = part.point_on(vertical);
        let side = self.side_of_point(second, &point);
        (if first == a { side } else { -side }.into(), point)
    }

    /// Which piece is lower just to the right of `x`.
    pub fn order_curved_right_of(&self, a: PieceId, b: PieceId, x: f64) -> Ordering {
        let (ours, theirs) = (self[a].bounds(), self[b].bounds());
        if !ours.meets(&theirs) {
            return ours.min.y.total_cmp(&theirs.min.y);
        }
        if self.cuts(a, b).is_none() {
            return self.halves(a, b);
        }
        let (order, point) = self.order_on(a, b, Carrier::vertical(x));
        order.then_with(|| self.order_curved_around(a, b, point.point(), || point, false))
    }

    fn halves(&self, a: PieceId, b: PieceId) -> Ordering {
        let half = |id| self.part(id).map(|part| part.half);
        half(a).cmp(&half(b))
    }

    /// The counter-clockwise order of two pieces that leave a point on the same side.
    pub fn order_curved_around(
        &self,
        a: PieceId,
        b: PieceId,
        rounded: Point,
        exact: impl FnOnce() -> ExactPoint,
        leftward: bool,
    ) -> Ordering {
        let tangent = |id| -> Vec2<Enclosure> {
            self.part(id).map_or_else(|| self.carrier(id).direction(), |part| part.tangent(rounded))
        };
        if let Some(turn) = tangent(b).cross(&tangent(a)).certain_sign() {
            return turn.into();
        }
        if self.is_vertical(a) || self.is_vertical(b) {
            return self.is_vertical(a).cmp(&self.is_vertical(b));
        }
        let form = |id| self.part(id).map(|part| &part.conic.form);
        let upward = if form(a) == form(b) {
            self.halves(a, b)
        } else {
            let point = exact();
            self.order_by_curvature(a, b, &point).unwrap_or_else(|| match self.cuts(a, b) {
                Some(cuts) => self.order_beside(a, b, &cuts, &point, leftward),
                None => self.halves(a, b),
            })
        };
        if leftward { upward.reverse() } else { upward }
    }

    /// [`Self::order_beside`] for circles and lines, where rung 2 proves them tangent at a float.
    fn order_by_curvature(&self, a: PieceId, b: PieceId, point: &ExactPoint) -> Option<Ordering> {
        let point = Vec2::<Double>::of(point.is_float().then(|| point.point())?);
        let shape = |id| match self.part(id).map(|part| part.conic.near()) {
            Some(near) => {
                Some((point.minus(&near.centre).perpendicular(), Some(near.square_radius?)))
            }
            None => Some((self.carrier(id).direction(), None)),
        };
        let ((our_tangent, ours), (their_tangent, theirs)) = (shape(a)?, shape(b)?);
        (our_tangent.cross(&their_tangent).certain_sign()? == Sign::Zero).then_some(())?;
        let [our_half, their_half] =
            [a, b].map(|id| self.part(id).map_or(Sign::Zero, |part| part.half));
        // An upper half bends down from its tangent, the less so the larger it is. But where the
        // tangent is vertical, it sets off upwards.
        Some(if our_half == their_half {
            (our_half * (ours? - theirs?).certain_sign()?).into()
        } else if our_tangent.x.certain_sign()? == Sign::Zero {
            our_half.cmp(&their_half)
        } else {
            their_half.cmp(&our_half)
        })
    }

    /// Which of two pieces is lower just beside a common point. They keep their order until they
    /// next meet or end, so it is their order at any x before that. That settles every degree of
    /// tangency alike.
    fn order_beside(
        &self,
        a: PieceId,
        b: PieceId,
        cuts: &[Cut],
        point: &ExactPoint,
        leftward: bool,
    ) -> Ordering {
        let away = |order: Ordering| if leftward { order.reverse() } else { order };
        let along = |p: &ExactPoint, q: &ExactPoint| away(p.compare_along(q, Axis::X));
        let ends = [a, b].map(|id| self.exact_end(id, usize::from(!leftward)));
        let (pair, _) = self.curved_first(a, b);
        let on_these_halves = cuts.iter().filter(|cut| {
            (0..2).all(|i| self.part(pair[i]).is_none_or(|part| cut.halves[i] != -part.half))
        });
        let later_cuts = on_these_halves
            .map(|cut| &cut.point)
            .filter(|&cut| cut != point && along(cut, point).is_gt());
        // A number between the point and each of these; the nearest is before them all.
        let limits = ends.iter().flatten().map(AsRef::as_ref).chain(later_cuts);
        let x = limits.map(|limit| point.x_towards(limit)).min_by(|p, q| away(p.cmp(q)));
        self.order_on(a, b, Carrier::vertical_at(x.expect("a conic's part has ends"))).0
    }

    /// Floats below and above every rounded y of a curved piece from `left` to `right`.
    pub fn enclose_curved_heights(
        &self,
        id: PieceId,
        part: &Part,
        left: f64,
        right: f64,
    ) -> [f64; 2] {
        let (start, end) = (part.start.point(), part.end.point());
        let at = |x: f64, otherwise: Point| {
            if start.x < x && x < end.x {
                part.point_on(Carrier::vertical(x)).point()
            } else {
                otherwise
            }
        };
        let (from, to, bounds) = (at(left, start), at(right, end), self[id].bounds());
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
