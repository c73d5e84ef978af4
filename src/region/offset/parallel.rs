//! The parts of an offset's boundary that run along one side of its lines.

use super::style::Side;
use crate::arrangement::{Arrangement, HalfEdgeId};
use std::collections::HashMap;

/// The curve of an arrangement that is the chosen side of the lines.
const BESIDE: usize = 0;

/// The longest runs of half-edges along the chosen side that `bounds` picks, directed as the lines are.
pub(super) fn lines_beside(
    arrangement: &Arrangement,
    side: Side,
    bounds: impl Fn(HalfEdgeId) -> bool,
) -> Vec<Vec<HalfEdgeId>> {
    let graph = &arrangement.graph;
    let mut is_taken = vec![false; graph.edge_count()];
    let halves = graph.traversals(BESIDE).iter().flat_map(|each| graph.half_edges(each));
    let mut halves: Vec<_> = halves
        .filter(|&half| bounds(half) && !std::mem::replace(&mut is_taken[half.edge()], true))
        .collect();
    if side == Side::Left {
        halves = halves.iter().rev().map(|half| half.twin()).collect();
    }
    // The boundary may leave a line and come back to it, and a closed line has a seam.
    let end_of = |line: &[HalfEdgeId]| graph.origin(line[line.len() - 1].twin());
    let mut runs: Vec<_> =
        halves.chunk_by(|a, b| graph.origin(a.twin()) == graph.origin(*b)).map(Some).collect();
    let starting: HashMap<_, _> =
        runs.iter().flatten().map(|run| graph.origin(run[0])).zip(0..).collect();
    let mut is_sequel = vec![false; runs.len()];
    for run in runs.iter().flatten() {
        starting.get(&end_of(run)).into_iter().for_each(|&next: &usize| is_sequel[next] = true);
    }
    let heads = (0..runs.len()).filter(|&run| !is_sequel[run]).chain(0..runs.len());
    let line_from = |head: usize| {
        let mut line = runs[head].take()?.to_vec();
        while let Some(run) = starting.get(&end_of(&line)).and_then(|&next| runs[next].take()) {
            line.extend(run);
        }
        Some(line)
    };
    heads.filter_map(line_from).collect()
}
