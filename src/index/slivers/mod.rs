//! Finds the pairs of triangles that may meet, where upright boxes cannot tell them apart.
//!
//! That happens in two ways, and a mesh from CAD has both. Long, thin, tilted triangles have large
//! boxes, so the nodes of this tree have oriented ones. And the triangles of a fan all meet at its
//! *hub*, so no box of any kind parts them. But if two of them share more than the hub, then the ray
//! from the hub through such a point leaves one of them while it is still in the other. It leaves by
//! the *rim*, which is the edge opposite the hub. So within a fan, rims are tested against triangles.

mod oriented_box;

use super::leaf_pairs::{BinaryNode, try_leaf_pairs};
use crate::point::float_order;
use crate::solid::Triangle3;
use crate::util::hash::WordMap;
use oriented_box::{OrientedBox, Vector, fitting_axes};
use std::cmp::Ordering;
use std::ops::{ControlFlow, Range};

const LEAF_SIZE: usize = 4;

/// A vertex of this many triangles is a hub.
const LEAST_FAN: u32 = 16;

struct Item {
    /// The hub comes first, if there is one.
    corners: [Vector; 3],
    /// The number of the hub.
    hub: Option<u32>,
    index: usize,
}

struct Node {
    bounds: OrientedBox,
    /// If all its triangles have one hub, that hub and the box of their rims.
    fan: Option<(u32, OrientedBox)>,
    items: Range<usize>,
    children: Option<[u32; 2]>,
}

impl BinaryNode for Node {
    fn children(&self) -> Option<[u32; 2]> {
        self.children
    }

    fn slots(&self) -> Range<usize> {
        self.items.clone()
    }

    fn may_meet(&self, other: &Self) -> bool {
        match (&self.fan, &other.fan) {
            (Some((ours, our_rim)), Some((theirs, their_rim))) if ours == theirs => {
                !our_rim.surely_misses(&other.bounds) || !their_rim.surely_misses(&self.bounds)
            }
            _ => !self.bounds.surely_misses(&other.bounds),
        }
    }
}

pub(super) struct SliverTree {
    items: Vec<Item>,
    /// A node comes after its children, so the root is last.
    nodes: Vec<Node>,
}

impl SliverTree {
    pub fn new<'a>(triangles: impl Iterator<Item = &'a Triangle3>) -> Self {
        let mut tree = Self { items: items_with_hubs(triangles), nodes: Vec::new() };
        if !tree.items.is_empty() {
            tree.build(0..tree.items.len());
        }
        tree
    }

    fn build(&mut self, range: Range<usize>) -> u32 {
        let items = &mut self.items[range.clone()];
        let is_uniform = items.iter().all(|item| item.hub == items[0].hub);
        let corners =
            |from: usize| items.iter().flat_map(move |item| &item.corners[from..]).copied();
        let axes = fitting_axes(corners(0), items[0].corners);
        let bounds = OrientedBox::around(corners(0), axes);
        let hub = items[0].hub.filter(|_| is_uniform);
        let fan = hub.map(|hub| (hub, OrientedBox::around(corners(1), axes)));
        let first_half = (items.len() > LEAF_SIZE)
            .then(|| if is_uniform { split_at_median(items) } else { split_between_fans(items) });
        let children = first_half.map(|length| {
            let middle = range.start + length;
            [self.build(range.start..middle), self.build(middle..range.end)]
        });
        self.nodes.push(Node { bounds, fan, items: range, children });
        u32::try_from(self.nodes.len() - 1).expect("a tree has fewer than 2^32 nodes")
    }

    /// Visits, once each, at least the pairs of triangles that have a common point besides a shared vertex.
    pub fn visit_pairs(
        &self,
        visit: &mut impl FnMut([usize; 2]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        try_leaf_pairs(&self.nodes, &mut |slot, _, others| {
            self.items[others].iter().try_for_each(|it| visit([self.items[slot].index, it.index]))
        })
    }
}

/// The hub of a triangle is its corner that the most triangles have, if those are many.
fn items_with_hubs<'a>(triangles: impl Iterator<Item = &'a Triangle3>) -> Vec<Item> {
    let (mut numbers, mut valences) = (WordMap::default(), Vec::new());
    let mut number = |corner: Vector| {
        let next = valences.len() as u32;
        let number = *numbers.entry(corner.map(f64::to_bits)).or_insert(next);
        valences.resize(numbers.len(), 0);
        valences[number as usize] += 1;
        number
    };
    let corners = triangles.map(|triangle| triangle.0.map(Vector::from));
    let numbered: Vec<_> = corners.map(|corners| (corners, corners.map(&mut number))).collect();
    let item = |(index, (mut corners, numbers)): (usize, ([Vector; 3], [u32; 3]))| {
        let rank = |i: usize| (valences[numbers[i] as usize], numbers[i], i);
        let (valence, hub, first) = rank(0).max(rank(1)).max(rank(2));
        corners.swap(0, first);
        Item { corners, hub: (valence >= LEAST_FAN).then_some(hub), index }
    };
    numbered.into_iter().enumerate().map(item).collect()
}

impl Item {
    /// Half the centre of the upright box, so that differences cannot overflow. Unlike the centroid, it
    /// is alike for the two halves of a long quadrilateral.
    fn centre(&self, axis: usize) -> f64 {
        let [a, b, c] = self.corners.map(|corner| corner[axis] / 4.0);
        a.min(b).min(c) + a.max(b).max(c)
    }

    /// [`Self::centre`], but the same for all triangles of a fan.
    fn anchor(&self, axis: usize) -> f64 {
        if self.hub.is_some() { self.corners[0][axis] / 2.0 } else { self.centre(axis) }
    }
}

fn widest_axis(items: &[Item], place: impl Fn(&Item, usize) -> f64) -> usize {
    let width = |axis: usize| {
        let places = items.iter().map(|item| place(item, axis));
        let (low, high) =
            places.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)));
        high - low
    };
    let widths = [0, 1, 2].map(width);
    (0..3).max_by(|&a, &b| widths[a].total_cmp(&widths[b])).unwrap_or(0)
}

/// Reorders the items into two groups, and gives the length of the first.
fn split_at_median(items: &mut [Item]) -> usize {
    let (axis, half) = (widest_axis(items, Item::centre), items.len() / 2);
    items.select_nth_unstable_by(half, |a, b| a.centre(axis).total_cmp(&b.centre(axis)));
    half
}

/// [`split_at_median`] for items whose hubs differ. It keeps each fan in one group.
fn split_between_fans(items: &mut [Item]) -> usize {
    let (axis, half) = (widest_axis(items, Item::anchor), items.len() / 2);
    let order = |a: &Item, b: &Item| -> Ordering {
        float_order(a.anchor(axis), b.anchor(axis)).then(a.hub.cmp(&b.hub))
    };
    items.sort_unstable_by(order);
    let before = items.partition_point(|item| order(item, &items[half]).is_lt());
    let through = items.partition_point(|item| order(item, &items[half]).is_le());
    if before < items.len() - through { through } else { before }
}
