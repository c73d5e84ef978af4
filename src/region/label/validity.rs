//! Which polygons break OGC's rules, read off the arrangement that they are in anyway.

use super::cover::Cover;
use super::source::{Role, Source};
use super::stray_holes::StrayHoles;
use crate::arrangement::{Arrangement, Graph, Move, NONE};
use crate::util::union_find::UnionFind;

/// Adds the invalid features to `invalid`, which ends up sorted. A hole that has no area in common
/// with its shell becomes a shell.
pub(super) fn judge(arrangement: &Arrangement, sources: &mut [Source], invalid: &mut Vec<u32>) {
    let is_ring = |source: &Source| matches!(source.role, Role::Shell | Role::Hole { .. });
    let mut report = |feature| invalid.extend(Some(feature).filter(|f| invalid.last() != Some(f)));
    if sources.iter().any(is_ring) {
        find_touches(&arrangement.graph, sources, &mut report);
    }
    if sources.windows(2).any(|pair| pair[0].feature == pair[1].feature && is_ring(&pair[1])) {
        find_misplaced_rings(arrangement, sources, &mut report);
    }
    invalid.sort_unstable();
    invalid.dedup();
}

/// Finds rings that are points or meet themselves, edges that a feature has twice, and rings whose
/// touches cut their polygon in two.
fn find_touches(graph: &Graph, sources: &[Source], report: &mut impl FnMut(u32)) {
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
            report(source.feature);
        }
    }
}

/// Finds holes that leave their shells or enter each other, and polygons of a feature that overlap.
fn find_misplaced_rings(
    arrangement: &Arrangement,
    sources: &mut [Source],
    report: &mut impl FnMut(u32),
) {
    let (graph, mut cover) = (&arrangement.graph, Cover::new(sources, |source| source.feature));
    let mut strays = StrayHoles::new(sources.len());
    for Move::Enter(half) | Move::Return(half) in arrangement.tour() {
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
                report(feature);
            }
            strays.crossed(ring, shell, &cover);
        }
    }
    strays.promote(sources);
}
