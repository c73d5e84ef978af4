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

#[derive(Debug)]
pub(super) struct Faces {
    /// By half-edge, the face on its left.
    pub left: Vec<FaceId>,
    /// By face, a half-edge of each cycle of its boundary. A bounded face's outer cycle is first.
    pub cycles: Lists<HalfEdgeId>,
    /// The vertices that have no edge, ascending, each with the face that it lies in.
    pub isolated: Vec<(VertexId, FaceId)>,
}

impl Faces {
    pub fn of(graph: &Graph, runner: &Runner) -> Result<Self, Cancelled> {
        let (mut cycle_of, mut firsts) = (vec![NONE; graph.edges.next.len()], Vec::new());
        for first in (0..cycle_of.len()).map(HalfEdgeId::at) {
            if cycle_of[first.index()] == NONE {
                graph.cycle(first).for_each(|half| cycle_of[half.index()] = firsts.len() as u32);
                firsts.push(first);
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

        let (mut face_of, mut faces) = (vec![NONE; firsts.len()], 1);
        outsides.iter().flatten().for_each(|&half| face_of[cycle(half)] = UNBOUNDED);
        let mut cycles = Vec::with_capacity(firsts.len());
        for (face, &first) in face_of.iter_mut().zip(&firsts).filter(|(face, _)| **face == NONE) {
            (*face, faces) = (faces, faces + 1);
            cycles.push((*face, first));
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
                    cycles.push((face, half));
                }
                None => isolated.push((*vertex, face)),
            }
        }
        isolated.sort_unstable();
        cycle_of.iter_mut().for_each(|cycle| *cycle = face_of[*cycle as usize]);
        let cycles = Lists::grouped(faces as usize, cycles.iter().copied());
        Ok(Self { left: cycle_of, cycles, isolated })
    }
}
