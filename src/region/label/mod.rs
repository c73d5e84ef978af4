//! An arrangement whose curves bound areas, so that each face can be told which areas cover it.

mod borders;
mod cover;
mod input;
mod pooling;
mod source;
mod stray_holes;
mod validity;

pub(crate) use cover::Cover;
pub(crate) use input::{Fault, Input, Reading};
pub(crate) use source::{Role, Source};
pub(crate) use stray_holes::StrayHoles;

use crate::arrangement::{Arrangement, Graph, HalfEdgeId, Move};
use crate::search::{Cancelled, Controls};
use crate::util::lists::Lists;

pub(crate) struct Labelled {
    pub arrangement: Arrangement,
    /// By curve of the arrangement.
    pub sources: Vec<Source>,
    /// The features whose polygons break OGC's rules, ascending.
    pub invalid: Vec<u32>,
}

impl Labelled {
    pub fn of(input: Input, controls: &mut Controls<'_>) -> Result<Self, Cancelled> {
        let Input { pieces, mut sources, mut invalid } = input;
        let arrangement = Arrangement::of_pieces(pieces.finished(), controls)?;
        validity::judge(&arrangement, &mut sources, &mut invalid);
        controls.runner.check()?;
        Ok(Self { arrangement, sources, invalid })
    }

    /// As [`Graph::into_geometry`].
    pub fn into_geometry(self) -> Graph {
        self.arrangement.graph.into_geometry()
    }

    /// Visits each bounded face, with the operands that cover it, in no order. A face is given as
    /// the half-edge by which a [tour](Arrangement::tour) enters it, and in the order of that tour.
    pub fn visit_faces(&self, mut visit: impl FnMut(HalfEdgeId, &[u32])) {
        let mut cover = Cover::new(&self.sources, |source| source.operand);
        for step in self.arrangement.tour() {
            let (Move::Enter(half) | Move::Return(half)) = step;
            cover.cross(&self.arrangement.graph, half);
            if let Move::Enter(half) = step {
                visit(half, cover.operands());
            }
        }
    }

    /// The faces that `holds` picks by the operands that cover them, as [`Self::visit_faces`] gives them.
    pub fn select(&self, holds: impl Fn(&[u32]) -> bool) -> Vec<HalfEdgeId> {
        let mut faces = Vec::new();
        self.visit_faces(|face, covering| faces.extend(holds(covering).then_some(face)));
        faces
    }

    /// For each of the first `count` operands, its faces.
    pub fn faces_by_operand(&self, count: usize) -> Lists<HalfEdgeId> {
        let mut pairs = Vec::new();
        self.visit_faces(|face, covering| {
            let operands = covering.iter().filter(|&&operand| (operand as usize) < count);
            pairs.extend(operands.map(|&operand| (operand, face)));
        });
        Lists::grouped(count, pairs.iter().copied())
    }
}
