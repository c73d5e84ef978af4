//! Vectors of plain floats. `libm` gives the same bits on every processor.

use crate::number::{Dyadic, Vec2};
use crate::point::Point;

/// The vector over `weight`, correctly rounded.
pub(crate) fn rounded_over(vector: &Vec2<Dyadic>, weight: &Dyadic) -> [f64; 2] {
    [vector.x.rounded_over(weight), vector.y.rounded_over(weight)]
}

/// A vector that is not zero, scaled so that its larger coordinate is 1 or -1, and rounded.
pub(crate) fn rounded_direction(vector: &Vec2<Dyadic>) -> [f64; 2] {
    rounded_over(vector, &vector.x.abs().max(vector.y.abs()))
}

pub(crate) fn between(from: Point, to: Point) -> [f64; 2] {
    [to.x - from.x, to.y - from.y]
}

pub(crate) fn dot(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

pub(crate) fn cross(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

pub(crate) fn norm([x, y]: [f64; 2]) -> f64 {
    libm::hypot(x, y)
}

/// The distance between two points.
pub(crate) fn apart(a: Point, b: Point) -> f64 {
    norm(between(a, b))
}

pub(crate) fn unit(vector: [f64; 2]) -> [f64; 2] {
    let length = norm(vector);
    vector.map(|component| component / length + 0.0)
}

/// The larger size of the two coordinates.
pub(crate) fn largest(vector: impl Into<[f64; 2]>) -> f64 {
    let [x, y] = vector.into();
    x.abs().max(y.abs())
}
