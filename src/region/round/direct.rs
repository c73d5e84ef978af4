//! The common case of rounding: all curves are segments between floats.
//!
//! Rows go straight from half-edges to floats, with no exact outline in between, and
//! [clearance](super::clearance) proves them valid. Where it cannot, they are drafted and mended.
//!
//! The first vertex to touch a side does so across a face. So a part that overlaps no other is
//! checked by itself, and only the *exposed* sides are checked together: those that do not lie
//! between two such parts. In a coverage, that is only its outer boundary. A row that threads share
//! is all exposed, since none of them has the whole of it.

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

/// A thread rounds this many rows at a time, or this many contours of a row that has more.
const SHARE: usize = 2048;

/// A ring with more corners than this is measured by a second thread.
const LONG_RING: usize = 1 << 13;

/// Rows with each vertex rounded on its own.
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
    for contour in rows.iter().filter(|row| row.len() <= SHARE).flat_map(Range::clone) {
        if traced.heads[contour].kind.is_ring() && !traced.overlaps(contour..contour + 1) {
            traced.contours[contour].iter().for_each(|half| is_sole[half.index()] = true);
        }
    }
    let mut corners = (0..).zip(&traced.is_corner).filter(|&(_, &is_corner)| is_corner);
    let has_moved = corners.any(|(vertex, _)| !graph.point(vertex).is_float());
    let threads = &runner.threads_for(traced.contours.items().len());
    let source = Source { graph, traced, is_sole: &is_sole, has_moved, threads };
    let shares = threads.map_each(rows.chunks(SHARE), |rows| {
        runner.check()?;
        let mut rounder = Rounder::default();
        let rows: Vec<_> = rows.iter().map(|contours| rounder.row(source, contours)).collect();
        Ok((rows, rounder))
    });
    let (mut rows, mut all) = (threads.with_capacity(rows.len()), Rounder::default());
    for share in shares {
        let (more, rounder) = share?;
        rows.extend(more);
        all.append(rounder);
    }
    all.doubts.extend(all.exposed.doubts(threads));
    Ok(Direct { rows, mending: all.mending, doubts: all.doubts })
}

#[derive(Clone, Copy)]
struct Source<'a> {
    graph: &'a Graph,
    traced: &'a Traced,
    /// By half-edge, whether it bounds a part that overlaps no other.
    is_sole: &'a [bool],
    /// If no vertex has moved, there is nothing to prove.
    has_moved: bool,
    threads: &'a Threads,
}

/// Some consecutive contours of a row, in floats.
struct Shapes {
    /// The holes that come before any shell, and so belong to a polygon of earlier contours.
    holes: Vec<geometry::Chain>,
    polygons: Vec<Vec<geometry::Chain>>,
    lines: Vec<geometry::Chain>,
    points: Vec<Point>,
    twice_area: DoubleDouble,
}

impl Shapes {
    fn new() -> Self {
        let (holes, polygons, lines, points) = Default::default();
        Self { holes, polygons, lines, points, twice_area: DoubleDouble::from_f64(0.0) }
    }

    fn append(&mut self, later: Self) {
        self.polygons.last_mut().unwrap_or(&mut self.holes).extend(later.holes);
        self.polygons.extend(later.polygons);
        self.lines.extend(later.lines);
        self.points.extend(later.points);
        self.twice_area = self.twice_area + later.twice_area;
    }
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
        let Shapes { polygons, lines, points, twice_area, .. } = match contours.len() {
            ..=SHARE => self.shapes(source, contours.clone()),
            _ => self.shapes_in_shares(source, contours),
        };
        let exactly = || measure::area(&source.traced.outline(source.graph, contours.clone()));
        let area = twice_area.rounded().map_or_else(exactly, |twice| twice / 2.0);
        Measured { area, geometry: geometry_of(polygons, lines, points) }
    }

    fn shapes_in_shares(&mut self, source: Source<'_>, contours: &Range<usize>) -> Shapes {
        let shares = source.threads.map_each(contours.clone().step_by(SHARE), |first| {
            let mut rounder = Self::default();
            (rounder.shapes(source, first..contours.end.min(first + SHARE)), rounder)
        });
        let mut all = Shapes::new();
        for (shapes, rounder) in shares {
            all.append(shapes);
            self.append(rounder);
        }
        all
    }

    fn shapes(&mut self, source: Source<'_>, contours: Range<usize>) -> Shapes {
        let (mut shapes, mut first) = (Shapes::new(), contours.start);
        let parts = source.traced.heads[contours].chunk_by(|_, it| it.kind == ContourKind::Hole);
        shapes.polygons.reserve_exact(parts.clone().filter(|part| part[0].kind.is_ring()).count());
        for part in parts {
            let mut rings =
                || self.polygon(source, first..first + part.len(), &mut shapes.twice_area);
            match part[0].kind {
                ContourKind::Shell => shapes.polygons.push(rings()),
                ContourKind::Hole => shapes.holes = rings(),
                ContourKind::Line => shapes.lines.extend(self.line(source, first)),
                ContourKind::Point => shapes.points.push(source.graph.point(part[0].start).rounded),
            }
            first += part.len();
        }
        shapes
    }

    /// Takes over what another has found.
    fn append(&mut self, other: Self) {
        self.exposed.append(other.exposed);
        self.mending = self.mending.and(other.mending);
        self.doubts.extend(other.doubts);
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
            self.corners.push(self.corners[0]);
            self.turns.push(count);
            let corners = &self.corners;
            let measure = || twice_area_of(source.graph, &corners[..count]);
            let mut keep = || {
                for run in self.turns.chunks_exact(2).filter(|_| source.has_moved) {
                    self.exposed.add_path(&corners[run[0]..=run[1]]);
                }
                if is_checked_alone {
                    self.part.add_path(corners);
                }
                rings.push(corners.iter().map(|corner| corner.point).collect());
            };
            let (twice, ()) = if count > LONG_RING {
                source.threads.join(measure, keep)
            } else {
                (measure(), keep())
            };
            *twice_area = *twice_area + twice;
        }
        self.doubts.extend(self.part.doubts(&Threads::new(1)));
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
