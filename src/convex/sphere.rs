//! Queries on the boundaries of round shapes.

use super::body::Body;
use super::clip::ClippedLine;
use super::gjk::Gap;
use super::{Convex, Figure, Position};
use crate::algebra::{Precise, Surd, construct};
use crate::number::{Ring, Sign, Vec3};
use crate::planar::Circle;
use crate::point::{Point, Point3};
use crate::solid::{Plane, Sphere};

/// What the surface of a sphere has in common with a point, a linear shape, a plane or another
/// sphere. Which kind it is, is decided exactly, and every number is correctly rounded.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SphereIntersection {
    /// Nothing.
    None,
    /// One point.
    Point(Point3),
    /// Two points, in their order along the linear shape.
    Points([Point3; 2]),
    /// A circle.
    Circle {
        /// Its centre.
        centre: Point3,
        /// The unit normal of its plane: that of the plane given, or from the first centre to the second.
        normal: [f64; 3],
        /// Its radius.
        radius: f64,
    },
    /// The whole sphere: the two are equal.
    Sphere,
}

impl Sphere {
    /// The nearest point of the surface, correctly rounded. From the centre, where all are as near,
    /// it is the one with the greatest x. `None` if `point` is not finite.
    pub fn closest_point(&self, point: impl Into<Point3>) -> Option<Point3> {
        closest_on_surface(self.centre(), self.radius(), point.into())
    }

    /// The distance from `point` to the surface, correctly rounded, and negative inside.
    pub fn signed_distance(&self, point: impl Into<Point3>) -> f64 {
        self.ball().signed_distance(point)
    }

    pub(super) fn meet_linear(&self, figure: &Figure<'_>) -> SphereIntersection {
        if matches!(figure, Figure::Empty) {
            return SphereIntersection::None;
        }
        construct!(|N| {
            let [line, ball] =
                Body::<N>::pair([figure, &Figure::Ball(self.centre(), self.radius())], 3);
            let chord = ClippedLine::of(&line)?;
            let (roots, spread) = chord.roots_on(&ball)?;
            let mut points = Vec::new();
            for t in roots.iter().take((spread as i8 + 1) as usize) {
                if !chord.margins(t)?.contains(&Sign::Negative) {
                    points.push(chord.round_at(t)?);
                }
            }
            Some(match points[..] {
                [] => SphereIntersection::None,
                [point] => SphereIntersection::Point(point),
                [first, second, ..] => SphereIntersection::Points([first, second]),
            })
        })
    }

    pub(super) fn meet_plane(&self, plane: &Plane) -> SphereIntersection {
        construct!(|N| self.section::<N>(plane.exact_normal(), plane.elevation(self.centre())))
    }

    pub(super) fn meet_sphere(&self, other: &Self) -> SphereIntersection {
        if self.centre() == other.centre() {
            return if self == other {
                SphereIntersection::Sphere
            } else {
                SphereIntersection::None
            };
        }
        // The two meet in their radical plane.
        construct!(|N| {
            let across = Vec3::<N>::between(self.centre(), other.centre());
            let squares = N::difference(other.radius(), self.radius())
                * N::difference(other.radius(), -self.radius());
            self.section(across.plus(&across), squares - across.dot(&across))
        })
    }

    /// The section by the plane above which the centre is `elevation / |normal|`.
    fn section<N: Precise>(&self, normal: Vec3<N>, elevation: N) -> Option<SphereIntersection> {
        let (square, radius) = (normal.dot(&normal), N::from_f64(self.radius()));
        let spread = radius.times(&radius).times(&square) - elevation.times(&elevation);
        let centre = || {
            Vec3::at(self.centre())
                .scaled(&square)
                .minus(&normal.scaled(&elevation))
                .round_over(&square)
        };
        Some(match spread.certain_sign()? {
            Sign::Negative => SphereIntersection::None,
            Sign::Zero => SphereIntersection::Point(centre()?),
            Sign::Positive => SphereIntersection::Circle {
                centre: centre()?,
                normal: normal.round_unit()?.into(),
                radius: Surd::new(
                    N::from_f64(0.0),
                    N::from_f64(1.0),
                    spread.times(&square),
                    square.clone(),
                )
                .round()?,
            },
        })
    }
}

fn closest_on_surface<P: Position>(centre: P, radius: f64, point: P) -> Option<P> {
    let (centre, point) = (centre.in_space(), point.in_space().checked().ok()?);
    Some(P::from_space(if point == centre {
        Point3 { x: centre.x + radius, ..centre }
    } else {
        construct!(|N| Gap::<N>::between([&Figure::Point(centre), &Figure::Point(point)], 3)?
            .point_towards(0, radius))
    }))
}

impl Circle {
    /// The nearest point of the curve, correctly rounded. From the centre, where all are as near,
    /// it is the one with the greatest x. `None` if `point` is not finite.
    pub fn closest_point(&self, point: impl Into<Point>) -> Option<Point> {
        closest_on_surface(self.centre(), self.radius(), point.into())
    }

    /// The distance from `point` to the curve, correctly rounded, and negative inside.
    pub fn signed_distance(&self, point: impl Into<Point>) -> f64 {
        self.disc().signed_distance(point)
    }
}
