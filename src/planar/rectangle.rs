//! Rectangles at any angle.

use super::{Aabb, Angle, Map};
use crate::error::{Error, require, require_finite};
use crate::number::{Ring, Vec2};
use crate::point::Point;

/// A filled rectangle, which may be turned, and may have no width or no height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rectangle(Form);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Upright(Aabb),
    Turned { centre: Point, half_sizes: [f64; 2], angle: Angle },
}

impl Rectangle {
    /// The rectangle that reaches `half_sizes` each way from `centre`, turned about it by `angle`.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::InvertedBox`] if a size is negative.
    pub fn new(
        centre: impl Into<Point>,
        half_sizes: [f64; 2],
        angle: Angle,
    ) -> Result<Self, Error> {
        require_finite(&half_sizes)?;
        require(half_sizes.iter().all(|&size| size >= 0.0), Error::InvertedBox)?;
        Ok(Self(Form::Turned { centre: centre.into().checked()?, half_sizes, angle }))
    }

    /// Takes the square from (-1, -1) to (1, 1) onto the rectangle.
    #[inline(always)]
    pub(crate) fn frame<N: Ring>(&self) -> Map<N> {
        match self.0 {
            Form::Turned { centre, half_sizes, angle } => Map::placing(centre, half_sizes, angle),
            Form::Upright(Aabb { min, max }) => Map {
                x: Vec2::between(min, Point::new(max.x, min.y)),
                y: Vec2::between(min, Point::new(min.x, max.y)),
                offset: Vec2::of(min).plus(&Vec2::of(max)),
                weight: N::from_f64(2.0),
            },
        }
    }
}

impl From<Aabb> for Rectangle {
    fn from(bounds: Aabb) -> Self {
        Self(Form::Upright(bounds))
    }
}
