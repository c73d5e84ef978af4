//! Rectangles at any angle.

use crate::error::{Error, require, require_finite};
use crate::number::{Ring, Vec2, Vec3};
use crate::planar::{Aabb, Angle, Map};
use crate::point::Point;

/// A filled rectangle, which may be turned, and may have no width or no height.
///
/// ```
/// use toleft::{Angle, Convex, Rectangle};
/// assert!(Rectangle::new([0.0, 0.0], [2.0, 1.0], Angle::degrees(90.0)?)?.contains([1.0, 2.0]));
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rectangle(pub(crate) RectangleKind);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RectangleKind {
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
        Ok(Self(RectangleKind::Turned { centre: centre.into().checked()?, half_sizes, angle }))
    }

    /// Along the sides that the first size measures. It is not zero, even if that is.
    pub(crate) fn first_axis<N: Ring>(&self) -> Vec2<N> {
        let Vec3 { x, y, .. } =
            if let RectangleKind::Turned { angle, .. } = self.0 { angle } else { Angle::ZERO }
                .on_circle();
        Vec2 { x, y }
    }

    /// Takes the square from (-1, -1) to (1, 1) onto the rectangle.
    #[inline(always)]
    pub(crate) fn frame<N: Ring>(&self) -> Map<N> {
        match self.0 {
            RectangleKind::Turned { centre, half_sizes, angle } => {
                Map::placing(centre, half_sizes, angle)
            }
            RectangleKind::Upright(Aabb { min, max }) => Map {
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
        Self(RectangleKind::Upright(bounds))
    }
}
