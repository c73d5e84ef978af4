//! Whether two figures meet, with shortcuts for the commonest pairs.

use super::Figure;
use super::gjk::Gap;
use super::triangle::{pierces, triangles_meet};
use crate::number::{ROUNDOFF, TINY, climb, power_of_two};
use crate::solid::{Aabb3, Extent, Linear};

#[inline(always)]
pub(crate) fn intersects(a: &Figure<'_>, b: &Figure<'_>, dimensions: usize) -> bool {
    let shortcut = match (a, b) {
        (Figure::Empty, _) | (_, Figure::Empty) => Some(false),
        (Figure::Aabb(a), Figure::Aabb(b)) => Some(a.meets(b)),
        (Figure::Aabb(bounds), Figure::Point(point))
        | (Figure::Point(point), Figure::Aabb(bounds)) => {
            Some(bounds.meets(&Aabb3::around([*point])))
        }
        (Figure::Linear(linear), Figure::Aabb(bounds))
        | (Figure::Aabb(bounds), Figure::Linear(linear)) => Probe::new(linear).meets(bounds),
        (Figure::Linear(linear), Figure::Triangle(corners))
        | (Figure::Triangle(corners), Figure::Linear(linear))
            if dimensions == 3 =>
        {
            pierces(linear, corners)
        }
        (Figure::Triangle(a), Figure::Triangle(b)) if dimensions == 3 => triangles_meet(a, b),
        _ => None,
    };
    shortcut.unwrap_or_else(|| intersects_in_general([*a, *b], dimensions))
}

#[inline(never)]
fn intersects_in_general([a, b]: [Figure<'_>; 2], dimensions: usize) -> bool {
    a.bounds().zip(b.bounds()).is_none_or(|(a, b)| a.meets(&b))
        && !climb!(from Enclosure, |N| Gap::<N>::between([&a, &b], dimensions)?.is_clear())
}

/// A linear figure, ready to be tested against boxes by the t at which it passes their sides.
///
/// Such a t is (side - origin) / direction, through four roundings, so it is within 5u of the true
/// one, or [`TINY`] if it underflows. An overflow of the product keeps the order. The other steps
/// cannot overflow for an origin and a direction of ordinary size; an axis where they are not is NaN,
/// which no comparison heeds. So is a side that the figure runs exactly along.
#[derive(Clone, Copy)]
pub(crate) struct Probe {
    pub origin: [f64; 3],
    pub reciprocal: [f64; 3],
    extent: Extent,
    is_complete: bool,
}

impl Probe {
    const MARGIN: f64 = 16.0 * ROUNDOFF;

    #[inline(always)]
    pub fn new(linear: &Linear) -> Self {
        let (origin, direction): ([f64; 3], _) = (linear.origin.into(), linear.rounded_direction());
        let is_ordinary = |axis: usize| {
            let size = direction[axis].abs();
            (origin[axis].abs() + size < power_of_two(960)) & ((size > TINY) | (size == 0.0))
        };
        let reciprocal = [0, 1, 2]
            .map(|axis| if is_ordinary(axis) { (direction[axis] + 0.0).recip() } else { f64::NAN });
        Self {
            origin,
            reciprocal,
            extent: linear.extent,
            is_complete: is_ordinary(0) & is_ordinary(1) & is_ordinary(2),
        }
    }

    /// At least any true t that came out as `t` or less. It is NaN for -∞, which is below all.
    #[inline(always)]
    pub fn padded(t: f64) -> f64 {
        t + (t.abs() * Self::MARGIN + TINY)
    }

    /// Narrows the range of t to that between two sides across `axis`, the nearer first.
    #[inline(always)]
    pub fn narrow(&self, [entry, exit]: [f64; 2], axis: usize, sides: [f64; 2]) -> [f64; 2] {
        let near = (sides[0] - self.origin[axis]) * self.reciprocal[axis];
        let far = (sides[1] - self.origin[axis]) * self.reciprocal[axis];
        [if near > entry { near } else { entry }, if far < exit { far } else { exit }]
    }

    #[inline(always)]
    fn meets(&self, bounds: &Aabb3) -> Option<bool> {
        let start = if self.extent == Extent::Line { f64::NEG_INFINITY } else { 0.0 };
        let mut range = [start, if self.extent == Extent::Segment { 1.0 } else { f64::INFINITY }];
        for axis in 0..3 {
            let (sides, backwards) =
                ([bounds.min[axis], bounds.max[axis]], usize::from(self.reciprocal[axis] < 0.0));
            range = self.narrow(range, axis, [sides[backwards], sides[1 - backwards]]);
        }
        let [entry, exit] = range;
        let (hits, misses) =
            (self.is_complete & (Self::padded(entry) < exit), entry > Self::padded(exit));
        (hits | misses).then_some(hits)
    }
}
