//! Which way a ring runs, which tells a Shapefile's shells from its holes, and a face's front.

use toleft::{Point, Sign, orient2d};

/// Positive if a simple ring runs counter-clockwise. It need not repeat its first point.
///
/// That is the turn at its lowest vertex, or at the rightmost of several. `None` if
/// there are too few distinct points to turn, or one of those is not finite.
pub fn orientation(ring: &[Point]) -> Option<Sign> {
    let is_lower = |a: Point, b: Point| (a.y, -a.x) < (b.y, -b.x);
    let lowest = (0..ring.len()).reduce(|a, b| if is_lower(ring[b], ring[a]) { b } else { a })?;
    let others = ring[lowest..].iter().chain(&ring[..lowest]);
    let mut others = others.filter(|&&point| point != ring[lowest]);
    let after = *others.next()?;
    orient2d(*others.next_back()?, ring[lowest], after)
}
