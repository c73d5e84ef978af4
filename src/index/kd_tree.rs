//! A k-d tree over points.

use super::answer_all;
use crate::convex::Position;
use crate::error::Error;
use crate::number::{Ring, Sign, Vec3, sign_of};
use crate::point::{Point3, float_order};
use crate::solid::Aabb3;
use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::marker::PhantomData;

/// An index over points, of the plane or of space. Distances are compared exactly. A point is named
/// by its position in the input, and of equally near ones the lowest comes first.
///
/// A query point that is not finite is near to none.
///
/// ```
/// use toleft::{KdTree, Point};
/// let tree = KdTree::<Point>::new([[3.0, 4.0], [5.0, 0.0], [5.0, 1e-9]])?;
/// assert_eq!(tree.nearest([0.0, 0.0]), Some(0));
/// assert_eq!(tree.within([0.0, 0.0], 5.0), [0, 1]); // plain floats would include the third
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct KdTree<P> {
    /// The tree is implicit: a subtree is a slice, and its root is the middle entry.
    entries: Vec<Entry>,
    position: PhantomData<P>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    point: Point3,
    index: usize,
    /// The axis across which it splits its subtree.
    axis: usize,
}

fn coordinate(point: Point3, axis: usize) -> f64 {
    <[f64; 3]>::from(point)[axis]
}

#[inline(always)]
fn square_distance<N: Ring>(from: Point3, to: Point3) -> N {
    let gap = Vec3::<N>::between(from, to);
    gap.dot(&gap)
}

/// A point, ordered by its distance from the target and then by its index.
struct Neighbour {
    target: Point3,
    point: Point3,
    index: usize,
}

impl Neighbour {
    fn compare_distance(&self, point: Point3) -> Ordering {
        sign_of!(
            |N| square_distance::<N>(self.target, self.point) - square_distance(self.target, point)
        )
        .into()
    }
}

impl Ord for Neighbour {
    fn cmp(&self, other: &Self) -> Ordering {
        self.compare_distance(other.point).then(self.index.cmp(&other.index))
    }
}

crate::number::order_from_cmp!(Neighbour);

impl<P: Position> KdTree<P> {
    /// Builds the index, in O(n log n).
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    pub fn new(points: impl IntoIterator<Item = impl Into<P>>) -> Result<Self, Error> {
        let entry = |(index, point): (usize, P)| {
            Ok(Entry { point: point.in_space().checked()?, index, axis: 0 })
        };
        let mut entries: Vec<_> = points
            .into_iter()
            .map(Into::into)
            .enumerate()
            .map(entry)
            .collect::<Result<_, Error>>()?;
        arrange(&mut entries);
        Ok(Self { entries, position: PhantomData })
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no points.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The point that is nearest to `target`.
    pub fn nearest(&self, target: impl Into<P>) -> Option<usize> {
        self.k_nearest(target, 1).pop()
    }

    /// The `k` points that are nearest to `target`, or all if there are fewer, the nearest first.
    pub fn k_nearest(&self, target: impl Into<P>, k: usize) -> Vec<usize> {
        let Ok(target) = target.into().in_space().checked() else { return Vec::new() };
        let is_in_reach = |best: &BinaryHeap<Neighbour>, point| {
            best.len() < k || best.peek().is_some_and(|worst| worst.compare_distance(point).is_ge())
        };
        let take = |best: &mut BinaryHeap<_>, &Entry { point, index, .. }: &Entry| {
            best.push(Neighbour { target, point, index });
            if best.len() > k {
                best.pop();
            }
        };
        let mut best = BinaryHeap::new();
        search(&self.entries, target, target, &mut best, &is_in_reach, &take);
        best.into_sorted_vec().into_iter().map(|neighbour| neighbour.index).collect()
    }

    /// The points at most `radius` from `target`, ascending by position.
    pub fn within(&self, target: impl Into<P>, radius: f64) -> Vec<usize> {
        let (target, mut found) = (target.into().in_space(), Vec::new());
        let is_in_reach = |_: &Vec<usize>, point| {
            radius == f64::INFINITY
                || sign_of!(|N| square_distance::<N>(target, point)
                    - N::from_f64(radius) * N::from_f64(radius))
                    != Sign::Positive
        };
        if target.is_finite() && radius >= 0.0 {
            search(&self.entries, target, target, &mut found, &is_in_reach, &|found, entry| {
                found.push(entry.index)
            });
        }
        found.sort_unstable();
        found
    }

    /// [`Self::k_nearest`] for each target, from all cores if the `parallel` feature is on.
    pub fn k_nearest_each(&self, targets: &[P], k: usize) -> Vec<Vec<usize>> {
        answer_all(targets, |&target| self.k_nearest(target, k))
    }

    /// [`Self::within`] for each target, from all cores if the `parallel` feature is on.
    pub fn within_each(&self, targets: &[P], radius: f64) -> Vec<Vec<usize>> {
        answer_all(targets, |&target| self.within(target, radius))
    }
}

fn arrange(entries: &mut [Entry]) {
    if entries.len() > 1 {
        let bounds = Aabb3::around(entries.iter().map(|entry| entry.point));
        let axis = bounds.widest_axis();
        let order = |a: &Entry, b: &Entry| {
            float_order(coordinate(a.point, axis), coordinate(b.point, axis))
        };
        let (below, root, above) = entries.select_nth_unstable_by(entries.len() / 2, order);
        root.axis = axis;
        arrange(below);
        arrange(above);
    }
}

/// Calls `take` on each entry that `is_in_reach`, and searches the target's side of each split first.
/// `closest` is the point of the subtree's cell that is nearest to the target. Its coordinates are
/// copied from the target and the entries, so it is exact.
fn search<S>(
    entries: &[Entry],
    target: Point3,
    closest: Point3,
    state: &mut S,
    is_in_reach: &impl Fn(&S, Point3) -> bool,
    take: &impl Fn(&mut S, &Entry),
) {
    let (below, [root, above @ ..]) = entries.split_at(entries.len() / 2) else { return };
    let split = coordinate(root.point, root.axis);
    let (near, far) =
        if coordinate(target, root.axis) < split { (below, above) } else { (above, below) };
    search(near, target, closest, state, is_in_reach, take);
    let mut across: [f64; 3] = closest.into();
    across[root.axis] = split;
    if is_in_reach(state, across.into()) {
        if is_in_reach(state, root.point) {
            take(state, root);
        }
        search(far, target, across.into(), state, is_in_reach, take);
    }
}
