//! Circles and ellipses.

use crate::error::{Error, require, require_finite};
use crate::number::{Ring, Sign, sign_of};
use crate::planar::conic::{Conic, ConicDef};
use crate::planar::measure::PrincipalAxes;
use crate::planar::{Affine, Angle, Arc, ExactPoint};
use crate::point::Point;
use std::sync::Arc as Shared;

fn require_positive(sizes: &[f64]) -> Result<(), Error> {
    require_finite(sizes)?;
    require(sizes.iter().all(|&size| size > 0.0), Error::NotPositive)
}

/// A circle. To [`Intersect`](crate::Intersect) and to a search it is a curve; to
/// [`contains`](Self::contains), [`Relate`](crate::Relate) and [`Collide`](crate::Collide) it is a disc.
///
/// ```
/// let circle = toleft::Circle::new([0.0, 0.0], 5.0)?;
/// assert!(circle.contains([3.0, 4.0]) && !circle.contains([5.0, 5e-324]));
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    centre: Point,
    radius: f64,
}

impl Circle {
    /// The circle about `centre`.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::NotPositive`] for the radius.
    pub fn new(centre: impl Into<Point>, radius: f64) -> Result<Self, Error> {
        require_positive(&[radius])?;
        Ok(Self { centre: centre.into().checked()?, radius })
    }

    /// The centre.
    pub fn centre(&self) -> Point {
        self.centre
    }

    /// The radius.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// Whether `point` is inside the circle or on it. One that is not finite is neither.
    pub fn contains(&self, point: impl Into<Point>) -> bool {
        let point = point.into();
        point.is_finite() && self.clearance(point, 0.0) != Sign::Positive
    }

    /// The arc from the angle `start` counter-clockwise to `end`.
    ///
    /// # Errors
    /// As [`Ellipse::arc`].
    pub fn arc(&self, start: Angle, end: Angle) -> Result<Arc, Error> {
        Ellipse::from(*self).arc(start, end)
    }

    /// The sign of the distance from the centre to `point`, less |radius + `more`|.
    pub(crate) fn clearance(&self, point: Point, more: f64) -> Sign {
        sign_of!(|N| {
            let offset = crate::number::Vec2::<N>::between(self.centre, point);
            let reach = N::difference(self.radius, -more);
            offset.dot(&offset) - reach.times(&reach)
        })
    }
}

/// An ellipse: the points `centre + a·cos t + b·sin t`. Like a [`Circle`], it is a curve or a
/// filled shape according to the query. Clones are cheap, and share what has been computed.
///
/// ```
/// use toleft::{Angle, Ellipse, Point};
/// let upright = Ellipse::from_radii([0.0, 0.0], [4.0, 1.0], Angle::degrees(90.0)?)?;
/// assert_eq!(upright.point_at(Angle::ZERO).point(), Point::new(0.0, 4.0));
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ellipse(pub(crate) Shared<Conic>);

impl Ellipse {
    /// The ellipse whose semi-axis `a` is `axis`, and whose `b` is `ratio` times that, turned a
    /// quarter counter-clockwise. This is DXF's form, but the ratio may exceed 1.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::NotPositive`] for the ratio or the axis's length.
    pub fn from_axis(
        centre: impl Into<Point>,
        axis: impl Into<[f64; 2]>,
        ratio: f64,
    ) -> Result<Self, Error> {
        let (centre, axis) = (centre.into().checked()?, Point::from(axis.into()).checked()?);
        require_positive(&[ratio, axis.x.abs().max(axis.y.abs())])?;
        Ok(Self(Conic::new(ConicDef::Axis { centre, axis, ratio })))
    }

    /// The ellipse whose semi-axes `a` and `b` have these lengths, with `a` at `angle` from the x axis.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::NotPositive`] for a radius.
    pub fn from_radii(
        centre: impl Into<Point>,
        radii: [f64; 2],
        angle: Angle,
    ) -> Result<Self, Error> {
        require_positive(&radii)?;
        Ok(Self(Conic::new(ConicDef::Radii { centre: centre.into().checked()?, radii, angle })))
    }

    /// The centre, which for an image under a map need not be a float.
    pub fn centre(&self) -> ExactPoint {
        self.0.centre()
    }

    /// Whether the ellipse is exactly a circle.
    pub fn is_circle(&self) -> bool {
        self.0.form.is_circle()
    }

    /// The major and the minor radius. Those of a circle are correctly rounded, and others are within
    /// an ulp, and exact if they are floats.
    pub fn radii(&self) -> [f64; 2] {
        self.0.radius().map_or_else(|| PrincipalAxes::of(&self.0).radii(), |radius| [radius; 2])
    }

    /// The principal semi-axes, each coordinate within an ulp.
    ///
    /// The major one points to the right, or upwards if it is vertical, and for a circle along x. The
    /// minor one is a quarter turn counter-clockwise from it.
    ///
    /// ```
    /// let ellipse = toleft::Ellipse::from_axis([0.0, 0.0], [3.0, 4.0], 2.0)?;
    /// assert_eq!((ellipse.radii(), ellipse.axes()), ([10.0, 5.0], [[8.0, -6.0], [3.0, 4.0]]));
    /// # Ok::<(), toleft::Error>(())
    /// ```
    pub fn axes(&self) -> [[f64; 2]; 2] {
        PrincipalAxes::of(&self.0).semi_axes()
    }

    /// The point whose parameter t is `angle`. It is exactly on the ellipse.
    pub fn point_at(&self, angle: Angle) -> ExactPoint {
        ExactPoint::rational(self.0.frame().apply(&angle.on_circle()))
    }

    /// Whether `point` is inside the ellipse or on it. One that is not finite is neither.
    pub fn contains(&self, point: impl Into<Point>) -> bool {
        let point = point.into();
        point.is_finite() && self.0.side(&ExactPoint::float(point)) != Sign::Positive
    }

    /// The nearest point of the curve, correctly rounded. Where several are as near, it is always
    /// the same one. `None` if `point` is not finite.
    pub fn closest_point(&self, point: impl Into<Point>) -> Option<Point> {
        Some(self.0.nearest(point.into().checked().ok()?).0)
    }

    /// The distance from `point` to the curve, within an ulp, and negative inside. It is infinite if
    /// the point is not finite.
    pub fn signed_distance(&self, point: impl Into<Point>) -> f64 {
        let Ok(point) = point.into().checked() else { return f64::INFINITY };
        let distance = self.0.nearest(point).1;
        if self.contains(point) { 0.0 - distance } else { distance }
    }

    /// The arc on which the parameter t rises from `start` to `end`, by less than a full turn.
    ///
    /// # Errors
    /// [`Error::DegenerateArc`] if the two are one rotation, as angles that differ by whole turns are.
    pub fn arc(&self, start: Angle, end: Angle) -> Result<Arc, Error> {
        let ends = [self.point_at(start), self.point_at(end)];
        require(ends[0] != ends[1], Error::DegenerateArc)?;
        Ok(Arc::new(Shared::clone(&self.0), ends, !self.0.frame().mirrors()))
    }

    /// The exact image under `map`. The point with a parameter goes to the point with the same.
    pub fn transformed(&self, map: &Affine) -> Self {
        Self(self.0.transformed(&map.0))
    }
}

impl From<Circle> for Ellipse {
    fn from(Circle { centre, radius }: Circle) -> Self {
        Self(Conic::new(ConicDef::Circle { centre, radius }))
    }
}
