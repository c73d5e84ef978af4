//! Results in floats, and the forms in which Python takes them.

use crate::errors::refused;
use crate::value::{Form, Value};
use crate::work::each_row;
use pyo3::prelude::*;
use toleft::topology::{Chain, Geometry};
use toleft::{Curve, Error, Point, Polyline, Segment};
use toleft_io::Notes;
use toleft_io::write::{self, Arcs};

#[pyclass(frozen)]
pub struct Geometries(pub Vec<Geometry>);

/// Calls `visit` on each member that is not a collection.
pub fn visit_members<'a>(geometry: &'a Geometry, visit: &mut impl FnMut(&'a Geometry)) {
    match geometry {
        Geometry::Collection(members) => members.iter().for_each(|it| visit_members(it, visit)),
        _ => visit(geometry),
    }
}

/// The lines and rings of a geometry.
pub fn chains(geometry: &Geometry) -> Vec<&Chain> {
    let mut chains = Vec::new();
    visit_members(geometry, &mut |member| match member {
        Geometry::Lines(lines) => chains.extend(lines),
        Geometry::Ring(ring) => chains.push(ring),
        Geometry::Polygons(polygons) => chains.extend(polygons.iter().flatten()),
        _ => {}
    });
    chains
}

/// The points of a geometry that are on no line or ring.
pub fn lone_points(geometry: &Geometry) -> Vec<Point> {
    let mut all = Vec::new();
    visit_members(geometry, &mut |member| {
        if let Geometry::Points(points) = member {
            all.extend(points);
        }
    });
    all
}

/// All the lines, rings and points of a geometry as one curve.
pub fn outline(geometry: &Geometry) -> Result<Curve, Error> {
    let points = lone_points(geometry).into_iter().map(|point| curve_through(&[point]));
    let parts = chains(geometry).into_iter().map(curve_of).chain(points);
    parts.collect::<Result<Vec<_>, _>>().map(Curve::group)
}

fn curve_of(chain: &Chain) -> Result<Curve, Error> {
    chain.curve().cloned().map_or_else(|| curve_through(chain.points().unwrap_or_default()), Ok)
}

fn curve_through(points: &[Point]) -> Result<Curve, Error> {
    Ok(match *points {
        [] => Curve::group::<Curve>([]),
        [point] => Segment::new(point, point)?.into(),
        _ => Polyline::new(points.iter().copied())?.into(),
    })
}

/// A ring keeps its points if it is straight.
fn ring_value(ring: &Chain) -> PyResult<Value> {
    let form = match ring.points() {
        Some(points) => Polyline::new(points.iter().copied()).map(Form::from),
        None => curve_of(ring).map(Form::from),
    };
    form.map(Value).map_err(refused)
}

#[pymethods]
impl Geometries {
    /// The distance to flatten to if the user gives none: the program's. It is `None` if there is
    /// nothing to flatten. WKT keeps circular arcs.
    fn default_flatten(&self, py: Python<'_>, for_wkt: bool) -> Option<f64> {
        let curves = self.0.iter().flat_map(chains).filter_map(Chain::curve);
        let arcs = if for_wkt { Arcs::Circular } else { Arcs::None };
        py.detach(|| toleft_cli::default_distance(arcs, curves))
    }

    fn wkt(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        each_row(py, self.0.len(), |row| {
            let (mut text, geometry) = (Vec::new(), write::Geometry::Any(&self.0[row]));
            toleft_io::internal::write_wkt(&mut text, geometry, None, &mut Notes::default())?;
            Ok(String::from_utf8(text)?)
        })
    }

    fn outlines(&self, py: Python<'_>) -> PyResult<Vec<Value>> {
        let value = |curve: Curve| Value(curve.into());
        each_row(py, self.0.len(), |row| outline(&self.0[row]).map(value).map_err(refused))
    }

    /// The polygons of all geometries, each as its shell and then its holes.
    fn polygons(&self) -> PyResult<Vec<Vec<Value>>> {
        let mut all = Vec::new();
        for geometry in &self.0 {
            visit_members(geometry, &mut |member| {
                if let Geometry::Polygons(polygons) = member {
                    all.extend(polygons);
                }
            });
        }
        all.into_iter().map(|rings| rings.iter().map(ring_value).collect()).collect()
    }

    /// For geometries that are lines. Areas must be flattened as they are rounded, to stay valid.
    fn flattened_lines(&self, py: Python<'_>, distance: f64) -> PyResult<Self> {
        let flattened = |row: usize| {
            let lines = outline(&self.0[row]).and_then(|curve| curve.flatten(distance));
            Ok(Curve::group(lines.map_err(refused)?).into())
        };
        each_row(py, self.0.len(), flattened).map(Self)
    }
}
