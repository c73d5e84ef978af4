//! Triangles in space.

use crate::algebra::{Surd, construct};
use crate::error::Error;
use crate::number::{Ring, Vec3, climb};
use crate::point::Point3;

/// A filled triangle. Its corners may be on one line, or equal. Its *front* is the side from which
/// they appear counter-clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle3(pub(crate) [Point3; 3]);

/// Out of the front, and twice as long as the area.
#[inline(always)]
pub(crate) fn normal<N: Ring>([a, b, c]: [Point3; 3]) -> Vec3<N> {
    Vec3::between(a, b).cross(&Vec3::between(a, c))
}

pub(crate) fn are_collinear(points: [Point3; 3]) -> bool {
    climb!(|N| normal::<N>(points).is_zero())
}

impl Triangle3 {
    /// The triangle with these corners.
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    pub fn new(
        a: impl Into<Point3>,
        b: impl Into<Point3>,
        c: impl Into<Point3>,
    ) -> Result<Self, Error> {
        Ok(Self([a.into().checked()?, b.into().checked()?, c.into().checked()?]))
    }

    /// The corners, as given.
    pub fn corners(&self) -> [Point3; 3] {
        self.0
    }

    /// Whether the corners are exactly on one line.
    pub fn is_degenerate(&self) -> bool {
        are_collinear(self.0)
    }

    /// The area, correctly rounded.
    pub fn area(&self) -> f64 {
        construct!(|N| {
            let ([zero, one, two], normal) =
                ([0.0, 1.0, 2.0].map(N::from_f64), normal::<N>(self.0));
            Surd::new(zero, one, normal.dot(&normal), two).round()
        })
    }

    /// The unit normal out of the front, correctly rounded. `None` if the triangle is degenerate.
    pub fn normal(&self) -> Option<[f64; 3]> {
        (!self.is_degenerate()).then(|| construct!(|N| normal::<N>(self.0).round_unit()).into())
    }
}
