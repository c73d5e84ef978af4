//! The nearest point of some curves, in floats.

use super::floats::FloatCurves;
use super::span::{Span, square_about};
use crate::index::BoxTree;
use crate::planar::{Aabb, between, dot};
use crate::point::Point;
use arrayvec::ArrayVec;
use std::cell::Cell;

/// How many spans share one descent of the tree.
const NEIGHBOURS: usize = 4;

/// A [`Cursor`] keeps no more spans than a word has bits.
const MOST_KEPT: usize = u64::BITS as usize;

/// These low bits of a gap are replaced by its slot, so that one integer minimum finds the nearest box.
const SLOT_BITS: u64 = MOST_KEPT as u64 - 1;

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
        let mut best = Nearest::within(point, reach);
        self.tree.minimise(
            best.square,
            |node| Some(square_gap(point, node.bounds)),
            |_, &(bounds, index)| {
                best.try_span(&self.spans[index], bounds);
                best.square
            },
        );
        best.foot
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

/// Answers [`SpanTree::nearest`] for points that follow each other along a curve. It keeps the spans
/// around the last point, which spares most points the descent of the tree.
pub(super) struct Cursor<'a> {
    input: &'a SpanTree,
    reach: f64,
    /// The spans are listed for the points in this box.
    window: Option<Aabb>,
    /// `None` if they are too many.
    spans: Option<ArrayVec<(Aabb, usize), MOST_KEPT>>,
}

impl<'a> Cursor<'a> {
    pub fn new(input: &'a SpanTree, reach: f64) -> Self {
        Self { input, reach, window: None, spans: None }
    }

    pub fn nearest(&mut self, point: Point) -> Option<Point> {
        if !self.window.is_some_and(|window| window.contains(point)) {
            self.move_to(point);
        }
        let Some(spans) = &self.spans else { return self.input.nearest(point, self.reach) };
        // The spans in reach are picked with no branch, and the nearest box among them is tried first.
        let mut best = Nearest::within(point, self.reach);
        let (mut in_reach, mut likeliest) = (0_u64, u64::MAX);
        for (slot, &(bounds, _)) in (0..).zip(spans) {
            let gap = square_gap(point, bounds);
            in_reach |= u64::from(gap < best.square) << slot;
            likeliest = likeliest.min(gap.to_bits() & !SLOT_BITS | slot);
        }
        let mut slot = likeliest & SLOT_BITS;
        while in_reach != 0 {
            let (bounds, index) = spans[slot as usize];
            best.try_span(&self.input.spans[index], bounds);
            in_reach &= !(1 << slot);
            slot = in_reach.trailing_zeros().into();
        }
        best.foot
    }

    fn move_to(&mut self, point: Point) {
        let (around, mut spans) = (square_about(point, 2.0 * self.reach), ArrayVec::new());
        let are_few = Cell::new(true);
        self.input.tree.visit(
            |node| are_few.get() && node.bounds.meets(&around),
            |&span| {
                are_few
                    .set(are_few.get() && (!span.0.meets(&around) || spans.try_push(span).is_ok()))
            },
        );
        self.window = Some(square_about(point, 0.99 * self.reach));
        self.spans = are_few.get().then_some(spans);
    }
}

/// The nearest point so far, and the square of its distance.
struct Nearest {
    point: Point,
    square: f64,
    foot: Option<Point>,
}

impl Nearest {
    fn within(point: Point, reach: f64) -> Self {
        Self { point, square: reach * reach, foot: None }
    }

    #[inline(always)]
    fn try_span(&mut self, span: &Span, bounds: Aabb) {
        if square_gap(self.point, bounds) < self.square {
            let foot = span.nearest(self.point);
            let square = square_distance(self.point, foot);
            if square < self.square {
                (self.square, self.foot) = (square, Some(foot));
            }
        }
    }
}

#[inline(always)]
fn square_gap(point: Point, Aabb { min, max }: Aabb) -> f64 {
    // Unlike `f64::max`, this is one instruction.
    let most = |a: f64, b: f64| if a > b { a } else { b };
    let gap = |low: f64, value: f64, high: f64| most(most(low - value, value - high), 0.0);
    let [x, y] = [gap(min.x, point.x, max.x), gap(min.y, point.y, max.y)];
    x * x + y * y
}

fn square_distance(from: Point, to: Point) -> f64 {
    dot(between(from, to), between(from, to))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::region::offset::floats::FloatLeg;

    #[test]
    fn a_cursor_finds_what_a_test_of_every_span_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut walk = |count| -> Vec<Point> {
            let step = |at: &mut Point, _| {
                *at = Point::new(at.x + rng.f64() - 0.5, at.y + rng.f64() - 0.5);
                Some(*at)
            };
            (0..count).scan(Point::ORIGIN, step).collect()
        };
        let leg = |ends: &[Point]| FloatLeg {
            start: ends[0],
            end: ends[1],
            bulge: ends[0].x.trunc() / 9.0,
        };
        let chains = vec![walk(300).windows(2).map(leg).collect()];
        let tree = SpanTree::new(&[&FloatCurves { chains, circles: Vec::new() }]);
        for reach in [0.1, 0.6, 3.0] {
            let mut cursor = Cursor::new(&tree, reach);
            for point in walk(300) {
                let squares = tree.spans.iter().map(|it| square_distance(point, it.nearest(point)));
                let least = squares.fold(reach * reach, f64::min);
                let found = cursor.nearest(point).map(|foot| square_distance(point, foot));
                assert!((found.unwrap_or(reach * reach) - least).abs() < 1e-12);
            }
        }
    }
}
