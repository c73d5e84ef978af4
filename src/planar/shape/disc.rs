//! Filled circles.

use crate::error::{Error, require, require_finite};
use crate::planar::Circle;
use crate::point::Point;

/// Defines the shape of all points within a radius of a centre.
macro_rules! round_shape {
    ($(#[$doc:meta])* $name:ident, $point:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name {
            centre: $point,
            radius: f64,
        }

        impl $name {
            /// The points within `radius` of `centre`.
            ///
            /// # Errors
            /// [`Error::NotFinite`], or [`Error::NotPositive`] if the radius is negative.
            pub fn new(centre: impl Into<$point>, radius: f64) -> Result<Self, Error> {
                require_finite(&[radius]).and(require(radius >= 0.0, Error::NotPositive))?;
                Ok(Self { centre: centre.into().checked()?, radius: radius + 0.0 })
            }

            /// The centre.
            pub fn centre(&self) -> $point {
                self.centre
            }

            /// The radius.
            pub fn radius(&self) -> f64 {
                self.radius
            }
        }
    };
}
pub(crate) use round_shape;

round_shape!(
    /// A filled [`Circle`]. With a radius of zero, it is a point.
    Disc,
    Point
);

impl Circle {
    /// The circle and all that it encloses.
    pub fn disc(&self) -> Disc {
        Disc { centre: self.centre(), radius: self.radius() }
    }
}
