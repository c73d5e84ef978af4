//! Finds the strands that may be near. A node has a box, and also a slanted strip, so that long
//! diagonals whose boxes all meet are still told apart.

use crate::number::{ROUNDOFF, TINY};
use crate::planar::Aabb;
use crate::point::Point;

/// The rounded corners of a triangle around a strand.
pub(super) type Hull = [Point; 3];

const AXES: [Point; 2] = [Point::new(1.0, 0.0), Point::new(0.0, 1.0)];

/// So many strands are worth a closer look at their box.
const MANY: usize = 16;

/// The least and greatest height of some hulls along a normal no longer than one.
#[derive(Clone, Copy, Default)]
struct Strip([f64; 2]);

impl Strip {
    fn across<'a>(normal: Point, hulls: impl IntoIterator<Item = &'a Hull>) -> Self {
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        for corner in hulls.into_iter().flatten() {
            let (x, y) = (normal.x * corner.x, normal.y * corner.y);
            // The corner, the products, the sum and the ends are each rounded once, which is 4u. The
            // worst error found is 37% of the 8u. The rest only widens a strip by a few ulps.
            let error = 8.0 * ROUNDOFF * x.abs() + 8.0 * ROUNDOFF * y.abs() + TINY;
            let height = (x + y).clamp(f64::MIN, f64::MAX);
            (low, high) = (low.min(height - error), high.max(height + error));
        }
        Self([low, high])
    }

    /// At most the distance between the hulls. The factor takes off one ulp or two, where one would do.
    fn gap(self, other: Self) -> f64 {
        (self.0[0] - other.0[1]).max(other.0[0] - self.0[1]).min(f64::MAX) * (1.0 - 2.0 * ROUNDOFF)
    }
}

#[derive(Clone, Copy, Default)]
struct Node {
    sides: [Strip; 2],
    normal: Point,
    slant: Strip,
    /// At most the distance from the origin to any strand here. Around that point alone, floats can
    /// nest at hundreds of scales, and every box of large strands may hold all the small ones.
    clearance: f64,
}

/// A hull that strands are looked for around.
struct Probe {
    hull: Hull,
    sides: [Strip; 2],
    /// At least the distance from the origin to any of it.
    extent: f64,
}

impl Probe {
    fn new(hull: Hull) -> Self {
        let sides = AXES.map(|axis| Strip::across(axis, [&hull]));
        let largest = sides.iter().map(|Strip([low, high])| high.max(-low)).fold(0.0, f64::max);
        Self { hull, sides, extent: 2.0 * largest }
    }
}

impl Node {
    /// At most the distance to any strand here.
    #[inline]
    fn floor(&self, Probe { hull, sides, extent }: &Probe) -> f64 {
        let gaps = [
            self.sides[0].gap(sides[0]),
            self.sides[1].gap(sides[1]),
            self.slant.gap(Strip::across(self.normal, [hull])),
            Strip([self.clearance, f64::INFINITY]).gap(Strip([0.0, *extent])),
        ];
        gaps.into_iter().fold(0.0, f64::max)
    }

    fn size(&self) -> f64 {
        self.sides.iter().map(|Strip([low, high])| high - low).sum()
    }

    fn bounds(&self) -> Aabb {
        let [min, max] = [0, 1].map(|end| self.sides.map(|side| side.0[end]).into());
        Aabb { min, max }
    }
}

/// A hull, and its strand.
type Item = (Hull, usize);

/// Divided across the axis along which their centres are spread the most.
fn halves(items: &mut [Item]) -> (&mut [Item], &mut [Item]) {
    let centre = |([start, _, end], _): &Item| [start.x.midpoint(end.x), start.y.midpoint(end.y)];
    let spread = |axis: usize| {
        let values = items.iter().map(|item| centre(item)[axis]);
        values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min)
    };
    let (axis, half) = (usize::from(spread(1) > spread(0)), items.len() / 2);
    items.select_nth_unstable_by(half, |a, b| centre(a)[axis].total_cmp(&centre(b)[axis]));
    items.split_at_mut(half)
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
    /// `clearance` is at most a strand's distance from the origin. It is asked where its hull shows none.
    pub fn new(
        hulls: impl Iterator<Item = Option<Hull>>,
        clearance: impl Fn(usize) -> f64,
    ) -> Self {
        let (mut tree, mut items) = (Self::default(), Vec::new());
        for (strand, hull) in hulls.enumerate() {
            match hull {
                Some(hull) => items.push((hull, strand)),
                None => tree.unbounded.push(strand),
            }
        }
        if !items.is_empty() {
            tree.build(&mut items, &clearance);
        }
        tree
    }

    /// Gives the clearance of the node.
    fn build(&mut self, items: &mut [Item], clearance: &impl Fn(usize) -> f64) -> f64 {
        let [start, _, end] = items[0].0;
        let (run, rise) = (end.x / 4.0 - start.x / 4.0, end.y / 4.0 - start.y / 4.0);
        // The length, the product and the quotients lose 4u at most. The worst found is 32% of the 8u.
        let length = libm::hypot(run, rise) * (1.0 + 8.0 * ROUNDOFF);
        let normal = if length > TINY { Point::new(-rise / length, run / length) } else { AXES[0] };
        let across = |normal| Strip::across(normal, items.iter().map(|(hull, _)| hull));
        let node = Node { sides: AXES.map(across), normal, slant: across(normal), clearance: 0.0 };
        let place = self.nodes.len();
        self.nodes.push(node);
        self.nodes[place].clearance = if let [(_, strand)] = *items {
            self.leaves.push(strand);
            let shown = node.floor(&Probe::new([Point::ORIGIN; 3]));
            if shown > 0.0 { shown } else { clearance(strand) }
        } else {
            let (first, second) = halves(items);
            self.build(first, clearance).min(self.build(second, clearance))
        };
        self.nodes[place].clearance
    }

    /// Visits at least the strands within `reach` of `hull`, roughly the nearest first. `visit` gives
    /// the reach from then on. With no hull, every strand is visited.
    pub fn search(&self, hull: Option<Hull>, reach: f64, visit: impl FnMut(usize) -> f64) {
        self.search_except(hull, reach, |_| false, visit);
    }

    /// [`Self::search`], which may pass over the strands in a box that `is_useless`.
    pub fn search_except(
        &self,
        hull: Option<Hull>,
        mut reach: f64,
        is_useless: impl Fn(Aabb) -> bool,
        mut visit: impl FnMut(usize) -> f64,
    ) {
        for &strand in &self.unbounded {
            reach = visit(strand);
        }
        let probe = hull.map(Probe::new);
        let floor =
            |place: usize| probe.as_ref().map_or(0.0, |probe| self.nodes[place].floor(probe));
        let mut pending = arrayvec::ArrayVec::<_, 64>::new();
        pending.extend((!self.leaves.is_empty()).then_some((0.0, 0, 0..self.leaves.len())));
        while let Some((distance, place, leaves)) = pending.pop() {
            if distance > reach || (leaves.len() >= MANY && is_useless(self.nodes[place].bounds()))
            {
                continue;
            } else if leaves.len() == 1 {
                reach = visit(self.leaves[leaves.start]);
                continue;
            }
            let (half, middle) = (leaves.len() / 2, leaves.start + leaves.len() / 2);
            let [first, second] =
                [(place + 1, leaves.start..middle), (place + 2 * half, middle..leaves.end)]
                    .map(|(child, leaves)| (floor(child), child, leaves));
            // Of two boxes that hold the hull, the smaller has its strands nearer.
            let [ours, theirs] = [&first, &second].map(|half| (half.0, self.nodes[half.1].size()));
            pending.extend(if ours < theirs { [second, first] } else { [first, second] });
        }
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
            let tree = Tree::new([Some([Point::ORIGIN, end, end])].into_iter(), |_| 0.0);
            let normal = Vec2::<Dyadic>::of(tree.nodes[0].normal);
            let allowed = exact(16.0 * ROUNDOFF);
            share(&(normal.dot(&normal) - 1.into() + allowed.clone()), &allowed)
        });
        assert!((0.15..0.5).contains(&worst));
    }
}
