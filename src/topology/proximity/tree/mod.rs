//! Finds the legs that may be near. A node has a box. Where the boxes of its legs overlap much, it
//! also has the band of a [`gauge`].

mod gauge;
#[cfg(test)]
mod tests;

pub(super) use gauge::Hull;

use crate::index::{BoxTree, Boxed, Node, Summary, answer_all};
use crate::pieces::{PieceId, Pieces};
use crate::planar::Aabb;
use crate::point::Point;
use crate::search::{Cancelled, Runner};
use gauge::{Band, Gauge, Oval, box_around, box_gap, normal};
use std::ops::Range;

/// A node with this many legs is worth an exact test of its box.
const MANY: usize = 16;

/// A node gets a gauge if the boxes of its legs cover its own this many times over.
const CROWDED: f64 = 3.0;

/// A thread looks for the neighbours of this many legs at a time.
const CHUNK: usize = 64;

/// Whether two parts, each in a triangle with these rounded corners, are surely further apart than `reach`.
pub(super) fn are_far(a: &[Point; 3], b: &[Point; 3], reach: f64) -> bool {
    let bounds =
        |&[p, q, r]: &[Point; 3]| box_around(Aabb::spanning(p, q).union(Aabb::spanning(q, r)));
    let parts_them = |normal| Band::across(normal, a).gap(Band::across(normal, b)) > reach;
    box_gap(&bounds(a), &bounds(b)) > reach
        || parts_them(normal(a[0], a[2]))
        || parts_them(normal(b[0], b[2]))
}

struct Item<'a> {
    hull: Hull<'a>,
    leg: PieceId,
}

impl Boxed for Item<'_> {
    fn bounds(&self) -> Aabb {
        self.hull.bounds()
    }
}

/// What a node knows of its legs besides their box.
struct Crowd {
    band: Option<Box<(Gauge, Band)>>,
    /// The sum of the areas of the legs' boxes.
    area: f64,
    /// At most the distance from the origin to any leg here. Only around the origin can
    /// floats nest at hundreds of scales, so that every box of large legs holds all the small ones.
    clearance: f64,
}

fn area(Aabb { min, max }: Aabb) -> f64 {
    (max.x - min.x) * (max.y - min.y)
}

impl<'a> Summary<Item<'a>> for Crowd {
    const LEAF_SIZE: usize = 4;

    fn of(items: &[Item<'a>]) -> Self {
        let origin = Hull::of_point(Point::ORIGIN);
        let clearance = |item: &Item<'_>| match box_gap(&item.bounds(), &origin.bounds()) {
            gap if gap > 0.0 => gap,
            _ => item.hull.gap(&origin),
        };
        Self {
            band: None,
            area: items.iter().map(|item| area(item.bounds())).sum(),
            clearance: items.iter().map(clearance).fold(f64::INFINITY, f64::min),
        }
    }

    fn join([first, second]: [&Self; 2], items: &[Item<'a>], bounds: Aabb) -> Self {
        let covered = first.area + second.area;
        let band = (covered >= CROWDED * area(bounds)).then(|| {
            let gauge = items[items.len() / 2].hull.gauge();
            let band =
                items.iter().map(|item| gauge.band(&item.hull)).fold(Band::EMPTY, Band::union);
            Box::new((gauge, band))
        });
        Self { band, area: covered, clearance: first.clearance.min(second.clearance) }
    }

    /// Legs are split by a coordinate of one of their corners, which also parts legs that cross at their
    /// middles. But concentric arcs are split by their radii, since that is what their gauge tells apart.
    fn split(items: &mut [Item<'a>]) -> usize {
        let oval = |item: &Item<'_>| item.hull.conic.map(Oval::of);
        let radius = |item: &Item<'_>| oval(item).map_or(0.0, |oval| oval.radii()[1]);
        let sample = items.iter().step_by(items.len() / 8 + 1);
        let are_concentric = sample.clone().all(|item| item.hull.conic.is_some()) && {
            let places =
                sample.filter_map(oval).map(|it| [it.centre.x, it.centre.y, it.radii()[1]]);
            let [across, up, outwards] = spreads(places);
            outwards > 4.0 * (across + up)
        };
        let sides = |item: &Item<'_>| {
            let corners = &item.hull.corners;
            [corners.start.x, corners.start.y, corners.end.x, corners.end.y]
        };
        let half = items.len() / 2;
        if are_concentric {
            items.select_nth_unstable_by(half, |a, b| radius(a).total_cmp(&radius(b)));
        } else {
            let spreads = spreads(items.iter().step_by(items.len() / 64 + 1).map(sides));
            let widest = (0..4).max_by(|&a, &b| spreads[a].total_cmp(&spreads[b])).unwrap_or(0);
            items
                .select_nth_unstable_by(half, |a, b| sides(a)[widest].total_cmp(&sides(b)[widest]));
        }
        half
    }
}

/// Half the width of the range of each coordinate.
fn spreads<const COUNT: usize>(places: impl Iterator<Item = [f64; COUNT]>) -> [f64; COUNT] {
    let (mut low, mut high) = ([f64::INFINITY; COUNT], [f64::NEG_INFINITY; COUNT]);
    for place in places {
        for i in 0..COUNT {
            low[i] = if place[i] < low[i] { place[i] } else { low[i] };
            high[i] = if place[i] > high[i] { place[i] } else { high[i] };
        }
    }
    std::array::from_fn(|i| high[i] / 2.0 - low[i] / 2.0)
}

/// An index of legs, each of which is named by its first piece.
pub(crate) struct LegTree<'a> {
    bounded: BoxTree<Item<'a>, Crowd>,
    /// The legs that reach to infinity, and so may be near anything.
    unbounded: Vec<PieceId>,
}

impl<'a> LegTree<'a> {
    /// The tree of the legs that start among `ids`.
    pub fn new(pieces: &'a Pieces, ids: Range<PieceId>) -> Self {
        let (mut unbounded, mut items) = (Vec::new(), Vec::with_capacity(ids.len()));
        for leg in pieces.legs_among(ids) {
            match Hull::of_leg(pieces, leg) {
                hull if hull.is_bounded() => items.push(Item { hull, leg }),
                _ => unbounded.push(leg),
            }
        }
        Self { bounded: BoxTree::new(items), unbounded }
    }

    /// All legs, in an order that keeps neighbours together. Queries in that order find their nodes in cache.
    pub fn legs(&self) -> impl Iterator<Item = PieceId> {
        self.bounded.items().iter().map(|item| item.leg).chain(self.unbounded.iter().copied())
    }

    /// At least the pairs of one of `legs` and a leg of the tree that are within `reach`, and `wanted`.
    pub(super) fn pairs_with(
        &self,
        pieces: &Pieces,
        legs: &[PieceId],
        reach: f64,
        wanted: impl Fn([PieceId; 2]) -> bool + Sync,
        runner: &Runner,
    ) -> Result<Vec<[PieceId; 2]>, Cancelled> {
        let pairs_of = |legs: &&[PieceId]| {
            let mut pairs = Vec::new();
            for &leg in legs.iter().filter(|_| runner.check().is_ok()) {
                let hull = Hull::of_leg(pieces, leg);
                let keep = |other| {
                    pairs.extend(Some([leg, other]).filter(|&pair| wanted(pair)));
                    reach
                };
                self.search(&hull, reach, |_| false, keep);
            }
            pairs
        };
        let chunks: Vec<_> = legs.chunks(CHUNK).collect();
        let pairs = runner.install(|| answer_all(&chunks, pairs_of)).concat();
        runner.check().map(|()| pairs)
    }

    /// Visits at least the legs within `reach` of `hull`, roughly the nearest first. `visit` gives
    /// the reach from then on. The legs in a box that `is_useless` may be passed over.
    pub(super) fn search(
        &self,
        hull: &Hull<'_>,
        mut reach: f64,
        is_useless: impl Fn(Aabb) -> bool,
        mut visit: impl FnMut(PieceId) -> f64,
    ) {
        if !hull.is_bounded() {
            return self.legs().for_each(|leg| _ = visit(leg));
        }
        for &leg in &self.unbounded {
            reach = visit(leg);
        }
        let around @ Aabb { min, max } = hull.bounds();
        let extent = 2.0 * max.x.max(max.y).max(-min.x).max(-min.y);
        let first_reach = reach;
        let lower_bound = |Node { bounds, summary, slots, .. }: &Node<Crowd>| {
            let mut distance = box_gap(bounds, &around).max(0.0);
            if summary.clearance > extent {
                distance = distance.max(Band([summary.clearance; 2]).gap(Band([0.0, extent])));
            }
            if let Some((gauge, band)) = summary.band.as_deref().filter(|_| distance <= first_reach)
            {
                distance = distance.max(band.gap(gauge.band(hull)));
            }
            // Of two boxes that hold the hull, the smaller has its legs nearer.
            let size = (bounds.max.x - bounds.min.x) + (bounds.max.y - bounds.min.y);
            (distance > first_reach || slots.len() < MANY || !is_useless(*bounds))
                .then_some((distance, size))
        };
        self.bounded.minimise((reach, f64::INFINITY), lower_bound, |_, item| {
            if box_gap(&item.bounds(), &around) <= reach && item.hull.gap(hull) <= reach {
                reach = visit(item.leg);
            }
            (reach, f64::INFINITY)
        });
    }
}
