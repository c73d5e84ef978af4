//! Spheres, as surfaces and as solids.

use crate::error::{Error, require, require_finite};
use crate::planar::round_shape;
use crate::point::Point3;

round_shape!(
    /// The points within a distance of a centre. With a radius of zero, it is a point.
    Ball,
    Point3
);

/// The surface of a [`Ball`].
///
/// ```
/// assert_eq!(toleft::Sphere::new([0.0; 3], 5.0)?.signed_distance([0.0, 3.0, 0.0]), -2.0);
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sphere(Ball);

impl Sphere {
    /// The sphere about `centre`.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::NotPositive`] for the radius.
    pub fn new(centre: impl Into<Point3>, radius: f64) -> Result<Self, Error> {
        let ball = Ball::new(centre, radius)?;
        require(radius > 0.0, Error::NotPositive)?;
        Ok(Self(ball))
    }

    /// The centre.
    pub fn centre(&self) -> Point3 {
        self.0.centre
    }

    /// The radius.
    pub fn radius(&self) -> f64 {
        self.0.radius
    }

    /// The sphere and all that it encloses.
    pub fn ball(&self) -> Ball {
        self.0
    }
}
