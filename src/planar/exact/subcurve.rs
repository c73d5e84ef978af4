//! A directed part of a line or of a conic, between any two exact points.

use crate::number::Sign;
use crate::planar::conic::{Conic, MonotoneArc, OtherCurve};
use crate::planar::{Aabb, Affine, Axis, End, ExactPoint, LinearPiece, SupportLine};
use arrayvec::ArrayVec;
use std::cmp::Ordering;
use std::sync::Arc as Shared;

/// The way round a conic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    CounterClockwise,
    Clockwise,
}

impl Turn {
    pub fn counter_clockwise_if(condition: bool) -> Self {
        if condition { Self::CounterClockwise } else { Self::Clockwise }
    }

    pub fn reversed(self) -> Self {
        Self::counter_clockwise_if(self == Self::Clockwise)
    }

    /// 1 for counter-clockwise, and -1 for clockwise.
    pub fn sign(self) -> f64 {
        if self == Self::CounterClockwise { 1.0 } else { -1.0 }
    }
}

/// The whole line or conic that a subcurve lies on, directed as the subcurve is.
#[derive(Clone, Debug)]
pub(crate) enum Support {
    Line(SupportLine),
    Conic { conic: Shared<Conic>, turn: Turn },
}

impl Support {
    pub fn counter_clockwise(conic: &Shared<Conic>) -> Self {
        Self::Conic { conic: Shared::clone(conic), turn: Turn::CounterClockwise }
    }

    pub fn reversed(&self) -> Self {
        match self {
            Self::Line(line) => Self::Line(line.reversed()),
            Self::Conic { conic, turn } => {
                Self::Conic { conic: Shared::clone(conic), turn: turn.reversed() }
            }
        }
    }

    pub fn transformed(&self, map: &Affine) -> Self {
        match self {
            Self::Line(line) => Self::Line(line.transformed(&map.0)),
            Self::Conic { conic, turn } => Self::Conic {
                conic: conic.transformed(&map.0),
                turn: if map.0.mirrors() { turn.reversed() } else { *turn },
            },
        }
    }

    /// The points in common with `other`, each with its multiplicity, sorted as a search sorts its
    /// rows. `None` if the two are the same set of points.
    pub fn intersection(&self, other: &Self) -> Option<Vec<(ExactPoint, u32)>> {
        match (self, other) {
            (Self::Line(a), Self::Line(b)) if a.turn(b) == Sign::Zero => {
                (!a.coincides_with_parallel(b)).then(Vec::new)
            }
            (Self::Line(a), Self::Line(b)) => {
                Some(vec![(ExactPoint::crossing(a.clone(), b.clone()), 1)])
            }
            (Self::Conic { conic, .. }, Self::Line(line))
            | (Self::Line(line), Self::Conic { conic, .. }) => {
                conic.intersect(&OtherCurve::Line(line.clone()))
            }
            (Self::Conic { conic, .. }, Self::Conic { conic: other, .. }) => {
                conic.intersect(&OtherCurve::Conic(Shared::clone(other)))
            }
        }
    }
}

/// The part of a support from `start` to `end`. The ends lie exactly on the support, and may be
/// irrational.
///
/// | Ends | On a line | On a conic |
/// |---|---|---|
/// | missing | that end is at infinity | both are missing: the whole conic |
/// | equal | a single point | one full turn from that point |
#[derive(Clone, Debug)]
pub(crate) struct Subcurve {
    pub support: Support,
    pub start: Option<ExactPoint>,
    pub end: Option<ExactPoint>,
}

impl Subcurve {
    pub fn new(support: Support, start: Option<ExactPoint>, end: Option<ExactPoint>) -> Self {
        Self { support, start, end }
    }

    /// The segment between two rational points, which may be equal.
    pub fn segment(start: ExactPoint, end: ExactPoint) -> Self {
        let line = if start == end {
            SupportLine::level_through(&start)
        } else {
            SupportLine::joining(&start, &end)
        };
        Self::new(Support::Line(line), Some(start), Some(end))
    }

    /// The whole conic, counter-clockwise.
    pub fn whole(conic: &Shared<Conic>) -> Self {
        Self::new(Support::counter_clockwise(conic), None, None)
    }

    /// The part of the same support between other ends.
    pub fn between(&self, start: &ExactPoint, end: &ExactPoint) -> Self {
        Self::new(self.support.clone(), Some(start.clone()), Some(end.clone()))
    }

    pub fn at(&self, end: End) -> Option<&ExactPoint> {
        end.pick(&self.start, &self.end).as_ref()
    }

    /// The start and the end, if it has both.
    pub fn ends(&self) -> Option<[&ExactPoint; 2]> {
        Some([self.start.as_ref()?, self.end.as_ref()?])
    }

    pub fn conic(&self) -> Option<&Shared<Conic>> {
        if let Support::Conic { conic, .. } = &self.support { Some(conic) } else { None }
    }

    pub fn turn(&self) -> Option<Turn> {
        if let Support::Conic { turn, .. } = self.support { Some(turn) } else { None }
    }

    pub fn is_bounded(&self) -> bool {
        self.conic().is_some() || self.ends().is_some()
    }

    pub fn is_point(&self) -> bool {
        self.conic().is_none() && self.start.is_some() && self.start == self.end
    }

    /// Whether it covers a whole conic, with or without a point to start from.
    pub fn is_full_turn(&self) -> bool {
        self.conic().is_some() && self.start == self.end
    }

    /// The ends of an arc, in counter-clockwise order.
    pub fn counter_clockwise_ends(&self) -> Option<[&ExactPoint; 2]> {
        let [start, end] = self.ends()?;
        Some(if self.turn()? == Turn::Clockwise { [end, start] } else { [start, end] })
    }

    pub fn reversed(&self) -> Self {
        Self::new(self.support.reversed(), self.end.clone(), self.start.clone())
    }

    /// The same, with its ends in the form that the vertices of a curve have, if they are rational.
    pub fn with_rational_ends(&self) -> Option<Self> {
        let mut subcurve = self.clone();
        for end in subcurve.start.iter_mut().chain(&mut subcurve.end) {
            *end = end.as_rational()?;
        }
        Some(subcurve)
    }

    /// The exact image under `map`.
    pub fn transformed(&self, map: &Affine) -> Self {
        let [start, end] = End::BOTH.map(|end| self.at(end).map(|end| end.transformed(&map.0)));
        Self::new(self.support.transformed(map), start, end)
    }

    /// The order in which the subcurve, carried on past its end, comes to two points of its support.
    /// Round a conic the start comes first, or the left extreme if there is no start.
    pub fn order_along(&self, a: &ExactPoint, b: &ExactPoint) -> Ordering {
        match &self.support {
            Support::Line(line) if line.heading() > [Sign::Zero; 2] => a.cmp(b),
            Support::Line(_) => b.cmp(a),
            Support::Conic { conic, turn } => {
                let order = |a, b| match turn {
                    Turn::CounterClockwise => conic.order_around(a, b),
                    Turn::Clockwise => conic.order_around(b, a),
                };
                let wraps = |point| self.start.as_ref().is_some_and(|at| order(point, at).is_lt());
                wraps(a).cmp(&wraps(b)).then_with(|| order(a, b))
            }
        }
    }

    /// Whether the subcurve has `point`, which is on its support.
    pub fn holds(&self, point: &ExactPoint) -> bool {
        let in_order = |a, b| self.order_along(a, b).is_le();
        let is_after_start = || self.start.as_ref().is_none_or(|start| in_order(start, point));
        let is_before_end = || self.end.as_ref().is_none_or(|end| in_order(point, end));
        match self.support {
            Support::Line(_) => is_after_start() && is_before_end(),
            Support::Conic { .. } => self.is_full_turn() || is_before_end(),
        }
    }

    /// Whether the subcurve has `point`, which may be anywhere.
    pub fn passes_through(&self, point: &ExactPoint) -> bool {
        let side = match &self.support {
            Support::Line(line) => point.side_of(line),
            Support::Conic { conic, .. } => conic.side(point),
        };
        side == Sign::Zero && self.holds(point)
    }

    /// The points in common with `other`, as [`Support::intersection`] gives them.
    pub fn common_points(&self, other: &Self) -> Option<Vec<(ExactPoint, u32)>> {
        let mut points = self.support.intersection(&other.support)?;
        points.retain(|(point, _)| self.holds(point) && other.holds(point));
        Some(points)
    }

    /// The points of an arc that are the extremes of its whole conic along an axis.
    pub fn extremes(&self) -> impl Iterator<Item = ExactPoint> {
        let all = self.conic().map(|conic| [Axis::X, Axis::Y].map(|axis| conic.extremes(axis)));
        all.into_iter().flatten().flatten().filter(|point| self.holds(point))
    }

    /// The smallest box of floats around it, which may be infinite; `None` for a ray or a line.
    pub fn bounds(&self) -> Option<Aabb> {
        let ends = self.ends().into_iter().flatten().map(float_box);
        ends.chain(self.extremes().map(|point| float_box(&point))).reduce(Aabb::union)
    }

    /// A straight subcurve as the x-monotone piece that has the same points.
    pub fn linear_piece(&self) -> Option<LinearPiece> {
        let Support::Line(line) = &self.support else { return None };
        Some(LinearPiece::new(line.clone(), self.start.clone(), self.end.clone()))
    }

    /// The x-monotone pieces of an arc, in the order in which it runs through them. A full turn is
    /// split at the conic's extremes alone.
    pub fn monotone_arcs(&self) -> ArrayVec<MonotoneArc, 3> {
        let Support::Conic { conic, turn } = &self.support else { return ArrayVec::new() };
        let ends = self.counter_clockwise_ends().filter(|_| !self.is_full_turn());
        let mut arcs = MonotoneArc::split(conic, ends);
        if *turn == Turn::Clockwise {
            arcs.reverse();
        }
        arcs
    }
}

impl From<LinearPiece> for Subcurve {
    fn from(piece: LinearPiece) -> Self {
        Self::new(Support::Line(piece.support), piece.start, piece.end)
    }
}

/// The point, rounded down and rounded up.
pub(crate) fn float_box(point: &ExactPoint) -> Aabb {
    let nearest = point.point();
    let [x, y] = [Axis::X, Axis::Y].map(|axis| {
        let value = axis.pick(nearest.x, nearest.y);
        match nearest.is_finite().then(|| point.compare_along(&ExactPoint::float(nearest), axis)) {
            Some(Ordering::Less) => [value.next_down(), value],
            Some(Ordering::Greater) => [value, value.next_up() + 0.0],
            _ => [value; 2],
        }
    });
    Aabb { min: [x[0], y[0]].into(), max: [x[1], y[1]].into() }
}
