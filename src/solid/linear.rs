//! Segments, rays and lines in space.

use crate::error::{Error, require};
use crate::number::{Filtered, Ring, Vec3};
use crate::point::Point3;

/// Which t give points of `origin + t·direction`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    /// From 0 to 1.
    Segment,
    /// From 0 up.
    Ray,
    Line,
}

/// A segment, ray or line, of the plane or of space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Linear {
    pub(crate) origin: Point3,
    /// A second point, or a direction.
    pub(crate) heading: Point3,
    pub(crate) heading_is_point: bool,
    pub(crate) extent: Extent,
}

impl Linear {
    #[inline]
    pub(crate) fn segment(origin: Point3, heading: Point3) -> Self {
        Self { origin, heading, heading_is_point: true, extent: Extent::Segment }
    }

    fn unbounded(
        origin: Point3,
        heading: Point3,
        heading_is_point: bool,
        extent: Extent,
    ) -> Result<Self, Error> {
        let linear = Self {
            origin: origin.checked()?,
            heading: heading.checked()?,
            heading_is_point,
            extent,
        };
        require(linear.rounded_direction() != [0.0; 3], Error::NoDirection)?;
        Ok(linear)
    }

    #[inline(always)]
    pub(crate) fn direction<N: Ring>(&self) -> Vec3<N> {
        Vec3::between(
            if self.heading_is_point { self.origin } else { Point3::ORIGIN },
            self.heading,
        )
    }

    #[inline(always)]
    pub(crate) fn rounded_direction(&self) -> [f64; 3] {
        let Vec3 { x, y, z } = self.direction::<Filtered>();
        [x.value(), y.value(), z.value()]
    }
}

/// The points between two ends, both included. If the ends are equal, it is a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment3([Point3; 2]);

impl Segment3 {
    /// The segment from `start` to `end`.
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    pub fn new(start: impl Into<Point3>, end: impl Into<Point3>) -> Result<Self, Error> {
        Ok(Self([start.into().checked()?, end.into().checked()?]))
    }

    /// The first end, as given.
    pub fn start(&self) -> Point3 {
        self.0[0]
    }

    /// The second end, as given.
    pub fn end(&self) -> Point3 {
        self.0[1]
    }
}

macro_rules! unbounded {
    ($(#[$doc:meta])* $name:ident, $extent:expr) => {
        $(#[$doc])*
        ///
        /// `==` compares the numbers that two were given, not their sets of points.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name(pub(crate) Linear);

        impl $name {
            /// From `origin`, where t is 0, through `point`, where t is 1.
            ///
            /// # Errors
            /// [`Error::NotFinite`], or [`Error::NoDirection`] if the two are equal.
            pub fn through(origin: impl Into<Point3>, point: impl Into<Point3>) -> Result<Self, Error> {
                Linear::unbounded(origin.into(), point.into(), true, $extent).map(Self)
            }

            /// From `origin` along `direction`, which may have any length.
            ///
            /// # Errors
            /// [`Error::NotFinite`], or [`Error::NoDirection`] if the direction is zero.
            pub fn along(origin: impl Into<Point3>, direction: impl Into<[f64; 3]>) -> Result<Self, Error> {
                Linear::unbounded(origin.into(), direction.into().into(), false, $extent).map(Self)
            }

            /// The point where t is 0.
            pub fn origin(&self) -> Point3 {
                self.0.origin
            }

            /// The direction as given, or the rounded difference of the two points.
            pub fn direction(&self) -> [f64; 3] {
                self.0.rounded_direction()
            }
        }
    };
}

unbounded!(
    /// The points `origin + t·direction` for t from 0 up.
    Ray3,
    Extent::Ray
);
unbounded!(
    /// The points `origin + t·direction` for every t.
    Line3,
    Extent::Line
);
