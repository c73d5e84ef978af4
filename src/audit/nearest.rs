//! Nearest neighbours among points that are taken one by one. Unlike the public k-d tree, this holds
//! infinities, and stays quick among many equal points.

use super::measure::distance;
use crate::index::{BoxTree, Boxed, Node, Summary};
use crate::planar::Aabb;
use crate::point::Point;

pub(super) struct Pool(BoxTree<Entry, Remaining>);

struct Entry {
    point: Point,
    /// `None` once the point is taken.
    number: Option<usize>,
}

impl Boxed for Entry {
    fn bounds(&self) -> Aabb {
        Aabb::spanning(self.point, self.point)
    }
}

/// The box around a node's points that are not yet taken, and the lowest of their numbers.
struct Remaining(Option<(Aabb, usize)>);

impl Remaining {
    fn union(parts: impl Iterator<Item = (Aabb, usize)>) -> Self {
        Self(parts.reduce(|a, b| (a.0.union(b.0), a.1.min(b.1))))
    }
}

impl Summary<Entry> for Remaining {
    fn of(entries: &[Entry]) -> Self {
        Self::union(entries.iter().filter_map(|entry| Some((entry.bounds(), entry.number?))))
    }

    fn join(children: [&Self; 2], _: &[Entry], _: Aabb) -> Self {
        Self::union(children.into_iter().filter_map(|child| child.0))
    }
}

impl Pool {
    /// The points must hold no NaN.
    pub fn new(numbered: impl IntoIterator<Item = (usize, Point)>) -> Self {
        let entry = |(number, point)| Entry { point, number: Some(number) };
        Self(BoxTree::new(numbered.into_iter().map(entry)))
    }

    /// The number of the nearest point. Of points that are equally near, it is the lowest.
    pub fn nearest(&self, target: Point) -> Option<usize> {
        self.0.items()[self.nearest_slot(target, f64::INFINITY)?].number
    }

    /// Takes the nearest point out of the pool, if it is within `reach`.
    pub fn take_nearest(&mut self, target: Point, reach: f64) -> Option<usize> {
        let (slot, mut number) = (self.nearest_slot(target, reach)?, None);
        self.0.update(slot, |entry| number = entry.number.take());
        number
    }

    fn nearest_slot(&self, target: Point, reach: f64) -> Option<usize> {
        // Rounding is monotone, so no point of a box has a smaller rounded distance than its closest.
        let lower_bound = |node: &Node<Remaining>| {
            let (Aabb { min, max }, number) = node.summary.0?;
            let closest = Point::new(target.x.clamp(min.x, max.x), target.y.clamp(min.y, max.y));
            Some((distance(target, closest), number))
        };
        let (mut best, mut best_slot) = ((reach, usize::MAX), None);
        self.0.minimise(best, lower_bound, |slot, entry| {
            let cost = entry.number.map(|number| (distance(target, entry.point), number));
            if let Some(cost) = cost.filter(|&cost| cost < best) {
                (best, best_slot) = (cost, Some(slot));
            }
            best
        });
        best_slot
    }
}
