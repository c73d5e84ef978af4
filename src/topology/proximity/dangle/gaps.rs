//! Measures from ends to the nearest curve.

use super::ends::ChainEnd;
use crate::number::{Ring, Sign, Vec2, Vec3, sign_of};
use crate::pieces::{Piece, PieceId, Pieces};
use crate::planar::{Aabb, End, ExactPoint, FloatSegment, Tolerance};
use crate::point::Point;
use crate::topology::proximity::neighbours::distance_error;
use crate::topology::proximity::subdivision::{PartShape, Subdivision, shapes_along};
use crate::topology::proximity::tree::{Hull, LegTree, are_far};
use std::cell::Cell;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

pub(super) struct Gaps<'a> {
    pieces: &'a Pieces,
    tree: &'a LegTree<'a>,
    /// The tolerance, if there is one, and the subdivision that tells which chains are tiny at it.
    within: Option<(Tolerance, &'a Subdivision)>,
    /// A gap beyond this may be overstated, or missing.
    reach: f64,
    /// For each piece, the first piece of its chain.
    chains: Vec<PieceId>,
    /// The parts of each leg that is not plain. Few legs are the nearest to any end, so they are made on demand.
    shapes: Vec<OnceLock<Box<[PartShape]>>>,
}

impl<'a> Gaps<'a> {
    pub fn new(
        pieces: &'a Pieces,
        tree: &'a LegTree<'a>,
        within: Option<(Tolerance, &'a Subdivision)>,
        reach: f64,
    ) -> Self {
        let chains =
            pieces.chains().flat_map(|chain| chain.clone().map(move |_| chain.start)).collect();
        let slots = if pieces.are_all_plain() { 0 } else { pieces.len() };
        Self {
            pieces,
            tree,
            within,
            reach,
            chains,
            shapes: (0..slots).map(|_| OnceLock::new()).collect(),
        }
    }

    /// Calls `work` with the shapes of a leg's parts, in the order drawn, and the end at which the chain
    /// enters each.
    #[inline]
    fn with_parts<R>(&self, leg: PieceId, work: impl FnOnce(&[PartShape], End) -> R) -> R {
        let piece: &Piece = &self.pieces[leg];
        if piece.is_plain() {
            return work(&[PartShape::Float(piece.corners)], piece.head());
        }
        let tolerance = self.within.map(|(tolerance, _)| tolerance);
        let shapes = self.shapes[leg as usize]
            .get_or_init(|| shapes_along(self.pieces, leg, tolerance).into());
        work(shapes, self.pieces.entry(leg))
    }

    fn is_tiny(&self, leg: PieceId) -> bool {
        match self.within {
            Some((_, subdivision)) => subdivision.is_tiny(leg as usize),
            None => self.pieces.is_point(leg),
        }
    }

    /// The distance from an end, which is finite, to the nearest curve that is not tiny.
    pub fn gap(&self, ChainEnd { leg: own_leg, end }: ChainEnd) -> Option<f64> {
        let (own_part, point) = self.with_parts(own_leg, |shapes, entry| {
            let part = end.pick(0, shapes.len() - 1);
            (part, shapes[part].end(end.pick(entry, entry.other())).expect("the end is finite"))
        });
        let (point, nearest) = (&point, Nearest::new(&point));
        let measure = |leg: PieceId, shapes: &[PartShape], entry: End| {
            for (part, shape) in shapes.iter().enumerate() {
                // The end's own chain counts only where it turns back. What it has within the tolerance is
                // the end's own neighbourhood, since the end is in no contact.
                let is_own_trail = || {
                    self.chains[leg as usize] == self.chains[own_leg as usize]
                        && (shape.leads_away(end.pick(entry, entry.other()), point)
                            || self.within.is_some_and(|(near, _)| shape.is_near(point, near)))
                };
                if (leg, part) != (own_leg, own_part) && !nearest.rules_out(shape) {
                    let distance = shape.enclose_distance(point.point());
                    if *distance.start() <= nearest.at_most.get() && !is_own_trail() {
                        nearest.add(shape, distance);
                    }
                }
            }
        };
        let is_useless =
            |bounds| nearest.least.get().is_some_and(|gap| is_no_nearer(point, bounds, gap));
        self.tree.search(&Hull::of_point(point.point()), self.reach, is_useless, |leg| {
            if !self.is_tiny(leg) && self.pieces.are_opposed(own_leg, leg) {
                self.with_parts(leg, |shapes, entry| measure(leg, shapes, entry));
            }
            nearest.at_most.get().min(self.reach)
        });
        nearest.measure_waiting();
        nearest.least.get()
    }
}

/// The least distance from a point to some shapes. A segment waits to be measured exactly, since most are
/// soon beaten by a nearer one.
struct Nearest<'a> {
    point: &'a ExactPoint,
    /// The least of the distances that were measured.
    least: Cell<Option<f64>>,
    /// A bound on the least of all distances so far.
    at_most: Cell<f64>,
    /// A segment, and a lower bound on its distance.
    waiting: Cell<Option<(FloatSegment, f64)>>,
}

impl<'a> Nearest<'a> {
    fn new(point: &'a ExactPoint) -> Self {
        Self {
            point,
            least: Cell::new(None),
            at_most: Cell::new(f64::INFINITY),
            waiting: Cell::new(None),
        }
    }

    /// Whether a curve's control triangle is far beyond the nearest shape so far. That spares finding
    /// the nearest point of most parts of an arc.
    fn rules_out(&self, shape: &PartShape) -> bool {
        let PartShape::Bezier(_) = shape else { return false };
        shape.hull().is_some_and(|hull @ [start, _, end]| {
            let reach = 2.0 * self.at_most.get() + distance_error([start, end]);
            are_far(&hull, &[self.point.point(); 3], reach)
        })
    }

    fn add(&self, shape: &PartShape, distance: RangeInclusive<f64>) {
        match *shape {
            PartShape::Float(segment) if distance.end().is_finite() => {
                self.at_most.update(|at_most| at_most.min(*distance.end()));
                self.measure_waiting();
                self.waiting.set(Some((segment, *distance.start())));
            }
            _ => self.measure(shape),
        }
    }

    fn measure_waiting(&self) {
        if let Some((segment, _)) =
            self.waiting.take().filter(|&(_, low)| low <= self.at_most.get())
        {
            self.measure(&PartShape::Float(segment));
        }
    }

    fn measure(&self, shape: &PartShape) {
        let gap = shape.distance(self.point);
        self.least.update(|least| Some(least.map_or(gap, |least| gap.min(least))));
        self.at_most.update(|at_most| at_most.min(gap));
    }
}

/// Whether every distance from `point` into a box rounds to `gap` or more.
///
/// Seen from far enough away, a whole cluster of curves is at one rounded distance. The tree's bounds
/// are rounded down and never rule out such a tie, so each curve would be measured without this test.
fn is_no_nearer(point: &ExactPoint, Aabb { min, max }: Aabb, gap: f64) -> bool {
    let at = point.point();
    let corner = Point::new(at.x.clamp(min.x, max.x), at.y.clamp(min.y, max.y));
    // Most boxes are plainly nearer than the gap, or so much further that the tree rules them out.
    let (across, up) = ((corner.x - at.x).abs(), (corner.y - at.y).abs());
    if across + up < gap / 2.0
        || across.max(up) > 2.0 * gap
        || corner == at
        || !(at.is_finite() && gap.is_finite())
    {
        return false;
    }
    let excess = sign_of!(|N| {
        let Vec3 { x, y, z } = point.homogeneous::<N>();
        let [x, y] = [(x, at.x, corner.x), (y, at.y, corner.y)].map(|(exact, rounded, side)| {
            if rounded == side { N::from_f64(0.0) } else { exact - N::from_f64(side).times(&z) }
        });
        let (away, twice_tie) = (Vec2 { x, y }, N::difference(gap, -gap.next_down()).times(&z));
        away.dot(&away).doubled().doubled() - twice_tie.times(&twice_tie)
    });
    excess == Sign::Positive
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::{Rung, power_of_two};
    use crate::planar::{Arc, Curve, Segment};
    use crate::util::threads::Threads;

    /// Segments, or else arcs, around the origin. Each is larger than those before it.
    fn all_sizes(count: i32, are_arcs: bool) -> Vec<Curve> {
        let mut rng = fastrand::Rng::with_seed(3);
        let curve = |i: i32| {
            let size = power_of_two(2000 * i / count - 1000);
            let [a, b, c] = [(); 3].map(|()| [(); 2].map(|()| (rng.f64() - 0.5) * size));
            if are_arcs {
                Arc::through(a, b, c).unwrap().into()
            } else {
                Segment::new(a, b).unwrap().into()
            }
        };
        (0..count).map(curve).collect()
    }

    /// The start of each curve, and its gap. They are measured on this thread, where work is counted.
    fn gaps(pieces: &Pieces) -> Vec<(PieceId, Option<f64>)> {
        let tree = LegTree::new(pieces, 0..pieces.len());
        let gaps = Gaps::new(pieces, &tree, None, f64::INFINITY);
        let legs = pieces.legs_among(0..pieces.len());
        legs.map(|leg| (leg, gaps.gap(ChainEnd { leg, end: End::Start }))).collect()
    }

    #[test]
    fn a_gap_is_the_least_distance_at_any_size() {
        for curves in [all_sizes(60, false), all_sizes(1500, false), all_sizes(30, true)] {
            let pieces = Pieces::within(&curves, &Threads::new(1));
            let legs = pieces.legs_among(0..pieces.len());
            let parts: Vec<_> = legs.map(|leg| (leg, shapes_along(&pieces, leg, None))).collect();
            for (leg, gap) in gaps(&pieces).into_iter().step_by(curves.len() / 30) {
                let point =
                    &pieces.exact(&ChainEnd { leg, end: End::Start }.point(&pieces).unwrap());
                let distances = parts.iter().flat_map(|(other, shapes)| {
                    shapes.iter().map(move |shape| (*other, shape.distance(point)))
                });
                // An arc of over half a turn comes back towards its own end.
                let counted =
                    distances.filter(|&(other, distance)| other != leg || Some(distance) == gap);
                assert_eq!(gap, counted.map(|(_, distance)| distance).reduce(f64::min));
            }
        }
    }

    #[test]
    fn a_crowd_at_one_rounded_distance_is_not_measured_one_by_one() {
        let pieces = Pieces::within(&all_sizes(400, false), &Threads::new(1));
        Rung::take_counts();
        let ends = gaps(&pieces).len() as u64;
        let each = Rung::take_counts().iter().sum::<u64>() / ends;
        // To measure to each curve would take more evaluations than there are curves.
        assert!((1..200).contains(&each), "{each}");
    }

    #[test]
    fn a_search_among_all_sizes_passes_over_the_larger_curves() {
        for curves in [all_sizes(2000, false), all_sizes(600, true)] {
            let (pieces, opened) = (Pieces::within(&curves, &Threads::new(1)), Cell::new(0));
            let tree = LegTree::new(&pieces, 0..pieces.len());
            let count = |_| {
                opened.update(|opened| opened + 1);
                false
            };
            for leg in tree.legs() {
                tree.search(&Hull::of_point(pieces[leg].corners.start), 0.0, count, |_| 0.0);
            }
            let each = opened.get() / curves.len();
            assert!((1..35).contains(&each), "{each}");
        }
    }
}
