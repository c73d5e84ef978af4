//! Chains of floats, which are bent step by step. A *step* is a segment between two of their vertices.

use super::drift::widened;
use crate::point::{Point, float_order};
use std::ops::Range;
use std::sync::Arc as Shared;

/// A segment that became a point, or a curve that was one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collapse {
    curve: usize,
    point: Point,
}

impl Collapse {
    /// The index of its curve.
    pub fn curve(&self) -> usize {
        self.curve
    }

    /// Where it is.
    pub fn point(&self) -> Point {
        self.point
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub point: Point,
    /// The given segment that the step from here is a part of, as the index of its start.
    pub origin: usize,
}

#[derive(Clone)]
pub(crate) struct Chain {
    pub curve: usize,
    /// Two or more, of which no two in a row are equal.
    pub vertices: Range<usize>,
}

#[derive(Clone, Default)]
pub(crate) struct Lines {
    pub vertices: Vec<Vertex>,
    pub chains: Vec<Chain>,
    given: Shared<Vec<Point>>,
    pub collapsed: Vec<Collapse>,
    pub drift: f64,
}

impl Lines {
    /// Adds a chain of a curve through one finite point or more. If they are all equal, it has collapsed.
    pub fn add(&mut self, curve: usize, points: &[Point]) {
        let (first, given) = (self.vertices.len(), Shared::make_mut(&mut self.given));
        if points.iter().all(|&point| point == points[0]) {
            return self.collapsed.push(Collapse { curve, point: points[0] });
        }
        for &point in points.chunk_by(|a, b| a == b).map(|equal| &equal[0]) {
            self.vertices.push(Vertex { point, origin: given.len() });
            given.push(point);
        }
        self.chains.push(Chain { curve, vertices: first..self.vertices.len() });
    }

    pub fn points(&self, chain: &Chain) -> impl Iterator<Item = Point> {
        self.vertices[chain.vertices.clone()].iter().map(|vertex| vertex.point)
    }

    pub fn largest_coordinate(&self) -> f64 {
        self.given.iter().map(|point| point.x.abs().max(point.y.abs())).fold(0.0, f64::max)
    }

    /// Bends the step from the vertex at each index through a point between its ends.
    pub fn insert(&mut self, mut bends: Vec<(usize, Point)>) {
        // Rounding keeps the order along each axis, so that is the order along the step.
        bends.sort_unstable_by(|(a, p), (b, q)| {
            a.cmp(b).then_with(|| {
                order_along([self.vertices[*a].point, self.vertices[a + 1].point], *p, *q)
            })
        });
        let mut bends = bends.into_iter().peekable();
        self.reroute(|index, [from, to], route| {
            route.push(from);
            route.extend(
                std::iter::from_fn(|| bends.next_if(|bend| bend.0 == index))
                    .map(|(_, point)| point),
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
            for index in chain.vertices.start..chain.vertices.end - 1 {
                let (step, origin) = ([old[index].point, old[index + 1].point], old[index].origin);
                points.clear();
                route(index, step, &mut points);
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
        self.drift =
            moved.chain(bent).fold(self.drift, |drift, (from, to)| widened(drift, from, to));
    }
}

/// The order of two points that are between a step's ends on both axes.
pub(super) fn order_along([from, to]: [Point; 2], p: Point, q: Point) -> std::cmp::Ordering {
    let along = |from: f64, to: f64, p: f64, q: f64| {
        if from <= to { float_order(p, q) } else { float_order(q, p) }
    };
    along(from.x, to.x, p.x, q.x).then(along(from.y, to.y, p.y, q.y))
}
