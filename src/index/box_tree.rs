//! The library's own index of things in the plane: a binary tree of boxes, split at the median.
//!
//! A query is steered by a test of nodes, so one tree serves ranges, rays and nearest neighbours.
//! Where a box says too little about the items in it, each node can also carry a [`Summary`].

use super::leaf_pairs::{BinaryNode, try_leaf_pairs};
use crate::planar::Aabb;
use crate::point::Point;
use arrayvec::ArrayVec;
use std::ops::{ControlFlow, Range};

/// An item with a closed bounding box. The box may reach to infinity.
pub(crate) trait Boxed {
    fn bounds(&self) -> Aabb;
}

impl<T> Boxed for (Aabb, T) {
    fn bounds(&self) -> Aabb {
        self.0
    }
}

/// What a node knows of its items, besides their box.
pub(crate) trait Summary<T: Boxed>: Sized {
    /// The most items that a leaf holds.
    const LEAF_SIZE: usize = 8;

    /// The summary of a leaf. It has at least one item.
    fn of(items: &[T]) -> Self;

    /// The summary of an inner node, from those of its children, all their items and their box.
    fn join(children: [&Self; 2], items: &[T], bounds: Aabb) -> Self;

    /// Moves half of the items to the front, and gives the length of that half.
    fn split(items: &mut [T]) -> usize {
        split_at_median(items)
    }
}

impl<T: Boxed> Summary<T> for () {
    fn of(_: &[T]) {}

    fn join(_: [&Self; 2], _: &[T], _: Aabb) {}
}

#[derive(Clone, Debug)]
pub(crate) struct Node<S> {
    pub bounds: Aabb,
    pub summary: S,
    /// Where its items are in [`BoxTree::items`].
    pub slots: Range<usize>,
    children: Option<[u32; 2]>,
}

impl<S> BinaryNode for Node<S> {
    fn children(&self) -> Option<[u32; 2]> {
        self.children
    }

    fn slots(&self) -> Range<usize> {
        self.slots.clone()
    }

    fn may_meet(&self, other: &Self) -> bool {
        self.bounds.meets(&other.bounds)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct BoxTree<T, S = ()> {
    items: Vec<T>,
    /// A node comes after its children, so the root is last.
    nodes: Vec<Node<S>>,
}

/// At most this many items that follow each other along a curve are kept in that order.
const RUN: usize = 32;

/// Runs are of no use where their boxes lie more than this deep on average, as around nested rings.
const MOST_STACKED: f64 = 16.0;

/// A descent keeps one node waiting at each level, and each level halves the items.
type Stack<T> = ArrayVec<T, { usize::BITS as usize }>;

impl<T: Boxed, S: Summary<T>> BoxTree<T, S> {
    pub fn new(items: impl IntoIterator<Item = T>) -> Self {
        let mut tree = Self { items: items.into_iter().collect(), nodes: Vec::new() };
        if !tree.items.is_empty() {
            tree.build(0..tree.items.len());
        }
        tree
    }

    /// As [`Self::new`], for items that mostly follow each other along curves. Only runs of them are
    /// sorted, which takes a fraction of the time.
    pub fn along_curves(items: &[T]) -> Self
    where
        T: Clone,
    {
        let curves = items.chunk_by(|item, next| item.bounds().meets(&next.bounds()));
        let with_bounds = |run: &[T]| run.iter().map(T::bounds).reduce(Aabb::union);
        let runs = curves.flat_map(|curve| curve.chunks(RUN));
        let mut runs: Vec<_> = runs.filter_map(|run| Some((with_bounds(run)?, run))).collect();
        if are_stacked(runs.iter().map(|&(bounds, _)| bounds)) {
            return Self::new(items.iter().cloned());
        }
        let mut tree = Self { items: Vec::with_capacity(items.len()), nodes: Vec::new() };
        if !runs.is_empty() {
            tree.build_over_runs(&mut runs);
        }
        tree
    }

    fn build_over_runs(&mut self, runs: &mut [(Aabb, &[T])]) -> u32
    where
        T: Clone,
    {
        let first = self.items.len();
        let is_few = runs.len() <= S::LEAF_SIZE
            && runs.iter().map(|(_, run)| run.len()).sum::<usize>() <= S::LEAF_SIZE;
        if runs.len() == 1 || is_few {
            runs.iter().for_each(|(_, run)| self.items.extend_from_slice(run));
            return self.build_in_order(first..self.items.len());
        }
        let half = split_at_median(runs);
        let children =
            [0..half, half..runs.len()].map(|part| self.build_over_runs(&mut runs[part]));
        self.add_node(first..self.items.len(), Some(children))
    }

    fn build_in_order(&mut self, slots: Range<usize>) -> u32 {
        let children = (slots.len() > S::LEAF_SIZE).then(|| {
            let middle = slots.start.midpoint(slots.end);
            [self.build_in_order(slots.start..middle), self.build_in_order(middle..slots.end)]
        });
        self.add_node(slots, children)
    }

    fn build(&mut self, slots: Range<usize>) -> u32 {
        let children = (slots.len() > S::LEAF_SIZE).then(|| {
            let middle = slots.start + S::split(&mut self.items[slots.clone()]);
            [self.build(slots.start..middle), self.build(middle..slots.end)]
        });
        self.add_node(slots, children)
    }

    fn add_node(&mut self, slots: Range<usize>, children: Option<[u32; 2]>) -> u32 {
        self.nodes.push(self.node_of(slots, children));
        u32::try_from(self.nodes.len() - 1).expect("a tree has fewer than 2^32 nodes")
    }

    fn node_of(&self, slots: Range<usize>, children: Option<[u32; 2]>) -> Node<S> {
        let items = &self.items[slots.clone()];
        let (bounds, summary) = match children.map(|children| self.pair(children)) {
            Some([a, b]) => {
                let bounds = a.bounds.union(b.bounds);
                (bounds, S::join([&a.summary, &b.summary], items, bounds))
            }
            None => {
                (items.iter().map(T::bounds).fold(items[0].bounds(), Aabb::union), S::of(items))
            }
        };
        Node { bounds, summary, slots, children }
    }

    fn pair(&self, children: [u32; 2]) -> [&Node<S>; 2] {
        children.map(|child| &self.nodes[child as usize])
    }

    /// The items, in the tree's own order. An item's index here is its slot.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// Changes the item in `slot`, and brings the nodes above it up to date.
    pub fn update(&mut self, slot: usize, change: impl FnOnce(&mut T)) {
        change(&mut self.items[slot]);
        let child_with_slot = |&index: &usize| {
            let children = self.nodes[index].children?.map(|child| child as usize);
            children.into_iter().find(|&child| self.nodes[child].slots.contains(&slot))
        };
        let path: Stack<_> =
            std::iter::successors(Some(self.nodes.len() - 1), child_with_slot).collect();
        for index in path.into_iter().rev() {
            let Node { slots, children, .. } = &self.nodes[index];
            self.nodes[index] = self.node_of(slots.clone(), *children);
        }
    }

    /// Visits the items of each leaf that is reached through nodes which `may_hold` what is sought.
    pub fn visit(&self, mut may_hold: impl FnMut(&Node<S>) -> bool, mut visit: impl FnMut(&T)) {
        let mut pending: Stack<_> = self.nodes.last().into_iter().collect();
        while let Some(node) = pending.pop() {
            match node.children {
                _ if !may_hold(node) => {}
                Some([first, second]) => pending.extend(self.pair([second, first])),
                None => self.items[node.slots.clone()].iter().for_each(&mut visit),
            }
        }
    }

    /// Visits the items whose boxes meet `window`.
    pub fn visit_meeting(&self, window: Aabb, mut visit: impl FnMut(&T)) {
        self.visit(
            |node| node.bounds.meets(&window),
            |item| {
                if item.bounds().meets(&window) {
                    visit(item);
                }
            },
        );
    }

    /// Whether the box of any item meets `window`.
    pub fn any_meeting(&self, window: Aabb) -> bool {
        let mut pending: Stack<_> = self.nodes.last().into_iter().collect();
        let meets = |item: &T| item.bounds().meets(&window);
        while let Some(node) = pending.pop() {
            match node.children {
                _ if !node.bounds.meets(&window) => {}
                Some(children) => pending.extend(self.pair(children)),
                None if self.items[node.slots.clone()].iter().any(meets) => return true,
                None => {}
            }
        }
        false
    }

    /// Visits each pair of items whose boxes meet, once, until `visit` breaks.
    pub fn try_pairs(&self, visit: &mut impl FnMut(&T, &T) -> ControlFlow<()>) -> ControlFlow<()> {
        try_leaf_pairs(&self.nodes, &mut |slot, leaf, others| {
            let (item, bounds) = (&self.items[slot], self.items[slot].bounds());
            let others = if bounds.meets(&leaf.bounds) { &self.items[others] } else { &[] };
            others.iter().filter(|it| it.bounds().meets(&bounds)).try_for_each(|it| visit(item, it))
        })
    }

    /// Seeks the item of least cost, by branch and bound, with the more promising child first.
    ///
    /// `lower_bound` is at most the cost of any item of a node, or `None` to pass the node over. A
    /// node is also passed over if that exceeds `limit`. `visit` takes a slot and its item, and
    /// gives the limit from then on.
    pub fn minimise<Cost: PartialOrd>(
        &self,
        mut limit: Cost,
        lower_bound: impl Fn(&Node<S>) -> Option<Cost>,
        mut visit: impl FnMut(usize, &T) -> Cost,
    ) {
        let rate = |node| Some((lower_bound(node)?, node));
        let mut pending: Stack<_> = self.nodes.last().and_then(rate).into_iter().collect();
        while let Some((cost, node)) = pending.pop() {
            match node.children {
                _ if cost > limit => {}
                Some(children) => match self.pair(children).map(rate) {
                    [Some(a), Some(b)] if a.0 < b.0 => pending.extend([b, a]),
                    rated => pending.extend(rated.into_iter().flatten()),
                },
                None => node.slots.clone().for_each(|slot| limit = visit(slot, &self.items[slot])),
            }
        }
    }

    /// Visits the items whose boxes meet the ray straight down from `point`, roughly from the top.
    /// `visit` gives a height, and boxes that lie wholly below it are passed over from then on.
    pub fn visit_below(&self, point: Point, mut visit: impl FnMut(&T) -> f64) {
        let ray = |bottom| Aabb { min: Point::new(point.x, bottom), max: point };
        let mut bottom = f64::NEG_INFINITY;
        let depth = |node: &Node<S>| {
            node.bounds.meets(&ray(f64::NEG_INFINITY)).then_some(-node.bounds.max.y)
        };
        self.minimise(f64::INFINITY, depth, |_, item| {
            if item.bounds().meets(&ray(bottom)) {
                bottom = visit(item);
            }
            -bottom
        });
    }
}

fn are_stacked(boxes: impl Iterator<Item = Aabb> + Clone) -> bool {
    let Some(Aabb { min, max }) = boxes.clone().reduce(Aabb::union) else { return false };
    let (width, height) = (max.x - min.x, max.y - min.y);
    let fraction = |it: Aabb| (it.max.x - it.min.x) / width * ((it.max.y - it.min.y) / height);
    boxes.map(fraction).sum::<f64>() > MOST_STACKED
}

/// Moves the lower half of the items to the front, along the axis on which their centres are spread
/// the most. Gives the length of that half.
fn split_at_median<T: Boxed>(items: &mut [T]) -> usize {
    // This is half the centre, so that differences cannot overflow. It is finite even for an unbounded box.
    let quarter = |side: f64| 0.25 * side.clamp(f64::MIN, f64::MAX);
    let centre = |item: &T| {
        let Aabb { min, max } = item.bounds();
        Point::new(quarter(min.x) + quarter(max.x), quarter(min.y) + quarter(max.y))
    };
    let centres = items.iter().map(centre).map(|centre| Aabb { min: centre, max: centre });
    let half = items.len() / 2;
    if centres.reduce(Aabb::union).is_some_and(|Aabb { min, max }| max.x - min.x < max.y - min.y) {
        items.select_nth_unstable_by(half, |a, b| centre(a).y.total_cmp(&centre(b).y));
    } else {
        items.select_nth_unstable_by(half, |a, b| centre(a).x.total_cmp(&centre(b).x));
    }
    half
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Small boxes on a coarse grid, so that many touch or are equal. A few are unbounded.
    fn boxes(rng: &mut fastrand::Rng, count: usize) -> Vec<(Aabb, usize)> {
        let mut random = || {
            let [x, y, width, height] = [20, 20, 4, 4].map(|size| f64::from(rng.u8(..size)));
            let bounds = Aabb::spanning(Point::new(x, y), Point::new(x + width, y + height));
            if rng.u8(..50) == 0 { Aabb::EVERYTHING } else { bounds }
        };
        (0..count).map(|number| (random(), number)).collect()
    }

    #[test]
    fn a_point_among_nested_rings_is_in_few_nodes() {
        let sides = |size: u32| {
            let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
            let at = move |index: usize| Point::from(corners[index].map(|it| it * f64::from(size)));
            (0..4).map(move |side| (Aabb::spanning(at(side), at(side + 1)), size))
        };
        let tree: BoxTree<_> =
            BoxTree::along_curves(&(1..4000).flat_map(sides).collect::<Vec<_>>());
        for point in [[0.5, 0.5], [700.5, -3.0], [-2000.5, 1999.5]].map(Point::from) {
            let mut items = 0;
            tree.visit(|node| node.bounds.contains(point), |_| items += 1);
            assert!(items < 200, "{items} at {point:?}");
        }
    }

    #[test]
    fn queries_agree_with_a_test_of_every_item() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in (0..40).chain([130, 257]) {
            let items = boxes(&mut rng, count);
            let tree: BoxTree<_> = if count % 2 == 0 {
                BoxTree::new(items.clone())
            } else {
                BoxTree::along_curves(&items)
            };
            let meeting = |window: Aabb| items.iter().filter(move |item| item.0.meets(&window));

            let mut pairs = Vec::new();
            let _ = tree.try_pairs(&mut |a, b| {
                pairs.push([a.1.min(b.1), a.1.max(b.1)]);
                ControlFlow::Continue(())
            });
            pairs.sort_unstable();
            let all = items.iter().flat_map(|a| meeting(a.0).map(move |b| [a.1, b.1]));
            assert_eq!(pairs, all.filter(|[a, b]| a < b).collect::<Vec<_>>());

            for (window, _) in boxes(&mut rng, 10) {
                let mut met = Vec::new();
                tree.visit_meeting(window, |item| met.push(item.1));
                met.sort_unstable();
                assert_eq!(met, meeting(window).map(|item| item.1).collect::<Vec<_>>());
                assert_eq!(tree.any_meeting(window), !met.is_empty());

                let (point, mut highest) = (window.max, f64::NEG_INFINITY);
                tree.visit_below(point, |item| {
                    highest = highest.max(item.0.min.y);
                    highest
                });
                let ray = Aabb::spanning(point, Point::new(point.x, f64::NEG_INFINITY));
                let bottoms = meeting(ray).map(|item| item.0.min.y);
                assert_eq!(highest, bottoms.fold(f64::NEG_INFINITY, f64::max));
            }
        }
    }
}
