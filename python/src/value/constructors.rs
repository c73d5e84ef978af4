//! Constructors, and methods that give a new value. Those of paths are in `path.rs`.

use super::form::for_kinds;
use super::path::SharedPath;
use super::{Form, Value, undefined};
use crate::arrays::{Floats, row};
use pyo3::prelude::*;
use toleft::{
    Aabb, Aabb3, Affine, Angle, Arc, Ball, Circle, ConvexPolygon, ConvexPolyhedron, Cuboid, Curve,
    Disc, Ellipse, Line, Line3, Plane, Polygon, Polyline, Ray, Ray3, Rectangle, Segment, Segment3,
    Sphere, Triangle, Triangle3,
};

fn rows<const WIDTH: usize>(array: &Floats<'_>) -> impl Iterator<Item = [f64; WIDTH]> {
    let array = array.as_array();
    (0..array.nrows()).map(move |index| row(&array, index))
}

// Shapes of the plane.
#[pymethods]
impl Value {
    #[staticmethod]
    fn point(at: [f64; 2]) -> PyResult<Self> {
        Self::checked(Segment::new(at, at).map(|segment| segment.start()))
    }

    #[staticmethod]
    fn segment(start: [f64; 2], end: [f64; 2]) -> PyResult<Self> {
        Self::checked(Segment::new(start, end))
    }

    #[staticmethod]
    fn ray_through(origin: [f64; 2], point: [f64; 2]) -> PyResult<Self> {
        Self::checked(Ray::through(origin, point))
    }

    #[staticmethod]
    fn ray_along(origin: [f64; 2], direction: [f64; 2]) -> PyResult<Self> {
        Self::checked(Ray::along(origin, direction))
    }

    #[staticmethod]
    fn line_through(origin: [f64; 2], point: [f64; 2]) -> PyResult<Self> {
        Self::checked(Line::through(origin, point))
    }

    #[staticmethod]
    fn line_implicit(a: f64, b: f64, c: f64) -> PyResult<Self> {
        Self::checked(Line::implicit(a, b, c))
    }

    #[staticmethod]
    fn polyline(points: Floats<'_>) -> PyResult<Self> {
        Self::checked(Polyline::new(rows::<2>(&points)))
    }

    #[staticmethod]
    fn circle(centre: [f64; 2], radius: f64) -> PyResult<Self> {
        Self::checked(Circle::new(centre, radius))
    }

    #[staticmethod]
    fn ellipse_from_axis(centre: [f64; 2], axis: [f64; 2], ratio: f64) -> PyResult<Self> {
        Self::checked(Ellipse::from_axis(centre, axis, ratio))
    }

    #[staticmethod]
    fn ellipse_from_radii(centre: [f64; 2], radii: [f64; 2], angle: &Self) -> PyResult<Self> {
        Self::checked(Ellipse::from_radii(centre, radii, *angle.downcast()?))
    }

    #[staticmethod]
    fn arc_through(start: [f64; 2], middle: [f64; 2], end: [f64; 2]) -> PyResult<Self> {
        Self::checked(Arc::through(start, middle, end))
    }

    #[staticmethod]
    fn arc_from_bulge(start: [f64; 2], end: [f64; 2], bulge: f64) -> PyResult<Self> {
        Self::checked(Arc::from_bulge(start, end, bulge))
    }

    #[staticmethod]
    fn triangle(a: [f64; 2], b: [f64; 2], c: [f64; 2]) -> PyResult<Self> {
        Self::checked(Triangle::new(a, b, c))
    }

    #[staticmethod]
    fn convex_polygon(points: Floats<'_>) -> PyResult<Self> {
        Self::checked(ConvexPolygon::hull(rows::<2>(&points)))
    }

    #[staticmethod]
    fn aabb(min: [f64; 2], max: [f64; 2]) -> PyResult<Self> {
        Self::checked(Aabb::new(min, max))
    }

    #[staticmethod]
    fn rectangle(centre: [f64; 2], half_sizes: [f64; 2], angle: &Self) -> PyResult<Self> {
        Self::checked(Rectangle::new(centre, half_sizes, *angle.downcast()?))
    }

    #[staticmethod]
    fn disc(centre: [f64; 2], radius: f64) -> PyResult<Self> {
        Self::checked(Disc::new(centre, radius))
    }

    /// Each ring is a polyline.
    #[staticmethod]
    fn polygon(rings: Vec<PyRef<'_, Self>>) -> PyResult<Self> {
        let rings =
            rings.iter().map(|ring| Ok(ring.downcast::<Polyline>()?.points().iter().copied()));
        Self::checked(Polygon::new(rings.collect::<PyResult<Vec<_>>>()?))
    }

    #[staticmethod]
    fn group(parts: Vec<PyRef<'_, Self>>) -> PyResult<Self> {
        let outlines = parts
            .iter()
            .map(|part| part.0.outline().ok_or_else(|| undefined("Curve.group", [&part.0])));
        Ok(Self::new(Curve::group(outlines.collect::<PyResult<Vec<_>>>()?)))
    }

    fn arc(&self, start: &Self, end: &Self) -> PyResult<Self> {
        let (start, end) = (*start.downcast()?, *end.downcast()?);
        let arc = for_kinds!(&self.0, [Circle, Ellipse], |conic| conic.arc(start, end));
        Self::checked(arc.ok_or_else(|| undefined("arc", [&self.0]))?)
    }

    fn ellipse(&self) -> PyResult<Self> {
        Ok(Self::new(self.downcast::<Arc>()?.ellipse()))
    }

    fn reversed(&self) -> PyResult<Self> {
        Ok(Self::new(self.downcast::<Arc>()?.reversed()))
    }

    /// A conic's image is an ellipse, an arc's an arc, a path's a path, and any other a `Curve`.
    fn transformed(&self, map: &Self) -> PyResult<Self> {
        let map = map.downcast::<Affine>()?;
        Ok(match &self.0 {
            Form::Circle(circle) => Self::new(Ellipse::from(*circle).transformed(map)),
            Form::Ellipse(ellipse) => Self::new(ellipse.transformed(map)),
            Form::Arc(arc) => Self::new(arc.transformed(map)),
            Form::Path(path) => Self::new(SharedPath::from(path.path().transformed(map))),
            other => {
                let curve = other.outline().ok_or_else(|| undefined("transformed", [other]))?;
                Self::new(curve.transformed(map))
            }
        })
    }
}

// Shapes of space.
#[pymethods]
impl Value {
    #[staticmethod]
    fn point3(at: [f64; 3]) -> PyResult<Self> {
        Self::checked(Segment3::new(at, at).map(|segment| segment.start()))
    }

    #[staticmethod]
    fn segment3(start: [f64; 3], end: [f64; 3]) -> PyResult<Self> {
        Self::checked(Segment3::new(start, end))
    }

    #[staticmethod]
    fn ray3_through(origin: [f64; 3], point: [f64; 3]) -> PyResult<Self> {
        Self::checked(Ray3::through(origin, point))
    }

    #[staticmethod]
    fn ray3_along(origin: [f64; 3], direction: [f64; 3]) -> PyResult<Self> {
        Self::checked(Ray3::along(origin, direction))
    }

    #[staticmethod]
    fn line3_through(origin: [f64; 3], point: [f64; 3]) -> PyResult<Self> {
        Self::checked(Line3::through(origin, point))
    }

    #[staticmethod]
    fn line3_along(origin: [f64; 3], direction: [f64; 3]) -> PyResult<Self> {
        Self::checked(Line3::along(origin, direction))
    }

    #[staticmethod]
    fn plane_through(a: [f64; 3], b: [f64; 3], c: [f64; 3]) -> PyResult<Self> {
        Self::checked(Plane::through(a, b, c))
    }

    #[staticmethod]
    fn plane_with_normal(point: [f64; 3], normal: [f64; 3]) -> PyResult<Self> {
        Self::checked(Plane::with_normal(point, normal))
    }

    #[staticmethod]
    fn plane_implicit(a: f64, b: f64, c: f64, d: f64) -> PyResult<Self> {
        Self::checked(Plane::implicit(a, b, c, d))
    }

    #[staticmethod]
    fn triangle3(a: [f64; 3], b: [f64; 3], c: [f64; 3]) -> PyResult<Self> {
        Self::checked(Triangle3::new(a, b, c))
    }

    #[staticmethod]
    fn aabb3(min: [f64; 3], max: [f64; 3]) -> PyResult<Self> {
        Self::checked(Aabb3::new(min, max))
    }

    #[staticmethod]
    fn cuboid(centre: [f64; 3], half_sizes: [f64; 3], rotation: [f64; 4]) -> PyResult<Self> {
        Self::checked(Cuboid::new(centre, half_sizes, rotation))
    }

    #[staticmethod]
    fn convex_polyhedron(points: Floats<'_>) -> PyResult<Self> {
        Self::checked(ConvexPolyhedron::hull(rows::<3>(&points)))
    }

    #[staticmethod]
    fn ball(centre: [f64; 3], radius: f64) -> PyResult<Self> {
        Self::checked(Ball::new(centre, radius))
    }

    #[staticmethod]
    fn sphere(centre: [f64; 3], radius: f64) -> PyResult<Self> {
        Self::checked(Sphere::new(centre, radius))
    }
}

// Angles and maps.
#[pymethods]
impl Value {
    #[staticmethod]
    fn angle_in_degrees(degrees: f64) -> PyResult<Self> {
        Self::checked(Angle::degrees(degrees))
    }

    #[staticmethod]
    fn angle_in_radians(radians: f64) -> PyResult<Self> {
        Self::checked(Angle::radians(radians))
    }

    #[staticmethod]
    fn affine(coefficients: [f64; 6]) -> PyResult<Self> {
        Self::checked(Affine::new(coefficients))
    }

    #[staticmethod]
    fn affine_rotation(angle: &Self) -> PyResult<Self> {
        Ok(Self::new(Affine::rotation(*angle.downcast()?)))
    }

    fn then(&self, following: &Self) -> PyResult<Self> {
        Ok(Self::new(self.downcast::<Affine>()?.then(following.downcast()?)))
    }

    fn inverse(&self) -> PyResult<Self> {
        Ok(Self::new(self.downcast::<Affine>()?.inverse()))
    }
}
