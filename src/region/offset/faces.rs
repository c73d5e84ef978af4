//! The exact arrangement of raw contours, and which of its faces the bands and wedges cover.

use super::floats::{Fit, FloatLeg, is_closed};
use super::raw::Strokes;
use super::scale::{PROBE, Scale, scaled};
use super::span::{Span, length, moved, right_of};
use crate::arrangement::{Arrangement, Departure, Direction, FaceId, Graph, HalfEdgeId, Move};
use crate::pieces::Pieces;
use crate::pieces::point::LazyPoint;
use crate::planar::{Chain, Circle, ContourKind, Ellipse, Outline, Subcurve, between};
use crate::point::Point;
use crate::region::error::RegionError;
use crate::search::Controls;
use std::borrow::Cow;

/// A face is uncovered if its clear boundary is this many times as long as the boundary that covers
/// it. One of the two lengths is all but zero, so any small factor would do.
const MAJORITY: f64 = 4.0;

/// The arrangement, at the input's own scale, with a curve for each set of strokes.
pub(super) fn arrange(
    curves: [Strokes; 2],
    scale: Scale,
    controls: &mut Controls<'_>,
) -> Result<Arrangement, RegionError> {
    let mut pieces = Pieces::default();
    for strokes in curves {
        add_strokes(&mut pieces, &strokes, scale).ok_or(RegionError::OutOfRange)?;
        pieces.has_empty_curve |= strokes.legs.is_empty() && strokes.circles.is_empty();
        pieces.curves += 1;
    }
    if !pieces.all.iter().all(|it| it.corners.start.is_finite() && it.corners.end.is_finite()) {
        return Err(RegionError::OutOfRange);
    }
    Ok(Arrangement::of_pieces(pieces.finished(), controls)?)
}

/// `None` if a number leaves the range of floats.
fn add_strokes(pieces: &mut Pieces, strokes: &Strokes, scale: Scale) -> Option<()> {
    for chain in strokes.legs.chunk_by(|leg, next| leg.end == next.start) {
        let mut outline = Outline::with_capacity(1, chain.len() + 1);
        outline.start_at(scaled(chain[0].start, scale.unit).checked().ok()?);
        for FloatLeg { start, end, bulge } in chain.iter().map(|leg| leg.scaled(scale.unit)) {
            if end.checked().ok()? == start || bulge == 0.0 {
                outline.line_to(end);
            } else {
                outline.follow(Subcurve::bulging([start, end], bulge));
            }
        }
        outline.finish(if is_closed(chain) { ContourKind::Shell } else { ContourKind::Line });
        pieces.add_chain(&Chain::Contour(outline.contour(0)));
    }
    for circle in strokes.circles.iter().map(|circle| circle.scaled(scale.unit)) {
        let ellipse = Ellipse::from(Circle::new(circle.centre, circle.radius.abs()).ok()?);
        let whole = Subcurve::whole(&ellipse.0);
        let leg = if circle.radius > 0.0 { whole } else { whole.reversed() };
        pieces.add_chain(&Chain::Subcurves(Cow::Borrowed(&[leg])));
    }
    Some(())
}

/// By face, whether it is covered, for raw contours that are whole. `outside` says that of the
/// unbounded face.
pub(super) fn covered_by_winding(arrangement: &Arrangement, outside: bool) -> Vec<bool> {
    let (mut covered, mut winding) = (vec![outside; arrangement.face_count()], i64::from(outside));
    for Move::Enter(half) | Move::Return(half) in arrangement.tour() {
        for (_, direction) in arrangement.graph.sources(half) {
            winding += if direction == Direction::Forward { 1 } else { -1 };
        }
        covered[arrangement.left_of(half) as usize] = winding > 0;
    }
    covered
}

/// The same for raw contours that were pruned, and so have no winding numbers.
///
/// All of the offset's boundary is still there, so a face is covered wholly or not at all. One on
/// the left of a raw leg is covered. One that is only on the right of legs may be covered by a band
/// whose leg was dropped, and is probed: `is_clear` says whether a point is surely not covered.
/// Rounding can turn a tiny leg around, so the evidence is weighed by length.
pub(super) fn covered_by_probes(
    arrangement: &Arrangement,
    outside: bool,
    scale: Scale,
    is_clear: impl Fn(Point) -> bool,
) -> Vec<bool> {
    let graph = &arrangement.graph;
    let is_covering = |half| graph.sources(half).any(|(_, way)| way == Direction::Forward);
    let is_covered = |face: FaceId| {
        let sides = |covering: bool| {
            let halves = arrangement.boundary(face).filter(move |&it| is_covering(it) == covering);
            halves.flat_map(|half| legs_along(graph, half))
        };
        let total =
            |covering| sides(covering).map(|leg| leg.rough_length(graph, scale)).sum::<f64>();
        if sides(false).next().is_none() {
            return true;
        }
        let covering = total(true);
        let mut wanted = MAJORITY * covering + PROBE;
        if covering > 0.0 && total(false) <= wanted {
            return true;
        }
        !sides(false).flat_map(|leg| leg.spans(graph, scale)).any(|span| {
            let (point, tangent) = span.sample();
            if is_clear(moved(point, right_of(tangent), -PROBE)) {
                wanted -= 2.0 * span.half_length;
            }
            wanted < 0.0
        })
    };
    [outside].into_iter().chain((1..arrangement.face_count() as FaceId).map(is_covered)).collect()
}

/// The part of one raw leg that is on a half-edge.
struct EdgeLeg {
    from: Departure,
    to: LazyPoint,
}

fn legs_along(graph: &Graph, half: HalfEdgeId) -> impl Iterator<Item = EdgeLeg> {
    let (mut departures, end) =
        (graph.departures(half).peekable(), *graph.point(graph.origin(half.twin())));
    std::iter::from_fn(move || {
        let from = departures.next()?;
        Some(EdgeLeg { from, to: departures.peek().map_or(end, |next| next.point) })
    })
}

impl EdgeLeg {
    /// It is at least 2/π of the length, since the chord stands only for an x-monotone leg.
    fn rough_length(&self, graph: &Graph, scale: Scale) -> f64 {
        if graph.pieces.siblings(self.from.piece).len() > 1 {
            return self.spans(graph, scale).map(|span| 2.0 * span.half_length).sum();
        }
        let [start, end] = [&self.from.point, &self.to].map(|it| scaled(it.rounded, scale.inverse));
        length(between(start, end))
    }

    /// None if it rounds to a point.
    fn spans(&self, graph: &Graph, scale: Scale) -> impl Iterator<Item = Span> + use<> {
        let mut legs = Vec::new();
        FloatLeg::extend(&mut legs, &graph.subcurve(&self.from, Some(&self.to)), Fit::DEFAULT)
            .expect("a raw leg is bounded, and no ellipse");
        let legs = legs.into_iter().map(move |leg| leg.scaled(scale.inverse));
        legs.filter(|leg| length(between(leg.start, leg.end)) > 0.0).map(|leg| Span::of_leg(&leg))
    }
}
