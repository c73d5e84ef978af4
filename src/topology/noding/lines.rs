//! The input as chains of floats, which noding bends.

use super::{Collapse, NodingError};
use crate::error::Error;
use crate::planar::{self, ExactPoint, FloatSegment, Run, Shape, Subcurve, Tolerance, Turn};
use crate::point::{Point, float_order};
use crate::topology::proximity::Strand;
use std::ops::Range;
use std::sync::Arc as Shared;

pub(super) const MOST_CHORDS: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub point: Point,
    /// The given segment that the step from here is a part of, as the place of its start.
    pub origin: usize,
}

#[derive(Clone)]
pub(super) struct Chain {
    pub curve: usize,
    /// Two or more, of which no two in a row are equal.
    pub vertices: Range<usize>,
}

#[derive(Clone, Default)]
pub(super) struct Lines {
    pub vertices: Vec<Vertex>,
    pub chains: Vec<Chain>,
    given: Shared<Vec<Point>>,
    pub collapsed: Vec<Collapse>,
    pub drift: f64,
}

impl Lines {
    pub fn of(curves: &[impl Shape], flatten: Option<Tolerance>) -> Result<Self, NodingError> {
        let mut reader = Reader { lines: Self::default(), flatten, curve: 0, first: 0 };
        for (place, curve) in curves.iter().enumerate() {
            reader.curve = place;
            curve.view().chains().try_for_each(|chain| reader.add(&chain))?;
        }
        let given = reader.lines.vertices.iter().map(|vertex| vertex.point).collect();
        Ok(Self { given: Shared::new(given), ..reader.lines })
    }

    pub fn largest_coordinate(&self) -> f64 {
        self.given.iter().map(|point| point.x.abs().max(point.y.abs())).fold(0.0, f64::max)
    }

    /// Bends the step from the vertex at each place through a point between its ends.
    pub fn insert(&mut self, mut cuts: Vec<(usize, Point)>) {
        // Rounding keeps the order along each axis, so that is the order along the step.
        cuts.sort_unstable_by(|(a, p), (b, q)| {
            a.cmp(b).then_with(|| {
                order_along([self.vertices[*a].point, self.vertices[a + 1].point], *p, *q)
            })
        });
        let mut cuts = cuts.into_iter().peekable();
        self.reroute(|place, [from, to], route| {
            route.push(from);
            route.extend(
                std::iter::from_fn(|| cuts.next_if(|cut| cut.0 == place)).map(|(_, point)| point),
            );
            route.push(to);
        });
    }

    /// Replaces each step by the points that `route` lists, from where its start goes to where its end
    /// does. Records what collapses, and how far anything drifts.
    pub fn reroute(&mut self, mut route: impl FnMut(usize, [Point; 2], &mut Vec<Point>)) {
        let (old, mut points) = (std::mem::take(&mut self.vertices), Vec::new());
        self.vertices.reserve(old.len());
        for chain in std::mem::take(&mut self.chains) {
            let first = self.vertices.len();
            for place in chain.vertices.start..chain.vertices.end - 1 {
                let (step, origin) = ([old[place].point, old[place + 1].point], old[place].origin);
                points.clear();
                route(place, step, &mut points);
                points.dedup();
                if points != step {
                    self.measure(&points, step, origin);
                }
                if let [point] = points[..] {
                    self.collapsed.push(Collapse { curve: chain.curve, point });
                    continue;
                }
                self.vertices.truncate(self.vertices.len().saturating_sub(1).max(first));
                self.vertices.extend(points.iter().map(|&point| Vertex { point, origin }));
            }
            if self.vertices.len() > first {
                self.chains
                    .push(Chain { curve: chain.curve, vertices: first..self.vertices.len() });
            }
        }
    }

    fn measure(&mut self, route: &[Point], step: [Point; 2], origin: usize) {
        let given = [self.given[origin], self.given[origin + 1]];
        let moves = [(step[0], route[0]), (step[1], route[route.len() - 1])];
        let moved =
            moves.into_iter().filter(|(from, to)| from != to).map(|(from, to)| ([from; 2], to));
        let bent =
            route.iter().skip(1).take(route.len().saturating_sub(2)).map(|&point| (given, point));
        for ([start, end], point) in moved.chain(bent) {
            let (source, point) =
                (Strand::Edge(FloatSegment::between(start, end)), ExactPoint::float(point));
            // Comparing costs less than rounding a distance.
            if !Tolerance::new(self.drift).is_ok_and(|drift| source.is_near(&point, drift)) {
                self.drift = self.drift.max(source.distance(&point));
            }
        }
    }
}

/// The order of two points that are between a step's ends on both axes.
pub(super) fn order_along([from, to]: [Point; 2], p: Point, q: Point) -> std::cmp::Ordering {
    let along = |from: f64, to: f64, p: f64, q: f64| {
        if from <= to { float_order(p, q) } else { float_order(q, p) }
    };
    along(from.x, to.x, p.x, q.x).then(along(from.y, to.y, p.y, q.y))
}

struct Reader {
    lines: Lines,
    flatten: Option<Tolerance>,
    curve: usize,
    /// Where the chain that is being read starts.
    first: usize,
}

impl Reader {
    fn add(&mut self, chain: &planar::Chain<'_>) -> Result<(), NodingError> {
        self.first = self.lines.vertices.len();
        for run in chain.runs() {
            match run {
                Run::Floats(points) => self.add_floats(points),
                Run::Segment(ends) => ends.into_iter().try_for_each(|end| self.add_exact(end))?,
                Run::Subcurve(leg) => self.add_chords(leg)?,
            }
        }
        let Lines { vertices, chains, collapsed, .. } = &mut self.lines;
        if let [Vertex { point, .. }] = vertices[self.first..] {
            collapsed.push(Collapse { curve: self.curve, point });
            vertices.pop();
        } else {
            chains.push(Chain { curve: self.curve, vertices: self.first..vertices.len() });
        }
        Ok(())
    }

    fn add_floats(&mut self, points: &[Point]) {
        let vertices = &mut self.lines.vertices;
        for &point in points {
            if vertices[self.first..].last().is_none_or(|last| last.point != point) {
                vertices.push(Vertex { point, origin: vertices.len() });
            }
        }
    }

    fn add_exact(&mut self, point: &ExactPoint) -> Result<(), NodingError> {
        self.add_floats(&[point
            .point()
            .checked()
            .map_err(|_| NodingError::Unbounded(self.curve))?]);
        Ok(())
    }

    fn add_chords(&mut self, leg: &Subcurve) -> Result<(), NodingError> {
        if leg.conic().is_none() {
            let ends = leg.ends().ok_or(NodingError::Unbounded(self.curve))?;
            return ends.into_iter().try_for_each(|end| self.add_exact(end));
        }
        let reach = self.flatten.ok_or(NodingError::Curved(self.curve))?.distance();
        let mut points = leg.chord_points(reach, MOST_CHORDS).map_err(|error| match error {
            Error::TooManyLegs => NodingError::TooManyChords(self.curve),
            _ => NodingError::Unbounded(self.curve),
        })?;
        if leg.turn() == Some(Turn::Clockwise) {
            points.reverse();
        }
        self.add_floats(&points);
        Ok(())
    }
}
