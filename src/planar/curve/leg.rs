//! The public form of a subcurve.

use crate::error::Error;
use crate::planar::{
    Aabb, Affine, Arc, Circle, Curve, Ellipse, ExactPoint, Line, Ray, Segment, Subcurve, Turn,
};
use crate::point::Point;
use std::sync::Arc as Shared;

/// A directed segment or arc of a curve; or a whole ray, line, circle or ellipse.
///
/// A leg is exact. Its ends may be irrational, as where a line cuts a circle, and
/// [`rounded`](Self::rounded) then gives the nearest thing that floats can say.
///
/// The parameter `t` runs from 0 at the start to 1 at the end, in proportion to length on a segment
/// and to the swept angle on an arc. On a ray it is the distance from the origin, and on a line the
/// signed distance from the point nearest to (0, 0).
///
/// A value that is said to be *within rounding* is within 2^-44 times the leg's largest coordinate.
/// Every value has the same bits on every processor.
///
/// ```
/// use toleft::{Path, Point};
/// let path = Path::new([0.0, 0.0])?.line_to([4.0, 0.0])?.bulge_to([4.0, 2.0], 1.0)?;
/// let [side, bend] = &path.legs().collect::<Vec<_>>()[..] else { panic!("there are two") };
/// assert_eq!((side.length(), side.bulge()), (4.0, Some(0.0)));
/// assert_eq!((bend.radius(), bend.sweep()), (Some(1.0), Some(std::f64::consts::PI)));
/// assert_eq!(bend.point_at(0.5).unwrap().point(), Point::new(5.0, 1.0));
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Leg(pub(crate) Subcurve);

impl Leg {
    /// `None` if the leg comes from infinity, or is a whole conic.
    pub fn start(&self) -> Option<&ExactPoint> {
        self.0.start.as_ref()
    }

    /// `None` if the leg goes on for ever, or is a whole conic. A curved leg that ends where it
    /// starts is a full turn.
    pub fn end(&self) -> Option<&ExactPoint> {
        self.0.end.as_ref()
    }

    /// Whether the leg is on a circle or an ellipse.
    pub fn is_curved(&self) -> bool {
        self.0.conic().is_some()
    }

    /// Whether the leg is curved, and turns left on its way.
    pub fn is_counter_clockwise(&self) -> bool {
        self.0.turn() == Some(Turn::CounterClockwise)
    }

    /// The whole circle or ellipse of a curved leg.
    pub fn ellipse(&self) -> Option<Ellipse> {
        self.0.conic().map(|conic| Ellipse(Shared::clone(conic)))
    }

    /// The centre of a curved leg.
    pub fn centre(&self) -> Option<ExactPoint> {
        self.0.conic().map(|conic| conic.centre())
    }

    /// The radius of a circular leg, correctly rounded.
    pub fn radius(&self) -> Option<f64> {
        self.0.conic()?.radius()
    }

    /// As [`Arc::angles`], for a curved leg. A whole conic gives the angle at `t` = 0 twice.
    pub fn angles(&self) -> Option<[f64; 2]> {
        self.0.angles()
    }

    /// As [`Arc::sweep`], for a curved leg.
    pub fn sweep(&self) -> Option<f64> {
        self.0.sweep()
    }

    /// As [`Arc::bulge`], and zero for a segment. `None` for an elliptical arc, a full turn, a ray
    /// and a line.
    pub fn bulge(&self) -> Option<f64> {
        if self.is_curved() { self.0.bulge() } else { self.0.ends().map(|_| 0.0) }
    }

    /// The length, within rounding. That of a ray or a line is infinite.
    pub fn length(&self) -> f64 {
        self.0.length()
    }

    /// The area between the leg and its chord: positive if the leg turns counter-clockwise, and zero
    /// if it is straight. If the ends are floats, its relative error is below 2^-46, however flat the
    /// arc. Otherwise it is that of an arc whose ends are within rounding.
    pub fn chord_area(&self) -> f64 {
        self.0.chord_area()
    }

    /// The smallest box of floats that holds the leg. `None` if the leg is unbounded, or reaches
    /// beyond the range of `f64`.
    pub fn bounding_box(&self) -> Option<Aabb> {
        self.0.bounds().filter(|bounds| bounds.min.is_finite() && bounds.max.is_finite())
    }

    /// A point that is exactly on the leg, and within rounding of the point at `t`. At 0 and 1 it is
    /// exactly an end. `None` if the leg has no such parameter.
    pub fn point_at(&self, t: f64) -> Option<ExactPoint> {
        self.0.point_at(t)
    }

    /// The unit tangent at [`point_at(t)`](Self::point_at), each coordinate within 2^-51. `None` if the
    /// leg has no such parameter, or no length.
    pub fn tangent_at(&self, t: f64) -> Option<[f64; 2]> {
        self.0.tangent_at(t)
    }

    /// The parameter at which the leg is within rounding of `point`. It is exactly 0 or 1 for an end.
    /// `None` unless the point is exactly on the leg.
    pub fn parameter_of(&self, point: &ExactPoint) -> Option<f64> {
        self.0.passes_through(point).then(|| self.0.parameter_of(point))
    }

    /// The nearest point of the leg, exactly. Where several are as near, it is always the same one.
    /// `None` if `point` is not finite.
    pub fn closest_point(&self, point: impl Into<Point>) -> Option<ExactPoint> {
        Some(self.0.closest(point.into().checked().ok()?).point)
    }

    /// The part between the points at two parameters, which runs backwards if `to` is the less.
    /// `None` if the leg lacks one of them, or the part would have no length.
    pub fn part(&self, from: f64, to: f64) -> Option<Self> {
        if to < from { Some(self.0.part(to, from)?.reversed()) } else { self.0.part(from, to) }
            .map(Self)
    }

    /// The same points, from the end to the start.
    pub fn reversed(&self) -> Self {
        Self(self.0.reversed())
    }

    /// The exact image under `map`.
    pub fn transformed(&self, map: &Affine) -> Self {
        Self(self.0.transformed(map))
    }

    /// Exactly the same points, as a curve. `None` if an end is irrational.
    ///
    /// A full turn becomes its ellipse, and a ray runs from its origin.
    pub fn to_curve(&self) -> Option<Curve> {
        self.0.with_rational_ends().map(|leg| Curve::of_legs([leg]))
    }

    /// The leg as a curve that floats define. See [`Curve::rounded`].
    ///
    /// # Errors
    /// As [`Curve::rounded`].
    pub fn rounded(&self) -> Result<Curve, Error> {
        Curve::replacing([self.0.clone()], Subcurve::rounded)
    }

    /// The leg as segments and circular arcs. See [`Curve::fit_arcs`].
    ///
    /// # Errors
    /// As [`Curve::fit_arcs`].
    pub fn fit_arcs(&self, tolerance: f64) -> Result<Curve, Error> {
        Curve::replacing([self.0.clone()], |leg| leg.fitted_with_arcs(tolerance))
    }

    /// The ends of chords within `tolerance` of the leg. See [`Curve::flatten`].
    ///
    /// # Errors
    /// As [`Curve::flatten`].
    pub fn flatten(&self, tolerance: f64) -> Result<Vec<Point>, Error> {
        self.0.flatten(tolerance)
    }
}

impl From<Segment> for Leg {
    fn from(segment: Segment) -> Self {
        let [start, end] = segment.ends().map(ExactPoint::float);
        Self(Subcurve::segment(start, end))
    }
}

impl From<Ray> for Leg {
    fn from(ray: Ray) -> Self {
        Self(ray.subcurve())
    }
}

impl From<Line> for Leg {
    fn from(line: Line) -> Self {
        Self(line.subcurve())
    }
}

impl From<Arc> for Leg {
    fn from(arc: Arc) -> Self {
        Self(arc.subcurve().clone())
    }
}

/// Counter-clockwise from the point with the greatest x.
impl From<Circle> for Leg {
    fn from(circle: Circle) -> Self {
        Ellipse::from(circle).into()
    }
}

/// Counter-clockwise from [`Ellipse::point_at`] an angle of zero.
impl From<Ellipse> for Leg {
    fn from(ellipse: Ellipse) -> Self {
        Self(Subcurve::whole(&ellipse.0))
    }
}
