//! What changes from face to face. Where areas nest, this is far less than what covers each face.

use super::Labelled;
use super::cover::Cover;
use crate::arrangement::{HalfEdgeId, Move};
use crate::util::lists::Lists;

impl Labelled {
    /// By half-edge, the operands that cover the face on its left but not that on its right, ascending.
    pub fn borders(&self) -> Lists<u32> {
        let (arrangement, graph) = (&self.arrangement, &self.arrangement.graph);
        let mut cover = Cover::new(&self.sources, |source| source.operand);
        let (mut borders, mut operands) = (Vec::new(), Vec::new());
        for step in arrangement.tour() {
            let (Move::Enter(entrance) | Move::Return(entrance)) = step;
            cover.cross(graph, entrance);
            let Move::Enter(_) = step else { continue };
            for half in arrangement.boundary(arrangement.left_of(entrance)) {
                let along = graph.sources(half).map(|(curve, _)| &self.sources[curve as usize]);
                operands.extend(along.map(|source| source.operand));
                operands.retain(|&operand| cover.polygons_of(operand) > 0);
                if !operands.is_empty() {
                    cover.cross(graph, half.twin());
                    operands.retain(|&operand| cover.polygons_of(operand) == 0);
                    cover.cross(graph, half);
                    operands.sort_unstable();
                    operands.dedup();
                    borders.extend(operands.drain(..).map(|operand| (half, operand)));
                }
            }
        }
        let numbered = |&(half, operand): &(HalfEdgeId, u32)| (half.index() as u32, operand);
        Lists::grouped(2 * graph.edge_count(), borders.iter().map(numbered))
    }

    /// By face, whether one operand covers it.
    pub fn covered_by(&self, operand: u32) -> Vec<bool> {
        // All other operands count as one, so the cover of a face is never a long list.
        let mut cover = Cover::new(&self.sources, |source| (source.operand == operand).into());
        let mut is_covered = vec![false; self.arrangement.face_count()];
        for Move::Enter(half) | Move::Return(half) in self.arrangement.tour() {
            cover.cross(&self.arrangement.graph, half);
            is_covered[self.arrangement.left_of(half) as usize] = cover.operands().contains(&1);
        }
        is_covered
    }
}
