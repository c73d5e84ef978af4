//! Which ring lies directly inside which, by one sweep.

use super::strategy::sweep::Sweep;
use crate::index::BoxTree;
use crate::pieces::{Piece, Pieces};
use crate::planar::Aabb;
use std::ops::ControlFlow;

/// Where more boxes than this meet each, on average, the sweep is cheaper than comparing them.
const MOST_NEIGHBOURS: usize = 32;

/// For each curve that is `wanted`, the innermost such curve around it. They must be simple
/// rings, which may touch but not cross or overlap.
pub(crate) fn enclosing_rings(
    pieces: &Pieces,
    wanted: impl Fn(usize) -> bool,
) -> Vec<Option<usize>> {
    let ring = |id| pieces[id].curve as usize;
    let rings = pieces
        .all
        .chunk_by(|a, b| a.curve == b.curve)
        .filter(|ring| wanted(ring[0].curve as usize));
    let bounds = |ring: &[Piece]| ring.iter().map(Piece::bounds).reduce(Aabb::union);
    let boxes: Vec<_> =
        rings.filter_map(|ring| Some((bounds(ring)?, ring[0].curve as usize))).collect();
    let may_nest = may_nest(&boxes, pieces.curves as usize);
    let mut lefts: Vec<f64> =
        boxes.iter().filter(|(_, ring)| may_nest[*ring]).map(|(bounds, _)| bounds.min.x).collect();
    lefts.sort_unstable_by(f64::total_cmp);
    // Only a piece above or below the start of a ring can tell where that ring is.
    let mut next = 0;
    let mut reaches_a_start = |piece: &Piece| {
        // A piece mostly lies between the same two starts as the one before it.
        let is_before = |left: &f64| *left < piece.corners.start.x;
        if lefts.get(next).is_some_and(is_before) || !lefts[..next].last().is_none_or(is_before) {
            next = lefts.partition_point(is_before);
        }
        lefts.get(next).is_some_and(|&left| left <= piece.corners.end.x)
    };
    let ids: Vec<_> = (0..pieces.len())
        .filter(|&id| may_nest[ring(id)] && reaches_a_start(&pieces[id]))
        .collect();

    let mut parents = vec![None; pieces.curves as usize];
    let mut runs_clockwise = vec![None; pieces.curves as usize];
    let mut sweep = Sweep::new(pieces, &ids, f64::NEG_INFINITY, f64::INFINITY);
    while let Some(event) = sweep.next_event() {
        sweep.handle(event);
        for (id, below) in sweep.leaving() {
            // The sweep first meets a ring at its leftmost vertex, where the ring's inside is just above
            // its lowest piece. That gives the ring's orientation.
            if runs_clockwise[ring(id)].is_none() {
                runs_clockwise[ring(id)] = Some(pieces[id].has(Piece::REVERSED));
                parents[ring(id)] = below.and_then(|below| {
                    let is_inside_above =
                        runs_clockwise[ring(below)] == Some(pieces[below].has(Piece::REVERSED));
                    if is_inside_above { Some(ring(below)) } else { parents[ring(below)] }
                });
            }
        }
    }
    parents
}

/// For each of `count` curves, whether it is a ring whose box may hold another's or lie in one. Most
/// islands do neither, and so need no sweep.
fn may_nest(boxes: &[(Aabb, usize)], count: usize) -> Vec<bool> {
    let (mut nests, mut budget) = (vec![false; count], MOST_NEIGHBOURS / 2 * boxes.len());
    let holds = |outer: Aabb, inner: Aabb| outer.contains(inner.min) && outer.contains(inner.max);
    let ending =
        BoxTree::<_>::new(boxes.iter().copied()).try_pairs(&mut |&(a, ring), &(b, other)| {
            if holds(a, b) || holds(b, a) {
                (nests[ring], nests[other]) = (true, true);
            }
            budget -= 1;
            if budget == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    if ending.is_break() {
        boxes.iter().for_each(|&(_, ring)| nests[ring] = true);
    }
    nests
}
