//! Iterated snap rounding, after Halperin and Packer.
//!
//! A cell is hot if it holds a vertex or a crossing. Each step is bent through the nodes of the hot
//! cells that it meets, and so is each step that this makes. A new step spans fewer cells than the
//! one that it came from, so that ends.

use super::grid::{Cell, Grid};
use super::lines::{Lines, order_along};
use crate::number::Sign;
use crate::planar::ExactPoint;
use crate::point::Point;
use crate::search::{Cancelled, Runner};
use std::collections::HashMap;

const LEAF_SIZE: usize = 8;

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

/// A k-d tree.
struct HotCells {
    grid: Grid,
    cells: Vec<Cell>,
    /// The box of each node's cells. The halves of node i are 2i and 2i + 1, from node 1.
    boxes: Vec<[Cell; 2]>,
}

impl HotCells {
    fn new(grid: Grid, mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable_by_key(|cell| cell.map(f64::to_bits));
        cells.dedup();
        let mut boxes =
            vec![[[0.0; 2]; 2]; 2 * cells.len().div_ceil(LEAF_SIZE).next_power_of_two()];
        arrange(&mut cells, 1, &mut boxes);
        Self { grid, cells, boxes }
    }

    /// The hot cells that a step meets, in order, without those of its ends.
    fn between(&self, step: [Point; 2], ends @ [first, last]: [Cell; 2]) -> Vec<Cell> {
        let span =
            [f64::min, f64::max].map(|pick| [0, 1].map(|axis| pick(first[axis], last[axis])));
        let mut met = Vec::new();
        self.search(1, &self.cells, &|block| self.meets(step, span, block), &mut |cell| {
            if !ends.contains(&cell) && self.meets(step, span, [cell; 2]) {
                met.push(cell);
            }
        });
        met.sort_unstable_by(|&a, &b| order_along(step, a.into(), b.into()));
        met
    }

    fn search(
        &self,
        node: usize,
        cells: &[Cell],
        meets: &impl Fn([Cell; 2]) -> bool,
        visit: &mut impl FnMut(Cell),
    ) {
        if !meets(self.boxes[node]) {
            return;
        }
        if cells.len() <= LEAF_SIZE {
            cells.iter().copied().for_each(visit);
        } else {
            let (first, second) = cells.split_at(cells.len() / 2);
            self.search(2 * node, first, meets, visit);
            self.search(2 * node + 1, second, meets, visit);
        }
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

fn arrange(cells: &mut [Cell], node: usize, boxes: &mut [[Cell; 2]]) {
    let extreme = |pick: fn(f64, f64) -> f64, start| {
        cells.iter().fold([start; 2], |a, b| [pick(a[0], b[0]), pick(a[1], b[1])])
    };
    let [low, high] = [extreme(f64::min, f64::MAX), extreme(f64::max, f64::MIN)];
    boxes[node] = [low, high];
    if cells.len() > LEAF_SIZE {
        let (axis, half) = (usize::from(high[1] - low[1] > high[0] - low[0]), cells.len() / 2);
        cells.select_nth_unstable_by(half, |a, b| a[axis].total_cmp(&b[axis]));
        let (first, second) = cells.split_at_mut(half);
        arrange(first, 2 * node, boxes);
        arrange(second, 2 * node + 1, boxes);
    }
}
