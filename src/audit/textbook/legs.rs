//! Curves as a plain-float program holds them, each leg beside its exact self.

use super::formulas::{self, between};
use crate::algebra::{Surd, construct};
use crate::audit::overlaps::widened;
use crate::audit::{Audit, CurveId};
use crate::number::Ring;
use crate::planar::{
    Aabb, Chain, Ellipse, ExactPoint, Shape, Subcurve, Support, SupportLine, View,
};
use crate::point::Point;
use crate::search::Layer;

pub(super) struct Leg {
    pub curve: CurveId,
    /// It is clamped to finite numbers.
    pub bounds: Aabb,
    /// The leg that follows along its chain.
    pub next: Option<usize>,
    pub figure: Figure,
}

pub(super) enum Figure {
    Straight(Straight),
    Round(Round),
}

pub(super) struct Straight {
    pub plain: formulas::Line,
    /// `None` for a segment between floats, which `plain` has exactly.
    exact: Option<Box<Subcurve>>,
}

pub(super) struct Round {
    pub plain: formulas::Circle,
    pub exact: Box<Subcurve>,
}

impl Straight {
    pub fn exact(&self) -> Subcurve {
        self.exact.as_deref().cloned().unwrap_or_else(|| {
            let ends = self.plain.ends.map(|end| end.expect("a segment has ends"));
            Subcurve::segment(ExactPoint::float(ends[0]), ExactPoint::float(ends[1]))
        })
    }
}

#[derive(Default)]
pub(super) struct Legs {
    pub all: Vec<Leg>,
    pub unjudged: Vec<CurveId>,
}

impl Legs {
    pub fn of(audit: &Audit<'_>) -> Self {
        let mut legs = Self::default();
        for (layer, curves) in [Layer::First, Layer::Second].into_iter().zip(&audit.layers) {
            for (index, &(view, _)) in curves.iter().enumerate() {
                legs.add(view, CurveId::new(layer, index));
            }
        }
        legs.unjudged.dedup();
        legs
    }

    fn add(&mut self, view: View<'_>, curve: CurveId) {
        match view {
            View::Ray(ray) => {
                let form =
                    if ray.heading_is_point { SupportLine::Through } else { SupportLine::Along };
                self.add_unbounded(form(ray.origin(), ray.heading), Some(ray.origin()), curve);
            }
            View::Line(line) => self.add_unbounded(line.support_line(), None, curve),
            View::Outline(_) => self.unjudged.push(curve),
            View::Group(parts) => parts.iter().for_each(|part| self.add(part.view(), curve)),
            _ => view.chains().for_each(|chain| self.add_chain(chain, curve)),
        }
    }

    fn add_chain(&mut self, chain: Chain<'_>, curve: CurveId) {
        let (is_closed, mut legs) = (chain.is_closed(), chain.legs().collect::<Vec<_>>());
        // A repeated vertex is no leg, unless the chain is only that point.
        if legs.iter().all(is_point) {
            legs.truncate(1);
        } else {
            legs.retain(|leg| !is_point(leg));
        }
        let mut indices: Vec<_> = legs.into_iter().map(|leg| self.add_leg(leg, curve)).collect();
        indices.extend(is_closed.then_some(indices[0]));
        for pair in indices.windows(2) {
            if let Some(index) = pair[0] {
                self.all[index].next = pair[1];
            }
        }
    }

    /// Gives the index of the leg, if the textbook has a formula for it.
    fn add_leg(&mut self, exact: Subcurve, curve: CurveId) -> Option<usize> {
        let index = self.all.len();
        match (exact.conic(), exact.ends().map(|ends| ends.map(ExactPoint::point))) {
            (Some(conic), _) if conic.form.is_circle() => {
                self.add_round(Ellipse(conic.clone()), exact, curve)
            }
            (None, Some([start, end])) if start.is_finite() && end.is_finite() => {
                let is_plain = exact.ends().into_iter().flatten().all(ExactPoint::is_float);
                self.add_straight(
                    formulas::Line::segment(start, end),
                    (!is_plain).then_some(exact),
                    curve,
                );
            }
            _ => self.unjudged.push(curve),
        }
        (index < self.all.len()).then_some(index)
    }

    fn add_unbounded(&mut self, line: SupportLine, start: Option<Point>, curve: CurveId) {
        let (origin, direction) = match line {
            SupportLine::Through(origin, point) => (origin, between(origin, point)),
            SupportLine::Along(origin, direction) => (origin, direction),
            _ => return self.unjudged.push(curve),
        };
        let exact = Subcurve::new(Support::Line(line), start.map(ExactPoint::float), None);
        let plain = formulas::Line { origin, direction, ends: [start, None] };
        self.add_straight(plain, Some(exact), curve);
    }

    fn add_straight(&mut self, plain: formulas::Line, exact: Option<Subcurve>, curve: CurveId) {
        let bounds = plain.bounds();
        self.push(Figure::Straight(Straight { plain, exact: exact.map(Box::new) }), bounds, curve);
    }

    fn add_round(&mut self, circle: Ellipse, exact: Subcurve, curve: CurveId) {
        let radius = construct!(|N| {
            let frame = circle.0.frame().lift::<N>();
            let [zero, one] = [0.0, 1.0].map(N::from_f64);
            Surd::new(zero, one, frame.x.dot(&frame.x), frame.weight).round()
        });
        let ends = exact.counter_clockwise_ends().map(|ends| ends.map(ExactPoint::point));
        let plain = formulas::Circle { centre: circle.centre().point(), radius, ends };
        let bounds =
            exact.bounds().filter(|bounds| bounds.min.is_finite() && bounds.max.is_finite());
        self.push(
            Figure::Round(Round { plain, exact: Box::new(exact) }),
            bounds.unwrap_or(Aabb::EVERYTHING),
            curve,
        );
    }

    fn push(&mut self, figure: Figure, bounds: Aabb, curve: CurveId) {
        self.all.push(Leg { curve, bounds: widened(bounds, 0.0), next: None, figure });
    }
}

pub(super) fn is_point(leg: &Subcurve) -> bool {
    leg.conic().is_none() && leg.ends().is_some_and(|[start, end]| start == end)
}
