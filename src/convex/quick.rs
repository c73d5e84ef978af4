//! Whether two figures meet, with shortcuts for the commonest pairs.

use super::Figure;
use super::gjk::Gap;
use super::triangle::pierces;
use super::triangle_pair::Facet;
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
        | (Figure::Aabb(bounds), Figure::Linear(linear)) => passes_through(linear, bounds),
        (Figure::Linear(linear), Figure::Triangle(corners))
        | (Figure::Triangle(corners), Figure::Linear(linear))
            if dimensions == 3 =>
        {
            pierces(linear, corners)
        }
        (Figure::Triangle(a), Figure::Triangle(b)) if dimensions == 3 => {
            let share_a_corner = a.iter().any(|corner| b.contains(corner));
            Facet::new(*a)
                .zip(Facet::new(*b))
                .map(|(a, b)| share_a_corner || a.meeting_edge(&b).is_some())
        }
        _ => None,
    };
    shortcut.unwrap_or_else(|| intersects_in_general([*a, *b], dimensions))
}

#[inline(never)]
fn intersects_in_general([a, b]: [Figure<'_>; 2], dimensions: usize) -> bool {
    a.bounds().zip(b.bounds()).is_none_or(|(a, b)| a.meets(&b))
        && !climb!(from Interval, |N| Gap::<N>::between([&a, &b], dimensions)?.is_clear())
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
}

impl Probe {
    /// Two values of t are compared, and the padding rounds once more, so a little over 9u would do.
    /// The excess only sends a few more near ties to the exact test.
    const MARGIN: f64 = 16.0 * ROUNDOFF;
    /// Taking a number below this from any float does not overflow.
    const LARGEST: f64 = power_of_two(960);

    #[inline(always)]
    pub fn new(linear: &Linear) -> Self {
        let (origin, direction): ([f64; 3], _) = (linear.origin.into(), linear.rounded_direction());
        let is_ordinary = |axis: usize| {
            let size = direction[axis].abs();
            (origin[axis].abs() + size < Self::LARGEST) & ((size > TINY) | (size == 0.0))
        };
        let reciprocal = [0, 1, 2]
            .map(|axis| if is_ordinary(axis) { (direction[axis] + 0.0).recip() } else { f64::NAN });
        Self { origin, reciprocal }
    }

    /// At least any true t that came out as `t` or less. It is NaN for -∞, which is below all.
    #[inline(always)]
    pub fn padded(t: f64) -> f64 {
        t + (t.abs() * Self::MARGIN + TINY)
    }

    /// The t at which the figure passes two sides across `axis`.
    #[inline(always)]
    pub fn passes(&self, axis: usize, [near, far]: [f64; 2]) -> [f64; 2] {
        let (origin, reciprocal) = (self.origin[axis], self.reciprocal[axis]);
        [(near - origin) * reciprocal, (far - origin) * reciprocal]
    }

    /// What two ranges of t have in common. A NaN in the second is not heeded.
    #[inline(always)]
    pub fn narrow([entry, exit]: [f64; 2], [near, far]: [f64; 2]) -> [f64; 2] {
        [if near > entry { near } else { entry }, if far < exit { far } else { exit }]
    }

    /// Whether the figure meets a box, if that is certain, from the t at which it passes each pair
    /// of sides, the nearer first.
    #[inline(always)]
    fn judge(extent: Extent, is_complete: bool, passes: [[f64; 2]; 3]) -> Option<bool> {
        let start = if extent == Extent::Line { f64::NEG_INFINITY } else { 0.0 };
        let whole = [start, if extent == Extent::Segment { 1.0 } else { f64::INFINITY }];
        let [entry, exit] = passes.into_iter().fold(whole, Self::narrow);
        let (hits, misses) =
            (is_complete & (Self::padded(entry) < exit), entry > Self::padded(exit));
        (hits | misses).then_some(hits)
    }
}

#[inline(always)]
fn passes_through(linear: &Linear, bounds: &Aabb3) -> Option<bool> {
    let (origin, direction): ([f64; 3], _) = (linear.origin.into(), linear.rounded_direction());
    let ([x, y, z], [dx, dy, dz]) = (origin.map(f64::abs), direction.map(f64::abs));
    if (x + y + z + dx + dy + dz < Probe::LARGEST) & (dx > TINY) & (dy > TINY) & (dz > TINY) {
        // Here no t is NaN, so the nearer side is the lesser.
        let pass = |axis: usize| {
            let reciprocal = direction[axis].recip();
            let (a, b) = (
                (bounds.min[axis] - origin[axis]) * reciprocal,
                (bounds.max[axis] - origin[axis]) * reciprocal,
            );
            [if a < b { a } else { b }, if a > b { a } else { b }]
        };
        Probe::judge(linear.extent, true, [pass(0), pass(1), pass(2)])
    } else {
        passes_along_an_axis(*linear, *bounds)
    }
}

#[inline(never)]
fn passes_along_an_axis(linear: Linear, bounds: Aabb3) -> Option<bool> {
    let probe = Probe::new(&linear);
    let pass = |axis: usize| {
        let (sides, backwards) =
            ([bounds.min[axis], bounds.max[axis]], usize::from(probe.reciprocal[axis] < 0.0));
        probe.passes(axis, [sides[backwards], sides[1 - backwards]])
    };
    Probe::judge(
        linear.extent,
        !probe.reciprocal.iter().any(|part| part.is_nan()),
        [0, 1, 2].map(pass),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::shares::{exact, hard_float, share, worst_share};
    use crate::number::{Dyadic, Ring};

    #[test]
    fn the_error_of_a_t_takes_under_a_quarter_of_the_margin() {
        let worst = worst_share("ray and box", 6000, |rng| {
            let [far, step] =
                [[0, 0], [0, 0], [900, -100], [-200, 850], [-1060, -900]][rng.usize(..5)];
            let [origin, heading, side] =
                [far.min(step) - 9, step, far].map(|exponent| hard_float(rng, exponent));
            let probe = Probe::new(&Linear::segment([origin; 3].into(), [heading; 3].into()));
            let [t, _] = probe.passes(0, [side; 2]);
            let direction = Dyadic::difference(heading, origin);
            let error = Dyadic::difference(side, origin) - exact(t).times(&direction);
            share(&error, &(Dyadic::halfway(Probe::padded(t), -t) * direction.abs()))
        });
        assert!((0.3..0.5).contains(&worst));
    }
}
