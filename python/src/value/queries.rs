//! Questions about two values. A point is a value too, so it was checked when it was made.

use super::answers::{Collision, Passage, Penetration, TriangleHit, Vector, two_vectors};
use super::form::{AnyConvex, for_convex_pair, for_kinds, for_pairs};
use super::{Form, Value, undefined};
use pyo3::prelude::*;
use toleft::{Collide, Convex, PlaneSide, Relate, Relation};

impl Value {
    /// Runs a query without the GIL. It gives `None` for a pair that it does not take, and
    /// `operation` then names it in the error.
    fn query<T: Send>(
        &self,
        py: Python<'_>,
        operation: &str,
        other: &Self,
        answer: impl FnOnce([&Form; 2]) -> Option<T> + Send,
    ) -> PyResult<T> {
        let pair = [&self.0, &other.0];
        py.detach(|| answer(pair)).ok_or_else(|| undefined(operation, pair))
    }
}

/// `Some($body)` for a circle, an ellipse or a sphere, and a point of its dimension.
macro_rules! for_round_boundary {
    ($pair:expr, |$shape:ident, $point:ident| $body:expr) => {
        for_pairs!($pair, [Circle, Ellipse], [Point], |$shape, $point| $body)
            .or_else(|| for_pairs!($pair, [Sphere], [Point3], |$shape, $point| $body))
    };
}

#[pymethods]
impl Value {
    fn contains(&self, py: Python<'_>, point: &Self) -> PyResult<bool> {
        self.query(py, "contains", point, |pair| {
            for_pairs!(pair, [Circle, Ellipse, Polygon], [Point], |it, point| it.contains(*point))
                .or_else(|| for_convex_pair!(pair, |it, point| Convex::meets(&it, &point)))
        })
    }

    fn closest_point(&self, py: Python<'_>, point: &Self) -> PyResult<Vector> {
        self.query(py, "closest_point", point, |pair| {
            for_round_boundary!(pair, |it, point| it.closest_point(*point)?.into())
                .or_else(|| closest_points(pair).map(|(ours, _)| ours))
                .or_else(|| match pair {
                    [Form::Polygon(it), Form::Point(point)] => {
                        Some(it.closest_point(*point)?.into())
                    }
                    [it, Form::Point(point)] => Some(it.outline()?.closest_point(*point)?.into()),
                    _ => None,
                })
        })
    }

    fn signed_distance(&self, py: Python<'_>, point: &Self) -> PyResult<f64> {
        self.query(py, "signed_distance", point, |pair| match (pair[0].convex(), pair[1]) {
            (Some(AnyConvex::Planar(it)), Form::Point(point)) => {
                Some(Convex::signed_distance(&it, *point))
            }
            (Some(AnyConvex::Spatial(it)), Form::Point3(point)) => {
                Some(Convex::signed_distance(&it, *point))
            }
            _ => for_round_boundary!(pair, |it, point| it.signed_distance(*point)),
        })
    }

    fn distance(&self, py: Python<'_>, other: &Self) -> PyResult<f64> {
        self.query(py, "distance", other, |pair| {
            for_convex_pair!(pair, |a, b| Convex::distance(&a, &b))
        })
    }

    fn closest_points(&self, py: Python<'_>, other: &Self) -> PyResult<(Vector, Vector)> {
        self.query(py, "closest_points", other, closest_points)
    }

    fn penetration(&self, py: Python<'_>, other: &Self) -> PyResult<Option<Penetration>> {
        self.query(py, "penetration", other, |pair| {
            for_convex_pair!(pair, |a, b| Convex::penetration(&a, &b).map(Into::into))
        })
    }

    fn side(&self, py: Python<'_>, point: &Self) -> PyResult<i8> {
        self.query(py, "side", point, |pair| match pair {
            [Form::Line(line), Form::Point(point)] => Some(line.side(*point)? as i8),
            [Form::Plane(plane), Form::Point3(point)] => Some(plane.side(*point)? as i8),
            _ => None,
        })
    }

    fn height(&self, py: Python<'_>, point: &Self) -> PyResult<f64> {
        self.query(py, "height", point, |pair| match pair {
            [Form::Line(line), Form::Point(point)] => line.height(*point),
            [Form::Plane(plane), Form::Point3(point)] => plane.height(*point),
            _ => None,
        })
    }

    fn side_of(&self, py: Python<'_>, shape: &Self) -> PyResult<&'static str> {
        let side =
            self.query(py, "side_of", shape, |[plane, shape]| match (plane, shape.convex()) {
                (Form::Plane(plane), Some(AnyConvex::Spatial(shape))) => plane.side_of(&shape),
                _ => None,
            })?;
        Ok(match side {
            PlaneSide::Above => "above",
            PlaneSide::TouchingAbove => "touching-above",
            PlaneSide::Within => "within",
            PlaneSide::Crossing => "crossing",
            PlaneSide::TouchingBelow => "touching-below",
            PlaneSide::Below => "below",
        })
    }

    fn interiors_intersect(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.query(py, "interiors_intersect", other, |pair| match pair {
            [Form::Aabb(a), Form::Aabb(b)] => Some(a.interiors_intersect(b)),
            [Form::Aabb3(a), Form::Aabb3(b)] => Some(a.interiors_intersect(b)),
            _ => None,
        })
    }

    fn cast(&self, py: Python<'_>, shape: &Self) -> PyResult<Option<Passage>> {
        self.query(py, "cast", shape, |[ray, shape]| match (ray, shape.convex()) {
            (Form::Ray(ray), Some(AnyConvex::Planar(it))) => Some(ray.cast(&it).map(Into::into)),
            (Form::Ray3(ray), Some(AnyConvex::Spatial(it))) => Some(ray.cast(&it).map(Into::into)),
            _ => None,
        })
    }

    fn hit(&self, py: Python<'_>, ray: &Self) -> PyResult<Option<TriangleHit>> {
        self.query(py, "hit", ray, |pair| {
            for_pairs!(pair, [Triangle3], [Ray3], |it, ray| it.hit(ray).map(Into::into))
        })
    }

    fn relate(&self, py: Python<'_>, other: &Self) -> PyResult<&'static str> {
        let with_conic_first = |pair: [&Form; 2]| {
            for_pairs!(pair, [Circle, Ellipse], [Circle, Ellipse, Rectangle, Aabb], |a, b| a
                .relate(b))
        };
        let relation = self.query(py, "relate", other, |[a, b]| {
            with_conic_first([a, b]).or_else(|| with_conic_first([b, a]).map(Relation::converse))
        })?;
        Ok(relation.name())
    }

    fn collision(&self, py: Python<'_>, other: &Self) -> PyResult<Collision> {
        self.query(py, "collision", other, |pair| {
            for_pairs!(pair, [Circle, Ellipse], [Circle, Ellipse], |a, b| a.collision(b).into())
        })
    }
}

fn closest_points(pair: [&Form; 2]) -> Option<(Vector, Vector)> {
    for_convex_pair!(pair, |a, b| two_vectors(Convex::closest_points(&a, &b)?))
}
