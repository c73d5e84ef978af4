//! Drops the legs that are there twice, and joins the rest into paths.

use super::leg::{self, MovableLeg};
use super::result::{Change, HealedCurve, ascending};
use crate::planar::conic::ConicDef;
use crate::planar::{Circle, Curve, End, ExactPoint, Polyline, Segment, Tolerance};
use crate::point::Point;
use crate::search::UnionFind;
use crate::topology::proximity::are_near;
use crate::util::hash::WordMap;

/// Up to this many legs with the same ends wait for the first round. More are removed before it.
const FEW_COPIES: usize = 16;

/// One end of a leg, which is given by its index.
type LegEnd = (usize, End);

fn point(legs: &[MovableLeg], (leg, end): LegEnd) -> Point {
    end.pick(legs[leg].ends[0], legs[leg].ends[1])
}

/// Consecutive legs, each with the end at which the path enters it.
pub(super) struct LegPath(Vec<LegEnd>);

impl LegPath {
    pub fn legs(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&(leg, _)| leg)
    }

    pub fn start(&self, legs: &[MovableLeg]) -> Point {
        point(legs, self.0[0])
    }

    fn vertices(&self, legs: &[MovableLeg]) -> Vec<Point> {
        let exits = self.0.iter().map(|&(leg, entry)| point(legs, (leg, entry.other())));
        [self.start(legs)].into_iter().chain(exits).collect()
    }

    /// The simplest kind of curve that can hold the path.
    pub fn curve(&self, legs: &[MovableLeg]) -> Curve {
        if !self.legs().any(|leg| legs[leg].is_curved()) {
            let curve = match self.vertices(legs)[..] {
                [start, end] => Segment::new(start, end).map(Curve::from),
                ref points => Polyline::new(points.iter().copied()).map(Curve::from),
            };
            return curve.expect("the vertices are finite");
        }
        let first = legs[self.0[0].0].subcurve();
        if let Some(&ConicDef::Circle { centre, radius }) = first.conic().map(|conic| &conic.form)
            && first.is_full_turn()
        {
            return Circle::new(centre, radius).expect("it was a circle before").into();
        }
        Curve::of_legs(self.0.iter().map(|&(leg, entry)| match entry {
            End::Start => legs[leg].subcurve(),
            End::End => legs[leg].subcurve().reversed(),
        }))
    }

    pub fn healed(&self, curve: Curve, legs: &[MovableLeg]) -> HealedCurve {
        let own = || self.legs().map(|leg| &legs[leg]);
        HealedCurve {
            curve,
            main_source: own().map(|leg| leg.origin.curve).min().expect("a path has a leg"),
            sources: ascending(own().flat_map(MovableLeg::sources)),
            is_closed: self.vertices(legs).last() == Some(&self.start(legs)),
        }
    }
}

/// Whether the second leg carries on the chain of the first.
fn continues(a: &MovableLeg, b: &MovableLeg) -> bool {
    a.origin.chain == b.origin.chain && a.ends[1] == b.ends[0]
}

/// A path for each chain of the input.
pub(super) fn as_drawn(legs: &[MovableLeg]) -> Vec<LegPath> {
    let entries: Vec<_> = (0..legs.len()).map(|leg| (leg, End::Start)).collect();
    let chains = entries.chunk_by(|a, b| continues(&legs[a.0], &legs[b.0]));
    chains.map(|chain| LegPath(chain.to_vec())).collect()
}

/// The longest paths. Legs that were drawn in one stroke stay together. Otherwise two ends of one
/// group are joined where no third is. A path runs as its first leg does, and a cycle starts there.
pub(super) fn longest(legs: &[MovableLeg]) -> Vec<LegPath> {
    let mut partners: Vec<[Option<LegEnd>; 2]> = vec![[None; 2]; legs.len()];
    let mut pair = |a: LegEnd, b: LegEnd| {
        partners[a.0][a.1 as usize] = Some(b);
        partners[b.0][b.1 as usize] = Some(a);
    };
    let mut free_ends = Vec::new();
    for LegPath(chain) in as_drawn(legs) {
        chain.windows(2).for_each(|legs| pair((legs[0].0, End::End), legs[1]));
        if !legs[chain[0].0].is_whole() {
            free_ends.extend([chain[0], (chain[chain.len() - 1].0, End::End)]);
        }
    }
    let place = |&end: &LegEnd| (legs[end.0].origin.group, point(legs, end).bits());
    free_ends.sort_by_key(place);
    for ends in free_ends.chunk_by(|a, b| place(a) == place(b)) {
        if let &[a, b] = ends {
            pair(a, b);
        }
    }

    let (mut paths, mut is_taken) = (Vec::new(), vec![false; legs.len()]);
    for first in 0..legs.len() {
        if std::mem::replace(&mut is_taken[first], true) {
            continue;
        }
        // The legs that follow beyond this end of the first, each with the end that is reached first.
        let mut beyond = |end: End| {
            let across = |&(leg, entry): &LegEnd| partners[leg][entry.other() as usize];
            let legs = std::iter::successors(partners[first][end as usize], across);
            legs.take_while(|&(leg, _)| !std::mem::replace(&mut is_taken[leg], true))
                .collect::<Vec<_>>()
        };
        let (after, before) = (beyond(End::End), beyond(End::Start));
        let before = before.into_iter().rev().map(|(leg, end)| (leg, end.other()));
        paths.push(LegPath(before.chain([(first, End::Start)]).chain(after).collect()));
    }
    paths
}

fn unordered_ends(leg: &MovableLeg) -> [[u64; 2]; 2] {
    let [a, b] = leg.ends.map(Point::bits);
    [a.min(b), a.max(b)]
}

pub(super) fn has_many_copies(legs: &[MovableLeg]) -> bool {
    let mut counts = WordMap::<_, usize>::default();
    legs.iter().any(|leg| {
        *counts.entry(unordered_ends(leg)).and_modify(|n| *n += 1).or_insert(1) > FEW_COPIES
    })
}

/// Keeps one of the legs that have the same ends and run together. It is the first, except that a
/// contour does not lose a leg to open lines of another group.
pub(super) fn remove_duplicates(
    legs: &mut Vec<MovableLeg>,
    tolerance: Tolerance,
    changes: &mut Vec<Change>,
) {
    let order = (0..legs.len()).collect();
    keep_first(legs, order, |leg| leg.origin.group, tolerance, changes);
    let (mut order, is_in_contour): (Vec<_>, _) = ((0..legs.len()).collect(), in_contours(legs));
    order.sort_by_key(|&leg| !is_in_contour[leg]);
    keep_first(legs, order, |_| 0, tolerance, changes);
}

/// Of the legs that have one `scope` and run together, keeps the first in `order`.
fn keep_first(
    legs: &mut Vec<MovableLeg>,
    mut order: Vec<usize>,
    scope: impl Fn(&MovableLeg) -> usize,
    tolerance: Tolerance,
    changes: &mut Vec<Change>,
) {
    let keys: Vec<_> = legs.iter().map(|leg| (scope(leg), unordered_ends(leg))).collect();
    order.sort_by_key(|&leg| keys[leg]);
    let mut is_kept = vec![true; legs.len()];
    for alike in order.chunk_by(|&a, &b| keys[a] == keys[b]) {
        for (position, &twin) in alike.iter().enumerate() {
            let is_original =
                |&&leg: &&usize| is_kept[leg] && run_together(&legs[leg], &legs[twin], tolerance);
            if let Some(&kept) = alike[..position].iter().find(is_original) {
                is_kept[twin] = false;
                let [kept, twin] = legs.get_disjoint_mut([kept, twin]).expect("twins differ");
                changes.push(kept.absorb(twin));
            }
        }
    }
    leg::retain(legs, &is_kept);
}

/// Whether two legs with the same ends stay near each other. Circular arcs are farthest apart at
/// their middles, and for elliptical ones more samples stand in for the rest.
fn run_together(a: &MovableLeg, b: &MovableLeg, tolerance: Tolerance) -> bool {
    if !a.is_curved() && !b.is_curved() {
        return true;
    }
    let (ours, mut theirs) = (a.samples::<9>(), b.samples::<9>());
    if a.ends != b.ends {
        theirs.reverse();
    }
    let is_near = |(a, b)| are_near(&ExactPoint::float(a), &ExactPoint::float(b), tolerance);
    ours.into_iter().zip(theirs).all(is_near)
}

/// Whether each leg is connected, within its group, to a cycle.
fn in_contours(legs: &[MovableLeg]) -> Vec<bool> {
    let (mut nodes, mut sets) = (WordMap::default(), UnionFind::new(2 * legs.len()));
    let (mut starts, mut on_cycles) = (Vec::new(), Vec::new());
    for leg in legs {
        let [start, end] = leg.ends.map(|end| {
            let next = nodes.len() as u32;
            *nodes.entry((leg.origin.group, end.bits())).or_insert(next)
        });
        starts.push(start);
        on_cycles.extend((!sets.unite(start, end)).then_some(start));
    }
    let mut has_cycle = vec![false; nodes.len()];
    on_cycles.into_iter().for_each(|node| has_cycle[sets.root(node) as usize] = true);
    starts.into_iter().map(|node| has_cycle[sets.root(node) as usize]).collect()
}
