//! Which operands cover the face that a tour is in.
//!
//! Crossing an edge changes the winding numbers of the curves along it and of no others. So a step
//! costs as much as its edge has sources, however many operands there are.

use super::source::{Role, Source};
use crate::arrangement::{Direction, Graph, HalfEdgeId};
use crate::region::rules::Fill;

pub(crate) struct Cover {
    curves: Vec<Count>,
    /// By operand, how many of its polygons cover the face, and its index in `covering` if any do.
    operands: Vec<(u32, u32)>,
    covering: Vec<u32>,
}

struct Count {
    role: Role,
    operand: u32,
    winding: i32,
    /// For a shell, how many of its holes wind around the face.
    holes: u32,
}

impl Cover {
    /// Of the unbounded face.
    pub fn new(sources: &[Source], operand_of: impl Fn(&Source) -> u32) -> Self {
        let count = |source: &Source| Count {
            role: source.role,
            operand: operand_of(source),
            winding: 0,
            holes: 0,
        };
        let operands = sources.iter().map(|source| operand_of(source) as usize + 1).max();
        Self {
            curves: sources.iter().map(count).collect(),
            operands: vec![(0, 0); operands.unwrap_or(0)],
            covering: Vec::new(),
        }
    }

    /// The operands that cover the face, in no order.
    #[inline]
    pub fn operands(&self) -> &[u32] {
        &self.covering
    }

    pub fn is_wound_by(&self, curve: u32) -> bool {
        self.curves[curve as usize].winding != 0
    }

    /// How many holes of a shell wind around the face.
    pub fn holes_of(&self, shell: u32) -> u32 {
        self.curves[shell as usize].holes
    }

    /// How many polygons of an operand cover the face.
    pub fn polygons_of(&self, operand: u32) -> u32 {
        self.operands[operand as usize].0
    }

    /// Moves to the face on the left of a half-edge from the one on its right.
    #[inline]
    pub fn cross(&mut self, graph: &Graph, half: HalfEdgeId) {
        graph.sources(half).for_each(|(curve, direction)| self.cross_curve(curve, direction));
    }

    /// Moves from the right of an edge to its left, for one of the curves along it.
    #[inline]
    pub fn cross_curve(&mut self, curve: u32, direction: Direction) {
        let count = &mut self.curves[curve as usize];
        let fill = match count.role {
            Role::Rings(fill) => fill,
            Role::Shell | Role::Hole { .. } => Fill::NonZero,
            Role::Line => return,
        };
        let was_inside = fill.holds(count.winding);
        count.winding += if direction == Direction::Forward { 1 } else { -1 };
        let (is_inside, operand) = (fill.holds(count.winding), count.operand);
        if is_inside == was_inside {
            return;
        }
        if let Role::Hole { shell } = count.role {
            let shell = &mut self.curves[shell as usize];
            let other_holes = shell.holes - u32::from(was_inside);
            shell.holes = other_holes + u32::from(is_inside);
            if other_holes == 0 && shell.winding != 0 {
                if is_inside { self.leave_polygon(operand) } else { self.enter_polygon(operand) }
            }
        } else if count.holes == 0 {
            if is_inside { self.enter_polygon(operand) } else { self.leave_polygon(operand) }
        }
    }

    #[inline]
    fn enter_polygon(&mut self, operand: u32) {
        let (polygons, index) = &mut self.operands[operand as usize];
        *polygons += 1;
        if *polygons == 1 {
            *index = self.covering.len() as u32;
            self.covering.push(operand);
        }
    }

    #[inline]
    fn leave_polygon(&mut self, operand: u32) {
        self.operands[operand as usize].0 -= 1;
        if let (0, index) = self.operands[operand as usize] {
            self.covering.swap_remove(index as usize);
            if let Some(&moved) = self.covering.get(index as usize) {
                self.operands[moved as usize].1 = index;
            }
        }
    }
}
