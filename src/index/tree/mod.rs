//! The tree inside a `Bvh`. A node has four children, whose boxes are laid out for one SIMD test.

mod pairs;

use crate::convex::Probe;
use crate::number::{ROUNDOFF, TINY};
use crate::solid::Aabb3;
use arrayvec::ArrayVec;
use std::hint::{black_box, select_unpredictable};
use std::ops::Range;

const WIDTH: usize = 4;
const LEAF_SIZE: usize = 4;
const BINS: usize = 16;

/// The surface area heuristic can make a deep tree. From this depth on, nodes are split at the median
/// instead, which adds at most 16 levels.
const HEURISTIC_DEPTH: usize = 24;
const STACK_SIZE: usize = (HEURISTIC_DEPTH + 16) * (WIDTH - 1) + WIDTH;

/// A run of items if `count` is not zero, and otherwise the node at `first`. The root is never a
/// child, so the default value can mean that there is no child.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Child {
    first: u32,
    count: u32,
}

/// A search waits mostly for memory, so a node is kept to two cache lines.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(128))]
struct PackedNode {
    /// By axis, the low sides and the high sides, rounded outwards.
    sides: [[[f32; WIDTH]; 2]; 3],
    children: [Child; WIDTH],
}

/// The boxes of a node's children.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    tree: &'a Tree,
    packed: &'a PackedNode,
}

#[derive(Clone, Debug)]
pub(super) struct Tree {
    nodes: Vec<PackedNode>,
    /// A packed side is an `f32` offset from `origin`, in multiples of `unit`. So a scene loses no
    /// precision by being far from zero, or very large or small.
    origin: [f64; 3],
    unit: f64,
}

#[derive(Clone, Copy)]
struct Item {
    bounds: Aabb3,
    index: u32,
}

impl Item {
    /// Half of the centre's coordinate. It is finite, and so is the difference of two.
    fn centre(&self, axis: usize) -> f64 {
        let [low, high] =
            [self.bounds.min, self.bounds.max].map(|corner| corner[axis].clamp(f64::MIN, f64::MAX));
        low / 4.0 + high / 4.0
    }
}

impl Tree {
    /// The tree, and the index of the box that each of its items stands for.
    pub fn new(boxes: Vec<Aabb3>) -> (Self, Vec<u32>) {
        assert!(boxes.len() < u32::MAX as usize, "fewer than 2^32 shapes");
        let mut items: Vec<_> =
            boxes.into_iter().zip(0..).map(|(bounds, index)| Item { bounds, index }).collect();
        let sample: Vec<_> = items.iter().step_by(items.len() / 99 + 1).collect();
        let median = |measure: &dyn Fn(&Item) -> f64| {
            let mut values: Vec<_> = sample.iter().map(|item| measure(item)).collect();
            values.sort_unstable_by(f64::total_cmp);
            values.get(values.len() / 2).copied().unwrap_or(0.0)
        };
        let origin = [0, 1, 2].map(|axis| 2.0 * median(&|item| item.centre(axis)));
        let spread = median(&|item| (0..3).map(|i| (item.bounds.max[i] - origin[i]).abs()).sum());
        let mut tree =
            Self { nodes: Vec::new(), origin, unit: if spread.is_normal() { spread } else { 1.0 } };
        tree.build(&mut items, 0, 0);
        (tree, items.into_iter().map(|item| item.index).collect())
    }

    #[inline(always)]
    fn unpack(&self, axis: usize, side: f32) -> f64 {
        self.origin[axis] + f64::from(side) * self.unit
    }

    /// Rounds `side` outwards to its packed form. `outwards` is -1 for a low side, and 1 for a high one.
    fn pack(&self, axis: usize, side: f64, outwards: f32) -> f32 {
        let nearest = ((side - self.origin[axis]) / self.unit) as f32;
        let is_beyond =
            |&packed: &f32| (self.unpack(axis, packed) - side) * f64::from(outwards) >= 0.0;
        let tries = [nearest, outwards * (outwards * nearest).next_up()];
        tries.into_iter().find(is_beyond).unwrap_or(outwards * f32::INFINITY)
    }

    #[inline(always)]
    fn node(&self, index: u32) -> Node<'_> {
        Node { tree: self, packed: &self.nodes[index as usize] }
    }

    /// Adds the node for `items`, which start at `offset` among all.
    fn build(&mut self, items: &mut [Item], offset: usize, depth: usize) -> u32 {
        let index = self.nodes.len();
        let mut node = PackedNode::default();
        self.nodes.push(node);
        let mut groups: ArrayVec<Range<usize>, WIDTH> = std::iter::once(0..items.len()).collect();
        while let Some(largest) = (0..groups.len()).max_by_key(|&i| groups[i].len())
            && groups[largest].len() > LEAF_SIZE
            && !groups.is_full()
        {
            let Range { start, end } = groups[largest];
            let middle = start + split(&mut items[start..end], depth);
            groups[largest] = start..middle;
            groups.push(middle..end);
        }
        for (i, group) in groups.into_iter().filter(|group| !group.is_empty()).enumerate() {
            let (first, items) = (offset + group.start, &mut items[group]);
            let bounds = items.iter().fold(Aabb3::EMPTY, |bounds, item| bounds.union(&item.bounds));
            for (axis, [lows, highs]) in node.sides.iter_mut().enumerate() {
                lows[i] = self.pack(axis, bounds.min[axis], -1.0);
                highs[i] = self.pack(axis, bounds.max[axis], 1.0);
            }
            node.children[i] = match items.len() {
                count @ ..=LEAF_SIZE => Child { first: first as u32, count: count as u32 },
                _ => Child { first: self.build(items, first, depth + 1), count: 0 },
            };
        }
        self.nodes[index] = node;
        index as u32
    }

    /// Visits the items under every child whose lower bound is within the limit, the lowest first.
    /// A NaN is within no limit. `visit` gives the new limit, which starts as infinite.
    #[inline(always)]
    pub fn search(
        &self,
        lower_bounds: impl Fn(&Node<'_>) -> [f64; WIDTH],
        mut visit: impl FnMut(usize) -> f64,
    ) {
        let mut stack: ArrayVec<(f64, Child), STACK_SIZE> = ArrayVec::new();
        let mut limit = f64::INFINITY;
        stack.push((0.0, Child::default()));
        while let Some((lower_bound, Child { first, count })) = stack.pop() {
            if lower_bound > limit {
                continue;
            }
            for item in first..first + count {
                limit = visit(item as usize);
            }
            if count == 0 {
                let (node, bottom) = (self.node(first), stack.len());
                for entry in lower_bounds(&node).into_iter().zip(node.packed.children).filter(
                    |&(lower_bound, child)| lower_bound <= limit && child != Child::default(),
                ) {
                    let mut slot = stack.len();
                    stack.push(entry);
                    while slot > bottom && stack[slot - 1].0 < entry.0 {
                        stack.swap(slot - 1, slot);
                        slot -= 1;
                    }
                }
            }
        }
    }
}

impl Node<'_> {
    #[inline(always)]
    fn bounds(&self, i: usize) -> Aabb3 {
        let side =
            |axis: usize, end: usize| self.tree.unpack(axis, self.packed.sides[axis][end][i]);
        Aabb3 {
            min: [side(0, 0), side(1, 0), side(2, 0)],
            max: [side(0, 1), side(1, 1), side(2, 1)],
        }
    }

    /// For each child, a lower bound on the t at which a ray enters its box, or NaN if it surely misses.
    #[inline(always)]
    pub fn entries(&self, probe: &Probe) -> [f64; WIDTH] {
        let facing = |axis: usize| {
            let (sides, backwards) =
                (&self.packed.sides[axis], usize::from(probe.reciprocal[axis] < 0.0));
            [sides[backwards], sides[1 - backwards]]
        };
        let (sides, mut entries) = ([facing(0), facing(1), facing(2)], [0.0; WIDTH]);
        for (i, lowest) in entries.iter_mut().enumerate() {
            let passes = |axis: usize| {
                let [near, far] = &sides[axis];
                probe
                    .passes(axis, [self.tree.unpack(axis, near[i]), self.tree.unpack(axis, far[i])])
            };
            let across_x = Probe::narrow([0.0, f64::INFINITY], passes(0));
            let [entry, exit] = Probe::narrow(Probe::narrow(across_x, passes(1)), passes(2));
            *lowest = select_unpredictable(entry <= Probe::padded(exit), lowered(entry), f64::NAN);
        }
        // The compiler vectorises the loop only if it must store the four results side by side.
        black_box(entries)
    }

    /// Applies `measure` to each child's box. A missing child gives NaN.
    #[inline(always)]
    pub fn each(&self, measure: impl Fn(&Aabb3) -> f64) -> [f64; WIDTH] {
        std::array::from_fn(|i| {
            if self.packed.children[i] != Child::default() {
                measure(&self.bounds(i))
            } else {
                f64::NAN
            }
        })
    }
}

/// A lower bound on the exact result of a formula that gave `value` after a dozen roundings or fewer.
/// The callers' relative error is at most 5u. Allowing 16u is harmless: a search then also opens the
/// boxes that are a few ulps beyond its limit.
#[inline(always)]
fn lowered(value: f64) -> f64 {
    (if value < f64::MAX { value } else { f64::MAX }) * (1.0 - 16.0 * ROUNDOFF) - TINY
}

/// A lower bound on the distance from a point to a box.
#[inline]
pub(super) fn distance_lower_bound(bounds: &Aabb3, point: [f64; 3]) -> f64 {
    let gaps = [0, 1, 2].map(|i| (bounds.min[i] - point[i]).max(point[i] - bounds.max[i]).max(0.0));
    // Where the squares underflow or overflow, the widest gap is a lower bound too.
    let square: f64 = gaps.iter().map(|gap| gap * gap).sum();
    lowered(if TINY < square && square < f64::MAX {
        square.sqrt()
    } else {
        gaps[0].max(gaps[1]).max(gaps[2])
    })
}

/// Reorders two or more items into two groups, and gives the length of the first. Until
/// [`HEURISTIC_DEPTH`], this is the binned surface area heuristic: it minimises the sum of the areas
/// of the groups' boxes, each times its number of items.
fn split(items: &mut [Item], depth: usize) -> usize {
    let centres =
        Aabb3::around(items.iter().map(|item| [0, 1, 2].map(|axis| item.centre(axis)).into()));
    let axis = centres.widest_axis();
    let scale = BINS as f64 / centres.width(axis);
    let bin =
        |item: &Item| (((item.centre(axis) - centres.min[axis]) * scale) as usize).min(BINS - 1);
    let mut bins = [(Aabb3::EMPTY, 0); BINS];
    for item in &*items {
        let (bounds, count) = &mut bins[bin(item)];
        (*bounds, *count) = (bounds.union(&item.bounds), *count + 1);
    }
    let accumulate = |sum: &mut (Aabb3, usize), (bounds, count): &(Aabb3, usize)| {
        *sum = (sum.0.union(bounds), sum.1 + count);
        let [x, y, z] = [0, 1, 2].map(|i| (sum.0.max[i] - sum.0.min[i]) * scale);
        // The lengths of the sides are added, since a box that is a segment has no area.
        Some((x * y + y * z + z * x + x + y + z) * sum.1 as f64)
    };
    let below: ArrayVec<f64, BINS> = bins.iter().scan((Aabb3::EMPTY, 0), accumulate).collect();
    let above: ArrayVec<f64, BINS> =
        bins.iter().rev().scan((Aabb3::EMPTY, 0), accumulate).collect();
    let costs = (1..BINS)
        .map(|boundary| (boundary, below[boundary - 1] + above[BINS - 1 - boundary]))
        .filter(|(_, cost)| depth < HEURISTIC_DEPTH && cost.is_finite());
    let Some((boundary, _)) = costs.min_by(|a, b| a.1.total_cmp(&b.1)) else {
        items.select_nth_unstable_by(items.len() / 2, |a, b| {
            a.centre(axis).total_cmp(&b.centre(axis))
        });
        return items.len() / 2;
    };
    let mut first_group = 0;
    for i in 0..items.len() {
        if bin(&items[i]) < boundary {
            items.swap(first_group, i);
            first_group += 1;
        }
    }
    first_group
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::shares::{exact, hard_float, share, worst_share};
    use crate::number::{Dyadic, Ring, Vec3};

    #[test]
    fn the_error_of_a_distance_takes_a_small_fraction_of_what_it_is_lowered_by() {
        let worst = worst_share("distance to a box", 3000, |rng| {
            let size = [0, 0, -470, -520, -1060, 511, 1023][rng.usize(..7)];
            let [corner, point] = [size, size - 9]
                .map(|exponent| [0, 3, 5].map(|less| hard_float(rng, exponent - less)));
            let lower_bound =
                exact(distance_lower_bound(&Aabb3::around([corner.into()]), point).max(0.0));
            let gap = Vec3::<Dyadic>::between(point.into(), corner.into());
            let (spare, allowed) = (
                gap.dot(&gap) - lower_bound.power(2),
                gap.dot(&gap) * exact(2.0 * (1.0 - lowered(1.0))),
            );
            assert!(spare >= 0.into(), "{corner:?} {point:?}");
            if spare < allowed { share(&(allowed.minus(&spare)), &allowed) } else { 0.0 }
        });
        assert!((0.1..5.0 / 16.0).contains(&worst));
    }
}
