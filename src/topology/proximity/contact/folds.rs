//! Finds where a chain turns back and runs along itself.
//!
//! Such a *fold* is connected, through the turn, to the pairs of each point with itself. So it is no
//! component of its own, and is told from an ordinary corner by its vertices, as an overlap of two
//! curves is. A vertex shows a fold if the chain leaves its neighbourhood and comes back, or if it
//! is an end of a leg, longer than the tolerance, that is near another leg throughout. The second
//! test is for a closed chain that is thin all round, whose vertices all lie at its two turns.

use super::cell::Patch;
use super::component::{Component, HeldTip, held_tips, joined_at};
use crate::planar::{End, Tolerance};
use crate::search::UnionFind;
use crate::topology::proximity::subdivision::{Role, Subdivision, are_near};
use std::collections::BTreeMap;

/// The folds among the patches that are connected to the diagonal of a chain's free space.
pub(super) fn find<'a>(
    subdivision: &'a Subdivision,
    patches: &[Patch],
    tolerance: Tolerance,
) -> Vec<Component<'a>> {
    if patches.len() == 1 || subdivision.chain_of(patches[0].parts[0]).is_tiny {
        return Vec::new();
    }
    let mut held = held_tips(subdivision, patches);
    held.retain(|held| held.part != held.other_part);
    let mut signs = ends_of_doubled_legs(subdivision, &held, patches.len(), tolerance);
    held.retain(|held| held.role != Role::Auxiliary);
    for same in held.chunk_by(|a, b| a.vertex == b.vertex) {
        let neighbourhood = neighbourhood(subdivision, &same[0], tolerance);
        signs.extend(same.iter().filter(|held| !neighbourhood.contains(&held.other_part)).cloned());
    }

    signs.sort_by_key(|held| held.vertex);
    let mut sets = UnionFind::new(patches.len());
    for pair in signs.windows(2).filter(|pair| pair[0].vertex == pair[1].vertex) {
        sets.unite(pair[0].patch, pair[1].patch);
    }
    let mut folds: BTreeMap<_, Vec<_>> = BTreeMap::new();
    signs.into_iter().for_each(|held| folds.entry(sets.root(held.patch)).or_default().push(held));
    let component = |vertices: Vec<HeldTip>| {
        let own: BTreeMap<_, _> =
            vertices.iter().map(|held| (held.patch, &patches[held.patch as usize])).collect();
        let patches = own.into_values().cloned().collect();
        Component { subdivision, patches, vertices, is_overlap: true, is_fold: true }
    };
    folds.into_values().map(component).collect()
}

/// The parts that the chain reaches from a vertex, either way, before it is far from that vertex.
fn neighbourhood(subdivision: &Subdivision, vertex: &HeldTip, tolerance: Tolerance) -> Vec<usize> {
    let chain = subdivision.chain_of(vertex.part);
    let mut reached = Vec::new();
    for towards in End::BOTH {
        let next = |&part: &usize| match towards {
            _ if part == chain.part_at(towards) => {
                chain.is_closed.then(|| chain.part_at(towards.other()))
            }
            End::Start => Some(part - 1),
            End::End => Some(part + 1),
        };
        let first = if vertex.tip == towards { next(&vertex.part) } else { Some(vertex.part) };
        for part in std::iter::successors(first, next).take(chain.parts.len()) {
            reached.push(part);
            let tip = subdivision.parts[part].tip(towards);
            if !tip.is_some_and(|tip| are_near(&vertex.point, &tip, tolerance)) {
                break;
            }
        }
    }
    reached
}

/// Both ends of each leg that is longer than the tolerance, and near one other leg throughout. The
/// start is repeated for each patch along the way, which ties those patches into one fold.
fn ends_of_doubled_legs(
    subdivision: &Subdivision,
    held: &[HeldTip],
    patch_count: usize,
    tolerance: Tolerance,
) -> Vec<HeldTip> {
    let leg = |part: usize| subdivision.parts[part].leg;
    let (mut inner, mut ends): (Vec<_>, Vec<_>) = held
        .iter()
        .filter(|held| leg(held.part) != leg(held.other_part))
        .cloned()
        .partition(|held| held.role == Role::Auxiliary);
    let mut within_legs = joined_at(&inner, patch_count);
    let sets: Vec<_> = (0..patch_count as u32).map(|patch| within_legs.root(patch)).collect();
    let group = |held: &HeldTip| (sets[held.patch as usize], leg(held.part));
    inner.sort_by_key(group);
    ends.sort_by_key(|held| (group(held), held.tip));
    let mut doubled = Vec::new();
    for same in ends.chunk_by(|a, b| group(a) == group(b)) {
        let (start, end) = (&same[0], &same[same.len() - 1]);
        if start.tip != end.tip && !are_near(&start.point, &end.point, tolerance) {
            let first = inner.partition_point(|held| group(held) < group(start));
            let between = inner[first..].iter().take_while(|held| group(held) == group(start));
            doubled.extend([start.clone(), end.clone()]);
            let tied = between.map(|held| held.patch).chain([end.patch]);
            doubled.extend(tied.map(|patch| HeldTip { patch, ..start.clone() }));
        }
    }
    doubled
}
