//! Cancels the borders between polygons that are to be united, before any arrangement.
//!
//! A union of simple rings, all turned counter-clockwise, is where the sum of their winding numbers
//! is positive. A side that two of them run along in opposite ways adds nothing to that sum, so both
//! copies can go. Of a coverage, only the outer boundary is then left to be arranged.
//!
//! A ring is taken as simple only if it is star-shaped about its mean, which one pass can prove.

use crate::number::{Filtered, Ring, Sign};
use crate::planar::Geometry;
use crate::point::Point;
use crate::predicates::formulas;
use crate::util::hash::WordMap;
use std::collections::hash_map::Entry;

/// If the first rings, this many times the square root of their number, have no side in common, the
/// rest are not tried. In a coverage that is shuffled, a hundred sides would have cancelled by then.
const TRIAL: usize = 8;

/// The sides that cancel.
#[derive(Default)]
pub(super) struct Pool<'a> {
    /// By feature, as far as they were tried.
    members: Vec<Option<Member<'a>>>,
    is_cancelled: Vec<bool>,
}

struct Member<'a> {
    ring: &'a [Point],
    is_clockwise: bool,
    /// Where its sides start in [`Pool::is_cancelled`].
    first_side: usize,
}

impl<'a> Pool<'a> {
    /// Sides cancel only between features of one operand.
    pub fn of(features: &'a [Geometry], operand: impl Fn(usize) -> usize) -> Self {
        let mut pool = Self::default();
        // The sides that wait for a partner, by their operand and their ends from left to right.
        let mut waiting = WordMap::<(usize, [u64; 2], [u64; 2]), (usize, bool)>::default();
        let mut trials = Some(TRIAL * features.len().isqrt());
        for (index, feature) in features.iter().enumerate() {
            let member = Member::of(feature, pool.is_cancelled.len());
            if let Some(Member { ring, is_clockwise, .. }) = member {
                for side in ring.windows(2) {
                    let runs_left = side[1].precedes(side[0]);
                    let end = |end: bool| side[usize::from(end != runs_left)];
                    let key = |end: Point| Point::new(end.x + 0.0, end.y + 0.0).bits();
                    let ours = (pool.is_cancelled.len(), runs_left != is_clockwise);
                    pool.is_cancelled.push(false);
                    match waiting.entry((operand(index), key(end(false)), key(end(true)))) {
                        Entry::Occupied(theirs) if theirs.get().1 != ours.1 => {
                            pool.is_cancelled[theirs.remove().0] = true;
                            pool.is_cancelled[ours.0] = true;
                            trials = None;
                        }
                        Entry::Occupied(_) => {}
                        Entry::Vacant(slot) => _ = slot.insert(ours),
                    }
                }
                trials = trials.map(|left| left - 1);
            }
            pool.members.push(member);
            if trials == Some(0) {
                break;
            }
        }
        pool
    }

    /// What is left of a feature's ring, counter-clockwise; `None` if no side of it has cancelled.
    pub fn remains(&self, feature: usize) -> Option<impl Iterator<Item = Vec<Point>>> {
        let Member { ring, is_clockwise, first_side } = *self.members.get(feature)?.as_ref()?;
        let sides = &self.is_cancelled[first_side..][..ring.len() - 1];
        let mut start = 0;
        let runs = sides.split(|&is_cancelled| is_cancelled).filter_map(move |run| {
            let points = &ring[start..=start + run.len()];
            start += run.len() + 1;
            (!run.is_empty()).then(|| match is_clockwise {
                true => points.iter().rev().copied().collect(),
                false => points.to_vec(),
            })
        });
        sides.contains(&true).then_some(runs)
    }
}

impl<'a> Member<'a> {
    /// `None` unless the feature is one closed ring that is surely simple.
    fn of(feature: &'a Geometry, first_side: usize) -> Option<Self> {
        let Geometry::Polygons(polygons) = feature else { return None };
        let [rings] = &polygons[..] else { return None };
        let [ring] = &rings[..] else { return None };
        let ring = ring.points().filter(|ring| ring.len() > 3 && ring.first() == ring.last())?;
        Some(Self { ring, is_clockwise: turn_of_star(ring)? == Sign::Negative, first_side })
    }
}

/// The way in which a closed ring runs, if it surely goes round its mean once and never turns back.
/// No filter is sure of a point that is not finite.
fn turn_of_star(ring: &[Point]) -> Option<Sign> {
    let [x, y] = ring[1..].iter().fold([0.0; 2], |[x, y], point| [x + point.x, y + point.y]);
    let centre = Point::from([x, y].map(|sum| sum / (ring.len() - 1) as f64));
    let turn =
        |side: &[Point]| formulas::orient2d::<Filtered>([side[0], side[1], centre]).certain_sign();
    let way = turn(ring)?;
    let rises = ring.windows(2).filter(|side| (side[0].y <= centre.y) & (centre.y < side[1].y));
    (ring[1..].windows(2).all(|side| turn(side) == Some(way)) && rises.count() == 1).then_some(way)
}
