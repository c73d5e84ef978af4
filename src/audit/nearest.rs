//! A k-d tree from which points can be taken. Unlike the public one, it holds infinities, and stays
//! quick among many equal points.

use super::measure::{distance, gap};
use crate::planar::Aabb;
use crate::point::Point;

/// The middle entry of any subtree's run is its root.
pub(super) struct Pool(Vec<Entry>);

struct Entry {
    point: Point,
    /// `None` once it is taken.
    number: Option<usize>,
    /// The box around what is left in its subtree, and the lowest number there.
    left: Option<(Aabb, usize)>,
}

/// Of two, the lesser is nearer, or as near with a lower number.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Neighbour {
    pub distance: f64,
    pub number: usize,
    slot: usize,
}

impl Pool {
    /// The points must hold no NaN.
    pub fn new(numbered: impl IntoIterator<Item = (usize, Point)>) -> Self {
        let entry = |(number, point)| Entry { point, number: Some(number), left: None };
        let mut entries: Vec<_> = numbered.into_iter().map(entry).collect();
        arrange(&mut entries);
        Self(entries)
    }

    pub fn nearest(&self, target: Point, reach: f64) -> Option<Neighbour> {
        let mut best = Neighbour { distance: reach, number: usize::MAX, slot: 0 };
        search(&self.0, 0, target, &mut best);
        (best.number != usize::MAX).then_some(best)
    }

    pub fn take_nearest(&mut self, target: Point, reach: f64) -> Option<usize> {
        let found = self.nearest(target, reach)?;
        remove(&mut self.0, found.slot);
        Some(found.number)
    }
}

fn left_in(entries: &[Entry]) -> Option<(Aabb, usize)> {
    entries.get(entries.len() / 2)?.left
}

fn summarise(entries: &mut [Entry]) {
    let (below, [root, above @ ..]) = entries.split_at_mut(entries.len() / 2) else { return };
    let own = root.number.map(|number| (Aabb::spanning(root.point, root.point), number));
    let parts = [left_in(below), own, left_in(above)].into_iter().flatten();
    root.left = parts.reduce(|a, b| (a.0.union(b.0), a.1.min(b.1)));
}

fn arrange(entries: &mut [Entry]) {
    let boxes = entries.iter().map(|entry| Aabb::spanning(entry.point, entry.point));
    let Some(Aabb { min, max }) = boxes.reduce(Aabb::union) else { return };
    let is_wide = gap(min.x, max.x) >= gap(min.y, max.y);
    let key = |entry: &Entry| if is_wide { entry.point.x } else { entry.point.y };
    let (below, _, above) = entries.select_nth_unstable_by(entries.len() / 2, |a, b| {
        key(a).total_cmp(&key(b)).then(a.number.cmp(&b.number))
    });
    arrange(below);
    arrange(above);
    summarise(entries);
}

fn remove(entries: &mut [Entry], slot: usize) {
    let middle = entries.len() / 2;
    match slot.checked_sub(middle + 1) {
        Some(above) => remove(&mut entries[middle + 1..], above),
        None if slot < middle => remove(&mut entries[..middle], slot),
        None => entries[middle].number = None,
    }
    summarise(entries);
}

/// No point of the subtree is a better neighbour than this, since rounding is monotone.
fn floor(entries: &[Entry], target: Point) -> Option<Neighbour> {
    let (Aabb { min, max }, number) = left_in(entries)?;
    let closest = Point::new(target.x.clamp(min.x, max.x), target.y.clamp(min.y, max.y));
    Some(Neighbour { distance: distance(target, closest), number, slot: 0 })
}

/// `offset` is the slot of the first of `entries`.
fn search(entries: &[Entry], offset: usize, target: Point, best: &mut Neighbour) {
    let (below, [root, above @ ..]) = entries.split_at(entries.len() / 2) else { return };
    let slot = offset + below.len();
    let distance = distance(target, root.point);
    let own = root.number.map(|number| Neighbour { distance, number, slot });
    *best = own.filter(|own| own < best).unwrap_or(*best);
    let mut sides = [(below, offset), (above, slot + 1)].map(|side| (floor(side.0, target), side));
    if sides[1].0 < sides[0].0 {
        sides.reverse();
    }
    for (floor, (side, offset)) in sides {
        if floor.is_some_and(|floor| floor < *best) {
            search(side, offset, target, best);
        }
    }
}
