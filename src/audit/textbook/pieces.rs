//! Curves as a plain-float program holds them, each piece beside its exact self.

use super::formulas::{self, between};
use crate::algebra::{Surd, construct};
use crate::audit::overlaps::widened;
use crate::audit::{Audit, CurveId};
use crate::number::Ring;
use crate::planar::{
    Aabb, Arc, Ellipse, ExactPoint, LinearPiece, Path, Shape, Step, SupportLine, View,
};
use crate::point::Point;
use crate::search::Layer;

pub(super) struct Piece {
    pub curve: CurveId,
    /// It is finite.
    pub bounds: Aabb,
    /// The piece that follows along a path.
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
    exact: Option<Box<Directed>>,
}

/// Unlike a span, it keeps the direction that it was drawn in.
#[derive(Clone)]
pub(super) struct Directed {
    /// A point has none.
    pub carrier: Option<SupportLine>,
    pub ends: [Option<ExactPoint>; 2],
}

pub(super) struct Round {
    pub plain: formulas::Circle,
    pub circle: Ellipse,
    pub arc: Option<Arc>,
}

impl Straight {
    pub fn exact(&self) -> Directed {
        self.exact.as_deref().cloned().unwrap_or_else(|| {
            let [start, end] = self.plain.ends;
            let carrier =
                start.zip(end).filter(|(a, b)| a != b).map(|(a, b)| SupportLine::Through(a, b));
            Directed { carrier, ends: [start, end].map(|end| end.map(ExactPoint::float)) }
        })
    }
}

impl Directed {
    pub fn span(&self) -> LinearPiece {
        let [start, end] = self.ends.clone();
        let point = start.as_ref().map_or(Point::ORIGIN, ExactPoint::point);
        // Any line through a point will carry it.
        let level = || match &start {
            Some(start) if !start.is_float() => SupportLine::level_through(start),
            _ => SupportLine::Along(point, Point::new(1.0, 0.0)),
        };
        LinearPiece::new(self.carrier.clone().unwrap_or_else(level), start, end)
    }
}

#[derive(Default)]
pub(super) struct Pieces {
    pub all: Vec<Piece>,
    pub unjudged: Vec<CurveId>,
}

impl Pieces {
    pub fn of(audit: &Audit<'_>) -> Self {
        let mut pieces = Self::default();
        for (layer, curves) in [Layer::First, Layer::Second].into_iter().zip(&audit.layers) {
            for (index, &(view, _)) in curves.iter().enumerate() {
                pieces.add(view, CurveId::new(layer, index));
            }
        }
        pieces.unjudged.dedup();
        pieces
    }

    fn add(&mut self, view: View<'_>, curve: CurveId) {
        match view {
            View::Segment(segment) => self.add_chain(&[segment.start(), segment.end()], curve),
            View::Polyline(polyline) => self.add_chain(polyline.points(), curve),
            View::Ray(ray) => {
                let form =
                    if ray.heading_is_point { SupportLine::Through } else { SupportLine::Along };
                self.add_unbounded(form(ray.origin(), ray.heading), Some(ray.origin()), curve);
            }
            View::Line(line) => self.add_unbounded(line.support_line(), None, curve),
            View::Unbounded(_) | View::Outline(_) => self.unjudged.push(curve),
            View::Circle(&circle) => self.add_round(circle.into(), None, curve),
            View::Ellipse(ellipse) => self.add_round(ellipse.clone(), None, curve),
            View::Arc(arc) => self.add_round(arc.ellipse(), Some(arc), curve),
            View::Path(path) => self.add_path(path, curve),
            View::Group(parts) => parts.iter().for_each(|part| self.add(part.view(), curve)),
        }
    }

    fn add_chain(&mut self, points: &[Point], curve: CurveId) {
        let before = self.all.len();
        for pair in points.windows(2).filter(|pair| pair[0] != pair[1]) {
            self.add_straight(formulas::Line::segment(pair[0], pair[1]), None, curve);
        }
        if self.all.len() == before {
            self.add_straight(formulas::Line::segment(points[0], points[0]), None, curve);
        }
    }

    fn add_unbounded(&mut self, carrier: SupportLine, start: Option<Point>, curve: CurveId) {
        let (origin, direction) = match carrier {
            SupportLine::Through(origin, point) => (origin, between(origin, point)),
            SupportLine::Along(origin, direction) => (origin, direction),
            _ => return self.unjudged.push(curve),
        };
        let exact = Directed { carrier: Some(carrier), ends: [start.map(ExactPoint::float), None] };
        let plain = formulas::Line { origin, direction, ends: [start, None] };
        self.add_straight(plain, Some(exact), curve);
    }

    fn add_path(&mut self, path: &Path, curve: CurveId) {
        let mut start = path.start();
        if path.steps().is_empty() {
            self.add_segment(start, start, curve);
        }
        // By leg, its piece, if it has one.
        let mut places = Vec::new();
        for leg in path.steps() {
            let place = self.all.len();
            match leg {
                Step::Straight(end) => self.add_segment(start, end, curve),
                Step::Curved(arc) => self.add_round(arc.ellipse(), Some(arc), curve),
            }
            places.push((place < self.all.len()).then_some(place));
            start = leg.end();
        }
        places.extend(places.first().copied().filter(|_| path.is_closed()));
        for pair in places.windows(2) {
            if let Some(place) = pair[0] {
                self.all[place].next = pair[1];
            }
        }
    }

    fn add_segment(&mut self, start: &ExactPoint, end: &ExactPoint, curve: CurveId) {
        if !(start.point().is_finite() && end.point().is_finite()) {
            return self.unjudged.push(curve);
        }
        let exact = (!(start.is_float() && end.is_float())).then(|| Directed {
            carrier: (start != end).then(|| SupportLine::joining(start, end)),
            ends: [Some(start.clone()), Some(end.clone())],
        });
        self.add_straight(formulas::Line::segment(start.point(), end.point()), exact, curve);
    }

    fn add_straight(&mut self, plain: formulas::Line, exact: Option<Directed>, curve: CurveId) {
        let bounds = plain.bounds();
        self.push(Figure::Straight(Straight { plain, exact: exact.map(Box::new) }), bounds, curve);
    }

    fn add_round(&mut self, circle: Ellipse, arc: Option<&Arc>, curve: CurveId) {
        if !circle.0.form.is_circle() {
            return self.unjudged.push(curve);
        }
        let radius = construct!(|N| {
            let frame = circle.0.frame().lift::<N>();
            let [zero, one] = [0.0, 1.0].map(N::from_f64);
            Surd::new(zero, one, frame.x.dot(&frame.x), frame.weight).round()
        });
        let ends = arc.and_then(|arc| arc.subcurve().counter_clockwise_ends());
        let ends = ends.map(|ends| ends.map(ExactPoint::point));
        let plain = formulas::Circle { centre: circle.centre().point(), radius, ends };
        let bounds = arc.map_or_else(|| circle.bounding_box(), Shape::bounding_box);
        let round = Round { plain, circle, arc: arc.cloned() };
        self.push(Figure::Round(round), bounds.unwrap_or(Aabb::EVERYTHING), curve);
    }

    fn push(&mut self, figure: Figure, bounds: Aabb, curve: CurveId) {
        self.all.push(Piece { curve, bounds: widened(bounds, 0.0), next: None, figure });
    }
}
