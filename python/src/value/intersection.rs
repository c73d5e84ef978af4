//! What two values have in common: the kernel's `Intersect`, chosen at run time.

use super::answers::{
    ConicIntersection, ConvexIntersection, Penetration, SphereIntersection, Stretch, Vector,
};
use super::form::{for_convex_pair, for_kinds, for_pairs};
use super::{Form, Value, polygon, undefined};
use crate::exact::ExactPoint;
use pyo3::prelude::*;
use toleft::{Convex, Intersect, LinearIntersection, Plane, Position};

/// The common part of two shapes that are not apart.
#[derive(IntoPyObject)]
enum Common {
    Point(ExactPoint),
    Stretch(Stretch),
    Conic(ConicIntersection),
    Convex(ConvexIntersection),
    Sphere(SphereIntersection),
    Penetration(Penetration),
}

/// An output of the kernel's `Intersect`.
trait IntoCommon {
    /// `None` if the shapes are apart.
    fn into_common(self) -> Option<Common>;
}

impl IntoCommon for LinearIntersection {
    fn into_common(self) -> Option<Common> {
        match self {
            Self::None => None,
            Self::Point(point) => Some(Common::Point(ExactPoint(point))),
            Self::Overlap(stretch) => Some(Common::Stretch(stretch.into())),
        }
    }
}

impl IntoCommon for toleft::ConicIntersection {
    fn into_common(self) -> Option<Common> {
        ConicIntersection::unless_empty(&self).map(Common::Conic)
    }
}

impl<P: Position<Vector: Into<Vector>> + Into<Vector>> IntoCommon
    for toleft::ConvexIntersection<P>
{
    fn into_common(self) -> Option<Common> {
        ConvexIntersection::unless_empty(self).map(Common::Convex)
    }
}

impl IntoCommon for toleft::SphereIntersection {
    fn into_common(self) -> Option<Common> {
        SphereIntersection::unless_empty(self).map(Common::Sphere)
    }
}

impl<P: Position<Vector: Into<Vector>>> IntoCommon for Option<toleft::Penetration<P>> {
    fn into_common(self) -> Option<Common> {
        self.map(|penetration| Common::Penetration(penetration.into()))
    }
}

/// The common part of a pair for which the kernel has a closed form. `operation` is for the error.
fn common_part(operation: &str, pair: [&Form; 2]) -> PyResult<Option<Common>> {
    macro_rules! try_pairs {
        ($($firsts:tt $seconds:tt;)+) => {$(
            let common = for_pairs!(pair, $firsts, $seconds, |a, b| a.intersection(b).into_common());
            if let Some(common) = common {
                return Ok(common);
            }
        )+};
    }
    try_pairs! {
        [Point, Segment, Ray, Line, Circle, Ellipse, Arc]
            [Point, Segment, Ray, Line, Circle, Ellipse, Arc];
        [Point, Segment, Ray, Line, Triangle, ConvexPolygon, Aabb, Rectangle, Disc]
            [Point, Segment, Ray, Line, Triangle, ConvexPolygon, Aabb, Rectangle, Disc];
        [Point3, Segment3, Ray3, Line3, Plane, Triangle3, Aabb3, Cuboid, ConvexPolyhedron, Ball]
            [Point3, Segment3, Ray3, Line3, Plane, Triangle3, Aabb3, Cuboid, ConvexPolyhedron, Ball];
        [Sphere] [Point3, Segment3, Ray3, Line3, Plane, Sphere];
        [Point3, Segment3, Ray3, Line3, Plane] [Sphere];
    }
    Err(undefined(operation, pair))
}

fn intersects(pair @ [a, b]: [&Form; 2]) -> PyResult<bool> {
    let answer = match pair {
        [Form::Polygon(polygon), other] | [other, Form::Polygon(polygon)] => {
            polygon::intersects(polygon, other)
        }
        _ if needs_search(pair) => a.outline().zip(b.outline()).map(|(a, b)| a.intersects(&b)),
        _ => for_convex_pair!(pair, |a, b| Convex::meets(&a, &b)),
    };
    answer.map_or_else(|| Ok(common_part("intersects", pair)?.is_some()), Ok)
}

fn needs_search(pair: [&Form; 2]) -> bool {
    use Form::{Arc, Circle, Curve, Ellipse, Line, Path, Point, Polyline, Ray, Segment};
    let has_many_legs = |form: &&Form| matches!(form, Polyline(_) | Path(_) | Curve(_));
    let is_one_leg = |form: &&Form| {
        matches!(form, Point(_) | Segment(_) | Ray(_) | Line(_) | Circle(_) | Ellipse(_) | Arc(_))
    };
    pair.iter().any(has_many_legs) && pair.iter().all(|it| has_many_legs(it) || is_one_leg(it))
}

#[pymethods]
impl Value {
    /// Whether these are curves that may meet many times. Their common part is the result of a
    /// search, and `intersection` refuses them.
    fn needs_search(&self, other: &Self) -> bool {
        needs_search([&self.0, &other.0])
    }

    fn intersects(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        py.detach(|| intersects([&self.0, &other.0]))
    }

    fn intersection(&self, py: Python<'_>, other: &Self) -> PyResult<Option<Common>> {
        py.detach(|| common_part("intersection", [&self.0, &other.0]))
    }

    #[staticmethod]
    fn intersection_of_planes(
        a: &Self,
        b: &Self,
        c: &Self,
    ) -> PyResult<Option<ConvexIntersection>> {
        let common = Plane::intersection_of([a.downcast()?, b.downcast()?, c.downcast()?]);
        Ok(ConvexIntersection::unless_empty(common))
    }
}
