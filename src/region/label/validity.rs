//! Which polygons break OGC's rules, read off the arrangement that they are in anyway.

use super::cover::Cover;
use super::source::{Role, Source};
use crate::arrangement::{Graph, Move, NONE};
use crate::util::union_find::UnionFind;
use std::collections::HashMap;

/// Adds a feature to a list, unless it was the last to be added.
fn report(invalid: &mut Vec<u32>, feature: u32) {
    if invalid.last() != Some(&feature) {
        invalid.push(feature);
    }
}

fn is_ring(source: &Source) -> bool {
    matches!(source.role, Role::Shell | Role::Hole { .. })
}

/// Finds rings that are points or meet themselves, edges that a feature has twice, and rings whose
/// touches cut their polygon in two.
pub(super) fn find_touches(graph: &Graph, sources: &[Source], invalid: &mut Vec<u32>) {
    if !sources.iter().any(is_ring) {
        return;
    }
    // The last ring to have passed each vertex, and the last feature to have run along each edge.
    let (mut ring_at, mut feature_along) =
        (vec![NONE; graph.vertex_count()], vec![NONE; graph.edge_count()]);
    let mut touching = UnionFind::new(sources.len());
    for (ring, source) in (0..).zip(sources) {
        let shell = match source.role {
            Role::Shell => ring,
            Role::Hole { shell } => shell,
            Role::Rings(_) | Role::Line => continue,
        };
        let (mut is_point, mut is_faulty) = (true, false);
        for half in graph.traversals(ring as usize).iter().flat_map(|each| graph.half_edges(each)) {
            let earlier = std::mem::replace(&mut ring_at[graph.origin(half) as usize], ring);
            // A ring that touches itself, or a ring that it is already joined to, closes a loop.
            is_faulty |= (shell..=ring).contains(&earlier) && !touching.unite(earlier, ring);
            is_faulty |= std::mem::replace(&mut feature_along[half.edge()], source.feature)
                == source.feature;
            is_point = false;
        }
        if is_point || is_faulty {
            report(invalid, source.feature);
        }
    }
}

/// Finds holes that leave their shells or enter each other, and polygons of a feature that overlap.
/// A hole that has no area in common with its shell becomes a shell.
pub(super) fn find_misplaced_rings(
    graph: &Graph,
    tour: &[Move],
    sources: &mut [Source],
    invalid: &mut Vec<u32>,
) {
    if !sources.windows(2).any(|pair| pair[0].feature == pair[1].feature && is_ring(&pair[1])) {
        return;
    }
    let mut cover = Cover::new(sources, |source| source.feature);
    let mut meets_shell = vec![false; sources.len()];
    // By shell, the holes that the tour has entered since it was last inside that shell.
    let mut outside = HashMap::<u32, Vec<u32>>::new();
    for &(Move::Enter(half) | Move::Return(half)) in tour {
        cover.cross(graph, half);
        for (ring, _) in graph.sources(half) {
            let Source { feature, role, .. } = sources[ring as usize];
            let shell = match role {
                Role::Shell => ring,
                Role::Hole { shell } => shell,
                Role::Rings(_) | Role::Line => continue,
            };
            let is_in_shell = cover.is_wound_by(shell);
            if cover.holes_of(shell) > u32::from(is_in_shell) || cover.polygons_of(feature) > 1 {
                report(invalid, feature);
            }
            if is_in_shell {
                let waiting = if outside.is_empty() { None } else { outside.remove(&shell) };
                for hole in waiting.into_iter().flatten().chain([ring]) {
                    meets_shell[hole as usize] |= cover.is_wound_by(hole);
                }
            } else if cover.is_wound_by(ring) {
                outside.entry(shell).or_default().push(ring);
            }
        }
    }
    for (source, _) in sources.iter_mut().zip(meets_shell).filter(|(_, meets)| !meets) {
        if let Role::Hole { .. } = source.role {
            source.role = Role::Shell;
        }
    }
}
