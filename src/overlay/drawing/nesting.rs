//! Which contours are shells, and which are their holes.
//!
//! Contours are ranked by area. One *holds* another if it covers every face that the other covers,
//! slivers apart. Each contour has a *candidate*: the lowest rank above its own that is not yet
//! known to fail. A tour of the arrangement keeps the ranks that cover the present face in an
//! ordered set, and moves each candidate that it meets up to the next rank in that set. Contours
//! that do not cross are settled by one tour, however deeply they are nested. The tour is repeated
//! only for those whose candidate moved after it had passed a face.

use crate::arrangement::{Arrangement, Direction, HalfEdge, Move, NONE};
use crate::number::power_of_two;
use crate::pieces::Pieces;
use crate::planar::{
    Aabb, Affine, Chain, ContourKind, Curve, Outline, Shape, Subcurve, Tolerance, largest,
};
use crate::region::{Fill, Region, length, signed_area};
use crate::search::{Cancelled, Controls};
use crate::util::threads::Threads;
use std::collections::BTreeSet;

/// Each of two rounded arcs may be off by 2^-40 times its largest coordinate.
const ROUNDING: f64 = power_of_two(-39);

/// What a contour is. The number is that of a contour which is a shell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Shell,
    HoleOf(usize),
    /// It equals that shell, or one of its holes.
    RepeatIn(usize),
}

/// The place of each contour. They must be closed and bounded.
pub(super) fn nest(
    contours: &[Curve],
    tolerance: Option<Tolerance>,
    controls: &mut Controls<'_>,
) -> Result<Vec<Place>, Cancelled> {
    let (tolerance, boxes) = (tolerance.map_or(0.0, Tolerance::distance), boxes(contours));
    // The areas of a very large or very small drawing are no floats, so a scaled copy is nested.
    let scale = match boxes.iter().map(largest_coordinate).reduce(f64::max) {
        None => return Ok(Vec::new()),
        Some(size) if size > power_of_two(300) => power_of_two(-600),
        Some(size) if size < power_of_two(-300) => power_of_two(600),
        Some(_) => return Nesting::of(contours, boxes, tolerance, controls)?.places(controls),
    };
    let map = Affine::scaling(scale, scale).expect("the scale is finite, and not zero");
    let scaled: Vec<_> = contours.iter().map(|contour| contour.transformed(&map)).collect();
    Nesting::of(&scaled, self::boxes(&scaled), tolerance * scale, controls)?.places(controls)
}

fn boxes(contours: &[Curve]) -> Vec<Aabb> {
    contours.iter().map(|contour| contour.bounding_box().expect("it is bounded")).collect()
}

fn largest_coordinate(&Aabb { min, max }: &Aabb) -> f64 {
    largest(min).max(largest(max))
}

fn ring_of(legs: impl Iterator<Item = Subcurve>) -> Outline {
    let mut ring = Outline::default();
    ring.add_legs(ContourKind::Shell, legs);
    ring
}

struct Nesting<'a> {
    contours: &'a [Curve],
    arrangement: Arrangement,
    tolerance: f64,
    boxes: Vec<Aabb>,
    areas: Vec<f64>,
    /// The contours, from the smallest. Of equal ones the first drawn is the last here.
    by_rank: Vec<u32>,
    ranks: Vec<u32>,
}

/// How far the search for a contour's holder has come in the present tour.
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Unseen,
    /// Its candidate covers each of its faces so far.
    Holding,
    /// Its candidate has moved, and may not cover the faces that were passed before.
    Moved,
    Settled,
}

impl<'a> Nesting<'a> {
    fn of(
        contours: &'a [Curve],
        boxes: Vec<Aabb>,
        tolerance: f64,
        controls: &mut Controls<'_>,
    ) -> Result<Self, Cancelled> {
        let threads = Threads::new(controls.runner.threads);
        let arrangement = Arrangement::of_pieces(Pieces::within(contours, &threads), controls)?;
        let graph = &arrangement.graph;
        let areas = threads.map(contours.len(), |index| {
            let (contour, traversals) = (&contours[index], graph.traversals(index));
            // A contour that is one edge meets nothing, not even itself.
            if traversals.iter().flat_map(|each| graph.half_edges(each)).nth(1).is_none() {
                signed_area(&ring_of(contour.view().chains().flat_map(Chain::legs))).abs()
            } else {
                Region::new(contour, Fill::NonZero).expect("it is bounded").area()
            }
        });
        let mut by_rank: Vec<_> = (0..contours.len() as u32).rev().collect();
        by_rank.sort_by(|&a, &b| areas[a as usize].total_cmp(&areas[b as usize]));
        let mut ranks = vec![0; contours.len()];
        (0..).zip(&by_rank).for_each(|(rank, &contour)| ranks[contour as usize] = rank);
        Ok(Self { contours, arrangement, tolerance, boxes, areas, by_rank, ranks })
    }

    fn places(&self, controls: &Controls<'_>) -> Result<Vec<Place>, Cancelled> {
        let holders = self.holders(controls)?;
        let mut places = vec![Place::Shell; self.contours.len()];
        // By contour, the one that stands for it: itself, unless it is a repeat.
        let mut originals: Vec<_> = (0..places.len()).collect();
        for contour in self.by_rank.iter().rev().map(|&contour| contour as usize) {
            let Some(&holder) = self.by_rank.get(holders[contour] as usize) else { continue };
            let holder = originals[holder as usize];
            let shell = if let Place::HoleOf(shell) = places[holder] { shell } else { holder };
            if self.fills(contour, holder) {
                (places[contour], originals[contour]) = (Place::RepeatIn(shell), holder);
            } else if shell == holder {
                places[contour] = Place::HoleOf(shell);
            }
        }
        Ok(places)
    }

    /// By contour, the rank of the smallest one that holds it, or [`NONE`].
    fn holders(&self, controls: &Controls<'_>) -> Result<Vec<u32>, Cancelled> {
        let outsides = self.arrangement.faces().map(|face| face.outer_boundary());
        let counts: Vec<_> =
            outsides.map(|outside| outside.is_some_and(|half| !self.is_sliver(half))).collect();
        let mut candidates: Vec<_> = self.ranks.iter().map(|rank| rank + 1).collect();
        let mut progress = vec![Progress::Unseen; candidates.len()];
        while progress.contains(&Progress::Unseen) {
            controls.runner.check()?;
            self.tour(&counts, |contour, covering| {
                if progress[contour] == Progress::Settled {
                    return;
                }
                let mut higher = covering.range(candidates[contour]..).copied();
                let fits = |&rank: &u32| self.fits(contour, self.by_rank[rank as usize] as usize);
                let next = higher.find(fits).unwrap_or(NONE);
                progress[contour] = match progress[contour] {
                    _ if next == NONE => Progress::Settled,
                    Progress::Unseen => Progress::Holding,
                    _ if next != candidates[contour] => Progress::Moved,
                    same => same,
                };
                candidates[contour] = next;
            });
            for (progress, candidate) in progress.iter_mut().zip(&mut candidates) {
                *progress = match *progress {
                    // It covers nothing but slivers.
                    Progress::Unseen => {
                        *candidate = NONE;
                        Progress::Settled
                    }
                    Progress::Moved => Progress::Unseen,
                    Progress::Holding | Progress::Settled => Progress::Settled,
                };
            }
        }
        Ok(candidates)
    }

    /// Visits each contour with the ranks that cover a face of it, for each face that `counts` and
    /// lies along the contour, or is reached from the contour through slivers.
    fn tour(&self, counts: &[bool], mut visit: impl FnMut(usize, &BTreeSet<u32>)) {
        let (arrangement, graph) = (&self.arrangement, &self.arrangement.graph);
        let (mut windings, mut covering) = (vec![0_i32; self.contours.len()], BTreeSet::new());
        let mut due = Vec::new();
        for step in arrangement.tour() {
            let (Move::Enter(half) | Move::Return(half)) = step;
            for (contour, direction) in graph.sources(half) {
                let (winding, rank) =
                    (&mut windings[contour as usize], self.ranks[contour as usize]);
                *winding += if direction == Direction::Forward { 1 } else { -1 };
                if *winding == 0 {
                    covering.remove(&rank);
                } else if covering.insert(rank) {
                    due.push(contour);
                }
            }
            let face = arrangement.left_of(half);
            if counts[face as usize] {
                if let Move::Enter(_) = step {
                    let sources = arrangement.boundary(face).flat_map(|half| graph.sources(half));
                    due.extend(sources.map(|(contour, _)| contour));
                }
                let inside = due.drain(..).filter(|&contour| windings[contour as usize] != 0);
                inside.for_each(|contour| visit(contour as usize, &covering));
            }
        }
    }

    /// The width that is overlooked beside a contour.
    fn slack(&self, contour: usize) -> f64 {
        self.tolerance.max(ROUNDING * largest_coordinate(&self.boxes[contour]))
    }

    /// Whether the face within a cycle lies between contours, and is on average no wider than their slack.
    fn is_sliver(&self, first: HalfEdge<'_>) -> bool {
        let (graph, cycle) = (&self.arrangement.graph, first.cycle());
        let contours = || cycle.clone().flat_map(|half| graph.sources(half.id).map(|(c, _)| c));
        // The inside of a small contour is no sliver, however often that contour was drawn.
        let along_first = first.sources();
        if cycle.clone().all(|half| half.sources() == along_first) {
            return false;
        }
        let slack = contours().map(|contour| self.slack(contour as usize)).fold(0.0, f64::max);
        let ring = ring_of(cycle.clone().flat_map(|half| half.legs()).map(|leg| leg.0));
        2.0 * signed_area(&ring) < slack * length(ring.contours())
    }

    /// Whether the box of a contour is in that of another, but for their slack.
    fn fits(&self, contour: usize, other: usize) -> bool {
        let (inner, outer) = (self.boxes[contour], self.boxes[other]);
        let slack = self.slack(contour).max(self.slack(other));
        let (low, high) = ([outer.min, inner.min], [inner.max, outer.max]);
        [low, high].iter().all(|[a, b]| a.x - b.x <= slack && a.y - b.y <= slack)
    }

    /// Whether a contour leaves only a sliver of one that holds it.
    fn fills(&self, contour: usize, holder: usize) -> bool {
        let between = self.areas[holder] - self.areas[contour];
        self.fits(holder, contour)
            && between <= self.slack(holder) * self.contours[contour].length()
    }
}
