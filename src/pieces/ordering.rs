//! Which of two pieces is lower, where one or both are parts of conics.

use super::conic_cache::Cut;
use super::{PieceId, Pieces};
use crate::algebra::Surd;
use crate::number::{Dyadic, Interval, Ring, Rung, Sign, Vec2};
use crate::planar::{Axis, ExactPoint, SupportLine};
use crate::point::Point;
use std::cmp::Ordering;

impl Pieces {
    /// Which piece is lower on a vertical line that both reach.
    fn order_on(&self, a: PieceId, b: PieceId, vertical: &SupportLine) -> Ordering {
        let ([first, second], part) = self.curved_first(a, b);
        let side =
            part.rounded_point_on(vertical).and_then(|(point, is_float)| match self.part(second) {
                _ if is_float => Some(self.side_of_point(second, &ExactPoint::float(point))),
                Some(other) => other.side_when_rounded(point),
                None => ExactPoint::side_when_rounded(point, &self.support_line(second)),
            });
        side.map(|side| if first == a { side } else { -side }.into()).unwrap_or_else(|| {
            Rung::Big.settles(1);
            self.height_on(a, vertical).cmp(&self.height_on(b, vertical))
        })
    }

    fn height_on(&self, id: PieceId, vertical: &SupportLine) -> Surd<Dyadic> {
        let on_line = || {
            let crossing =
                self.support_line(id).coefficients::<Dyadic>().cross(&vertical.coefficients());
            Surd::ratio(crossing.y.times(&(crossing.z.sign() as i64).into()), crossing.z.abs())
        };
        self.part(id).map_or_else(on_line, |part| part.height_on(vertical))
    }

    /// Which piece is lower just to the right of `x`.
    pub fn order_curved_right_of(&self, a: PieceId, b: PieceId, x: f64) -> Ordering {
        let (ours, theirs) = (self[a].bounds(), self[b].bounds());
        if !ours.meets(&theirs) {
            return ours.min.y.total_cmp(&theirs.min.y);
        }
        if self.are_written_alike(a, b) {
            return self.halves(a, b);
        }
        self.order_on(a, b, &SupportLine::vertical(x)).then_with(|| {
            let point = self.curved_first(a, b).1.point_on(SupportLine::vertical(x));
            self.order_curved_around(a, b, point.point(), || point, false)
        })
    }

    /// Whether two pieces are on one conic by the same numbers.
    fn are_written_alike(&self, a: PieceId, b: PieceId) -> bool {
        let form = |id| self.part(id).map(|part| &part.conic.form);
        form(a) == form(b)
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
        let tangent = |id| -> Vec2<Interval> {
            self.part(id)
                .map_or_else(|| self.support_line(id).direction(), |part| part.tangent(rounded))
        };
        if let Some(turn) = tangent(b).cross(&tangent(a)).certain_sign() {
            return turn.into();
        }
        if self.is_vertical(a) || self.is_vertical(b) {
            return self.is_vertical(a).cmp(&self.is_vertical(b));
        }
        let upward = if self.are_written_alike(a, b) {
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

    /// [`Self::order_beside`] for circles and lines, where their common `point` is a float and rung 2
    /// proves them tangent there.
    fn order_by_curvature(&self, a: PieceId, b: PieceId, point: &ExactPoint) -> Option<Ordering> {
        let point = point.is_float().then(|| point.point())?;
        let shape = |id| match self.part(id).map(|part| part.conic.floats()) {
            Some(near) => Some((near.radial(point).perpendicular(), Some(near.square_radius?))),
            None => Some((self.support_line(id).direction(), None)),
        };
        let ((our_tangent, ours), (their_tangent, theirs)) = (shape(a)?, shape(b)?);
        (our_tangent.cross(&their_tangent).certain_sign()? == Sign::Zero).then_some(())?;
        let [our_half, their_half] =
            [a, b].map(|id| self.part(id).map_or(Sign::Zero, |part| part.half));
        // An upper half bends down from the tangent, the less so the larger it is, and a line, whose
        // half is zero, does not bend. But along a vertical tangent, an upper half sets off upwards.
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
        self.order_on(a, b, &SupportLine::vertical_at(x.expect("a conic's part has ends")))
    }
}
