//! Finds the patches of all cells, and which of them are connected.

use super::cell::{Cell, Intersection, Patch, Side};
use crate::index::answer_all;
use crate::planar::Tolerance;
use crate::search::{Cancelled, Incidence, Kind, Meeting, Runner, Survey, UnionFind};
use crate::topology::proximity::neighbours::Neighbours;
use crate::topology::proximity::subdivision::{PartShape, Subdivision};
use crate::topology::proximity::tree::are_far;
use std::collections::BTreeMap;

/// All patches, in connected sets. Within a set, their first parts follow one pass of one chain.
pub(super) fn connected_patches(
    survey: &Survey,
    neighbours: &Neighbours<'_>,
    subdivision: &Subdivision,
    tolerance: Tolerance,
    runner: &Runner,
) -> Result<Vec<Vec<Patch>>, Cancelled> {
    let (parts, by_cell) =
        (&subdivision.parts, intersections_by_cell(survey, subdivision, runner)?);
    let patches_from = |&first: &usize| {
        let met = by_cell.range([first, 0]..[first + 1, 0]).map(|(&[_, second], _)| second);
        let mut others: Vec<_> = met.collect();
        let (own_leg, hull) = (parts[first].leg, parts[first].shape.hull());
        let may_be_near = |&second: &usize| {
            let hulls = hull.zip(parts[second].shape.hull());
            !hulls.is_some_and(|(ours, theirs)| are_far(&ours, &theirs, tolerance.distance()))
        };
        others.retain(|&second| {
            survey.pieces().are_opposed(own_leg as u32, parts[second].leg as u32)
        });
        if runner.check().is_ok() {
            let near = neighbours.from(own_leg).flat_map(|leg| subdivision.parts_of_leg(leg));
            others.extend(near.filter(|&second| first <= second).filter(may_be_near));
        }
        others.sort_unstable();
        others.dedup();
        let cell = |second| Cell {
            indices: [first, second],
            parts: [&parts[first], &parts[second]],
            intersections: by_cell.get(&[first, second]).map_or(&[], Vec::as_slice),
            tolerance,
        };
        others.into_iter().flat_map(|second| cell(second).patches()).collect::<Vec<_>>()
    };
    let all: Vec<_> = (0..parts.len()).collect();
    let patches = runner.install(|| answer_all(&all, patches_from));
    runner.check()?;
    Ok(join(patches.into_iter().flatten().collect(), subdivision))
}

/// The exact intersections. One at a vertex of both parts is left out unless it is a crossing,
/// since the tips there already tell of it.
fn intersections_by_cell(
    survey: &Survey,
    subdivision: &Subdivision,
    runner: &Runner,
) -> Result<BTreeMap<[usize; 2], Vec<Intersection>>, Cancelled> {
    let mut by_cell: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for meeting in survey.meetings() {
        runner.check()?;
        let (point, mut passes) = (meeting.point(), meeting.ranked_passes());
        // Where nothing crosses, only the pairs with a pass through the inside of a leg need a look.
        let mut first = 0;
        if meeting.kind() != Kind::Cross {
            passes.sort_by_key(|pass| pass.incidence == Incidence::Interior);
            first = passes.partition_point(|pass| pass.incidence != Incidence::Interior);
        }
        let mut parts = vec![None; passes.len()];
        let mut part = |i: usize| {
            *parts[i].get_or_insert_with(|| part_at(subdivision, passes[i].leg, &meeting))
        };
        for (i, j) in (first..passes.len()).flat_map(|i| (0..i).map(move |j| (i, j))) {
            let is_crossing = passes[i].crosses(&passes[j]);
            if is_crossing
                || passes[i].incidence == Incidence::Interior
                || passes[j].incidence == Incidence::Interior
            {
                let [a, b] = [part(i), part(j)];
                let cell = by_cell.entry([a.min(b), a.max(b)]).or_default();
                cell.push(Intersection { point, is_crossing });
            }
        }
    }
    Ok(by_cell)
}

/// The first part of a leg that holds a point of that leg.
fn part_at(subdivision: &Subdivision, leg: usize, meeting: &Meeting<'_>) -> usize {
    let holds = |&part: &usize| match &subdivision.parts[part].shape {
        PartShape::Bezier(curve) => curve.holds(meeting.point(), || meeting.exact()),
        _ => true,
    };
    let parts = subdivision.parts_of_leg(leg);
    (parts.start..parts.end - 1).find(holds).unwrap_or(parts.end - 1)
}

/// Two patches are connected if both hold one vertex against one part.
///
/// That vertex may be on the first side of one patch and the second side of the other. So the
/// union-find structure has a node for each side of each patch, and tells which patches to swap.
fn join(patches: Vec<Patch>, subdivision: &Subdivision) -> Vec<Vec<Patch>> {
    let node = |patch: u32, side: Side| 2 * patch + side.of([0, 1]);
    let mut borders = Vec::new();
    for (index, patch) in (0..).zip(&patches) {
        for &(side, tip) in &patch.tips {
            let vertex = subdivision.parts[side.of(patch.parts)].vertex(tip);
            borders.push(((vertex, side.other().of(patch.parts)), index, side));
        }
    }
    borders.sort_unstable();
    let mut sides = UnionFind::new(2 * patches.len());
    for (&(border, a, a_side), &(next, b, b_side)) in borders.iter().zip(borders.iter().skip(1)) {
        if border == next {
            sides.unite(node(a, a_side), node(b, b_side));
            sides.unite(node(a, a_side.other()), node(b, b_side.other()));
        }
    }
    let mut sets = vec![Vec::new(); patches.len()];
    for (index, mut patch) in (0..).zip(patches) {
        let root = sides.root(node(index, Side::First));
        if root != node(root / 2, Side::First) {
            patch.swap_sides();
        }
        sets[root as usize / 2].push(patch);
    }
    sets.retain(|set| !set.is_empty());
    sets
}
