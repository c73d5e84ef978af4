//! Which of two pieces is lower, where one or both are arcs of conics.
//!
//! Each order here is that of a pair's `arc` against its `other` piece.

use super::conic_cache::{ConicHit, ConicHits};
use super::view::ConicPair;
use super::{Heading, PieceId, PieceRef, Pieces};
use crate::algebra::Surd;
use crate::number::{DoubleDouble, Dyadic, Interval, Ring, Rung, Sign, Vec2};
use crate::planar::{Axis, ExactPoint, SupportLine};
use crate::point::Point;
use std::cmp::Ordering;

impl Pieces {
    /// Which piece is lower just to the right of `x`.
    pub(super) fn order_conics_right_of(&self, pair: &ConicPair<'_>, x: f64) -> Ordering {
        let [ours, theirs] = pair.ids.map(|id| self[id].bounds());
        if !ours.meets(&theirs) {
            return ours.min.y.total_cmp(&theirs.min.y);
        }
        if pair.are_defined_alike() {
            return pair.order_of_halves();
        }
        self.order_on(pair, &SupportLine::vertical(x)).then_with(|| {
            let point = pair.arc.point_on(SupportLine::vertical(x));
            self.order_conics_around(pair, point.point(), || point, Heading::Rightward)
        })
    }

    /// Which piece is lower on a vertical line that both reach.
    fn order_on(&self, pair: &ConicPair<'_>, vertical: &SupportLine) -> Ordering {
        let side = pair.arc.rounded_point_on(vertical).and_then(|(point, is_float)| {
            if is_float {
                Some(self.side_of_point(pair.ids[1], &ExactPoint::float(point)))
            } else {
                pair.other.side_when_rounded(point)
            }
        });
        side.map(Ordering::from).unwrap_or_else(|| {
            Rung::Big.settles(1);
            pair.arc.height_on(vertical).cmp(&pair.other.height_on(vertical))
        })
    }

    /// The counter-clockwise order of two pieces that leave a point with the same heading.
    pub(super) fn order_conics_around(
        &self,
        pair: &ConicPair<'_>,
        rounded: Point,
        exact: impl FnOnce() -> ExactPoint,
        heading: Heading,
    ) -> Ordering {
        if let Some(turn) =
            pair.other.tangent(rounded).cross(&pair.arc.tangent(rounded)).certain_sign()
        {
            return turn.into();
        }
        if self.is_vertical(pair.ids[1]) {
            return Ordering::Less;
        }
        let upward = if pair.are_defined_alike() {
            pair.order_of_halves()
        } else {
            let point = exact();
            let tangents = point
                .enclosure()
                .map(|at| [pair.arc.fine_tangent(&at), pair.other.fine_tangent(&at)]);
            let by_curvature = match tangents
                .and_then(|[ours, theirs]| Some((theirs.cross(&ours).certain_sign()?, ours)))
            {
                Some((Sign::Zero, tangent)) => pair.order_by_curvature(&tangent),
                Some((turn, _)) => return turn.into(),
                None => None,
            };
            by_curvature.unwrap_or_else(|| match self.conic_hits(pair) {
                ConicHits::Points(hits) => self.order_beside(pair, &hits, &point, heading),
                ConicHits::SameConic => pair.order_of_halves(),
            })
        };
        reversed_if_leftward(upward, heading)
    }

    /// Which of two pieces is lower just beside a common point. They keep their order until they
    /// next meet or end, so it is their order at any x before that. That settles every degree of
    /// tangency alike.
    fn order_beside(
        &self,
        pair: &ConicPair<'_>,
        hits: &[ConicHit],
        point: &ExactPoint,
        heading: Heading,
    ) -> Ordering {
        let is_ahead = |other: &&ExactPoint| {
            *other != point
                && reversed_if_leftward(other.compare_along(point, Axis::X), heading).is_gt()
        };
        let ends = pair.ids.map(|id| self.exact_end(id, heading.end_ahead()));
        let on_these_halves = hits.iter().filter(|hit| {
            hit.halves[0] != -pair.arc.half
                && pair.other.as_arc().is_none_or(|arc| hit.halves[1] != -arc.half)
        });
        let later_hits = on_these_halves.map(|hit| &hit.point).filter(is_ahead);
        // Take an x between the point and each of these limits. The nearest is before them all.
        let limits = ends.iter().flatten().map(AsRef::as_ref).chain(later_hits);
        let x = limits
            .map(|limit| point.x_towards(limit))
            .min_by(|p, q| reversed_if_leftward(p.cmp(q), heading));
        self.order_on(pair, &SupportLine::vertical_at(x.expect("an arc has ends")))
    }
}

fn reversed_if_leftward(order: Ordering, heading: Heading) -> Ordering {
    if heading == Heading::Leftward { order.reverse() } else { order }
}

impl ConicPair<'_> {
    /// Turns an order of the arc against the other piece into that of `first`, which is either.
    pub(super) fn for_first(&self, first: PieceId, order: Ordering) -> Ordering {
        if first == self.ids[0] { order } else { order.reverse() }
    }

    /// Whether the two are on one conic by the same numbers.
    fn are_defined_alike(&self) -> bool {
        self.other.as_arc().is_some_and(|other| other.conic.form == self.arc.conic.form)
    }

    fn order_of_halves(&self) -> Ordering {
        self.arc.half.cmp(&self.other.half())
    }

    /// [`Pieces::order_beside`] for circles and lines that share a `tangent` at their common point.
    fn order_by_curvature(&self, tangent: &Vec2<DoubleDouble>) -> Option<Ordering> {
        let square_radius = |piece: PieceRef<'_>| match piece {
            PieceRef::Conic(arc) => arc.conic.floats().square_radius.map(Some),
            PieceRef::Straight(_) => Some(None),
        };
        let (ours, theirs) =
            (square_radius(PieceRef::Conic(self.arc))?, square_radius(self.other)?);
        // An upper half bends down from the tangent, the less so the larger it is, and a line does
        // not bend. But along a vertical tangent, an upper half sets off upwards.
        Some(if self.arc.half == self.other.half() {
            (self.arc.half * (ours? - theirs?).certain_sign()?).into()
        } else if tangent.x.certain_sign()? == Sign::Zero {
            self.order_of_halves()
        } else {
            self.order_of_halves().reverse()
        })
    }
}

impl PieceRef<'_> {
    /// Positive for an arc of a conic's upper half, negative for the lower, and zero for a line.
    fn half(self) -> Sign {
        match self {
            Self::Straight(_) => Sign::Zero,
            Self::Conic(arc) => arc.half,
        }
    }

    /// The rightward tangent at whatever rounds to `rounded`.
    fn tangent(self, rounded: Point) -> Vec2<Interval> {
        match self {
            Self::Straight(straight) => straight.support_line().direction(),
            Self::Conic(arc) => arc.tangent(rounded),
        }
    }

    fn fine_tangent(self, point: &Vec2<DoubleDouble>) -> Vec2<DoubleDouble> {
        match self {
            Self::Straight(straight) => straight.support_line().direction(),
            Self::Conic(arc) => arc.fine_tangent(point),
        }
    }

    /// The y at which the piece meets a vertical line.
    fn height_on(self, vertical: &SupportLine) -> Surd<Dyadic> {
        match self {
            Self::Straight(straight) => {
                let crossing = straight
                    .support_line()
                    .coefficients::<Dyadic>()
                    .cross(&vertical.coefficients());
                Surd::ratio(crossing.y.times(&(crossing.z.sign() as i64).into()), crossing.z.abs())
            }
            Self::Conic(arc) => arc.height_on(vertical),
        }
    }
}
