//! Queries on a polygon, which is filled but need not be convex.

use super::form::AnyConvex;
use super::{Form, Value};
use crate::arrays::{Column, Floats, Table, finite_row, table};
use crate::mesh::location_code;
use crate::work::each_row;
use numpy::IntoPyArray;
use pyo3::prelude::*;
use toleft::{Convex, Intersect, Pen, Point, Polygon};

/// Collects the rings of a polygon, which the kernel shows only by drawing them.
struct Rings(Vec<Vec<Point>>);

impl Pen for Rings {
    fn chain(&mut self, points: &[Point]) {
        self.0.push(points.to_vec());
    }

    fn arc(&mut self, _: Point, _: [[f64; 2]; 2], _: f64) {
        unreachable!("a polygon has no arc")
    }

    fn ray(&mut self, _: Point, _: [f64; 2]) {
        unreachable!("a polygon has no ray")
    }
}

fn rings(polygon: &Polygon) -> Vec<Vec<Point>> {
    let mut rings = Rings(Vec::new());
    polygon.outline().draw(&mut rings);
    rings.0
}

fn corner_of_each_ring(polygon: &Polygon) -> Vec<Point> {
    rings(polygon).iter().map(|ring| ring[0]).collect()
}

/// Whether a polygon and another shape have a point in common.
///
/// If their outlines do not meet, each connected part of one outline is wholly inside the other
/// shape or wholly outside, so one point of that part decides. The kernel locates only points that
/// are floats, so the answer is `None` for a kind of shape that may offer no such point.
pub fn intersects(polygon: &Polygon, other: &Form) -> Option<bool> {
    let their_points = match other {
        Form::Point(point) => return Some(polygon.contains(*point)),
        Form::Segment(it) => vec![it.start()],
        Form::Polyline(it) => vec![it.points()[0]],
        Form::Triangle(it) => vec![it.corners()[0]],
        Form::ConvexPolygon(it) => vec![it.corners()[0]],
        Form::Aabb(it) => vec![it.min()],
        Form::Polygon(it) => corner_of_each_ring(it),
        // The centre will do: unless a ring lies in the disc, the whole disc is on one side.
        Form::Disc(it) => vec![it.centre()],
        // An unbounded curve cannot lie inside a polygon.
        Form::Ray(_) | Form::Line(_) => Vec::new(),
        _ => return None,
    };
    let is_in_other = |corner: Point| match (other, other.convex()) {
        (Form::Polygon(other), _) => other.contains(corner),
        (_, Some(AnyConvex::Planar(other))) => Convex::meets(&other, &corner),
        _ => false,
    };
    Some(
        polygon.outline().intersects(&other.outline()?)
            || their_points.into_iter().any(|point| polygon.contains(point))
            || corner_of_each_ring(polygon).into_iter().any(is_in_other),
    )
}

#[pymethods]
impl Value {
    /// Each ring ends with its first point.
    fn rings<'py>(&self, py: Python<'py>) -> PyResult<Vec<Table<'py, f64>>> {
        let array = |ring: Vec<Point>| table(py, ring.into_iter().map(<[f64; 2]>::from).collect());
        Ok(rings(self.downcast()?).into_iter().map(array).collect())
    }

    /// Indices into `toleft._numbers.LOCATIONS`.
    fn locate<'py>(&self, py: Python<'py>, points: Floats<'py>) -> PyResult<Column<'py, u8>> {
        let (polygon, points) = (self.downcast::<Polygon>()?, points.as_array());
        let locate = |index| Ok(location_code(polygon.locate(finite_row::<2>(&points, index)?)));
        Ok(each_row(py, points.nrows(), locate)?.into_pyarray(py))
    }
}
