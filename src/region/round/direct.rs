//! The common case of rounding: all curves are segments between floats.
//!
//! Rows go straight from half-edges to floats, with no exact outline in between, and
//! [clearance](super::clearance) proves them valid. Where it cannot, they are drafted and mended.
//!
//! The first vertex to touch a side does so across a face. So a part that overlaps no other is
//! checked by itself, and only the *exposed* sides are checked together: those that do not lie
//! between two such parts. In a coverage, that is only its outer boundary.

use super::clearance::{Corner, Sides};
use super::draft::{geometry_of, rounding_reach};
use super::{Measured, Mending};
use crate::arrangement::{Graph, HalfEdgeId};
use crate::number::error_free::{two_product, two_sum};
use crate::number::{DoubleDouble, Interval, Ring, Vec2};
use crate::planar::{Aabb, ContourKind, crossing, geometry};
use crate::point::Point;
use crate::region::measure;
use crate::region::traced::Traced;
use crate::simd::fused;
use crate::util::cancel::Cancelled;
use crate::util::runner::Runner;
use crate::util::threads::Threads;
use std::ops::Range;

/// A thread rounds this many rows at a time.
const SHARE: usize = 2048;

/// Rows with each vertex rounded on its own.
#[derive(Default)]
pub(super) struct Direct {
    pub rows: Vec<Measured>,
    pub mending: Mending,
    /// Where they may need mending.
    pub doubts: Vec<Aabb>,
}

/// Each row is given by its contours. Every piece must be plain.
pub(super) fn round(
    graph: &Graph,
    traced: &Traced,
    rows: &[Range<usize>],
    runner: &Runner,
) -> Result<Direct, Cancelled> {
    let mut is_sole = vec![false; 2 * graph.edge_count()];
    for contour in rows.iter().flat_map(Range::clone) {
        if traced.heads[contour].kind.is_ring() && !traced.overlaps(contour..contour + 1) {
            traced.contours[contour].iter().for_each(|half| is_sole[half.index()] = true);
        }
    }
    let mut corners = (0..).zip(&traced.is_corner).filter(|&(_, &is_corner)| is_corner);
    let has_moved = corners.any(|(vertex, _)| !graph.point(vertex).is_float());
    let source = Source { graph, traced, is_sole: &is_sole, has_moved };
    let shares = Threads::new(runner.threads).map(rows.len().div_ceil(SHARE), |share| {
        runner.check()?;
        let rows = &rows[share * SHARE..rows.len().min((share + 1) * SHARE)];
        let mut rounder = Rounder::default();
        let rows: Vec<_> = rows.iter().map(|contours| rounder.row(source, contours)).collect();
        Ok((Direct { rows, mending: rounder.mending, doubts: rounder.doubts }, rounder.exposed))
    });
    let (mut all, mut exposed) = (Direct::default(), Sides::default());
    all.rows.reserve(rows.len());
    for share in shares {
        let (Direct { rows, mending, doubts }, sides) = share?;
        all.rows.extend(rows);
        all.mending = all.mending.and(mending);
        all.doubts.extend(doubts);
        exposed.append(sides);
    }
    all.doubts.extend(exposed.doubts());
    Ok(all)
}

#[derive(Clone, Copy)]
struct Source<'a> {
    graph: &'a Graph,
    traced: &'a Traced,
    /// By half-edge, whether it bounds a part that overlaps no other.
    is_sole: &'a [bool],
    /// If no vertex has moved, there is nothing to prove.
    has_moved: bool,
}

#[derive(Default)]
struct Rounder {
    exposed: Sides,
    mending: Mending,
    doubts: Vec<Aabb>,
    /// The contour and the part that are under way.
    corners: Vec<Corner>,
    part: Sides,
    /// Where in `corners` the contour turns from hidden to exposed, and back, in turn.
    turns: Vec<usize>,
}

impl Rounder {
    fn row(&mut self, source: Source<'_>, contours: &Range<usize>) -> Measured {
        let Source { graph, traced, .. } = source;
        let (mut polygons, mut lines, mut points) = (Vec::new(), Vec::new(), Vec::new());
        let (mut twice_area, mut first) = (DoubleDouble::from_f64(0.0), contours.start);
        let parts = traced.heads[contours.clone()].chunk_by(|_, it| it.kind == ContourKind::Hole);
        polygons.reserve_exact(parts.clone().filter(|part| part[0].kind.is_ring()).count());
        for part in parts {
            match part[0].kind {
                ContourKind::Point => points.push(graph.point(part[0].start).rounded),
                ContourKind::Line => lines.extend(self.line(source, first)),
                ContourKind::Shell | ContourKind::Hole => {
                    polygons.push(self.polygon(source, first..first + part.len(), &mut twice_area))
                }
            }
            first += part.len();
        }
        let exactly = || measure::area(&traced.outline(graph, contours.clone()));
        let area = twice_area.rounded().map_or_else(exactly, |twice| twice / 2.0);
        Measured { area, geometry: geometry_of(polygons, lines, points) }
    }

    /// `None` if it has collapsed to a point.
    fn line(&mut self, source: Source<'_>, contour: usize) -> Option<geometry::Chain> {
        let (graph, half_edges) = (source.graph, &source.traced.contours[contour]);
        self.follow(source, half_edges);
        self.add_origin(graph, half_edges[half_edges.len() - 1].twin());
        let mut points: Vec<Point> = self.corners.iter().map(|corner| corner.point).collect();
        points.dedup();
        self.mending.places += usize::from(points.len() < 2);
        (points.len() >= 2).then(|| points.into())
    }

    fn polygon(
        &mut self,
        source: Source<'_>,
        contours: Range<usize>,
        twice_area: &mut DoubleDouble,
    ) -> Vec<geometry::Chain> {
        let half_edges = || contours.clone().flat_map(|contour| &source.traced.contours[contour]);
        let is_checked_alone =
            source.has_moved && !half_edges().all(|&half| source.is_exposed(half));
        let mut rings = Vec::with_capacity(contours.len());
        self.part.clear();
        for contour in contours {
            self.follow(source, &source.traced.contours[contour]);
            let count = self.corners.len();
            *twice_area = *twice_area + twice_area_of(source.graph, &self.corners);
            self.corners.push(self.corners[0]);
            self.turns.push(count);
            for run in self.turns.chunks_exact(2).filter(|_| source.has_moved) {
                self.exposed.add_path(&self.corners[run[0]..=run[1]]);
            }
            if is_checked_alone {
                self.part.add_path(&self.corners);
            }
            rings.push(self.corners.iter().map(|corner| corner.point).collect());
        }
        self.doubts.extend(self.part.doubts());
        rings
    }

    /// Lists the corners at which the sides along some half-edges start.
    fn follow(&mut self, source: Source<'_>, half_edges: &[HalfEdgeId]) {
        let Source { graph, traced, .. } = source;
        self.corners.clear();
        self.corners.reserve(4 * half_edges.len());
        self.turns.clear();
        for &half in half_edges {
            if source.is_exposed(half) == self.turns.len().is_multiple_of(2) {
                self.turns.push(self.corners.len());
            }
            if traced.is_corner[graph.origin(half) as usize] {
                self.add_origin(graph, half);
            }
            self.corners.extend(graph.joints(half).map(|point| Corner::new(point, None)));
        }
    }

    #[inline]
    fn add_origin(&mut self, graph: &Graph, half: HalfEdgeId) {
        let vertex = graph.origin(half);
        let point = graph.point(vertex);
        if !point.is_float() {
            self.mending.drift = self.mending.drift.max(rounding_reach(point.rounded));
        }
        self.corners.push(Corner::new(point.rounded, (!point.is_float()).then_some(vertex)));
    }
}

impl Source<'_> {
    #[inline]
    fn is_exposed(self, half: HalfEdgeId) -> bool {
        !(self.is_sole[half.index()] && self.is_sole[half.twin().index()])
    }
}

/// A coordinate as a float, and an enclosure of the little that the float leaves out.
type Split = (f64, Interval);

/// Of the exact ring, by the shoelace formula. Each x is taken from the first, so that a distant origin
/// costs no precision. The large terms are summed without error, and the rest as intervals.
fn twice_area_of(graph: &Graph, ring: &[Corner]) -> DoubleDouble {
    fused(
        #[inline(always)]
        || {
            let (origin, exactly) = (ring[0].point.x, Interval::from_f64);
            let (mut high, mut low) = (0.0, exactly(0.0));
            let last_two =
                [split(graph, &ring[ring.len() - 2]), split(graph, &ring[ring.len() - 1])];
            let ([_, mut before], mut here) = (last_two[0], last_two[1]);
            for (corner, left) in ring.iter().zip((0..ring.len()).rev()) {
                let after = if left < 2 { last_two[1 - left] } else { split(graph, corner) };
                let ((run, run_lost), (rise, rise_lost)) =
                    (two_sum(here[0].0, -origin), two_sum(after[1].0, -before.0));
                let run_rest = exactly(run_lost) + here[0].1;
                let rise_rest = exactly(rise_lost) + after[1].1 - before.1;
                let (product, product_lost) = two_product(run, rise);
                let (sum, sum_lost) = two_sum(high, product);
                let rest = exactly(run) * rise_rest + run_rest * (exactly(rise) + rise_rest);
                (high, low) = (sum, low + (exactly(product_lost) + exactly(sum_lost) + rest));
                (before, here) = (here[1], after);
            }
            DoubleDouble::new(high, low.value, low.error())
        },
    )
}

#[inline(always)]
fn split(graph: &Graph, corner: &Corner) -> [Split; 2] {
    let Some(vertex) = corner.moved() else {
        let nothing = Interval::from_f64(0.0);
        return [(corner.point.x, nothing), (corner.point.y, nothing)];
    };
    let [a, b] = graph.point(vertex).provenance.pieces;
    let Vec2 { x, y } = crossing::enclosure(&graph.pieces[a].corners, &graph.pieces[b].corners);
    let (([x, x_low], x_error), ([y, y_low], y_error)) = (x.parts(), y.parts());
    [(x, Interval::new(x_low, x_error)), (y, Interval::new(y_low, y_error))]
}
