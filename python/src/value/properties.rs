//! The properties of one value.

use super::answers::{Tuple, Vector, two_vectors};
use super::form::{AnyConvex, for_kinds};
use super::{Value, undefined};
use crate::arrays::{Table, table};
use crate::exact::ExactPoint;
use pyo3::prelude::*;
use toleft::{
    Arc, ConvexPolyhedron, Cuboid, Ellipse, Line, Plane, Polyline, Shape, Triangle, Triangle3,
};

impl Value {
    /// Turns the `None` of a kind that lacks a property into an error.
    fn has<T>(&self, name: &str, property: Option<T>) -> PyResult<T> {
        property.ok_or_else(|| undefined(name, [&self.0]))
    }
}

#[pymethods]
impl Value {
    /// The least and the greatest corner, or `None` if the shape is unbounded or empty.
    fn bounding_box(&self) -> PyResult<Option<(Vector, Vector)>> {
        if let Some(AnyConvex::Spatial(solid)) = self.0.convex() {
            return Ok(solid.bounds().map(two_vectors));
        }
        let outline = self.has("bounding_box", self.0.outline())?;
        Ok(outline.bounding_box().map(|it| two_vectors([it.min(), it.max()])))
    }

    fn ends(&self) -> PyResult<(Vector, Vector)> {
        let ends =
            for_kinds!(&self.0, [Segment, Segment3], |it| two_vectors([it.start(), it.end()]));
        self.has("ends", ends)
    }

    fn exact_ends(&self) -> PyResult<(ExactPoint, ExactPoint)> {
        let ends = for_kinds!(&self.0, [Arc, Path], |it| [it.start(), it.end()]);
        Ok(self.has("ends", ends)?.map(|end| ExactPoint(end.clone())).into())
    }

    fn min_and_max(&self) -> PyResult<(Vector, Vector)> {
        self.has("min", for_kinds!(&self.0, [Aabb, Aabb3], |it| two_vectors([it.min(), it.max()])))
    }

    fn corners(&self) -> PyResult<Tuple<Vector>> {
        let corners =
            for_kinds!(&self.0, [Triangle, Triangle3, ConvexPolygon, ConvexPolyhedron], |it| {
                Tuple::of(it.corners().iter().copied())
            });
        self.has("corners", corners)
    }

    fn points<'py>(&self, py: Python<'py>) -> PyResult<Table<'py, f64>> {
        let points = self.downcast::<Polyline>()?.points();
        Ok(table(py, points.iter().copied().map(<[f64; 2]>::from).collect()))
    }

    fn triangles<'py>(&self, py: Python<'py>) -> PyResult<Table<'py, i64>> {
        let triangles = self.downcast::<ConvexPolyhedron>()?.triangles();
        Ok(table(py, triangles.iter().map(|it| it.map(|corner| corner as i64)).collect()))
    }

    fn origin(&self) -> PyResult<Vector> {
        self.has("origin", for_kinds!(&self.0, [Ray, Ray3, Line3], |it| it.origin().into()))
    }

    fn exact_origin(&self) -> PyResult<ExactPoint> {
        Ok(ExactPoint(self.downcast::<Line>()?.origin()))
    }

    fn direction(&self) -> PyResult<Vector> {
        let direction = for_kinds!(&self.0, [Ray, Line, Ray3, Line3], |it| it.direction().into());
        self.has("direction", direction)
    }

    fn centre(&self) -> PyResult<Vector> {
        let centre =
            for_kinds!(&self.0, [Circle, Disc, Ball, Sphere, Cuboid], |it| it.centre().into());
        self.has("centre", centre)
    }

    fn exact_centre(&self) -> PyResult<ExactPoint> {
        Ok(ExactPoint(self.downcast::<Ellipse>()?.centre()))
    }

    fn point_at(&self, angle: &Self) -> PyResult<ExactPoint> {
        Ok(ExactPoint(self.downcast::<Ellipse>()?.point_at(*angle.downcast()?)))
    }

    fn radius(&self) -> PyResult<f64> {
        self.has("radius", for_kinds!(&self.0, [Circle, Disc, Ball, Sphere], |it| it.radius()))
    }

    fn half_sizes(&self) -> PyResult<Vector> {
        Ok(self.downcast::<Cuboid>()?.half_sizes().into())
    }

    fn rotation(&self) -> PyResult<(f64, f64, f64, f64)> {
        Ok(self.downcast::<Cuboid>()?.rotation().into())
    }

    fn plane_normal(&self) -> PyResult<Vector> {
        Ok(self.downcast::<Plane>()?.normal().into())
    }

    fn triangle_normal(&self) -> PyResult<Option<Vector>> {
        Ok(self.downcast::<Triangle3>()?.normal().map(Into::into))
    }

    fn signed_area(&self) -> PyResult<f64> {
        Ok(self.downcast::<Triangle>()?.signed_area())
    }

    fn area(&self) -> PyResult<f64> {
        Ok(self.downcast::<Triangle3>()?.area())
    }

    fn is_degenerate(&self) -> PyResult<bool> {
        Ok(self.downcast::<Triangle3>()?.is_degenerate())
    }

    fn is_closed(&self) -> PyResult<bool> {
        let is_closed = for_kinds!(&self.0, [Polyline, Path], |it| it.is_closed());
        is_closed.map_or_else(|| Ok(self.curve()?.is_closed()), Ok)
    }

    fn is_counter_clockwise(&self) -> PyResult<bool> {
        Ok(self.downcast::<Arc>()?.is_counter_clockwise())
    }
}
