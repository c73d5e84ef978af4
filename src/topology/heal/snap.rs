//! Closes misses, by moving vertices and cutting legs.
//!
//! A vertex is its point, so everything that meets there moves together and no joint is torn open.
//! Each vertex remembers the drawn points that it stands for, and stays within the tolerance of all.

use super::leg::{MovableLeg, Stop};
use super::misses::{LegMiss, Misses, VertexMiss};
use super::result::{Change, ChangeKind};
use crate::planar::{ExactPoint, Tolerance, apart};
use crate::point::Point;
use crate::topology::proximity::are_near;
use crate::util::hash::{WordMap, WordSet};
use std::cmp::Reverse;

/// The bits of a vertex's point.
type Key = [u64; 2];

pub(super) struct Snapper {
    tolerance: Tolerance,
    /// The drawn points of each vertex that does not just stand for itself.
    drawn: WordMap<Key, Vec<Point>>,
    /// Ends that were near each other but went to different vertices, at their present points.
    parted: Vec<VertexMiss>,
}

/// What one round does to the legs.
#[derive(Default)]
struct Edits {
    /// The new point of each vertex that is spoken for. One that must stay has its own.
    targets: WordMap<Key, Point>,
    cuts: WordMap<usize, Vec<Stop>>,
    dropped: WordSet<usize>,
    changes: Vec<Change>,
}

impl Edits {
    fn target(&self, vertex: Point) -> Option<Point> {
        self.targets.get(&vertex.bits()).copied()
    }

    fn moved(&self, vertex: Point) -> Point {
        self.target(vertex).unwrap_or(vertex)
    }
}

/// What meets at a vertex. Of two vertices, the greater stays and the other moves to it.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Weight {
    legs: usize,
    near_vertices: usize,
    has_arc: bool,
    first_leg: Reverse<usize>,
}

fn weights(legs: &[MovableLeg]) -> WordMap<Key, Weight> {
    let mut weights = WordMap::default();
    for (index, leg) in legs.iter().enumerate() {
        for vertex in leg.vertices() {
            let first = Weight { first_leg: Reverse(index), ..Weight::default() };
            let weight = weights.entry(vertex.bits()).or_insert(first);
            weight.legs += 1;
            weight.has_arc |= leg.is_curved();
        }
    }
    weights
}

impl Snapper {
    pub fn new(tolerance: Tolerance) -> Self {
        Self { tolerance, drawn: WordMap::default(), parted: Vec::new() }
    }

    /// Closes what can be closed in one round, and says whether there was any.
    pub fn close(
        &mut self,
        misses: &Misses,
        legs: &mut Vec<MovableLeg>,
        changes: &mut Vec<Change>,
    ) -> bool {
        let mut edits = Edits::default();
        drop_twins(&misses.twin_conics, legs, &mut edits);
        self.join_vertices(&misses.of_vertices, legs, &mut edits);
        // A miss whose vertex or leg has just changed is looked at afresh in the next round.
        let is_stale = |miss: &LegMiss| {
            let has_moved = |&vertex: &Point| edits.moved(vertex) != vertex;
            edits.target(miss.point).is_some()
                || edits.dropped.contains(&miss.leg)
                || legs[miss.leg].vertices().iter().any(has_moved)
        };
        let fresh: Vec<_> = misses.of_legs.iter().filter(|miss| !is_stale(miss)).collect();
        fresh.into_iter().for_each(|miss| self.attach(miss, &legs[miss.leg], &mut edits));
        if edits.changes.is_empty() {
            return false;
        }
        self.parted.extend(misses.of_vertices.iter().filter(|miss| miss.are_ends));
        self.parted.retain_mut(|miss| {
            miss.points = miss.points.map(|point| edits.moved(point));
            miss.points[0] != miss.points[1]
        });
        *legs = self.apply(std::mem::take(legs), &mut edits);
        changes.append(&mut edits.changes);
        true
    }

    /// The `misses` of the last round, and the ends that were left loose when a near one moved away.
    pub fn unjoined(&self, misses: &Misses, legs: &[MovableLeg]) -> Vec<Change> {
        let weights = if self.parted.is_empty() { WordMap::default() } else { weights(legs) };
        let is_loose = |point: &Point| weights.get(&point.bits()).is_some_and(|at| at.legs == 1);
        let parted = self.parted.iter().filter(|miss| miss.points.iter().any(is_loose));
        let of_vertices = parted.chain(&misses.of_vertices).map(|miss| {
            let [a, b] = miss.points;
            Change::new(
                ChangeKind::Unjoined,
                if a.precedes(b) { a } else { b },
                apart(a, b),
                miss.curves,
            )
        });
        let of_legs = misses.of_legs.iter().map(|miss| {
            let curves = [miss.curve, legs[miss.leg].origin.curve];
            Change::new(ChangeKind::Unjoined, miss.point, miss.distance, curves)
        });
        of_vertices.chain(of_legs).collect()
    }

    /// Gathers vertices at some of their number, the *hubs*, narrowest miss first. A vertex that is
    /// near a hub does not become one, so the hubs leave no misses among themselves.
    fn join_vertices(&mut self, misses: &[VertexMiss], legs: &[MovableLeg], edits: &mut Edits) {
        if misses.is_empty() {
            return;
        }
        let mut near: WordMap<Key, WordSet<Key>> = WordMap::default();
        for [a, b] in misses.iter().map(|miss| miss.points.map(Point::bits)) {
            near.entry(a).or_default().insert(b);
            near.entry(b).or_default().insert(a);
        }
        let weights = weights(legs);
        let weight = |key: Key| Weight { near_vertices: near[&key].len(), ..weights[&key].clone() };
        let mut is_near_hub = WordSet::default();
        for miss in misses {
            let [a, b] = miss.points;
            let is_a_heavier = weight(a.bits()) >= weight(b.bits());
            for [staying, moving] in if is_a_heavier { [[a, b], [b, a]] } else { [[b, a], [a, b]] }
            {
                let known_hub = edits.target(staying);
                let hub = known_hub.unwrap_or(staying);
                if edits.target(moving).is_none()
                    && (known_hub.is_some() || !is_near_hub.contains(&hub.bits()))
                    && self.may_move(moving, hub)
                {
                    if edits.targets.insert(hub.bits(), hub).is_none() {
                        is_near_hub.extend(near[&hub.bits()].iter().copied());
                    }
                    self.shift(moving, hub, edits);
                    edits.changes.push(Change::new(
                        ChangeKind::Joined,
                        hub,
                        apart(moving, hub),
                        miss.curves,
                    ));
                    break;
                }
            }
        }
    }

    /// Moves the vertex onto the leg, or else bends the leg to the vertex.
    fn attach(&mut self, miss: &LegMiss, leg: &MovableLeg, edits: &mut Edits) {
        let fraction = leg.fraction_at(miss.foot);
        if !(0.0..=1.0).contains(&fraction) {
            return;
        }
        let drawn = leg.drawn_at(fraction);
        let choices = match edits.target(miss.point) {
            Some(fixed) => [fixed; 2],
            None if miss.should_move => [miss.foot, miss.point],
            None => [miss.point, miss.foot],
        };
        let is_allowed = |&point: &Point| {
            self.is_near(drawn, point) && self.may_move(edits.moved(miss.point), point)
        };
        let Some(point) = choices.into_iter().find(is_allowed) else { return };
        if edits.target(miss.point).is_none() {
            self.shift(miss.point, point, edits);
            edits.targets.insert(point.bits(), point);
        }
        self.drawn.entry(point.bits()).or_insert_with(|| vec![point]).push(drawn);
        edits.cuts.entry(miss.leg).or_default().push(Stop { fraction, point });
        let curves = [miss.curve, leg.origin.curve];
        edits.changes.push(Change::new(ChangeKind::Attached, point, miss.distance, curves));
    }

    fn is_near(&self, a: Point, b: Point) -> bool {
        are_near(&ExactPoint::float(a), &ExactPoint::float(b), self.tolerance)
    }

    fn may_move(&self, vertex: Point, to: Point) -> bool {
        let drawn =
            self.drawn.get(&vertex.bits()).map_or(std::slice::from_ref(&vertex), Vec::as_slice);
        vertex == to || drawn.iter().all(|&point| self.is_near(point, to))
    }

    fn shift(&mut self, vertex: Point, to: Point, edits: &mut Edits) {
        let drawn = self.drawn.remove(&vertex.bits()).unwrap_or_else(|| vec![vertex]);
        self.drawn.entry(to.bits()).or_insert_with(|| vec![to]).extend(drawn);
        edits.targets.insert(vertex.bits(), to);
    }

    fn apply(&self, old: Vec<MovableLeg>, edits: &mut Edits) -> Vec<MovableLeg> {
        let mut legs = Vec::with_capacity(old.len());
        for (index, leg) in old.into_iter().enumerate() {
            let mut cuts = edits.cuts.remove(&index).unwrap_or_default();
            let ends = leg.ends.map(|end| edits.moved(end));
            if edits.dropped.contains(&index) {
                continue;
            } else if cuts.is_empty() && (ends == leg.ends || leg.is_whole()) {
                legs.push(leg);
                continue;
            }
            cuts.sort_by(|a, b| a.fraction.total_cmp(&b.fraction));
            let before = legs.len();
            leg.reshape(ends, &cuts, self.tolerance, &mut legs);
            if legs.len() == before {
                edits.changes.push(Change::new(
                    ChangeKind::Removed,
                    ends[0],
                    leg.length(),
                    leg.sources(),
                ));
            }
        }
        legs
    }
}

fn drop_twins(twins: &[[usize; 2]], legs: &mut [MovableLeg], edits: &mut Edits) {
    for &[kept, twin] in twins {
        if !edits.dropped.contains(&kept) && edits.dropped.insert(twin) {
            let [kept, twin] = legs.get_disjoint_mut([kept, twin]).expect("twins differ");
            edits.changes.push(kept.absorb(twin));
        }
    }
}
