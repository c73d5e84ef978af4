//! Iterated snap rounding, after Halperin and Packer.
//!
//! A cell is hot if it holds a vertex or a crossing. Each step is bent through the nodes of the hot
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

pub(super) fn snap(
    lines: &mut Lines,
    grid: Grid,
    crossings: impl Iterator<Item = ExactPoint>,
    runner: &Runner,
) -> Result<(), Cancelled> {
    let cells: Vec<_> =
        lines.vertices.iter().map(|vertex| grid.cell(&ExactPoint::float(vertex.point))).collect();
    let hot = HotCells::new(
        grid,
        cells.iter().copied().chain(crossings.map(|point| grid.cell(&point))).collect(),
    );
    // Lines that run together share their new steps.
    let mut known: HashMap<_, Vec<Cell>> = HashMap::new();
    let mut pending = Vec::new();
    lines.reroute(|place, step, route| {
        let mut here = cells[place];
        route.push(grid.node(here));
        pending.push(cells[place + 1]);
        let met = if runner.check().is_ok() {
            hot.between(step, [here, cells[place + 1]])
        } else {
            Vec::new()
        };
        let is_settled = met.is_empty() && step == [route[0], grid.node(cells[place + 1])];
        let is_shared = !met.is_empty();
        pending.extend(met.into_iter().rev());
        while let Some(&next) = pending.last() {
            let (ends, waiting) = ([grid.node(here), grid.node(next)], pending.len());
            if is_shared {
                pending.extend(
                    known
                        .entry(ends.map(Point::bits))
                        .or_insert_with(|| hot.between(ends, [here, next]))
                        .iter()
                        .rev(),
                );
            } else if !is_settled {
                pending.extend(hot.between(ends, [here, next]).into_iter().rev());
            }
            if pending.len() == waiting {
                route.push(ends[1]);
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

    /// The hot cells that a step meets, in order, without those of its ends.
    fn between(&self, step: [Point; 2], ends @ [first, last]: [Cell; 2]) -> Vec<Cell> {
        let span =
            [f64::min, f64::max].map(|pick| [0, 1].map(|axis| pick(first[axis], last[axis])));
        let mut met = Vec::new();
        let meets_block = |node: &Node<()>| {
            self.meets(step, span, [node.bounds.min, node.bounds.max].map(|cell| [cell.x, cell.y]))
        };
        self.cells.visit(meets_block, |&cell| {
            if !ends.contains(&cell) && self.meets(step, span, [cell; 2]) {
                met.push(cell);
            }
        });
        met.sort_unstable_by(|&a, &b| order_along(step, a.into(), b.into()));
        met
    }

    /// Whether a step, whose ends' cells have the box `span`, meets a block of cells.
    #[inline]
    fn meets(&self, step: [Point; 2], span: [Cell; 2], [low, high]: [Cell; 2]) -> bool {
        if (0..2).any(|axis| high[axis] < span[0][axis] || span[1][axis] < low[axis]) {
            return false;
        }
        // It reaches the block on one axis, and never leaves it on the other.
        if (0..2).any(|axis| low[axis] <= span[0][axis] && span[1][axis] <= high[axis]) {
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
