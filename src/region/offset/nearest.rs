//! The nearest point of some curves, in floats.

use super::floats::FloatCurves;
use super::span::{Span, square_about};
use crate::index::BoxTree;
use crate::planar::{Aabb, between, dot};
use crate::point::Point;

/// How many spans share one descent of the tree.
const NEIGHBOURS: usize = 4;

pub(super) struct SpanTree {
    pub spans: Vec<Span>,
    tree: BoxTree<(Aabb, usize)>,
}

impl SpanTree {
    /// The ends of each leg must differ.
    pub fn new(curves: &[&FloatCurves]) -> Self {
        let legs = curves.iter().flat_map(|curves| curves.chains.iter().flatten());
        let circles = curves.iter().flat_map(|curves| &curves.circles);
        let circles = circles.map(|circle| Span::of_circle(circle, [1.0, 0.0]));
        let spans: Vec<_> = legs.map(Span::of_leg).chain(circles).collect();
        let boxes: Vec<_> = spans.iter().map(Span::bounds).zip(0..).collect();
        Self { tree: BoxTree::along_curves(&boxes), spans }
    }

    /// The nearest point of all spans, if it is nearer than `reach`.
    pub fn nearest(&self, point: Point, reach: f64) -> Option<Point> {
        let to_box = |Aabb { min, max }| {
            // Unlike `f64::max`, this is one instruction.
            let most = |a: f64, b: f64| if a > b { a } else { b };
            let gap = |low: f64, value: f64, high: f64| most(most(low - value, value - high), 0.0);
            let gaps = [gap(min.x, point.x, max.x), gap(min.y, point.y, max.y)];
            dot(gaps, gaps)
        };
        let (mut least, mut nearest) = (reach * reach, None);
        self.tree.minimise(
            least,
            |node| Some(to_box(node.bounds)),
            |_, &(bounds, index)| {
                if to_box(bounds) < least {
                    let foot = self.spans[index].nearest(point);
                    let square = square_distance(point, foot);
                    if square < least {
                        (least, nearest) = (square, Some(foot));
                    }
                }
                least
            },
        );
        nearest
    }

    /// Whether any span is within `reach` of a point that `probes` gives for a span, where `counts`
    /// holds for their indices and that point. Neighbours in the tree share one descent of it.
    pub fn has_within(
        &self,
        reach: f64,
        probes: impl Fn(&Span) -> [Point; 2],
        counts: impl Fn(usize, usize, Point) -> bool,
    ) -> bool {
        let mut points = Vec::new();
        self.tree.items().chunks(NEIGHBOURS).any(|neighbours| {
            points.clear();
            for &(_, index) in neighbours {
                let found = probes(&self.spans[index]);
                points.extend(found.map(|point| (index, point, square_about(point, reach))));
            }
            let window = points.iter().map(|probe| probe.2).reduce(Aabb::union);
            let mut is_found = false;
            self.tree.visit_meeting(window.expect("a chunk is not empty"), |&(bounds, other)| {
                is_found |= points.iter().any(|&(index, point, square)| {
                    square.meets(&bounds)
                        && counts(index, other, point)
                        && square_distance(point, self.spans[other].nearest(point)) <= reach * reach
                });
            });
            is_found
        })
    }
}

fn square_distance(from: Point, to: Point) -> f64 {
    dot(between(from, to), between(from, to))
}
