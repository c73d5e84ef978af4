//! The connected parts of the areas of many operands, however deeply those overlap.
//!
//! A [`Tracer`] finds a part by flooding its faces, so n nested operands would take n² steps. Where
//! they overlap deeply, each is found from its own boundary instead. The boundary falls into cycles,
//! and a tour tells which cycles bound one part: it leaves a part through a cycle of the part that it
//! last entered.

use super::label::Labelled;
use super::trace::Tracer;
use crate::arrangement::{Arrangement, Graph, HalfEdgeId, Move, NONE};
use crate::util::lists::Lists;
use crate::util::union_find::UnionFind;
use std::ops::Range;

/// Faces are flooded if none has more operands than this.
pub(crate) const DEEPEST_FLOOD: usize = 16;

pub(crate) struct Parts<'a, F> {
    arrangement: &'a Arrangement,
    separates: F,
    areas: Areas,
}

enum Areas {
    /// By operand, its faces as [`Labelled::visit_faces`] gives them.
    Faces(Lists<HalfEdgeId>),
    Boundaries(Boundaries),
}

impl<'a, F: Fn(HalfEdgeId) -> bool> Parts<'a, F> {
    /// The parts of the first `count` operands. Faces that are not kept are left out, and each edge
    /// that `separates` picks divides a part.
    pub fn of(labelled: &'a Labelled, count: usize, is_kept: &[bool], separates: F) -> Self {
        let (arrangement, mut faces, mut is_deep) = (&labelled.arrangement, Vec::new(), false);
        labelled.visit_faces(|face, covering| {
            if is_kept[arrangement.left_of(face) as usize] {
                is_deep |= covering.len() > DEEPEST_FLOOD;
                if !is_deep {
                    faces.extend(among_first(count, covering).map(|operand| (operand, face)));
                }
            }
        });
        let areas = match is_deep {
            true => Areas::Boundaries(Boundaries::of(labelled, count, is_kept, &separates)),
            false => Areas::Faces(Lists::grouped(count, faces.iter().copied())),
        };
        Self { arrangement, separates, areas }
    }

    /// Adds the parts of an operand to `tracer`, and tells `added` the contours of each.
    pub fn trace(
        &mut self,
        operand: usize,
        tracer: &mut Tracer<'_>,
        added: impl FnMut(Range<usize>),
    ) {
        match &mut self.areas {
            Areas::Faces(faces) => tracer.add_parts(&faces[operand], &self.separates, added),
            Areas::Boundaries(all) => all.trace(&self.arrangement.graph, operand, tracer, added),
        }
    }
}

/// Adds the whole area of each of the first `count` operands to `tracer`, and gives the contours of each.
pub(crate) fn trace_operands(
    labelled: &Labelled,
    count: usize,
    tracer: &mut Tracer<'_>,
) -> Vec<Range<usize>> {
    let all_faces = vec![true; labelled.arrangement.face_count()];
    let mut parts = Parts::of(labelled, count, &all_faces, |_| false);
    let contours = |operand| {
        let first = tracer.len();
        parts.trace(operand, tracer, |_| {});
        first..tracer.len()
    };
    (0..count).map(contours).collect()
}

fn among_first(count: usize, operands: &[u32]) -> impl Iterator<Item = u32> {
    operands.iter().copied().filter(move |&operand| (operand as usize) < count)
}

/// Areas that are known by their boundaries.
pub(crate) struct Boundaries {
    /// By operand, the half-edges that have its area on their left and may bound a part of it.
    sides: Lists<HalfEdgeId>,
    /// By operand, the sides by which a tour enters a part and leaves it, in turn.
    crossings: Lists<HalfEdgeId>,
    /// By operand, whether its area has a face in common with another.
    overlaps: Vec<bool>,
    /// By half-edge, its index among the sides of the operand that is being traced, or [`NONE`].
    indices: Vec<u32>,
}

impl Boundaries {
    fn of(
        labelled: &Labelled,
        count: usize,
        is_kept: &[bool],
        separates: impl Fn(HalfEdgeId) -> bool,
    ) -> Self {
        let (arrangement, borders, mut sides) =
            (&labelled.arrangement, labelled.borders(), Vec::new());
        labelled.visit_faces(|entrance, covering| {
            let face = arrangement.left_of(entrance);
            for half in arrangement.boundary(face).filter(|_| is_kept[face as usize]) {
                let beyond = arrangement.left_of(half.twin());
                let bounds_all = beyond != face && (!is_kept[beyond as usize] || separates(half));
                let operands = if bounds_all { covering } else { &borders[half.index()] };
                sides.extend(among_first(count, operands).map(|operand| (operand, half)));
            }
        });
        Self::new(arrangement, count, sides)
    }

    /// `sides` pairs each of `count` operands with each half-edge that has its area on the left, and
    /// that ends the area or divides it.
    pub fn new(arrangement: &Arrangement, count: usize, sides: Vec<(u32, HalfEdgeId)>) -> Self {
        let halves = 2 * arrangement.graph.edge_count();
        let by_half = sides.iter().map(|&(operand, half)| (half.index() as u32, operand));
        let (operands, mut crossings) = (Lists::grouped(halves, by_half), Vec::new());
        // The tour is in `depth` areas. Those in `alone` have met no other since it entered them.
        let (mut overlaps, mut depth, mut alone) = (vec![false; count], 0, Vec::new());
        for Move::Enter(entered) | Move::Return(entered) in arrangement.tour() {
            for half in [entered.twin(), entered] {
                crossings.extend(operands[half.index()].iter().map(|&operand| (operand, half)));
            }
            let [leaving, entering] = [entered.twin(), entered].map(|half| &operands[half.index()]);
            depth = depth + entering.len() - leaving.len();
            alone.retain(|operand| !leaving.contains(operand));
            alone.extend_from_slice(entering);
            if depth > 1 {
                alone.drain(..).for_each(|operand| overlaps[operand as usize] = true);
            }
        }
        let [sides, crossings] =
            [sides, crossings].map(|pairs| Lists::grouped(count, pairs.iter().copied()));
        Self { sides, crossings, overlaps, indices: vec![NONE; halves] }
    }

    /// As [`Parts::trace`].
    pub fn trace(
        &mut self,
        graph: &Graph,
        operand: usize,
        tracer: &mut Tracer<'_>,
        mut added: impl FnMut(Range<usize>),
    ) {
        let (sides, (visits, _)) = (&self.sides[operand], self.crossings[operand].as_chunks());
        (0..).zip(sides).for_each(|(index, half)| self.indices[half.index()] = index);
        let index = |half: HalfEdgeId| self.indices[half.index()];
        let mut sets = UnionFind::new(sides.len());
        for &half in sides {
            let mut next = graph.next(half);
            while index(next) == NONE {
                next = graph.next(next.twin());
            }
            sets.unite(index(half), index(next));
        }
        for &[entrance, exit] in visits {
            sets.unite(index(entrance), index(exit));
        }
        let parts: Vec<_> = (0..sides.len() as u32).map(|side| sets.root(side)).collect();
        let part = |half| parts.get(index(half) as usize).copied().unwrap_or(NONE);

        // A separating edge bounds nothing if one part lies on both of its sides.
        let bounding = sides.iter().filter(|&&half| part(half) != part(half.twin()));
        let boundaries = Lists::grouped(sides.len(), bounding.map(|&half| (part(half), half)));
        let mut is_traced = vec![false; sides.len()];
        for &[entrance, _] in visits {
            let part = part(entrance) as usize;
            if !std::mem::replace(&mut is_traced[part], true) {
                added(tracer.add_bounded(entrance, &boundaries[part], self.overlaps[operand]));
            }
        }
        sides.iter().for_each(|half| self.indices[half.index()] = NONE);
    }
}
