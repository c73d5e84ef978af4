//! The Delaunay triangulation of points, by divide and conquer.
//!
//! The merge is that of Guibas and Stolfi. The cuts alternate between the axes, as Dwyer proposed, so
//! that parts are square and few edges are made only to be deleted. Each level of cuts takes linear
//! time whatever the points, and parts that lie apart are built on separate threads.

mod merge;
mod order;

use super::constraints::Step;
use super::mesh::Mesh;
use super::monitor::{Monitor, Stage};
use super::{DelaunayError, Input};
use crate::point::Point;
use crate::util::threads::Threads;
use merge::Merger;
use order::{Cut, Order};
use std::ops::Range;

/// A block is a part that one thread builds at a time. This many vertices fit a core's cache.
const BLOCK_SIZE: usize = 1 << 13;

/// Progress is reported after this many blocks.
const BLOCKS_AT_ONCE: usize = 64;

/// Triangulates the distinct points among `sites`, which must be finite.
pub(super) fn triangulate(
    sites: &[Point],
    monitor: &mut Monitor<'_>,
) -> Result<(Mesh, VertexOf), DelaunayError> {
    if sites.len() > Input::MAX_SITES {
        return Err(DelaunayError::TooManySites);
    }
    monitor.report(Stage::Points, 0.0, 0)?;
    let threads = Threads::new(if sites.len() > BLOCK_SIZE { monitor.runner.threads } else { 1 });
    let Order { points, sources, cuts, repeats } = Order::of(sites, &threads);
    // With its ghosts, a triangulation of n vertices has 2n - 2 triangles.
    let (mut corners, mut twins) = (vec![[0; 3]; 2 * points.len()], vec![[0; 3]; 2 * points.len()]);
    let mut parts = Vec::new();
    let mut rest = (&mut corners[..], &mut twins[..]);
    for blocks in blocks(&cuts).chunks(BLOCKS_AT_ONCE) {
        let jobs = blocks.iter().map(|block| {
            let slots = ..2 * block.len();
            let (corners, twins) = (rest.0.split_off_mut(slots), rest.1.split_off_mut(slots));
            let (corners, twins) = corners.zip(twins).expect("each vertex has two slots");
            let (points, cuts) = (&points[block.clone()], &cuts[block.clone()]);
            (block.start, Merger::new(points, cuts, corners, twins))
        });
        parts.extend(threads.map_each(jobs.collect(), |(first, merger)| merger.build_block(first)));
        let built = blocks[blocks.len() - 1].end;
        monitor.report(Stage::Points, built as f64 / points.len() as f64, built)?;
    }
    Merger::new(&points, &cuts, &mut corners, &mut twins).merge_all(parts);
    let vertex_of = VertexOf { sources: sources.clone(), repeats };
    let mut mesh = Mesh { points, sources, corners, twins, ..Mesh::default() };
    mesh.truncate(mesh.triangle_count().saturating_sub(2));
    Ok((mesh, vertex_of))
}

/// Divides the vertices at their first cuts, until no part is larger than a block.
fn blocks(cuts: &[Cut]) -> Vec<Range<usize>> {
    let (mut blocks, mut pending) = (Vec::new(), Vec::from_iter(Some(0..cuts.len())));
    while let Some(part) = pending.pop() {
        if part.len() > BLOCK_SIZE {
            let inner = &cuts[part.start + 1..part.end];
            let first = inner.iter().copied().fold(inner[0], Cut::min);
            let middle = part.start + 1 + inner.iter().take_while(|&&cut| cut != first).count();
            pending.extend([middle..part.end, part.start..middle]);
        } else if !part.is_empty() {
            blocks.push(part);
        }
    }
    blocks
}

/// Which vertex each site became. The table is built only if it is asked for.
pub(super) struct VertexOf {
    /// By vertex, its first site.
    sources: Vec<u32>,
    /// Each other site, and its vertex.
    repeats: Vec<(u32, u32)>,
}

impl VertexOf {
    fn table(&self) -> Vec<u32> {
        let mut table = vec![0; self.sources.len() + self.repeats.len()];
        let firsts = self.sources.iter().copied().zip(0..);
        for (site, vertex) in firsts.chain(self.repeats.iter().copied()) {
            table[site as usize] = vertex;
        }
        table
    }

    /// Turns steps between sites into steps between vertices, and drops those of no length.
    pub fn renumber(&self, steps: impl Iterator<Item = Step>) -> Vec<Step> {
        let table = std::cell::LazyCell::new(|| self.table());
        let steps = steps.map(|step| Step { ends: step.ends.map(|i| table[i as usize]), ..step });
        steps.filter(|step| step.ends[0] != step.ends[1]).collect()
    }

    /// By vertex, the greatest height of its sites. `heights` may be shorter than the sites. If it is
    /// empty, so is the result.
    pub fn highest(&self, heights: &[f64]) -> Vec<f64> {
        if heights.is_empty() {
            return Vec::new();
        }
        let mut highest = vec![f64::NAN; self.sources.len()];
        for (&height, vertex) in heights.iter().zip(self.table()) {
            highest[vertex as usize] = highest[vertex as usize].max(height);
        }
        highest
    }
}
