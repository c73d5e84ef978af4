//! Queries on a polygon, which is filled but need not be convex.

use super::form::AnyConvex;
use super::{Form, Value};
use crate::arrays::{Column, Floats, Table, finite_row, table};
use crate::mesh::location_code;
use crate::work::each_row;
use num_rational::BigRational;
use numpy::IntoPyArray;
use pyo3::prelude::*;
use toleft::{Convex, ExactPoint, Intersect, Point, Polygon, Polyline};

fn corner_of_each_ring(polygon: &Polygon) -> impl Iterator<Item = Point> {
    polygon.rings().iter().map(|ring| ring.points()[0])
}

/// Whether a point that is on no ring is inside, by the parity of the sides to its right.
fn encloses(polygon: &Polygon, point: &ExactPoint) -> Option<bool> {
    let [x, y] = point.to_rational()?.map(BigRational::from);
    let exact = |number: f64| BigRational::from_float(number).expect("a corner is finite");
    if [&x, &y] == <[f64; 2]>::from(point.point()).map(exact).each_ref() {
        return Some(polygon.contains(point.point()));
    }
    let is_to_the_right = |side: &&[Point]| {
        let [low, high] =
            if side[0].y < side[1].y { [side[0], side[1]] } else { [side[1], side[0]] };
        // Rounding is monotone, so floats can rule most sides out.
        (low.y..=high.y).contains(&point.point().y) && {
            let [x1, y1, x2, y2] = [low.x, low.y, high.x, high.y].map(exact);
            y1 <= y && y < y2 && (&x2 - &x1) * (&y - &y1) > (&y2 - &y1) * (&x - &x1)
        }
    };
    let sides = polygon.rings().iter().flat_map(|ring| ring.points().windows(2));
    Some(sides.filter(is_to_the_right).count() % 2 == 1)
}

/// Whether a polygon and another shape have a point in common.
///
/// If their outlines do not meet, each connected part of one outline is wholly inside the other
/// shape or wholly outside, so one rational point of that part decides.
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
    for leg in outline.parts().iter().filter_map(|part| part.leg(0)) {
        let mut points = [0.0, 0.5].into_iter().filter_map(|t| leg.point_at(t));
        if points.find_map(|point| encloses(polygon, &point))? {
            return Some(true);
        }
    }
    Some(false)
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
        let locate = |index| Ok(location_code(polygon.locate(finite_row::<2>(&points, index)?)));
        Ok(each_row(py, points.nrows(), locate)?.into_pyarray(py))
    }
}
