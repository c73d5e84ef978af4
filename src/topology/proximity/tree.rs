//! Finds the parts that may be near. A node has a box, and also a slanted strip, so that long
//! diagonals whose boxes all meet are still told apart.

use crate::index::{BoxTree, Boxed, Node, Summary};
use crate::number::{ROUNDOFF, TINY};
use crate::planar::Aabb;
use crate::point::Point;

/// The rounded corners of a triangle around a part.
pub(super) type Hull = [Point; 3];

const AXES: [Point; 2] = [Point::new(1.0, 0.0), Point::new(0.0, 1.0)];

/// A node with this many parts is worth an exact test of its box.
const MANY: usize = 16;

/// The range that some hulls cover when projected on a normal, which is no longer than one.
#[derive(Clone, Copy, Default)]
struct Strip([f64; 2]);

impl Strip {
    fn across<'a>(normal: Point, hulls: impl IntoIterator<Item = &'a Hull>) -> Self {
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        for corner in hulls.into_iter().flatten() {
            let (x, y) = (normal.x * corner.x, normal.y * corner.y);
            // The corner, the products, the sum and the ends are each rounded once, which makes 4u.
            // Allowing twice that widens a strip by only a few ulps.
            let error = 8.0 * ROUNDOFF * x.abs() + 8.0 * ROUNDOFF * y.abs() + TINY;
            let height = (x + y).clamp(f64::MIN, f64::MAX);
            (low, high) = (low.min(height - error), high.max(height + error));
        }
        Self([low, high])
    }

    /// At most the distance between the hulls. The factor rounds the difference down.
    fn gap(self, other: Self) -> f64 {
        (self.0[0] - other.0[1]).max(other.0[0] - self.0[1]).min(f64::MAX) * (1.0 - 2.0 * ROUNDOFF)
    }
}

/// The box of whatever rounds to the corners of `hull`.
fn box_around(hull: &Hull) -> Aabb {
    let [Strip([left, right]), Strip([bottom, top])] = AXES.map(|axis| Strip::across(axis, [hull]));
    Aabb { min: Point::new(left, bottom), max: Point::new(right, top) }
}

/// At most the distance between two boxes.
fn box_gap(a: Aabb, b: Aabb) -> f64 {
    let across_x = Strip([a.min.x, a.max.x]).gap(Strip([b.min.x, b.max.x]));
    across_x.max(Strip([a.min.y, a.max.y]).gap(Strip([b.min.y, b.max.y])))
}

struct Item {
    hull: Hull,
    bounds: Aabb,
    part: usize,
    clearance: f64,
}

impl Boxed for Item {
    fn bounds(&self) -> Aabb {
        self.bounds
    }
}

/// What a node knows of its parts besides their box.
struct Slant {
    normal: Point,
    strip: Strip,
    /// At most the distance from the origin to any part here. Only around the origin can
    /// floats nest at hundreds of scales, so that every box of large parts holds all the small ones.
    clearance: f64,
}

impl Slant {
    fn new(items: &[Item], clearance: f64) -> Self {
        let [start, _, end] = items[0].hull;
        let (run, rise) = (end.x / 4.0 - start.x / 4.0, end.y / 4.0 - start.y / 4.0);
        // The length, the product and the quotients lose 4u at most.
        let length = libm::hypot(run, rise) * (1.0 + 8.0 * ROUNDOFF);
        let normal = if length > TINY { Point::new(-rise / length, run / length) } else { AXES[0] };
        Self {
            normal,
            strip: Strip::across(normal, items.iter().map(|item| &item.hull)),
            clearance,
        }
    }

    fn gap(&self, hull: &Hull) -> f64 {
        self.strip.gap(Strip::across(self.normal, [hull]))
    }
}

impl Summary<Item> for Slant {
    const LEAF_SIZE: usize = 1;

    fn of(items: &[Item]) -> Self {
        Self::new(items, items[0].clearance)
    }

    fn join([first, second]: [&Self; 2], items: &[Item]) -> Self {
        Self::new(items, first.clearance.min(second.clearance))
    }
}

pub(super) struct PartTree {
    bounded: BoxTree<Item, Slant>,
    /// The parts that have no hull, and so may be near anything.
    unbounded: Vec<usize>,
}

impl PartTree {
    /// `clearance` gives at most a part's distance from the origin. It is called for the parts whose
    /// hulls do not keep clear of the origin.
    pub fn new(
        hulls: impl Iterator<Item = Option<Hull>>,
        clearance: impl Fn(usize) -> f64,
    ) -> Self {
        let (mut unbounded, mut items) = (Vec::new(), Vec::new());
        let origin = [Point::ORIGIN; 3];
        for (part, hull) in hulls.enumerate() {
            let Some(hull) = hull else {
                unbounded.push(part);
                continue;
            };
            let mut item = [Item { hull, bounds: box_around(&hull), part, clearance: 0.0 }];
            let shown =
                Slant::of(&item).gap(&origin).max(box_gap(item[0].bounds, box_around(&origin)));
            item[0].clearance = if shown > 0.0 { shown } else { clearance(part) };
            items.extend(item);
        }
        Self { bounded: BoxTree::new(items), unbounded }
    }

    /// At least the parts within `reach` of `hull`.
    pub fn near(&self, hull: Option<Hull>, reach: f64) -> Vec<usize> {
        let mut parts = Vec::new();
        let keep = |part| {
            parts.push(part);
            reach
        };
        self.search(hull, reach, |_| false, keep);
        parts
    }

    /// Visits at least the parts within `reach` of `hull`, roughly the nearest first. `visit` gives
    /// the reach from then on. The parts in a box that `is_useless` may be passed over. Without a
    /// hull, every part is visited.
    pub fn search(
        &self,
        hull: Option<Hull>,
        mut reach: f64,
        is_useless: impl Fn(Aabb) -> bool,
        mut visit: impl FnMut(usize) -> f64,
    ) {
        for &part in &self.unbounded {
            reach = visit(part);
        }
        let Some(hull) = hull else {
            return self.bounded.items().iter().for_each(|item| _ = visit(item.part));
        };
        let around @ Aabb { min, max } = box_around(&hull);
        let extent = 2.0 * max.x.max(max.y).max(-min.x).max(-min.y);
        let lower_bound = |Node { bounds, summary, slots, .. }: &Node<Slant>| {
            let radial = Strip([summary.clearance, f64::INFINITY]).gap(Strip([0.0, extent]));
            let distance = box_gap(*bounds, around).max(summary.gap(&hull)).max(radial).max(0.0);
            // Of two boxes that hold the hull, the smaller has its parts nearer.
            let size = (bounds.max.x - bounds.min.x) + (bounds.max.y - bounds.min.y);
            (distance > reach || slots.len() < MANY || !is_useless(*bounds))
                .then_some((distance, size))
        };
        let limit = |reach| (reach, f64::INFINITY);
        self.bounded.minimise(limit(reach), lower_bound, |_, item| limit(visit(item.part)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::shares::{exact, hard_float, share, worst_share};
    use crate::number::{Dyadic, Ring, Vec2};

    #[test]
    fn a_strip_holds_whatever_rounds_to_a_corner() {
        let worst = worst_share("strip", 2000, |rng| {
            let size = [0, 0, -1060, 1020][rng.usize(..4)];
            let [normal, corner] = [-1, size].map(|exponent| {
                Point::from([exponent; 2].map(|exponent| hard_float(rng, exponent)))
            });
            let Strip([low, high]) = Strip::across(normal, [&[corner; 3]]);
            let [x, y] = [corner.x, corner.y].map(|part| {
                Dyadic::halfway(part, if rng.bool() { part.next_up() } else { part.next_down() })
            });
            share(
                &(Vec2::of(normal).dot(&Vec2 { x, y }) - Dyadic::halfway(low, high)),
                &Dyadic::halfway(-low, high),
            )
        });
        assert!((0.25..0.6).contains(&worst));
    }

    #[test]
    fn a_gap_is_rounded_down() {
        let worst = worst_share("gap", 500, |rng| {
            let [far, near] = [0, -9].map(|exponent| hard_float(rng, exponent).abs());
            let (gap, rounded) = (Strip([far; 2]).gap(Strip([near; 2])), exact(far - near));
            share(&rounded.minus(&Dyadic::difference(far, near)), &(rounded - exact(gap)))
        });
        assert!((0.45..=0.5).contains(&worst));
    }

    #[test]
    fn a_normal_is_no_longer_than_one() {
        let worst = worst_share("normal", 2000, |rng| {
            let size = [0, 0, -950, 1023][rng.usize(..4)];
            let end = Point::new(hard_float(rng, size), hard_float(rng, size - 2));
            let tree = PartTree::new([Some([Point::ORIGIN, end, end])].into_iter(), |_| 0.0);
            let normal = Vec2::<Dyadic>::of(Slant::of(tree.bounded.items()).normal);
            let allowed = exact(16.0 * ROUNDOFF);
            share(&(normal.dot(&normal) - 1.into() + allowed.clone()), &allowed)
        });
        assert!((0.15..0.5).contains(&worst));
    }
}
