//! The nearest point of some curves, in floats.

use super::floats::FloatCurves;
use super::span::{Span, square_about};
use crate::index::BoxTree;
use crate::planar::{Aabb, between, dot};
use crate::point::Point;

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
        Self { tree: BoxTree::new(spans.iter().map(Span::bounds).zip(0..)), spans }
    }

    /// The nearest point of all spans, if it is nearer than `reach`.
    pub fn nearest(&self, point: Point, reach: f64) -> Option<Point> {
        let to_box = |Aabb { min, max }| {
            let gap = |low: f64, value: f64, high: f64| (low - value).max(value - high).max(0.0);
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

    /// Whether any span that `counts` picks by its index is within `reach`.
    pub fn has_within(&self, point: Point, reach: f64, counts: impl Fn(usize) -> bool) -> bool {
        let mut is_found = false;
        self.tree.visit_meeting(square_about(point, reach), |&(_, index)| {
            is_found |= counts(index)
                && square_distance(point, self.spans[index].nearest(point)) <= reach * reach;
        });
        is_found
    }
}

fn square_distance(from: Point, to: Point) -> f64 {
    dot(between(from, to), between(from, to))
}
