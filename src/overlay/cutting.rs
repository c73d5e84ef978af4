//! The jobs that keep each feature's dimension: its areas, its lines and its points.

use super::features::{Features, Picked};
use super::rows::{Label, Row, Rows};
use crate::arrangement::{Graph, HalfEdgeId, VertexId};
use crate::planar::Geometry;
use crate::region::{Labelled, Parts, Precision, Reading, RegionError, Role, Tracer};
use crate::search::{Controls, CurveId, Layer};
use crate::util::threads::Threads;

/// Repair reports its progress after this many features.
const BATCH: usize = 4096;

impl Features<'_> {
    /// The part of each feature that is in the area of `mask`, its boundary included. A line keeps
    /// its direction. Where an area or a line only touches the mask, nothing of it is kept.
    pub fn clip(self, mask: &[Geometry]) -> Result<Rows, RegionError> {
        self.keep(mask, true)
    }

    /// The part of each feature that [`Self::clip`] leaves out.
    pub fn clip_outside(self, mask: &[Geometry]) -> Result<Rows, RegionError> {
        self.keep(mask, false)
    }

    /// A row for each connected part of an area or a line, once it is cut by the lines, rings and
    /// points of `knives`. A knife may be a ray or an unbounded line. Points pass through.
    pub fn split(self, knives: &[Geometry]) -> Result<Rows, RegionError> {
        let count = self.features.len();
        let mut input = self.read_first(Reading::Whole, |index| index)?;
        let reading = Reading::Knives(input.bounds());
        self.read_second(&mut input, knives, reading, |_| count)?;
        self.run(input, |labelled, tracer| {
            let (graph, knives) = (&labelled.arrangement.graph, Knives::of(labelled, count));
            let all_faces = vec![true; labelled.arrangement.face_count()];
            let mut parts = Parts::of(labelled, count, &all_faces, |half| knives.run_along(half));
            let mut rows = Picked::new();
            for feature in 0..count {
                parts.trace(feature, tracer, |part| rows.push((Label::of(feature), part)));
                for curve in lines_of(labelled, feature) {
                    let first = tracer.len();
                    let cuts = |arriving, leaving| knives.cut_between(graph, arriving, leaving);
                    trace_line(graph, tracer, curve, |_| true, |_| true, cuts);
                    rows.extend(
                        (first..tracer.len()).map(|line| (Label::of(feature), line..line + 1)),
                    );
                }
            }
            rows
        })
    }

    /// Each feature's area, made valid, with its lines and points. A valid feature keeps every vertex.
    /// Each feature is taken alone, so neighbours that needed mending may no longer match.
    pub fn repair(mut self) -> Result<Rows, RegionError> {
        let (mut all, count) = (Rows::default(), self.features.len());
        for first in (0..count).step_by(BATCH) {
            let indices = first..count.min(first + BATCH);
            let Self { features, fill, precision, controls: Controls { ref runner, .. } } = self;
            let repaired = Threads::new(runner.threads).map(indices.len(), |offset| {
                let index = first + offset;
                let alone = Features { fill, precision, ..Features::new(&features[index..=index]) };
                // Many features keep the threads busy, and one alone has them all.
                let threads = if count == 1 { runner.threads } else { 1 };
                alone.threads(threads).cancel_with(&runner.cancel).repair_one()
            });
            for (index, repaired) in indices.zip(repaired) {
                let feature = CurveId::new(Layer::First, index);
                let Rows { rows, mending, invalid } = repaired.map_err(|error| match error {
                    RegionError::NotFinite(_) => RegionError::NotFinite(feature),
                    RegionError::Unbounded(_) => RegionError::Unbounded(feature),
                    other => other,
                })?;
                all.rows.extend(rows.into_iter().map(|row| Row { label: Label::of(index), ..row }));
                all.invalid.extend(invalid.iter().map(|_| feature));
                all.mending = all.mending.and(mending);
            }
            self.controls.report((first + BATCH) as f64 / count as f64);
        }
        Ok(all)
    }

    fn repair_one(self) -> Result<Rows, RegionError> {
        let input = self.read_first(Reading::Whole, |_| 0)?;
        let has_no_area = input.sources.iter().all(|source| source.role == Role::Line);
        if has_no_area && !input.sources.is_empty() && self.precision == Precision::default() {
            let row = Row { label: Label::of(0), area: 0.0, geometry: self.features[0].clone() };
            return Ok(Rows { rows: vec![row], ..Rows::default() });
        }
        self.run(input, |labelled, tracer| {
            tracer.add_area(&labelled.select(|covering| !covering.is_empty()));
            trace_lines(labelled, tracer, 0);
            vec![(Label::of(0), 0..tracer.len())]
        })
    }

    fn keep(self, mask: &[Geometry], is_inside: bool) -> Result<Rows, RegionError> {
        let count = self.features.len();
        let mut input = self.read_first(Reading::Whole, |index| index)?;
        self.read_united(&mut input, (Layer::Second, mask), |_| count)?;
        self.run(input, |labelled, tracer| trace_kept(labelled, tracer, count, is_inside))
    }
}

/// A row for each of the first `count` operands, with what of it is inside the next operand, or outside.
fn trace_kept(
    labelled: &Labelled,
    tracer: &mut Tracer<'_>,
    count: usize,
    is_inside: bool,
) -> Picked {
    let (arrangement, is_masked) = (&labelled.arrangement, labelled.covered_by(count as u32));
    let keeps_edge = |half: HalfEdgeId| {
        let mut sides = [half, half.twin()].into_iter().map(|side| arrangement.left_of(side));
        sides.any(|face| is_masked[face as usize]) == is_inside
    };
    let keeps_point =
        |vertex| arrangement.faces_around(vertex).any(|face| is_masked[face as usize]) == is_inside;
    let is_kept: Vec<_> = is_masked.iter().map(|&is_masked| is_masked == is_inside).collect();
    let mut parts = Parts::of(labelled, count, &is_kept, |_| false);
    let row = |feature| {
        let first = tracer.len();
        parts.trace(feature, tracer, |_| {});
        for curve in lines_of(labelled, feature) {
            trace_line(&arrangement.graph, tracer, curve, keeps_point, keeps_edge, |_, _| false);
        }
        (Label::of(feature), first..tracer.len())
    };
    (0..count).map(row).collect()
}

/// Adds all lines and points of a feature.
pub(super) fn trace_lines(labelled: &Labelled, tracer: &mut Tracer<'_>, feature: usize) {
    for curve in lines_of(labelled, feature) {
        trace_line(&labelled.arrangement.graph, tracer, curve, |_| true, |_| true, |_, _| false);
    }
}

/// The curves of a feature that are lines or points.
fn lines_of(labelled: &Labelled, feature: usize) -> impl Iterator<Item = usize> {
    let sources = &labelled.sources;
    let first = sources.partition_point(|source| (source.feature as usize) < feature);
    let curves =
        (first..sources.len()).take_while(move |&curve| sources[curve].feature as usize == feature);
    curves.filter(|&curve| sources[curve].role == Role::Line)
}

/// Adds what is kept of a line or a point. A line is broken wherever `cuts` says so of two
/// half-edges in a row.
fn trace_line(
    graph: &Graph,
    tracer: &mut Tracer<'_>,
    curve: usize,
    keeps_point: impl Fn(VertexId) -> bool,
    keeps_edge: impl Fn(HalfEdgeId) -> bool,
    cuts: impl Fn(HalfEdgeId, HalfEdgeId) -> bool,
) {
    let goes_on =
        |a: &HalfEdgeId, b: &HalfEdgeId| keeps_edge(*a) == keeps_edge(*b) && !cuts(*a, *b);
    for traversals in graph.traversals(curve).chunk_by(|_, next| next.follows) {
        if let Some(vertex) = graph.lone_vertex(&traversals[0]) {
            keeps_point(vertex).then(|| tracer.add_point(vertex));
            continue;
        }
        let mut line: Vec<_> = traversals.iter().flat_map(|each| graph.half_edges(each)).collect();
        // A closed line has no ends, so it is not broken where it happens to start.
        let (first, last) = (line[0], line[line.len() - 1]);
        if graph.origin(first) == graph.origin(last.twin()) && goes_on(&last, &first) {
            let tail = line.chunk_by(goes_on).next_back().map_or(0, <[_]>::len);
            line.rotate_right(tail);
        }
        line.chunk_by(goes_on)
            .filter(|run| keeps_edge(run[0]))
            .for_each(|run| tracer.add_line(run));
    }
}

/// Where the knives of a split are.
struct Knives {
    by_edge: Vec<bool>,
    /// By vertex, the half-edges of knives that leave it, and one more if a knife is that point.
    branches: Vec<u32>,
}

impl Knives {
    /// They are the curves of the features from `first` on.
    fn of(labelled: &Labelled, first: usize) -> Self {
        let graph = &labelled.arrangement.graph;
        let mut knives = Self {
            by_edge: vec![false; graph.edge_count()],
            branches: vec![0; graph.vertex_count()],
        };
        let curves = labelled.sources.iter().enumerate();
        for (curve, _) in curves.filter(|(_, source)| source.feature as usize >= first) {
            for traversal in graph.traversals(curve) {
                if let Some(vertex) = graph.lone_vertex(traversal) {
                    knives.branches[vertex as usize] += 1;
                }
                for half in graph.half_edges(traversal) {
                    if !std::mem::replace(&mut knives.by_edge[half.edge()], true) {
                        knives.branches[graph.origin(half) as usize] += 1;
                        knives.branches[graph.origin(half.twin()) as usize] += 1;
                    }
                }
            }
        }
        knives
    }

    fn run_along(&self, half: HalfEdgeId) -> bool {
        self.by_edge[half.edge()]
    }

    /// A knife cuts a line wherever it meets it, except inside a stretch that the two share.
    fn cut_between(&self, graph: &Graph, arriving: HalfEdgeId, leaving: HalfEdgeId) -> bool {
        let is_shared = self.run_along(arriving) && self.run_along(leaving);
        self.branches[graph.origin(leaving) as usize] > if is_shared { 2 } else { 0 }
    }
}
