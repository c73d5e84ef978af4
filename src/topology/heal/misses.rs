//! Reads from the contacts of the paths what has yet to be closed.

use super::leg::MovableLeg;
use super::paths::LegPath;
use crate::planar::{End, Tolerance, apart};
use crate::point::Point;
use crate::topology::proximity::{Component, HeldTip, Role, Side, Subdivision, are_near};

/// A vertex that should be one with a vertex near it.
#[derive(Clone, Copy)]
pub(super) struct VertexMiss {
    pub points: [Point; 2],
    /// An input curve at each.
    pub curves: [usize; 2],
    pub distance: f64,
    pub are_ends: bool,
}

/// A vertex that should be on a leg, and is near neither end of that leg.
pub(super) struct LegMiss {
    pub point: Point,
    pub curve: usize,
    pub leg: usize,
    /// The nearest point of the leg.
    pub foot: Point,
    pub distance: f64,
    /// Where curves run together, the earlier one keeps its shape. Otherwise the end moves.
    pub should_move: bool,
}

/// Each list is sorted with the narrowest miss first.
#[derive(Default)]
pub(super) struct Misses {
    pub of_vertices: Vec<VertexMiss>,
    pub of_legs: Vec<LegMiss>,
    /// Whole conics that run together all round: the earlier leg, then the later.
    pub twin_conics: Vec<[usize; 2]>,
}

impl Misses {
    /// `subdivision` is of the curves of `paths`, in their order.
    pub fn find(
        components: &[Component<'_>],
        subdivision: &Subdivision,
        paths: &[LegPath],
        legs: &[MovableLeg],
        tolerance: Tolerance,
    ) -> Self {
        let parts_by_leg = subdivision.parts.chunk_by(|a, b| a.leg == b.leg);
        let in_order = parts_by_leg.zip(paths.iter().flat_map(LegPath::legs));
        let leg_of_part =
            in_order.flat_map(|(parts, leg)| parts.iter().map(move |_| leg)).collect();
        let mut finder =
            Finder { subdivision, legs, leg_of_part, tolerance, misses: Self::default() };
        components.iter().for_each(|component| finder.add(component));
        let mut misses = finder.misses;
        misses.of_vertices.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        misses.of_legs.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        misses.twin_conics.sort_unstable();
        misses
    }
}

struct Finder<'a> {
    subdivision: &'a Subdivision,
    legs: &'a [MovableLeg],
    leg_of_part: Vec<usize>,
    tolerance: Tolerance,
    misses: Misses,
}

impl Finder<'_> {
    fn leg(&self, part: usize) -> &MovableLeg {
        &self.legs[self.leg_of_part[part]]
    }

    /// An end must lie on the other chain of its contact. In an overlap, so must every vertex.
    fn add(&mut self, component: &Component<'_>) {
        let chains = component.chains().map(|chain| &self.subdivision.chains[chain]);
        if chains.iter().any(|chain| chain.is_tiny && chain.is_closed) {
            return;
        }
        let [a, b] = chains.map(|chain| self.leg_of_part[chain.parts.start]);
        let is_covered_conic = |side: Side| {
            self.legs[side.of([a, b])].is_whole() && component.holds_closed_chain(side)
        };
        if a != b && Side::BOTH.into_iter().all(is_covered_conic) {
            self.misses.twin_conics.push([a.min(b), a.max(b)]);
        }
        for same in component.vertices.chunk_by(|a, b| a.vertex == b.vertex) {
            let point = same[0].point.point();
            let misses = |held: &&HeldTip| !self.leg(held.other_part).vertices().contains(&point);
            let missed: Vec<_> = same.iter().filter(misses).collect();
            // In a fold, the legs that have the vertex are its own, and not those of the other pass.
            let is_open =
                if component.is_fold { !missed.is_empty() } else { missed.len() == same.len() };
            if !is_open || same[0].role != Role::End && !component.is_overlap {
                continue;
            }
            if let Some(miss) = self.vertex_miss(&missed) {
                self.misses.of_vertices.push(miss);
            } else if !component.has_tiny_chain() {
                self.misses.of_legs.extend(self.leg_miss(&missed, component));
            }
        }
    }

    /// The nearest vertex of the parts that one vertex is near. An end prefers another end.
    fn vertex_miss(&self, missed: &[&HeldTip]) -> Option<VertexMiss> {
        let candidate = |held: &HeldTip, tip: End| {
            let other = &self.subdivision.parts[held.other_part];
            let (role, target) = (self.subdivision.role(other.vertex(tip)), other.tip(tip)?);
            let points = [held.point.point(), target.point()];
            let is_candidate =
                role != Role::Auxiliary && are_near(&held.point, &target, self.tolerance);
            is_candidate.then(|| VertexMiss {
                points,
                curves: [held.part, held.other_part].map(|part| self.leg(part).origin.curve),
                distance: apart(points[0], points[1]),
                are_ends: role == Role::End && held.role == Role::End,
            })
        };
        let candidates = missed.iter().flat_map(|held| End::BOTH.map(|tip| candidate(held, tip)));
        candidates
            .flatten()
            .min_by(|a, b| b.are_ends.cmp(&a.are_ends).then(a.distance.total_cmp(&b.distance)))
    }

    fn leg_miss(&self, missed: &[&HeldTip], component: &Component<'_>) -> Option<LegMiss> {
        let miss = |held: &&HeldTip| {
            let foot = self.subdivision.parts[held.other_part].shape.foot(&held.point);
            let (point, leg) = (held.point.point(), self.leg_of_part[held.other_part]);
            let should_move = !component.is_overlap || leg < self.leg_of_part[held.part];
            let curve = self.leg(held.part).origin.curve;
            LegMiss { point, curve, leg, foot, distance: apart(point, foot), should_move }
        };
        missed.iter().map(miss).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}
