//! The classic predicates, exact for all finite coordinates.
//!
//! Like `partial_cmp`, they give `None` where there is no answer: for a NaN or an infinity.

pub mod batch;
pub(crate) mod formulas;
mod stages;
#[cfg(test)]
mod tests;

use crate::number::Sign;
use crate::point::{Point, Point3};
use stages::Predicate;

/// Whether `p` lies strictly to the left of the line from `a` to `b`.
///
/// False if `p` is on the line, if `a` equals `b`, or if a coordinate is not finite.
///
/// ```
/// assert!(toleft::to_left([0.0, 0.0], [1.0, 0.0], (0.5, 5e-324)));
/// assert!(!toleft::to_left([0.0, 0.0], [1.0, 0.0], (0.5, 0.0)));
/// ```
#[inline]
pub fn to_left(a: impl Into<Point>, b: impl Into<Point>, p: impl Into<Point>) -> bool {
    orient2d(a, b, p) == Some(Sign::Positive)
}

/// Which way the path `a` → `b` → `c` turns: left is positive, straight is zero.
///
/// `None` if a coordinate is not finite.
///
/// ```
/// use toleft::{Sign, orient2d};
/// // In plain floats the area underflows to zero.
/// assert_eq!(orient2d([0.0, 0.0], [1e-200, 0.0], [0.0, 1e-200]), Some(Sign::Positive));
/// assert_eq!(orient2d([0.0, 0.0], [1.0, 0.0], [f64::NAN, 0.0]), None);
/// ```
#[inline]
pub fn orient2d(a: impl Into<Point>, b: impl Into<Point>, c: impl Into<Point>) -> Option<Sign> {
    [a.into(), b.into(), c.into()].decide().map(|(sign, _)| sign)
}

/// [`orient2d`], for a caller whose own filter was unsure.
pub(crate) fn orient2d_close_call(points: [Point; 3]) -> Option<Sign> {
    points.decide_close_call().map(|(sign, _)| sign)
}

/// Positive if `d` lies inside the circle through `a`, `b` and `c`, zero if on it. That is for
/// three points in counter-clockwise order; clockwise, the sign is reversed.
///
/// `None` if a coordinate is not finite.
///
/// ```
/// use toleft::{Sign, incircle};
/// assert_eq!(incircle([5.0, 0.0], [0.0, 5.0], [-5.0, 0.0], [3.0, -4.0]), Some(Sign::Zero));
/// ```
#[inline]
pub fn incircle(
    a: impl Into<Point>,
    b: impl Into<Point>,
    c: impl Into<Point>,
    d: impl Into<Point>,
) -> Option<Sign> {
    [a.into(), b.into(), c.into(), d.into()].decide().map(|(sign, _)| sign)
}

/// Positive if `d` lies below the plane of `a`, `b` and `c`, zero if in it. Above is the side from
/// which those three appear counter-clockwise.
///
/// `None` if a coordinate is not finite.
///
/// ```
/// use toleft::{Sign, orient3d};
/// let (a, b, c) = ([0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]);
/// assert_eq!(orient3d(a, b, c, [0.0, 0.0, -1.0]), Some(Sign::Positive));
/// ```
#[inline]
pub fn orient3d(
    a: impl Into<Point3>,
    b: impl Into<Point3>,
    c: impl Into<Point3>,
    d: impl Into<Point3>,
) -> Option<Sign> {
    [a.into(), b.into(), c.into(), d.into()].decide().map(|(sign, _)| sign)
}

/// Positive if `e` lies inside the sphere through `a`, `b`, `c` and `d`, zero if on it. That is
/// for four points whose [`orient3d`] is positive; if it is negative, the sign is reversed.
///
/// `None` if a coordinate is not finite.
///
/// ```
/// use toleft::{Sign, insphere};
/// let (a, b, c, d) = ([1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 0.0, -1.0]);
/// assert_eq!(insphere(a, b, c, d, [0.0, 0.0, 0.0]), Some(Sign::Positive));
/// ```
#[inline]
pub fn insphere(
    a: impl Into<Point3>,
    b: impl Into<Point3>,
    c: impl Into<Point3>,
    d: impl Into<Point3>,
    e: impl Into<Point3>,
) -> Option<Sign> {
    [a.into(), b.into(), c.into(), d.into(), e.into()].decide().map(|(sign, _)| sign)
}
