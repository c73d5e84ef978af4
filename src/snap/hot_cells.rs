//! Iterated snap rounding, after Halperin and Packer.
//!
//! A cell is [hot](Heat) if it holds a vertex or a crossing. Each step is bent through the nodes of the hot
//! cells that it meets, and so is each step that this makes. A new step spans fewer cells than the
//! one that it came from, so that ends.

use super::grid::{Cell, Grid};
use super::lines::{Lines, order_along};
use crate::index::{BoxTree, Boxed, Node};
use crate::number::Sign;
use crate::planar::{Aabb, ExactPoint};
use crate::point::Point;
use crate::search::{Cancelled, Runner};
use std::collections::HashMap;

/// Which cells are hot.
#[derive(Clone, Copy)]
pub(crate) enum Heat<'a> {
    /// Those of all vertices, and of these crossings. Every vertex moves to a node.
    VerticesAnd(&'a [ExactPoint]),
    /// Only those of these points. A vertex in any other cell stays where it is.
    Only(&'a [ExactPoint]),
}

pub(crate) fn snap(
    lines: &mut Lines,
    grid: Grid,
    heat: Heat<'_>,
    runner: &Runner,
) -> Result<(), Cancelled> {
    let cells: Vec<_> =
        lines.vertices.iter().map(|vertex| grid.cell(&ExactPoint::float(vertex.point))).collect();
    let (points, vertices) = match heat {
        Heat::VerticesAnd(points) => (points, &cells[..]),
        Heat::Only(points) => (points, &[][..]),
    };
    let hot = points.iter().map(|point| grid.cell(point)).chain(vertices.iter().copied());
    let hot = HotCells::new(grid, hot.collect());
    let at_node = |cell: Cell| (cell, grid.node(cell));
    let moved = |cell: Cell, point: Point| match heat {
        Heat::Only(_) if !hot.contains(cell) => (cell, point),
        _ => at_node(cell),
    };
    // Lines that run together share their new steps.
    let mut known: HashMap<_, Vec<Cell>> = HashMap::new();
    let mut pending = Vec::new();
    lines.reroute(|index, step, route| {
        let (mut here, last) = (moved(cells[index], step[0]), moved(cells[index + 1], step[1]));
        route.push(here.1);
        pending.push(last);
        let met =
            if runner.check().is_ok() { hot.between(step, [here.0, last.0]) } else { Vec::new() };
        let is_settled = met.is_empty() && step == [here.1, last.1];
        let is_shared = !met.is_empty();
        pending.extend(met.into_iter().rev().map(at_node));
        while let Some(&next) = pending.last() {
            let (ends, waiting) = ([here.1, next.1], pending.len());
            let between = || hot.between(ends, [here.0, next.0]);
            if is_shared {
                let met = known.entry(ends.map(Point::bits)).or_insert_with(between);
                pending.extend(met.iter().rev().copied().map(at_node));
            } else if !is_settled {
                pending.extend(between().into_iter().rev().map(at_node));
            }
            if pending.len() == waiting {
                route.push(next.1);
                here = next;
                pending.pop();
            }
        }
    });
    runner.check()
}

struct HotCells {
    grid: Grid,
    cells: BoxTree<Cell>,
}

impl Boxed for Cell {
    fn bounds(&self) -> Aabb {
        Aabb { min: (*self).into(), max: (*self).into() }
    }
}

impl HotCells {
    fn new(grid: Grid, mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable_by_key(|cell| cell.map(f64::to_bits));
        cells.dedup();
        Self { grid, cells: BoxTree::new(cells) }
    }

    fn contains(&self, cell: Cell) -> bool {
        let mut is_hot = false;
        self.cells.visit_meeting(cell.bounds(), |_| is_hot = true);
        is_hot
    }

    /// The hot cells that a step meets, in order, without those of its ends.
    fn between(&self, step: [Point; 2], ends @ [first, last]: [Cell; 2]) -> Vec<Cell> {
        let step_box =
            [f64::min, f64::max].map(|pick| [0, 1].map(|axis| pick(first[axis], last[axis])));
        let mut met = Vec::new();
        let meets_block = |node: &Node<()>| {
            let block = [node.bounds.min, node.bounds.max].map(|cell| [cell.x, cell.y]);
            self.meets(step, step_box, block)
        };
        self.cells.visit(meets_block, |&cell| {
            if !ends.contains(&cell) && self.meets(step, step_box, [cell; 2]) {
                met.push(cell);
            }
        });
        met.sort_unstable_by(|&a, &b| order_along(step, a.into(), b.into()));
        met
    }

    /// Whether a step, whose ends' cells have the box `step_box`, meets a block of cells.
    #[inline]
    fn meets(&self, step: [Point; 2], step_box: [Cell; 2], [low, high]: [Cell; 2]) -> bool {
        if (0..2).any(|axis| high[axis] < step_box[0][axis] || step_box[1][axis] < low[axis]) {
            return false;
        }
        // It reaches the block on one axis, and never leaves it on the other.
        if (0..2).any(|axis| low[axis] <= step_box[0][axis] && step_box[1][axis] <= high[axis]) {
            return true;
        }
        let [from, to] = if step[0].x < step[1].x { step } else { [step[1], step[0]] };
        let side = |cell, corner| self.grid.side([from, to], cell, corner);
        if from.y < to.y {
            side([low[0], high[1]], [-1.0, 1.0]) == Sign::Positive
                && side([high[0], low[1]], [1.0, -1.0]) == Sign::Negative
        } else {
            side(high, [1.0, 1.0]) == Sign::Positive && side(low, [-1.0, -1.0]) != Sign::Positive
        }
    }
}
