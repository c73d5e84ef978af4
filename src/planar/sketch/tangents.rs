//! Tangents from a point, and between two circles. The points of contact are exact.

use crate::number::{Dyadic, Ring, Sign, Vec2, Vec3};
use crate::planar::conic::OtherCurve;
use crate::planar::{Circle, Ellipse, ExactPoint, SupportLine};
use crate::point::Point;

impl Ellipse {
    /// The points at which lines from `point` touch the ellipse: two if it is outside, itself if it
    /// is on the ellipse, and otherwise none. They are sorted by rounded x, then rounded y.
    pub fn tangents_from(&self, point: impl Into<Point>) -> Vec<ExactPoint> {
        let is_inside = |&point: &Point| self.0.side(&ExactPoint::float(point)) == Sign::Negative;
        let Some(point) = point.into().checked().ok().filter(|point| !is_inside(point)) else {
            return Vec::new();
        };
        // They are where the point's polar line cuts the ellipse.
        let Vec3 { x, y, z } = self.0.inverse().apply(&Vec3::of(point.x, point.y, 1.0));
        self.points_on(self.0.inverse().pull_back(&Vec3 { x, y, z: -z }))
    }

    fn points_on(&self, line: Vec3<Dyadic>) -> Vec<ExactPoint> {
        let points = self.0.intersect(&OtherCurve::Line(SupportLine::exact(line)));
        points.into_iter().flatten().map(|(point, _)| point).collect()
    }
}

impl Circle {
    /// As [`Ellipse::tangents_from`].
    ///
    /// ```
    /// use toleft::{Circle, Point};
    /// let touches = Circle::new([0.0, 0.0], 15.0)?.tangents_from([25.0, 0.0]);
    /// assert_eq!([touches[0].point(), touches[1].point()], [Point::new(9.0, -12.0), Point::new(9.0, 12.0)]);
    /// # Ok::<(), toleft::Error>(())
    /// ```
    pub fn tangents_from(&self, point: impl Into<Point>) -> Vec<ExactPoint> {
        Ellipse::from(*self).tangents_from(point)
    }

    /// Up to four lines that touch both circles, each as its point on this circle and its point on
    /// `other`. Where the circles touch, the two are one point. Circles with one centre have none.
    ///
    /// The outer tangents come first, and then those that pass between the circles. Of each pair, the
    /// first touches this circle on the right, as seen from its centre towards the other's.
    pub fn common_tangents(&self, other: &Self) -> Vec<[ExactPoint; 2]> {
        if self.centre() == other.centre() {
            return Vec::new();
        }
        let axis = SupportLine::Through(self.centre(), other.centre());
        let apart = axis.direction::<Dyadic>();
        let mut tangents = Vec::new();
        // The second radius counts as negative if the tangent has the circles on opposite sides.
        for radii in [other.radius(), -other.radius()].map(|second| [self.radius(), second]) {
            // A tangent's unit normal n has n·apart = r₁ − r₂, and it touches each circle at c + r·n.
            let [ours, theirs] = [(self, radii[0]), (other, radii[1])].map(|(circle, radius)| {
                let reach = Dyadic::from_f64(radius) * Dyadic::difference(radii[0], radii[1]);
                let z = -(apart.dot(&Vec2::of(circle.centre())) + reach);
                let line = Vec3 { x: apart.x.clone(), y: apart.y.clone(), z };
                let mut points = Ellipse::from(*circle).points_on(line);
                points.sort_by_cached_key(|point| point.side_of(&axis) * Sign::of(radius));
                points
            });
            tangents.extend(ours.into_iter().zip(theirs).map(<[_; 2]>::from));
        }
        tangents
    }
}
