//! The last step: half-edges form cycles, and cycles form faces.
//!
//! Each connected component has one cycle that runs around its outside. That cycle is a hole of
//! the face directly below the component's least point. Every other cycle is the outer boundary of
//! a face of its own. No area is computed to tell them apart.

use super::graph::Graph;
use super::ids::{FaceId, HalfEdgeId, NONE, UNBOUNDED, VertexId};
use super::nesting::{Component, components, pieces_below};
use crate::search::{Cancelled, Runner};
use crate::util::lists::Lists;
use std::ops::Range;

#[derive(Debug)]
pub(super) struct Faces {
    /// By half-edge, the face on its left.
    pub left: Vec<FaceId>,
    /// By face, where each cycle of its boundary starts and ends in `sides`. A bounded face's outer
    /// cycle is first.
    pub cycles: Lists<[u32; 2]>,
    /// All half-edges, cycle by cycle. To read them here is far quicker than to follow their links.
    pub sides: Vec<HalfEdgeId>,
    /// The vertices that have no edge, ascending, each with the face that it lies in.
    pub isolated: Vec<(VertexId, FaceId)>,
}

impl Faces {
    pub fn of(graph: &Graph, runner: &Runner) -> Result<Self, Cancelled> {
        let count = graph.edges.next.len();
        let (mut cycle_of, mut sides) =
            (vec![NONE; count], Lists::with_capacity(count / 2 + 1, count));
        for first in (0..count).map(HalfEdgeId::at) {
            if cycle_of[first.index()] == NONE {
                let cycle = sides.len() as u32;
                sides.push(graph.cycle(first).inspect(|half| cycle_of[half.index()] = cycle));
            }
        }
        let components = components(graph);
        // The half-edge of each component's outside, unless it is a lone point.
        let outsides: Vec<_> = (components.iter())
            .map(|&Component { piece, point, .. }| {
                (!graph.pieces.is_point(piece)).then(|| graph.rightward_along(piece, &point).twin())
            })
            .collect();
        let cycle = |half: HalfEdgeId| cycle_of[half.index()] as usize;

        let (mut face_of, mut faces) = (vec![NONE; sides.len()], 1);
        outsides.iter().flatten().for_each(|&half| face_of[cycle(half)] = UNBOUNDED);
        let mut cycles = Vec::with_capacity(sides.len());
        for (cycle, face) in (0..).zip(&mut face_of).filter(|(_, face)| **face == NONE) {
            (*face, faces) = (faces, faces + 1);
            cycles.push(cycle);
        }

        // What is below a component starts further left, so its face is known by then.
        let mut isolated = Vec::new();
        for (index, below) in pieces_below(&graph.pieces, &components, runner)? {
            let Component { point, vertex, .. } = &components[index];
            let above = |piece| face_of[cycle(graph.rightward_along(piece, point))];
            let face = below.map_or(UNBOUNDED, above);
            match outsides[index] {
                Some(half) => {
                    face_of[cycle(half)] = face;
                    cycles.push(cycle(half) as u32);
                    let hole = &mut sides[cycle(half)];
                    let before = hole.iter().take_while(|&&side| side != half).count();
                    hole.rotate_left(before);
                }
                None => isolated.push((*vertex, face)),
            }
        }
        isolated.sort_unstable();
        cycle_of.iter_mut().for_each(|cycle| *cycle = face_of[*cycle as usize]);
        let extents = cycles.iter().map(|&cycle| {
            let Range { start, end } = sides.range(cycle as usize);
            (face_of[cycle as usize], [start as u32, end as u32])
        });
        let cycles = Lists::grouped(faces as usize, extents);
        Ok(Self { left: cycle_of, cycles, sides: sides.into_items(), isolated })
    }
}
