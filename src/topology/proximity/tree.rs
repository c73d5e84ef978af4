//! Finds the strands that may be near. A node has a box, and also a slanted strip, so that long
//! diagonals whose boxes all meet are still told apart.

use crate::number::{ROUNDOFF, TINY};
use crate::point::Point;

/// The rounded corners of a triangle around a strand.
pub(super) type Hull = [Point; 3];

const AXES: [Point; 2] = [Point::new(1.0, 0.0), Point::new(0.0, 1.0)];

/// The least and greatest height of some hulls along a normal no longer than one.
#[derive(Clone, Copy, Default)]
struct Strip([f64; 2]);

impl Strip {
    fn across<'a>(normal: Point, hulls: impl IntoIterator<Item = &'a Hull>) -> Self {
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        for corner in hulls.into_iter().flatten() {
            let (x, y) = (normal.x * corner.x, normal.y * corner.y);
            // The corner, the products and the sum are each rounded once.
            let error = 8.0 * ROUNDOFF * x.abs() + 8.0 * ROUNDOFF * y.abs() + TINY;
            let height = (x + y).clamp(f64::MIN, f64::MAX);
            (low, high) = (low.min(height - error), high.max(height + error));
        }
        Self([low, high])
    }

    /// At most the distance between the hulls.
    fn gap(self, other: Self) -> f64 {
        (self.0[0] - other.0[1]).max(other.0[0] - self.0[1]).min(f64::MAX) * (1.0 - 2.0 * ROUNDOFF)
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    sides: [Strip; 2],
    normal: Point,
    slant: Strip,
}

#[derive(Default)]
pub(super) struct Tree {
    /// A node is followed by the nodes of its first half, and then those of its second.
    nodes: Vec<Node>,
    /// The strands of the leaves, in order.
    leaves: Vec<usize>,
    /// Those that have no hull, and may be near anything.
    unbounded: Vec<usize>,
}

impl Tree {
    pub fn new(hulls: impl Iterator<Item = Option<Hull>>) -> Self {
        let (mut tree, mut items) = (Self::default(), Vec::new());
        for (strand, hull) in hulls.enumerate() {
            match hull {
                Some(hull) => items.push((hull, strand)),
                None => tree.unbounded.push(strand),
            }
        }
        if !items.is_empty() {
            tree.build(&mut items);
        }
        tree
    }

    fn build(&mut self, items: &mut [(Hull, usize)]) {
        let [start, _, end] = items[0].0;
        let (run, rise) = (end.x / 4.0 - start.x / 4.0, end.y / 4.0 - start.y / 4.0);
        let length = libm::hypot(run, rise) * (1.0 + 8.0 * ROUNDOFF);
        let normal = if length > TINY { Point::new(-rise / length, run / length) } else { AXES[0] };
        let across = |normal| Strip::across(normal, items.iter().map(|(hull, _)| hull));
        self.nodes.push(Node { sides: AXES.map(across), normal, slant: across(normal) });
        if let [(_, strand)] = items {
            return self.leaves.push(*strand);
        }
        let centre = |([start, _, end], _): &(Hull, usize)| {
            [start.x.midpoint(end.x), start.y.midpoint(end.y)]
        };
        let spread = |axis: usize| {
            let values = items.iter().map(|item| centre(item)[axis]);
            values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min)
        };
        let (axis, half) = (usize::from(spread(1) > spread(0)), items.len() / 2);
        items.select_nth_unstable_by(half, |a, b| centre(a)[axis].total_cmp(&centre(b)[axis]));
        let (first, second) = items.split_at_mut(half);
        self.build(first);
        self.build(second);
    }

    /// Visits at least the strands within `reach` of `hull`, roughly the nearest first. `visit` gives
    /// the reach from then on. With no hull, every strand is visited.
    pub fn search(&self, hull: Option<Hull>, mut reach: f64, mut visit: impl FnMut(usize) -> f64) {
        for &strand in &self.unbounded {
            reach = visit(strand);
        }
        let sides = AXES.map(|axis| Strip::across(axis, &hull));
        let floor = |place: usize| {
            let node = &self.nodes[place];
            let in_box = node.sides[0].gap(sides[0]).max(node.sides[1].gap(sides[1]));
            hull.map_or(0.0, |hull| in_box.max(node.slant.gap(Strip::across(node.normal, [&hull]))))
        };
        let mut pending = arrayvec::ArrayVec::<_, 64>::new();
        pending.extend((!self.leaves.is_empty()).then_some((0.0, 0, 0..self.leaves.len())));
        while let Some((distance, place, leaves)) = pending.pop() {
            if distance > reach {
                continue;
            } else if leaves.len() == 1 {
                reach = visit(self.leaves[leaves.start]);
                continue;
            }
            let (half, middle) = (leaves.len() / 2, leaves.start + leaves.len() / 2);
            let [first, second] =
                [(place + 1, leaves.start..middle), (place + 2 * half, middle..leaves.end)]
                    .map(|(child, leaves)| (floor(child), child, leaves));
            pending.extend(if first.0 < second.0 { [second, first] } else { [first, second] });
        }
    }
}
