//! Queries on a polygon, which is filled but need not be convex.

use super::form::AnyConvex;
use super::{Form, Value};
use crate::arrays::{Column, Floats, Table, finite_row, table};
use crate::mesh::location_code;
use crate::work::each_row;
use numpy::IntoPyArray;
use pyo3::prelude::*;
use toleft::{Convex, Intersect, Location, Point, Polygon, Polyline, PreparedPolygon};

/// A polygon is indexed if at least this many points are to be located in it.
const POINTS_WORTH_PREPARING: usize = 64;

fn corner_of_each_ring(polygon: &Polygon) -> impl Iterator<Item = Point> {
    polygon.rings().iter().map(|ring| ring.points()[0])
}

/// Whether a polygon and another shape have a point in common.
///
/// If their outlines do not meet, each connected part of one outline is wholly inside the other
/// shape or wholly outside, so one point of that part decides.
pub fn intersects(polygon: &Polygon, other: &Form) -> Option<bool> {
    if let Form::Point(point) = other {
        return Some(polygon.contains(*point));
    }
    let outline = other.outline()?;
    let is_in_other = |corner: Point| match (other, other.convex()) {
        (Form::Polygon(other), _) => other.contains(corner),
        (_, Some(AnyConvex::Planar(other))) => Convex::meets(&other, &corner),
        _ => false,
    };
    if polygon.outline().intersects(&outline) || corner_of_each_ring(polygon).any(is_in_other) {
        return Some(true);
    }
    let mut points = outline.parts().iter().filter_map(|part| part.point_at((0, 0.0)));
    Some(points.any(|point| polygon.locate_exact(&point) != Location::Outside))
}

#[pymethods]
impl Value {
    /// Each ring ends with its first point.
    fn rings<'py>(&self, py: Python<'py>) -> PyResult<Vec<Table<'py, f64>>> {
        let array = |ring: &Polyline| {
            table(py, ring.points().iter().map(|&it| it.into()).collect::<Vec<[f64; 2]>>())
        };
        Ok(self.downcast::<Polygon>()?.rings().iter().map(array).collect())
    }

    /// Indices into `toleft._numbers.LOCATIONS`.
    fn locate<'py>(&self, py: Python<'py>, points: Floats<'py>) -> PyResult<Column<'py, u8>> {
        let (polygon, points) = (self.downcast::<Polygon>()?, points.as_array());
        let is_worth = points.nrows() >= POINTS_WORTH_PREPARING;
        let prepared = is_worth.then(|| py.detach(|| PreparedPolygon::new(polygon)));
        let locate = |index| {
            let point = finite_row::<2>(&points, index)?;
            let location =
                prepared.as_ref().map_or_else(|| polygon.locate(point), |it| it.locate(point));
            Ok(location_code(location))
        };
        Ok(each_row(py, points.nrows(), locate)?.into_pyarray(py))
    }
}
