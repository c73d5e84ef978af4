//! Results in floats, and the forms in which Python takes them.

use super::options::region_error;
use crate::errors::refused;
use crate::options::checked_tolerance;
use crate::value::{Form, Value};
use crate::work::{ROWS_BETWEEN_LOOKS, each_row, interruptibly};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use std::io;
use toleft::overlay::{Features, Row};
use toleft::topology::{Chain, Geometry};
use toleft::{Curve, Polyline};
use toleft_io::Notes;
use toleft_io::internal::to_wkb;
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

/// Whether a geometry has a line or a point that is not empty.
pub fn has_lines_or_points(geometry: &Geometry) -> bool {
    let (mut found, is_filled) = (false, |chain: &Chain| chain.points() != Some(&[]));
    visit_members(geometry, &mut |member| {
        found |= match member {
            Geometry::Points(points) => !points.is_empty(),
            Geometry::Lines(lines) => lines.iter().any(is_filled),
            Geometry::Ring(ring) => is_filled(ring),
            _ => false,
        }
    });
    found
}

/// A ring keeps its points if it is straight.
fn ring_value(ring: &Chain) -> PyResult<Value> {
    let form = match ring.points() {
        Some(points) => Polyline::new(points.iter().copied()).map(Form::from),
        None => Curve::try_from(ring).map(Form::from),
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

    fn wkb(&self, py: Python<'_>) -> PyResult<Vec<Py<PyBytes>>> {
        let mut all = Vec::with_capacity(self.0.len());
        for batch in self.0.chunks(ROWS_BETWEEN_LOOKS) {
            let written: io::Result<Vec<_>> = py.detach(|| batch.iter().map(to_wkb).collect());
            all.extend(written?.iter().map(|bytes| PyBytes::new(py, bytes).unbind()));
            py.check_signals()?;
        }
        Ok(all)
    }

    fn outlines(&self, py: Python<'_>) -> PyResult<Vec<Value>> {
        let value = |curve: Curve| Value(curve.into());
        each_row(py, self.0.len(), |row| Curve::try_from(&self.0[row]).map(value).map_err(refused))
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

    /// Each geometry alone, with chords in place of its arcs. Its areas stay valid.
    fn flattened_alone(this: Py<Self>, py: Python<'_>, distance: f64) -> PyResult<Self> {
        let tolerance = checked_tolerance("flatten", distance)?;
        interruptibly(py, move |cancel| {
            let flattened = |geometry: &Geometry| {
                if chains(geometry).iter().all(|chain| chain.curve().is_none()) {
                    return Ok(geometry.clone());
                }
                let job = Features::new(std::slice::from_ref(geometry)).flatten(tolerance);
                let rows = job.threads(1).cancel_with(cancel).repair().map_err(region_error)?;
                let kept = rows.into_rows().pop();
                Ok(kept.map_or(Geometry::Collection(Vec::new()), Row::into_geometry))
            };
            this.get().0.iter().map(flattened).collect::<PyResult<_>>().map(Self)
        })
    }

    /// The geometries must be lines. To stay valid, an area has to be flattened as it is rounded.
    fn flattened_lines(&self, py: Python<'_>, distance: f64) -> PyResult<Self> {
        let flattened = |row: usize| {
            let lines = Curve::try_from(&self.0[row]).and_then(|curve| curve.flatten(distance));
            Ok(Curve::group(lines.map_err(refused)?).into())
        };
        each_row(py, self.0.len(), flattened).map(Self)
    }
}
