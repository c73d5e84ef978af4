//! The two predicates of a triangulation, for finite points, with shortcuts for grids.

use crate::number::{Filtered, ROUNDOFF, Ring, Rung, Sign, TINY, Vec2};
use crate::point::Point;
use crate::predicates::{formulas, incircle, orient2d_close_call};

/// Which way the path `a` → `b` → `c` turns: left is positive.
#[inline(always)]
pub(super) fn turn(a: Point, b: Point, c: Point) -> Sign {
    let filtered = formulas::orient2d::<Filtered>([a, b, c]).certain_sign();
    Rung::Float.tried(filtered).unwrap_or_else(|| turn_close_call(a, b, c))
}

#[inline(never)]
fn turn_close_call(a: Point, b: Point, c: Point) -> Sign {
    if (a.x == b.x) & (b.x == c.x) | (a.y == b.y) & (b.y == c.y) {
        Rung::Float.settles(1);
        return Sign::Zero;
    }
    orient2d_close_call([a, b, c]).expect("the points are finite")
}

/// Whether `d` lies inside the circle through `a`, `b` and `c`, which turn left. All four differ.
///
/// There are no ties. Each point is taken as lifted a little above the paraboloid, and infinitely
/// more so than any point that precedes it by x and then y.
#[inline(always)]
pub(super) fn is_in_circle(a: Point, b: Point, c: Point, d: Point) -> bool {
    let (value, error) = estimate_incircle([a, b, c, d]);
    if value.abs() > error {
        Rung::Float.settles(1);
        return value > 0.0;
    }
    is_in_circle_close_call(a, b, c, d)
}

/// The determinant in floats, and a bound on its error that takes five more operations.
///
/// Let A, B and C be the squared distances from the last point, and S their sum. No term passes
/// through more than 11 roundings. Since |bx·cy| + |by·cx| ≤ (B + C)/2, the sizes of the terms add up
/// to AB + BC + CA ≤ S²/3 at most. So the error is below 4u·S², and [`TINY`] covers underflow. If
/// anything overflows then so does S², and no value passes the bound.
#[inline(always)]
pub(super) fn estimate_incircle(points @ [a, b, c, d]: [Point; 4]) -> (f64, f64) {
    let square = |point: Point| {
        let offset = Vec2::<Filtered>::between(d, point);
        offset.dot(&offset).value()
    };
    let spread = square(a) + square(b) + square(c);
    (formulas::incircle::<Filtered>(points).value(), spread * spread * (4.0 * ROUNDOFF) + TINY)
}

#[inline(never)]
fn is_in_circle_close_call(a: Point, b: Point, c: Point, d: Point) -> bool {
    // Four different points with only two values on each axis are the corners of a rectangle.
    let are_two_pairs = |p: f64, q: f64, r: f64, s: f64| {
        (p == q) & (r == s) | (p == r) & (q == s) | (p == s) & (q == r)
    };
    if !(are_two_pairs(a.x, b.x, c.x, d.x) && are_two_pairs(a.y, b.y, c.y, d.y)) {
        match incircle(a, b, c, d).expect("the points are finite") {
            Sign::Zero => {}
            sign => return sign == Sign::Positive,
        }
    }
    // The point that is lifted most decides. If it is a corner of the triangle, it tilts the
    // triangle's plane up on its own side of the opposite edge. No three are on a line.
    let later = |ours: [Point; 3], theirs: [Point; 3]| {
        if ours[0].precedes(theirs[0]) { theirs } else { ours }
    };
    let [last, from, to] = later(later([a, b, c], [b, c, a]), [c, a, b]);
    d.precedes(last) && turn(from, to, d) == Sign::Positive
}
