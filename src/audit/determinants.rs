//! The exact values whose signs the four predicates give.

use crate::number::{Dyadic, Rational, Ring};
use crate::point::{Point, Point3};

/// The determinant whose sign [`orient2d`](crate::orient2d) gives: twice the triangle's signed
/// area. `None` if a coordinate is not finite.
///
/// ```
/// let value = toleft::audit::orient2d_value([0.0, 0.0], [0.5, 0.0], [7.0, 0.75]).unwrap();
/// assert_eq!(value.to_string(), "3/8");
/// ```
pub fn orient2d_value(
    a: impl Into<Point>,
    b: impl Into<Point>,
    c: impl Into<Point>,
) -> Option<Rational> {
    value(&[a.into(), b.into(), c.into()].map(<[f64; 2]>::from))
}

/// The determinant whose sign [`incircle`](crate::incircle) gives. `None` if a coordinate is not
/// finite.
///
/// ```
/// let value = toleft::audit::incircle_value([1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.5, 0.0]);
/// assert_eq!(value.unwrap().to_string(), "3/2");
/// ```
pub fn incircle_value(
    a: impl Into<Point>,
    b: impl Into<Point>,
    c: impl Into<Point>,
    d: impl Into<Point>,
) -> Option<Rational> {
    value(&[a.into(), b.into(), c.into(), d.into()].map(<[f64; 2]>::from))
}

/// The determinant whose sign [`orient3d`](crate::orient3d) gives: six times the tetrahedron's
/// signed volume. `None` if a coordinate is not finite.
///
/// ```
/// let (a, b, c) = ([0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]);
/// assert_eq!(toleft::audit::orient3d_value(a, b, c, [0.0, 0.0, 3.0]).unwrap().to_f64(), -3.0);
/// ```
pub fn orient3d_value(
    a: impl Into<Point3>,
    b: impl Into<Point3>,
    c: impl Into<Point3>,
    d: impl Into<Point3>,
) -> Option<Rational> {
    value(&[a.into(), b.into(), c.into(), d.into()].map(<[f64; 3]>::from))
}

/// The determinant whose sign [`insphere`](crate::insphere) gives. `None` if a coordinate is not
/// finite.
///
/// ```
/// let (a, b, c, d) = ([1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 0.0, -1.0]);
/// assert_eq!(toleft::audit::insphere_value(a, b, c, d, [0.0; 3]).unwrap().to_f64(), 2.0);
/// ```
pub fn insphere_value(
    a: impl Into<Point3>,
    b: impl Into<Point3>,
    c: impl Into<Point3>,
    d: impl Into<Point3>,
    e: impl Into<Point3>,
) -> Option<Rational> {
    value(&[a.into(), b.into(), c.into(), d.into(), e.into()].map(<[f64; 3]>::from))
}

/// The determinant whose rows are the vectors from the last point to each other one. With one more
/// point than an orientation needs, each row ends with its squared length.
fn value<const DIMENSIONS: usize>(points: &[[f64; DIMENSIONS]]) -> Option<Rational> {
    let is_finite = points.as_flattened().iter().all(|number| number.is_finite());
    let (last, others) = points.split_last().filter(|_| is_finite)?;
    let row = |point: &[f64; DIMENSIONS]| {
        let mut row: Vec<_> =
            point.iter().zip(last).map(|(&a, &b)| Dyadic::difference(a, b)).collect();
        row.push(row.iter().fold(Dyadic::default(), |sum, part| sum + part.times(part)));
        row
    };
    let rows: Vec<_> = others.iter().map(row).collect();
    let rows: Vec<_> = rows.iter().map(Vec::as_slice).collect();
    Some(Rational::quotient(&determinant(&rows), &1.into()))
}

/// The determinant of the leading square of `rows`, by expansion along the first column.
fn determinant(rows: &[&[Dyadic]]) -> Dyadic {
    let term = |chosen: usize| {
        let others = (0..rows.len()).filter(|&row| row != chosen);
        let minor: Vec<_> = others.map(|row| &rows[row][1..]).collect();
        rows[chosen][0].times(&determinant(&minor))
    };
    (0..rows.len()).rev().map(term).reduce(|later, term| term - later).unwrap_or_else(|| 1.into())
}
